"""A block's text as HTML, with its formulas typeset and its doubtful words marked."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from markupsafe import Markup

from docparse.document import Block, Span
from docparse.web.jobs.formulas import key_of, latex_in, latex_of
from docparse.writers.inline import Inline

_OUTSIDE_LINK = re.compile(r"https?://|mailto:", re.IGNORECASE)
_DOUBTFUL = Markup('<mark class="doubtful" data-spot="{}" title="OCR is unsure of it">{}</mark>')


class BlockHtml:
    """Writes the texts of one block. They must come in reading order: equal words are counted."""

    def __init__(self, mathml: dict[str, str], doubtful: Iterable[Sequence[Any]] = ()) -> None:
        self._mathml = mathml
        self._doubtful = {(word, nth): spot for word, nth, spot in doubtful}
        self._seen: Counter[str] = Counter()

    def __call__(self, text: str, spans: Sequence[Span] = ()) -> Markup:
        html, reach = [], 0
        specials = [*self._formulas(text, spans), *self._doubts(text, spans)]
        for start, end, special in sorted(specials):
            if start >= reach:
                html += [_styled(text, spans, reach, start), special]
                reach = end
        return Markup("").join([*html, _styled(text, spans, reach, len(text))])

    def formula(self, block: Block) -> Markup:
        """Returns a displayed formula typeset, or else as its characters."""
        mathml = self._mathml.get(key_of(latex_of(block) or "", is_displayed=True))
        return Markup(mathml) if mathml else self(block.get("text", ""), block.get("spans", ()))

    def _formulas(self, text: str, spans: Sequence[Span]) -> Iterator[tuple[int, int, Markup]]:
        for span in spans:
            if span["style"] == "math" and (mathml := self._mathml.get(latex_in(text, span))):
                yield span["start"], span["end"], Markup(mathml)

    def _doubts(self, text: str, spans: Sequence[Span]) -> Iterator[tuple[int, int, Markup]]:
        for word in re.finditer(r"\S+", text) if self._doubtful else ():
            if (spot := self._doubtful.get((word[0], self._seen[word[0]]))) is not None:
                yield *word.span(), _DOUBTFUL.format(spot, _styled(text, spans, *word.span()))
            self._seen[word[0]] += 1


def _styled(text: str, spans: Sequence[Span], start: int, end: int) -> Markup:
    inside: list[Span] = [
        span | {"start": max(span["start"], start) - start, "end": min(span["end"], end) - start}
        for span in spans
        if span["start"] < end and span["end"] > start and span["style"] != "math"
        if span["style"] != "link" or _OUTSIDE_LINK.match(span.get("url", ""))
    ]
    html = Inline().html(text[start:end], inside)  # it escapes the text
    html = html.replace("<a href=", '<a target="_blank" rel="noopener noreferrer" href=')
    return Markup(html + "<br>" * text[start:end].endswith("\n"))
