"""Lines of words to a block's text and spans."""

import re
from collections.abc import Iterable, Sequence

from docparse.document import Span, SpanStyle
from docparse.layout.survey.segments import Segment
from docparse.layout.text.vocabulary import Vocabulary
from docparse.layout.typography import SCRIPT
from docparse.page import Formula, Word

_Latest = dict[tuple[SpanStyle, str | None], Span]  # the last span of each style and address
_STRETCH = re.compile(r"\\q?quad(?= )")  # within a line of text, it comes of justification
_RAISED = 0.18  # font sizes above the baseline, for a superscript
_LOWERED = 0.08  # font sizes below it, for a subscript
_LAST_PIECES = 3  # pieces of text that a broken word can be in


def styled_text(
    lines: Sequence[Segment], vocabulary: Vocabulary, hard_breaks: Iterable[int] = ()
) -> tuple[str, list[Span]]:
    """Returns the lines' text and its spans. The lines at the `hard_breaks` start anew."""
    pieces: list[str] = []
    spans: list[Span] = []
    latest: _Latest = {}
    length, fresh = 0, set(hard_breaks)
    for index, line in enumerate(lines):
        words = line.words
        if index:
            dropped, glue = (
                (0, "\n")
                if index in fresh
                else vocabulary.glue(
                    "".join(pieces[-_LAST_PIECES:]),
                    words[0].text,
                    lines[index - 1].words[-1].ends_in_space,
                )
            )
            if dropped:
                pieces[-1] = pieces[-1][:-dropped]
                length -= dropped
                for span in latest.values():
                    span["end"] = min(span["end"], length)
            pieces[-1] += glue
            length += len(glue)
        if _is_plain(line):
            pieces.append(line.text)
            length += len(line.text)
            continue
        plain = None  # the font of the last word that had no style
        for position, word in enumerate(words):
            space = " " if position and not word.glued else ""
            pieces.append(space + word.text)
            start = length + len(space)
            length = start + len(word.text)
            if (
                word.font is plain
                and word.size == line.size
                and not (word.marks or word.url or word.formula)
            ):
                continue
            before = words[position - 1] if position else lines[index - 1].words[-1]
            if word.formula:
                _add_formula(
                    spans, latest, word.formula, start, length, _joins(before, word, position > 0)
                )
            elif before.formula and word.text in ",.;:":  # Markdown cannot make these italic
                continue
            if not (styles := _styles(word, line)):
                plain = word.font
            for style in styles:
                url = word.url if style == "link" else None
                if (last := latest.get((style, url))) and last["end"] >= start - (not word.glued):
                    last["end"] = length
                else:
                    spans.append(span := Span(start=start, end=length, style=style))
                    if url:
                        span["url"] = url
                    latest[style, url] = span
    return "".join(pieces), [span for span in spans if span["end"] > span["start"]]


def _is_plain(line: Segment) -> bool:
    size, plain = line.size, None
    for word in line.words:
        if word.marks or word.url or word.size != size:
            return False
        if (font := word.font) is not plain:
            if font.bold or font.italic or font.mono or font.math:
                return False
            plain = font
    return True


def _joins(before: Word, word: Word, is_same_line: bool) -> bool:
    """Tells whether two words are one formula, which is cut at relations and at line ends."""
    if not (before.formula and before.formula.latex):
        return False
    return is_same_line or before.formula.is_open or word.text[0] in "=<>≤≥+−"


def _add_formula(
    spans: list[Span], latest: _Latest, formula: Formula, start: int, end: int, goes_on: bool
) -> None:
    latex = _STRETCH.sub("", formula.latex).replace(r"\tfrac", r"\frac").strip()
    if not latex:  # it could not be parsed
        pass
    elif goes_on and (last := latest.get(("math", None))) and last["end"] >= start - 1:
        last["end"], last["latex"] = end, f"{last['latex']} {latex}"
    else:
        latest["math", None] = Span(start=start, end=end, style="math", latex=latex)
        spans.append(latest["math", None])
    spans += [Span(start=start + a, end=start + b, style=style) for a, b, style in formula.scripts]


def _styles(word: Word, line: Segment) -> list[SpanStyle]:
    styles = list(dict.fromkeys(word.marks)) if word.marks else []
    if word.url:
        styles = [*(style for style in styles if style != "underline"), "link"]
    font = word.font
    if font.bold:
        styles.append("bold")
    if font.italic:
        styles.append("italic")
    if font.mono:
        styles.append("code")
    # The sizes and baselines of recognised words scatter; our own OCR marks its scripts.
    if word.size < SCRIPT * line.size and word.confidence is None and not font.invisible:
        rise = (line.baseline - word.baseline) / line.size
        if rise > _RAISED:
            styles.append("sup")
        elif rise < -_LOWERED:
            styles.append("sub")
    return styles


def without_start(text: str, spans: list[Span], count: int) -> tuple[str, list[Span]]:
    """Returns the text and its spans without the first `count` characters."""
    kept = [span.copy() for span in spans if span["end"] > count]
    for span in kept:
        span["start"], span["end"] = max(span["start"] - count, 0), span["end"] - count
    return text[count:], kept


def shifted(spans: list[Span], offset: int) -> list[Span]:
    """Returns copies of the spans, `offset` characters further on."""
    return [
        {**span, "start": span["start"] + offset, "end": span["end"] + offset} for span in spans
    ]
