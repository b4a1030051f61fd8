"""A page's formulas become words, so that the rest of layout sees ordinary lines."""

from collections import defaultdict
from dataclasses import replace
from itertools import groupby, pairwise
from operator import attrgetter

from docparse.document import SpanStyle
from docparse.layout.geometry import BoxIndex, around, encloses, height, width
from docparse.layout.maths.compounds import with_compounds
from docparse.layout.maths.extents import find_formulas, is_open
from docparse.layout.maths.folding import folded
from docparse.layout.maths.nodes import (
    LEVEL,
    LOWERED,
    MATHS,
    RAISED,
    SMALLER,
    STRUCTURE,
    UNREAD,
    VARIABLE,
    WIDEST_SPACE,
    Kind,
    Node,
    Source,
)
from docparse.layout.maths.rows import atoms_of, find_rows
from docparse.layout.maths.tokens import Tokens
from docparse.layout.maths.writing import joined_pieces, written_pieces
from docparse.page import ASCENT, DESCENT, Box, Font, Formula, Page, Word

# In font sizes.
_WIDEST_RELATION_SPACE = 2.5
_WIDEST_GLUE, _RELATION_SPACE = 0.17, 0.3
_OF_A_FORMULA = MATHS | VARIABLE | STRUCTURE
_PLACE = attrgetter("word", "place")
_STYLES: dict[str, SpanStyle] = {RAISED: "sup", LOWERED: "sub"}
_UNEVEN_STRETCH = 3  # ratios
_SAME_ROW = 0.7  # in font sizes
_OPENING_COMMANDS = 12  # in characters


def read_formulas(page: Page) -> Page:
    """The page with a word for each side of each formula, and without their bars."""
    if not page.glyphs_of or not page.words:
        return page
    tokens = Tokens(page.words, page.glyphs_of)
    nodes = folded(with_compounds(tokens, tokens.size), page, tokens.size)
    edits = _Edits(page.words, nodes)
    taken = {rule for node in nodes for rule in node.rules}
    loose_bars = BoxIndex(r for r in page.rules if r not in taken and width(r) > 2 * height(r))
    filed, is_continued, unread = BoxIndex(nodes), False, list[Box]()
    for row in _rows(nodes):
        if not is_continued and not any(node.holds & _OF_A_FORMULA for node in row):
            continue
        atoms = atoms_of(row)
        formulas, is_continued = find_formulas(atoms, is_continued), False
        for start, end in formulas:
            if not _is_read(atoms[start:end], loose_bars, filed):
                unread.append(around(atoms[start:end]))
            else:
                edits.add(atoms, start, end)
                is_continued = end == len(atoms) and is_open(atoms[start:end])
    if unread:
        what = f"{len(unread)} formulas" if len(unread) > 1 else "a formula"
        page.warn("formula_unread", f"{what} could not be read; the characters are kept.", unread)
    if not edits.has_more_than_letters:
        return page
    rules = [rule for rule in page.rules if rule not in edits.rules]
    return replace(page, words=edits.words(), rules=rules)


def _is_read(atoms: list[Node], loose_bars: BoxIndex[Box], nodes: BoxIndex[Node]) -> bool:
    """Every glyph has its meaning, and no bar or glyph among them was left without a place."""
    box = around(atoms)
    if any(a.holds & UNREAD for a in atoms) or any(
        encloses(box, b) for b in loose_bars.touching(*box)
    ):
        return False
    if not any(atom.holds & STRUCTURE for atom in atoms):
        return True
    own = {source for atom in atoms for source in atom.sources}
    return all(n.sources[0] in own for n in nodes.touching(*box) if encloses(box, n, 0))


def _rows(nodes: list[Node]) -> list[list[Node]]:
    """In drawing order."""
    rows: list[list[Node]] = []
    for row in sorted(find_rows(nodes, WIDEST_SPACE), key=lambda row: row[0].first):
        if rows and _is_stretched(rows[-1], row):
            rows[-1] += row
        else:
            rows.append(row)
    return rows


def _is_stretched(before: list[Node], after: list[Node]) -> bool:
    """A loose line stretches the space around a relation most, and alike on both sides."""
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
    def __init__(self, words: list[Word], nodes: list[Node]) -> None:
        self._words, self._nodes = words, nodes
        self._used: set[Source] = set()
        self._formulas: dict[Source, list[Word]] = {}  # by the first of what each replaces
        self._glued: dict[Source, bool] = {}  # of what follows a formula
        self.rules: set[Box] = set()
        # A page with only a Greek letter here and there is prose, and reads best as it is.
        self.has_more_than_letters = False

    def add(self, atoms: list[Node], start: int, end: int) -> None:
        sources = [source for atom in atoms[start:end] for source in atom.sources]
        first = min(sources, key=_PLACE)
        main = max(atoms, key=lambda atom: (not atom.is_floating, atom.size))
        words = _formula_words(atoms[start:end], main, self._words[first.word])
        before = atoms[start - 1]
        # The reader knows of spaces that a leaning letter hides.
        is_spaced = before.kind is Kind.NAME and not (first.place or self._words[first.word].glued)
        words[0].glued = start > 0 and not is_spaced and _touch(before, atoms[start], main.size)
        if end < len(atoms):
            following = min(atoms[end].sources, key=_PLACE)
            self._glued[following] = _touch(atoms[end - 1], atoms[end], main.size)
        self._formulas[first] = words
        self.has_more_than_letters |= len(sources) > 1
        self._used.update(sources)
        self.rules.update(rule for atom in atoms[start:end] for rule in atom.rules)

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
        return words


def _touch(a: Node, b: Node, size: float) -> bool:
    return b.left - a.right < _WIDEST_GLUE * size


def _with_size_stated(atom: Node, main: Node) -> Node:
    """A display may have small fractions too. Within a line, all are."""
    if atom.latex.startswith(r"\frac") and atom.size < SMALLER * main.size:
        return replace(atom, latex=r"\tfrac" + atom.latex.removeprefix(r"\frac"))
    return atom


def _formula_words(atoms: list[Node], main: Node, model: Word) -> list[Word]:
    """A word starts at each relation outside brackets, which is where lines are aligned."""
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
    font = Font(main.font.name, math=True, colour=model.font.colour)
    words = []
    for start, end in pairwise([*starts, len(atoms)]):
        box = around(atoms[start:end])
        marked, latex = joined_pieces(pieces[start:end])
        text, scripts = _unmarked(marked.strip())
        top = min(box.top, main.baseline - ASCENT * main.size)
        bottom = max(box.bottom, main.baseline + DESCENT * main.size)
        word = Word(text, box.left, top, box.right, bottom, main.baseline, main.size, font)
        word.glued, word.url, word.tag = not marked.startswith(" "), model.url, model.tag
        word.formula = Formula(latex, scripts, end == len(atoms) and is_open(atoms))
        words.append(word)
    for word, following in pairwise(words):  # so that no gap within it is taken for a column's
        word.right = max(word.right, following.left - _RELATION_SPACE * main.size)
    return words


def _unmarked(marked: str) -> tuple[str, tuple[tuple[int, int, SpanStyle], ...]]:
    text, scripts = "", []
    for stretch in marked.split(LEVEL):
        plain, mark, script = stretch.partition(RAISED if RAISED in stretch else LOWERED)
        text += plain + script
        if mark:
            scripts.append((len(text) - len(script), len(text), _STYLES[mark]))
    return text, tuple(scripts)
