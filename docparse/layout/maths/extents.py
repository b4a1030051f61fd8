"""Where in a row of atoms each formula starts and ends."""

import re
from itertools import pairwise
from statistics import median

from docparse.layout.maths import symbols
from docparse.layout.maths.measures import LONGEST_NAME, THIN_SPACE, WORD_SPACE
from docparse.layout.maths.nodes import (
    DELIMITERS,
    INFIX,
    MATHS,
    STRUCTURE,
    VARIABLE,
    Kind,
    Node,
    depth_of,
    gaps_around,
)
from docparse.layout.maths.writing import CONNECTIVES

_LONGEST_ITALIC_NAME = 4  # letters: more are a word of a theorem, unless it has arguments
_WIDEST_THIN_SPACE = 0.195  # font sizes between a function's name and its argument
_TIGHT_SPACE = 0.85  # or this share of the line's own word space
_COLON_SPACE = 0.06  # font sizes before a colon that is a relation, at least
_SHORTEST_CALL = 3  # atoms: f(x) has more
# A figure with its sign, its error or its stars reads best as it is, above all in a table.
_QUANTITY = re.compile(
    r"[(\[]?[-−+±∓∼≈≃<>≤≥≲≳×=]*\s?\d[\d.,]*(?:\s?[-−+±∓×/:∼·⋅]\s?[−+]?\d[\d.,]*)*"
    r"[%×\s]*[)\]]?[\x01\x03∗⋆†‡◦∘′]*"
)
_SENTENCE_STARTS = frozenset("Let Since If For Then Thus Hence Now When Here The".split())
_OF_TEXT = (Kind.NAME, Kind.PROSE, Kind.ACCENT)
_PLACEHOLDER = re.compile(r"[(|‖⟨\[][·⋅][),|‖\]]")


def find_formulas(
    atoms: list[Node], is_continued: bool, next_row: list[Node]
) -> list[tuple[int, int]]:
    """Returns where each formula of a row starts and ends, as indexes of its atoms.

    `is_continued` says that the row before ended within a formula.
    """
    row = _Row(atoms, next_row)
    stretches: list[tuple[int, int]] = []
    for start, end in row.stretches(is_continued):
        goes_on = is_continued and start == 0
        start, end = row.trimmed(start, end, goes_on)
        if start == end or not (goes_on or row.is_formula(start, end)):
            continue
        if stretches and stretches[-1][1] == start:
            start = stretches.pop()[0]
        stretches.append((start, end))
    return stretches


def is_open(atoms: list[Node]) -> bool:
    """Tells whether a formula that ends so must go on in the next line."""
    is_unfinished = atoms[-1].kind in INFIX and not atoms[-1].has_scripts
    return len(atoms) > 1 and (is_unfinished or depth_of(atoms) > 0)


class _Row:
    def __init__(self, atoms: list[Node], next_row: list[Node]) -> None:
        self.atoms, self.next_row = atoms, next_row
        self.gaps = gaps_around(atoms, outermost=1)
        spaces = [
            gap
            for (a, b), gap in zip(pairwise(atoms), self.gaps[1:], strict=False)
            if a.kind is Kind.NAME is b.kind and gap > THIN_SPACE
        ]
        # The spaces of a tight line can be as narrow as the thin space after a function's name.
        self.thin_space = min(
            _WIDEST_THIN_SPACE, _TIGHT_SPACE * median(spaces) if len(spaces) > 2 else 1
        )
        self.fits = [self._fits(index) for index in range(len(atoms))]
        for index in reversed(range(len(atoms))):
            if atoms[index].kind is Kind.NAME:
                self.fits[index] = self._is_name_in_formula(index)

    def _fits(self, index: int) -> bool:
        """Tells whether an atom could be a part of a formula."""
        atom = self.atoms[index]
        if atom.sign == "&":  # between two variables, and not between two names
            sides = self.atoms[max(index - 1, 0) : index + 2]
            is_tight = max(self.gaps[index : index + 2]) < THIN_SPACE
            return is_tight and all(side is atom or side.holds & MATHS for side in sides)
        if atom.kind in _OF_TEXT:
            return False
        if atom.sign in ("•", "◦", "∗", "□", "■") and (index == 0 or index == len(self.atoms) - 1):
            is_break = index > 0 and atom.kind is Kind.OPERATOR and atom.sign != "•"
            # Neither a bullet, nor a proof's end.
            return is_break or min(self.gaps[index : index + 2]) < THIN_SPACE
        if atom.holds & MATHS or atom.font.math:
            return True
        if atom.kind is Kind.LETTER:
            return not self._is_a_word(index)
        if atom.sign == ":":
            return self.gaps[index] > _COLON_SPACE
        is_of_italic_prose = atom.font.italic and atom.text.isascii() and not atom.holds
        return not is_of_italic_prose or atom.kind is Kind.PUNCTUATION

    def _is_a_word(self, index: int) -> bool:
        """Tells whether a letter is a word between others of its font, as "a" is."""
        atom = self.atoms[index]
        sides = [
            (self.atoms[other], self.gaps[max(index, other)])
            for other in (index - 1, index + 1)
            if 0 <= other < len(self.atoms)
        ]
        is_bound = atom.has_scripts or any(
            other.kind in INFIX or (other.kind in (Kind.OPENING, Kind.LETTER) and gap < THIN_SPACE)
            for other, gap in sides
        )
        return not is_bound and any(n.kind is Kind.NAME and n.font == atom.font for n, _ in sides)

    def _is_name_in_formula(self, index: int) -> bool:
        """Tells whether letters of a text font name a function or an operand."""
        atom, atoms = self.atoms[index], self.atoms
        if atom.sign in symbols.FUNCTIONS or atom.sign == "mod":
            return True
        if not atom.sign.strip().isalpha() or atom.sign in _SENTENCE_STARTS:
            return False
        if atom.font.italic and len(atom.sign) > _LONGEST_ITALIC_NAME:
            is_touched = self.gaps[index + 1] < THIN_SPACE
            return is_touched and self.fits[index + 1] and atoms[index + 1].kind is Kind.OPENING
        if atom.has_scripts and atom.holds & (VARIABLE | MATHS) and len(atom.sign) <= LONGEST_NAME:
            return bool(atom.holds & VARIABLE) or self.gaps[index + 1] < WORD_SPACE
        after = atoms[index + 1] if index + 1 < len(atoms) and self.fits[index + 1] else None
        if after and after.kind is not Kind.PUNCTUATION:
            if after.kind is Kind.CLOSING:
                if index and self.gaps[index] < WORD_SPACE and self.fits[index - 1]:
                    return True
            elif after.kind in INFIX:
                if not atom.sign[1:].islower() or index == 0 or self.gaps[index] < THIN_SPACE:
                    return atom.sign not in CONNECTIVES
            elif self.gaps[index + 1] < self.thin_space and atom.sign not in CONNECTIVES:
                return after.kind is not Kind.NAME or after.sign in symbols.FUNCTIONS
        is_operand = index > 1 and atoms[index - 1].kind in INFIX and self.fits[index - 2]
        is_operand &= len(atom.sign) <= LONGEST_NAME and atoms[index - 1].sign != ":"
        return is_operand and atom.sign not in CONNECTIVES

    def stretches(self, is_continued: bool) -> list[tuple[int, int]]:
        """Returns the runs of atoms that fit a formula and hold together."""
        found, index = [], 0
        if is_continued and (brace := _end_of_set(self.atoms)):
            found.append((0, index := self._end(brace)))
        while index < len(self.atoms):
            if not self.fits[index]:
                index += 1
                continue
            found.append((index, index := self._end(index)))
        return found

    def _end(self, start: int) -> int:
        atoms, index, opened = self.atoms, start, []
        while True:
            if atoms[index].kind is Kind.OPENING:
                opened.append(index)
            elif atoms[index].kind is Kind.CLOSING and opened:
                opened.pop()
            index += 1
            if index < len(atoms) and self.fits[index] and self._joins(index, bool(opened)):
                continue
            # Words between a formula's own brackets belong to it.
            if not opened or not self._is_own_bracket(opened[-1], start):
                return index
            if closing := _closing(atoms, index):
                index = closing
            elif atoms[opened[-1]].sign == "{" and _end_of_set(self.next_row) is not None:
                return len(atoms) if atoms[-1].kind is not Kind.PROSE else index
            else:
                return index

    def _is_own_bracket(self, index: int, start: int) -> bool:
        is_applied = index > start and self.gaps[index] < THIN_SPACE
        return is_applied or bool(self.atoms[index].holds & MATHS)

    def _joins(self, index: int, is_in_brackets: bool) -> bool:
        """Tells whether an atom goes on the formula of the atom before it."""
        before, atom, gap = self.atoms[index - 1], self.atoms[index], self.gaps[index]
        if gap < WORD_SPACE:
            return True
        are_operands = all(node.holds & (MATHS | VARIABLE) for node in (before, atom))
        if are_operands and (before.holds | atom.holds) & MATHS and before.sign != "•":
            return True
        if before.kind is Kind.PUNCTUATION:
            return before.font.math or (is_in_brackets and before.sign != ".")
        if is_in_brackets and atom.kind in DELIMITERS:
            return True
        if before.kind in INFIX or atom.kind in INFIX or Kind.BAR in (before.kind, atom.kind):
            return True
        is_mod = any(n.sign == "mod" for n in self.atoms[index - 1 : index + 2])
        return (
            is_mod
            or Kind.LARGE in (before.kind, atom.kind)
            or atom.is_floating
            or before.is_floating
        )

    def trimmed(self, start: int, end: int, goes_on: bool) -> tuple[int, int]:
        """Returns the run without the sentence's punctuation and brackets."""
        while start < end:
            depth = depth_of(self.atoms[start:end])
            if self._ends_outside(start, end, depth, goes_on):
                end -= 1
            elif not goes_on and self._starts_outside(start, end, depth):
                start += 1
            else:
                break
        return start, end

    def _ends_outside(self, start: int, end: int, depth: int, goes_on: bool) -> bool:
        last, ends_row = self.atoms[end - 1], end == len(self.atoms)
        if last.kind is Kind.PUNCTUATION:
            return not (ends_row and depth > 0 and last.sign == "," and last.font.math)
        if last.sign == ":":
            is_definition = end - start > 1 and self.atoms[end - 2].kind is Kind.RELATION
            return not is_definition and (self.gaps[end - 1] < WORD_SPACE or not ends_row)
        if last.holds & MATHS:
            return False
        return last.kind is Kind.OPENING or (
            last.kind is Kind.CLOSING and depth < 0 and not goes_on
        )

    def _starts_outside(self, start: int, end: int, depth: int) -> bool:
        first, last = self.atoms[start], self.atoms[end - 1]
        is_broken = end == len(self.atoms) and last.kind in INFIX
        if first.sign in ("(", "["):
            return depth > 0 and not is_broken and not first.holds & MATHS
        return first.kind is Kind.PUNCTUATION or first.sign == ":"

    def is_formula(self, start: int, end: int) -> bool:
        """Tells whether a run is mathematics, and not a word or a plain figure."""
        atoms = self.atoms[start:end]
        holds = 0
        for atom in atoms:
            holds |= atom.holds
        text = "".join(atom.text for atom in atoms)
        if holds & STRUCTURE or _PLACEHOLDER.search(text):
            return True
        has_parts = len(atoms) > 1 or atoms[0].has_scripts
        if holds & VARIABLE:
            if holds & MATHS:  # one Greek letter from Symbol is part of a word, as in α-helix
                return not _is_greek_in_text(atoms) and (has_parts or not _is_from_symbol(atoms[0]))
            if not any(a.kind is Kind.LETTER for a in atoms):  # a footnote's italic letter
                return False
            return any(a.has_scripts or a.kind in INFIX for a in atoms) or _is_call(atoms)
        if not holds & MATHS or not has_parts:
            return False
        if any(
            atom.kind is Kind.NAME
            and atom.sign not in symbols.FUNCTIONS
            and not _is_applied(atoms, index)
            for index, atom in enumerate(atoms)
        ):
            return False
        is_bracketed = len(atoms) > 2 and atoms[0].kind in DELIMITERS
        if is_bracketed and any(atom.sign == "," and atom.font.math for atom in atoms):
            return True
        has_operand = is_bracketed or any(sign.isdigit() or sign in "∞∅⊥⊤" for sign in text)
        return has_operand and not _QUANTITY.fullmatch(text)


def _closing(atoms: list[Node], start: int) -> int | None:
    """Returns the index of the bracket that closes one which is open at `start`."""
    depth = 1
    for index, atom in enumerate(atoms[start:], start):
        depth += (atom.kind is Kind.OPENING) - (atom.kind is Kind.CLOSING)
        if not depth:
            return index
    return None


def _end_of_set(row: list[Node]) -> int | None:
    """Returns the index of a brace in a maths font that closes a set from the row before."""
    index = _closing(row, 0)
    is_set = index is not None and row[index].sign == "}" and row[index].holds & MATHS
    return index if is_set else None


def _is_greek_in_text(atoms: list[Node]) -> bool:
    """Tells whether they are a word with a Greek letter in it, as IFNγ or 5μmol/l is."""
    names = [a.sign for a in atoms if a.kind is Kind.NAME and a.sign not in symbols.FUNCTIONS]
    is_unit = any(atom.sign == "μ" for atom in atoms)
    return (
        any(is_unit or sum(map(str.isupper, name)) > 1 for name in names)
        and not any(atom.has_scripts or atom.kind in INFIX for atom in atoms)
        and all("α" <= atom.sign <= "ω" for atom in atoms if atom.holds & MATHS)
    )


def _is_applied(atoms: list[Node], index: int) -> bool:
    """Tells whether a bracket of a maths font follows the atom, as it does a function's name."""
    return any(a.kind is Kind.OPENING and a.holds & MATHS for a in atoms[index + 1 : index + 2])


def _is_from_symbol(atom: Node) -> bool:
    return "Symbol" in atom.font.name and atom.sign < "𝐀" and "Math" not in atom.font.name


def _is_call(atoms: list[Node]) -> bool:
    return (
        len(atoms) > _SHORTEST_CALL
        and atoms[0].kind is Kind.LETTER
        and atoms[1].kind is Kind.OPENING
    )
