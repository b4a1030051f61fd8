"""A page's formulas become words, so that the rest of layout sees ordinary lines."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise
from operator import attrgetter

from docparse.document import SpanStyle
from docparse.layout.geometry import BoxIndex, around, encloses, height, width
from docparse.layout.maths.bars import copies_of, frame_of
from docparse.layout.maths.compounds import with_compounds
from docparse.layout.maths.editors import DRAWN, drawn_bars, is_from_an_editor
from docparse.layout.maths.extents import find_formulas, is_open
from docparse.layout.maths.folding import folded
from docparse.layout.maths.measures import LINE_GAP, WIDEST_SPACE
from docparse.layout.maths.nodes import (
    INFIX,
    LEVEL,
    LOWERED,
    MATHS,
    RAISED,
    STRUCTURE,
    UNREAD,
    VARIABLE,
    Kind,
    Node,
    Source,
)
from docparse.layout.maths.rows import atoms_of, find_rows
from docparse.layout.maths.strays import BarFinder, Stretch, is_equation_number, with_strays
from docparse.layout.maths.tokens import Tokens
from docparse.layout.maths.writing import joined_pieces, written, written_pieces
from docparse.layout.measures import SPACE
from docparse.layout.typography import SCRIPT
from docparse.page import ASCENT, DESCENT, Box, Font, Formula, Glyph, Page, Word

_WIDEST_RELATION_SPACE = 2.5  # font sizes beside a relation in a loose line
_UNEVEN_STRETCH = 3  # times the space on its other side
_SAME_ROW = 0.7  # font sizes between the axes of the two sides
_WIDEST_GLUE = 0.17  # font sizes between a formula and the text that touches it
_OPENING_COMMANDS = 12  # characters of a bar's LaTeX within which \left or \right stands
_OF_A_FORMULA = MATHS | VARIABLE | STRUCTURE
_PLACE = attrgetter("word", "place")
_STYLES: dict[str, SpanStyle] = {RAISED: "sup", LOWERED: "sub"}


def read_formulas(page: Page) -> Page:
    """Returns the page with words in the place of its formulas, and without their bars."""
    if not page.glyphs_of or not page.words:
        return page
    drawn = drawn_bars(page)
    level = [rule for rule in page.rules if width(rule) > 2 * height(rule)]
    tokens = Tokens(page.words + list(drawn), page.glyphs_of, level)
    nodes = folded(with_compounds(tokens, tokens.size), page, tokens.size)
    bars = BoxIndex(level)
    taken = {copy for node in nodes for rule in node.rules for copy in copies_of(rule, bars)}
    rules, filed = BoxIndex(page.rules), BoxIndex(nodes)

    def loose_bars(box: Box) -> list[Box]:
        return [b for b in bars.touching(*box) if b not in taken and not frame_of(b, rules)]

    stretches = list(_stretches(_rows(nodes)))
    for stretch in stretches:
        stretch.is_read = stretch.is_formula and _is_read(stretch.atoms, loose_bars, filed)
    edits = _Edits(page.words + list(drawn), nodes, not is_from_an_editor(page))
    for formula in with_strays(stretches, loose_bars):
        edits.add(formula)
    if not edits.has_more_than_letters:
        return page
    gone = edits.rules.union(*(copies_of(rule, bars) for rule in edits.rules))
    words = edits.words()
    if drawn:  # those that are in no formula stay rules
        unused = {word.left for word in words if word.font is DRAWN}
        gone.update(rule for word, rule in drawn.items() if word.left not in unused)
        words = [word for word in words if word.font is not DRAWN]
    return replace(page, words=words, rules=[r for r in page.rules if r not in gone])


def parse_formula(glyphs: list[Glyph], bars: list[Box], model: Word) -> list[Word]:
    """Returns the words of the one formula that glyphs and bars make, or none if it is not read.

    The glyphs come from left to right. The words take their size, baseline, font and confidence
    from `model`.
    """
    if not glyphs:
        return []
    # As parts of one word, all count as drawn together: pixels have no drawing order.
    word = replace(model, font=model.font._replace(math=True), text="?")
    tokens = Tokens([word], lambda _: glyphs, [])
    nodes = folded(with_compounds(tokens, model.size), Page(0, 0, 0, "ocr", rules=bars), model.size)
    if not nodes or sum(_has_body_type(row, model.size) for row in find_rows(nodes)) > 1:
        return []
    atoms = atoms_of(nodes)
    used = {copy for atom in atoms for bar in atom.rules for copy in copies_of(bar, BoxIndex(bars))}
    if any(atom.holds & UNREAD for atom in atoms) or not used.issuperset(bars):
        return []
    main = replace(atoms[0], baseline=model.baseline, size=model.size, font=model.font)
    words = _formula_words(Stretch(atoms, 0, len(atoms)), main, model)
    words[0].glued = model.glued
    return words


def _has_body_type(row: list[Node], size: float) -> bool:
    return any(node.size > SCRIPT * size and not node.is_floating for node in row)


def _stretches(rows: list[list[Node]]) -> Iterator[Stretch]:
    """Yields each formula of each row, or the whole row if it has none."""
    last: Stretch | None = None  # the formula that the row before ends with
    for row, next_row in pairwise([*rows, []]):
        is_continued = last is not None and _goes_on(last, row)
        has_symbols = is_continued or any(node.holds & _OF_A_FORMULA for node in row)
        atoms = atoms_of(row) if has_symbols else row
        extents = find_formulas(atoms, is_continued, next_row) if has_symbols else []
        formulas = [Stretch(atoms, start, end) for start, end in extents]
        yield from formulas or [Stretch(atoms, 0, len(atoms), is_formula=False)]
        if not is_equation_number(row):
            last = formulas[-1] if formulas and formulas[-1].end == len(atoms) else None


def _goes_on(formula: Stretch, row: list[Node]) -> bool:
    """Tells whether the formula that ends one row goes on in the next, as in a last "= 0"."""
    if is_equation_number(row):
        return False
    atoms = formula.atoms
    return is_open(atoms) or (
        row[0].kind is Kind.RELATION
        and 0 < row[0].top - formula.bottom < LINE_GAP * row[0].size
        and (atoms[0].kind in INFIX or any(atom.kind is Kind.RELATION for atom in atoms))
    )


def _is_read(atoms: list[Node], loose_bars: BarFinder, nodes: BoxIndex[Node]) -> bool:
    """Tells whether every glyph has a meaning, and no bar or glyph among them is left over."""
    box = around(atoms)
    if any(a.holds & UNREAD for a in atoms) or any(encloses(box, b) for b in loose_bars(box)):
        return False
    if not any(atom.holds & STRUCTURE for atom in atoms):
        return True
    own = {source for atom in atoms for source in atom.sources}
    return all(n.sources[0] in own for n in nodes.touching(*box) if encloses(box, n, 0))


def _rows(nodes: list[Node]) -> list[list[Node]]:
    """Returns the page's rows, in drawing order."""
    rows: list[list[Node]] = []
    for row in sorted(find_rows(nodes, WIDEST_SPACE), key=lambda row: row[0].first):
        if rows and _is_stretched(rows[-1], row):
            rows[-1] += row
        else:
            rows.append(row)
    return rows


def _is_stretched(before: list[Node], after: list[Node]) -> bool:
    """Tells whether two rows are one, parted by a loose line's space at a relation."""
    last, first = before[-1], after[0]
    gap = first.left - last.right
    if first.kind is Kind.RELATION:
        other_gap = after[1].left - first.right if len(after) > 1 else gap
    elif last.kind is Kind.RELATION:
        other_gap = last.left - before[-2].right if len(before) > 1 else gap
    else:
        return False
    return (
        0 < gap < min(_WIDEST_RELATION_SPACE * first.size, _UNEVEN_STRETCH * other_gap)
        and abs(first.axis - last.axis) < _SAME_ROW * max(first.size, last.size)
        and any(node.holds & VARIABLE for node in before + after)
    )


class _Edits:
    """Collects formulas, and then gives the page's words with them in place."""

    def __init__(self, words: list[Word], nodes: list[Node], is_in_order: bool) -> None:
        self._words, self._nodes, self._is_in_order = words, nodes, is_in_order
        self._used: set[Source] = set()
        self._formulas: dict[Source, list[Word]] = {}  # by the first of what each replaces
        self._glued: dict[Source, bool] = {}  # of what follows a formula
        self.rules: set[Box] = set()
        # A page with only a Greek letter here and there is prose, and reads best as it is.
        self.has_more_than_letters = False

    def add(self, formula: Stretch) -> None:
        atoms, start, end = formula.row, formula.start, formula.end
        own = [atom for piece in (formula, *formula.strays) for atom in piece.atoms]
        sources = [source for atom in own for source in atom.sources]
        first = min(sources, key=_PLACE)
        main = max(atoms, key=lambda atom: (not atom.is_floating, atom.size))
        model = self._words[first.word]
        if formula.is_read:
            words = _formula_words(formula, main, model)
        else:
            words = [_unread_word(formula, main, model, self._is_in_order)]
        before = atoms[start - 1]
        is_spaced = before.kind is Kind.NAME and self._follows_a_space(first)
        words[0].glued = start > 0 and not is_spaced and _touch(before, atoms[start], main.size)
        if end < len(atoms):
            following = min(atoms[end].sources, key=_PLACE)
            is_spaced = atoms[end].kind is Kind.NAME and self._follows_a_space(following)
            self._glued[following] = not is_spaced and _touch(atoms[end - 1], atoms[end], main.size)
        self._formulas[first] = words
        self.has_more_than_letters |= len(sources) > 1 or not formula.is_read
        self._used.update(sources)
        self.rules.update(rule for atom in own for rule in atom.rules)

    def _follows_a_space(self, source: Source) -> bool:
        """Tells whether the reader found a space before it. A leaning letter hides one."""
        return not (source.place or self._words[source.word].glued)

    def words(self) -> list[Word]:
        touched = {source.word for source in [*self._used, *self._glued]}
        sources: dict[int, list[Source]] = defaultdict(list)
        for node in self._nodes:
            for source in node.sources:
                if source.word in touched:
                    sources[source.word].append(source)
        words, done = [], 0
        for index in sorted(touched):
            own = sorted(sources[index], key=_PLACE)
            if own[0].further and own[0] not in self._used:
                continue
            words += self._words[done:index] + self._remade(self._words[index], own)
            done = index + 1 + own[0].further
        return words + self._words[done:]

    def _remade(self, word: Word, sources: list[Source]) -> list[Word]:
        """Returns a word's formulas, and new words for the rest of its characters."""
        if len(sources) == 1 and sources[0] in self._used:
            return self._formulas.get(sources[0], [])
        words = []
        for is_used, group in groupby(sources, self._used.__contains__):
            run = list(group)
            if is_used:
                words += [part for source in run for part in self._formulas.get(source, ())]
                continue
            glued = self._glued.get(run[0], word.glued or run[0].place > 0)
            text = word.text if len(run) == len(sources) else "".join(s.text for s in run)
            box = run[0].left, word.top, run[-1].right, word.bottom
            words.append(rest := Word(text, *box, word.baseline, word.size, word.font, glued))
            rest.marks, rest.url, rest.tag = word.marks, word.url, word.tag
            rest.confidence = word.confidence
        return words


def _touch(a: Node, b: Node, size: float) -> bool:
    return b.left - a.right < _WIDEST_GLUE * size


def _with_size_stated(atom: Node, main: Node) -> Node:
    """Returns the atom with the command for a small fraction, if it is one."""
    if atom.latex.startswith(r"\frac") and atom.size < SCRIPT * main.size:
        return replace(atom, latex=r"\tfrac" + atom.latex.removeprefix(r"\frac"))
    return atom


def _formula_words(formula: Stretch, main: Node, model: Word) -> list[Word]:
    """Returns a formula's words. One starts at each relation, where lines align."""
    atoms = formula.atoms
    pieces = written_pieces([_with_size_stated(atom, main) for atom in atoms])
    starts, depth = [0], 0
    for index, (atom, (_, latex)) in enumerate(zip(atoms, pieces, strict=True)):
        if index and depth <= 0 and atom.kind is Kind.RELATION is not atoms[index - 1].kind:
            starts.append(index)
        if atom.kind is Kind.BAR:
            depth += (r"\left" in latex[:_OPENING_COMMANDS]) - (
                r"\right" in latex[: _OPENING_COMMANDS + 1]
            )
        depth += (atom.kind is Kind.OPENING) - (atom.kind is Kind.CLOSING and depth > 0)
    words = []
    for start, end in pairwise([*starts, len(atoms)]):
        marked, latex = joined_pieces(pieces[start:end])
        goes_on = end == len(atoms) and is_open(atoms)
        latex += r"\;" * (goes_on and atoms[-1].kind is Kind.NAME)
        words.append(
            _word(marked, Formula(latex, (), goes_on), around(atoms[start:end]), main, model)
        )
    for word, following in pairwise(words):  # so that no gap within it is taken for a column's
        word.right = max(word.right, following.left - SPACE * main.size)
    return words


def _unread_word(formula: Stretch, main: Node, model: Word, is_in_order: bool) -> Word:
    """Returns one word, without LaTeX, for the characters of all the formula's pieces."""
    pieces = [formula, *formula.strays]
    pieces.sort(key=lambda piece: piece.atoms[0].first if is_in_order else piece.left)
    atoms = [atom for piece in pieces for atom in piece.atoms]
    if is_in_order and any(a.last > b.first for piece in pieces for a, b in pairwise(piece.atoms)):
        # Taken for scripts, the characters of two words would be shuffled together.
        sources = sorted((source for atom in atoms for source in atom.sources), key=_PLACE)
        marked = sources[0].text + "".join(
            " " * (abs(b.left - a.right) > _WIDEST_GLUE * main.size) + b.text
            for a, b in pairwise(sources)
        )
    else:
        marked = " ".join(written(piece.atoms)[0] for piece in pieces)
    return _word(marked, Formula(""), around(pieces), main, model)


def _word(marked: str, formula: Formula, ink: Box, main: Node, model: Word) -> Word:
    """Returns a word on the baseline of `main`, with the colour, link and tag of `model`."""
    text, scripts = _unmarked(marked.strip())
    top = min(ink.top, main.baseline - ASCENT * main.size)
    bottom = max(ink.bottom, main.baseline + DESCENT * main.size)
    font = Font(main.font.name, math=True, colour=model.font.colour)
    word = Word(text, ink.left, top, ink.right, bottom, main.baseline, main.size, font)
    word.glued, word.url, word.tag = not marked.startswith(" "), model.url, model.tag
    word.formula, word.confidence = formula._replace(scripts=scripts), model.confidence
    return word


def _unmarked(marked: str) -> tuple[str, tuple[tuple[int, int, SpanStyle], ...]]:
    """Returns the text without its marks of scripts, and where the scripts are."""
    text, scripts = "", []
    for stretch in marked.split(LEVEL):
        plain, mark, script = stretch.partition(RAISED if RAISED in stretch else LOWERED)
        text += plain + script
        if mark:
            scripts.append((len(text) - len(script), len(text), _STYLES[mark]))
    return text, tuple(scripts)
