"""The atoms of one row to plain text and LaTeX: brackets that grow, spaces, and words."""

import re

from docparse.layout.geometry import height
from docparse.layout.maths import symbols
from docparse.layout.maths.measures import DOUBLE_QUAD, QUAD, THIN_SPACE, WORD_SPACE
from docparse.layout.maths.nodes import (
    DELIMITERS,
    INFIX,
    LEVEL,
    LOWERED,
    RAISED,
    Kind,
    Node,
    gaps_around,
)
from docparse.layout.measures import TOUCHING

_AFTER_PUNCTUATION = 0.17  # font sizes of space that LaTeX adds after a comma
_AROUND_A_RELATION = 0.35  # and beside a relation
_RELATION_SPACE = 0.2  # font sizes on each side that make a relation of a bar
_TALLEST_FIXED = 3.1  # font sizes of the height of the largest bracket that has a name
_MOST_SPARE = 0.75  # font sizes by which \left makes a bracket taller than it need be
_COVERED = 0.901  # share of its content that such a bracket covers: TeX's \delimiterfactor
_SHORTFALL = 0.5  # font sizes by which it may fall short: TeX's \delimitershortfall
_SPACES = ((DOUBLE_QUAD, r"\qquad "), (QUAD, r"\quad "))
# The narrowest gap or the least height of each, in font sizes.
_OPERAND_SPACES = (*_SPACES, (0.28, "\\ "), (0.14, r"\,"))
_SIZES = ((2.7, r"\Bigg"), (2.1, r"\bigg"), (1.5, r"\Big"), (1.1, r"\big"))
_SCRIPT = re.compile(f"([{RAISED}{LOWERED}])([^{LEVEL}]*){LEVEL}")
_ONE_TERM = re.compile(r"[\w.′]*|\([^()]*\)|.")
_OPERANDS = (Kind.LETTER, Kind.NUMBER, Kind.CLOSING, Kind.OPENING, Kind.SIGN, Kind.PUNCTUATION)
CONNECTIVES = frozenset(
    "and or if for in on of to is are as the with where when then by at else otherwise".split()
)
_SET_APART = (Kind.NAME, Kind.LARGE, Kind.SIGN, Kind.PUNCTUATION)
_TWO_TEXTS = re.compile(r"(\\text\{[^{}]*) \} \\text\{ ")
_ONE_ALPHABET = re.compile(
    r"((\\(?:math(?:frak|cal|bb|scr)|boldsymbol)\{)[A-Za-z]+)\}\2(?=[A-Za-z]+\}(?![_^']))"
)
_MODULUS = re.compile(r"(?:\\quad |\\ )? ?\(\\bmod ?([\w^ ]+)\)")
_ABBREVIATION = re.compile(r"\\(?:text|mathrm)\{( ?\w)\}\.\\(?:text|mathrm)\{(\w)\}\.")  # s.t.
_TIGHT_AFTER = (Kind.CLOSING, Kind.PUNCTUATION)
_WRITTEN_AS_THEY_ARE = (Kind.LETTER, Kind.NUMBER)
_BEFORE_A_SIGN = (*INFIX, Kind.OPENING, Kind.PUNCTUATION)
_RELATIONS = {"|": r"\mid", "‖": r"\parallel", "⊥": r"\perp", "\\": r"\setminus"}


def written(atoms: list[Node]) -> tuple[str, str]:
    """Returns the plain text and the LaTeX of a row."""
    return joined_pieces(written_pieces(atoms))


def joined_pieces(pieces: list[tuple[str, str]]) -> tuple[str, str]:
    """Joins the text and the LaTeX of atoms, and merges commands that repeat."""
    latex = symbols.joined(latex for _, latex in pieces).strip()
    while r"} \text{" in latex and (merged := _TWO_TEXTS.sub(r"\1 ", latex)) != latex:
        latex = merged
    while "}\\" in latex and (merged := _ONE_ALPHABET.sub(r"\1", latex)) != latex:
        latex = merged
    if r"(\bmod" in latex:
        latex = _MODULUS.sub(r" \\pmod{\1}", latex)
    if "}." in latex:
        latex = _ABBREVIATION.sub(r"\\text{\1.\2.}", latex)
    return "".join(text for text, _ in pieces), latex


def written_pieces(atoms: list[Node]) -> list[tuple[str, str]]:
    """Returns the text and LaTeX of each atom, with the space before it."""
    if len(atoms) == 1 and atoms[0].kind in _WRITTEN_AS_THEY_ARE:
        return [(atoms[0].text, atoms[0].latex)]
    gaps = gaps_around(atoms, outermost=0)
    latex = [_own_latex(atoms, index, gaps) for index in range(len(atoms))]
    _size_delimiters(atoms, latex, max(atom.size for atom in atoms))
    pieces = [(atoms[0].text, latex[0])]
    for index, atom in enumerate(atoms[1:], 1):
        plain = " " * _is_spaced(atoms, index, gaps)
        space = _space(atoms[index - 1], atom, gaps[index])
        pieces.append((plain + atom.text, (space or plain) + latex[index]))
    return pieces


def _is_spaced(atoms: list[Node], index: int, gaps: list[float]) -> bool:
    """Tells whether a space comes before an atom in plain text."""
    before, atom, gap = atoms[index - 1], atoms[index], gaps[index]
    if atom.kind in _TIGHT_AFTER or before.kind is Kind.OPENING:
        return False
    if atom.kind in INFIX and before.kind not in _BEFORE_A_SIGN:  # alike on both sides
        return gap + gaps[index + 1] > 2 * THIN_SPACE or (gap > WORD_SPACE and not gaps[index + 1])
    if before.kind in INFIX and index > 1 and atoms[index - 2].kind not in _BEFORE_A_SIGN:
        return gap + gaps[index - 1] > 2 * THIN_SPACE
    would_run_on = before.kind in _SET_APART or atom.kind in _SET_APART
    return gap > (THIN_SPACE if would_run_on else WORD_SPACE)


def _space(before: Node, atom: Node, gap: float) -> str:
    """Returns the command for a gap that LaTeX would not leave by itself."""
    if gap <= _OPERAND_SPACES[-1][0]:
        return ""
    is_automatic = (
        before.kind not in _OPERANDS
        or atom.kind not in _OPERANDS
        or before.kind is Kind.OPENING
        or atom.kind in _TIGHT_AFTER
        or any(node.is_floating or node.sign in ("…", "⋯", "") for node in (before, atom))
    )
    gap -= _AFTER_PUNCTUATION * (before.kind is Kind.PUNCTUATION)
    gap -= _AROUND_A_RELATION * (Kind.RELATION in (before.kind, atom.kind))
    spaces = _SPACES if is_automatic else _OPERAND_SPACES
    return next((space for least, space in spaces if gap > least), "")


def _own_latex(atoms: list[Node], index: int, gaps: list[float]) -> str:
    """Returns an atom's LaTeX, as its spaces show it to be a relation, a word or a name."""
    atom, before, after = atoms[index], gaps[index], gaps[index + 1]
    if atom.sign in _RELATIONS and atom.text == atom.sign and not atom.is_floating:
        is_spaced = min(before, after) > (
            THIN_SPACE if atom.sign == "\\" else _RELATION_SPACE
        ) and _is_between_operands(atoms, index)
        return _RELATIONS[atom.sign] if is_spaced or atom.sign == "⊥" else atom.latex
    if atom.kind is not Kind.NAME or atom.sign in symbols.FUNCTIONS:
        return atom.latex
    if atom.text == "mod":
        return r"\bmod"
    is_spaced_before = before > WORD_SPACE and atoms[index - 1].kind not in INFIX
    is_spaced_after = after > WORD_SPACE and atoms[index + 1].kind not in INFIX
    is_applied = (
        index + 1 < len(atoms) and atoms[index + 1].kind is Kind.OPENING and not is_spaced_after
    )
    if atom.text in CONNECTIVES:
        is_spaced_before, is_spaced_after = before > THIN_SPACE, after > THIN_SPACE
    is_word = atom.text in CONNECTIVES or ((is_spaced_before or is_spaced_after) and not is_applied)
    if is_word and atom.text == atom.sign:
        return symbols.as_text(" " * is_spaced_before + atom.text + " " * is_spaced_after)
    if len(atom.sign) > 1 and after > THIN_SPACE and atoms[index + 1].kind not in INFIX:
        return re.sub(r"^\\mathrm", r"\\operatorname", atom.latex)
    return atom.latex


def _is_between_operands(atoms: list[Node], index: int) -> bool:
    return atoms[index - 1].kind not in _BEFORE_A_SIGN and atoms[index + 1].kind not in INFIX


def _size_delimiters(atoms: list[Node], latex: list[str], size: float) -> None:
    """Adds sizes to tall brackets in `latex`: growing ones if they pair up and fit."""
    tall = [
        index
        for index, atom in enumerate(atoms)
        if atom.kind in DELIMITERS
        and atom.is_floating
        and latex[index].startswith(symbols.latex_of(atom.sign))
        and height(atom) > _SIZES[-1][0] * size
    ]
    waiting: list[int] = []
    unpaired, heights = set(tall), {index: height(atoms[index]) for index in tall}
    for index in tall:
        atom = atoms[index]
        while atom.kind is Kind.CLOSING and waiting and atoms[waiting[-1]].kind is Kind.BAR:
            waiting.pop()
        opener = atoms[waiting[-1]] if waiting else None
        if opener and (atom.kind is Kind.CLOSING or atom.sign == opener.sign in symbols.BARS):
            start = waiting.pop()
            if _has_grown_to_fit(atoms[start], atoms[start + 1 : index], size):
                latex[start], latex[index] = r"\left" + latex[start], r"\right" + latex[index]
                unpaired -= {start, index}
            elif atom.has_scripts:  # they add to its height
                heights[index] = heights[start]
        elif atom.kind is not Kind.CLOSING and not atom.has_scripts:
            waiting.append(index)
    for index in unpaired:
        tallness = heights[index] / size
        latex[index] = next(name for least, name in _SIZES if tallness > least) + latex[index]


def _has_grown_to_fit(bracket: Node, content: list[Node], size: float) -> bool:
    """Tells whether LaTeX would give a bracket this size, or its author chose it."""
    reach = max((max(bracket.axis - n.top, n.bottom - bracket.axis) for n in content), default=0)
    needed = max(_COVERED * 2 * reach, 2 * reach - _SHORTFALL * size)
    spare = (height(bracket) - needed) / size
    return height(bracket) > _TALLEST_FIXED * size or -TOUCHING < spare < _MOST_SPARE


def as_one_term(text: str) -> str:
    """Puts text in brackets, if a slash or a root sign would take only a part of it."""
    return text if _ONE_TERM.fullmatch(_SCRIPT.sub("", text)) else f"({text})"


def plain_scripts(text: str) -> str:
    """Spells out the scripts of a script, since spans cannot nest."""
    return _SCRIPT.sub(lambda m: ("^" if m[1] == RAISED else "_") + as_one_term(m[2]), text)
