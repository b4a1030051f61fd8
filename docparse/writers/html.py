"""One HTML page that stands alone: it runs no script and loads nothing remote."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from html import escape
from itertools import groupby
from urllib.parse import quote

from docparse.document import Block, Cell, Document, Span
from docparse.values.grid import header_count
from docparse.writers.content import body, figure_text, is_bullet, with_latex
from docparse.writers.html_rows import html_rows
from docparse.writers.inline import Inline, MathForm, footnote_label
from docparse.writers.mathml import mathml

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src 'self' data: file:"
_STYLE = """\
:root { color-scheme: light dark; --rule: #8886; --shade: #8881; }
body { font: 1rem/1.55 system-ui, sans-serif; max-width: 56rem; margin: auto; padding: 1rem; }
h1, h2, h3, h4, h5, h6 { line-height: 1.25; }
img { max-width: 100%; }
figure { margin: 1.5rem 0; }
figcaption, .caption { font-weight: 600; }
pre, blockquote { background: var(--shade); margin: 1rem 0; padding: .6rem 1rem; overflow-x: auto; }
table { display: block; overflow-x: auto; border-collapse: collapse; margin: 1rem 0; }
th, td { border: 1px solid var(--rule); padding: .25rem .6rem; text-align: start; }
th { background: var(--shade); }
.number { text-align: end; white-space: nowrap; font-variant-numeric: tabular-nums; }
.labelled { list-style: none; }
.footnote, .header, .footer, .doubts { font-size: .875rem; }
.doubts { border-inline-start: .25rem solid #e0a800; padding-inline-start: .6rem; }"""
_LANGUAGE = re.compile(r"[A-Za-z]{2,3}(?:-[A-Za-z0-9]{2,8})*")
_COUNTED = re.compile(r"([0-9]{1,9})\.")


def to_html(
    document: Document,
    *,
    furniture: bool = False,
    chart_data: bool = True,
    math: MathForm = "latex",
) -> str:
    """The document as a page with its own styles. Formulas become MathML."""
    blocks, metadata = body(document, furniture), document["metadata"]
    headings = (block.get("text") for block in blocks if block["type"] == "heading")
    title = metadata.get("title") or next(headings, None) or document["source"] or "Document"
    language = _LANGUAGE.fullmatch(metadata.get("language", ""))
    lines = [
        "<!DOCTYPE html>",
        f'<html lang="{language[0]}">' if language else "<html>",
        '<head>\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        f"<title>{escape(' '.join(title.split()))}</title>",
        f"<style>\n{_STYLE}\n</style>\n</head>",
        '<body dir="auto">',
        *_Page(blocks, chart_data, math).blocks(blocks),
        "</body>\n</html>\n",
    ]
    return "\n".join(lines)


class _Page:
    def __init__(self, blocks: list[Block], chart_data: bool, math: MathForm) -> None:
        self._chart_data, self._math = chart_data, math
        self._inline = Inline(math=math)
        self._notes = {block["id"] for block in blocks if "id" in block}

    def blocks(self, blocks: Sequence[Block]) -> Iterator[str]:
        for depth, run in groupby(blocks, lambda block: block.get("quote", 0)):
            yield from ["<blockquote>"] * depth
            yield from self._unquoted(run)
            yield from ["</blockquote>"] * depth

    def _unquoted(self, blocks: Iterable[Block]) -> Iterator[str]:
        for is_list, run in groupby(blocks, lambda block: block["type"] == "list_item"):
            own = list(run)
            yield from self._list(own) if is_list else filter(None, map(self._block, own))

    def _block(self, block: Block) -> str:
        text, kind = block.get("text", ""), block["type"]
        match kind:
            case "heading":
                tag = f"h{min(max(block.get('level', 1), 1), 6)}"
                spans = [span for span in block.get("spans", ()) if span["style"] != "bold"]
                hidden = " (hidden)" * block.get("hidden", False)
                return f"<{tag}>{self._text(text, spans)}{hidden}</{tag}>"
            case "table":
                return self._table(block)
            case "figure":
                return self._figure(block)
            case "code":
                return f"<pre><code>{escape(text, quote=False)}</code></pre>"
            case "formula" if block["source"] == "structure":
                return mathml(text, is_display=True)
            case "formula" if "latex" in block and self._math == "latex":
                return mathml(block["latex"], is_display=True)
        content = self._text(text, block.get("spans", ()))
        if kind == "note":
            label = escape(block.get("title", "")) + ":" * bool(text and block.get("title"))
            return f"<blockquote>{f'<b>{label}</b> ' if label else ''}{content}</blockquote>"
        if kind == "footnote" and block.get("marker"):
            content = f"<sup>{escape(block['marker'])}</sup> {content}"
        anchor = f' id="note-{footnote_label(block["id"])}"' if "id" in block else ""
        role = "" if kind == "paragraph" else f' class="{kind}"'
        return f"<p{role}{anchor}>{content}</p>" if content else ""

    def _text(self, text: str, spans: Sequence[Span]) -> str:
        if not spans:
            return self._inline.html(text)
        if self._math == "latex":
            text, spans = with_latex(text, spans)
        calls = [
            Span(start=s["start"], end=s["end"], style="link", url=f"#note-{label}")
            for s in spans
            if s.get("footnote") in self._notes and (label := footnote_label(s["footnote"]))
        ]
        formulas = [s for s in spans if s["style"] == "math" and "latex" not in s]
        styles = [span for span in (*spans, *calls) if span["style"] != "math"]
        parts, start = [], 0
        for formula in sorted(formulas, key=lambda span: span["start"]):
            if formula["start"] >= start:
                parts.append(self._styled(text, styles, start, formula["start"]))
                parts.append(mathml(text[formula["start"] : formula["end"]], is_display=False))
                start = formula["end"]
        return "".join([*parts, self._styled(text, styles, start, len(text))])

    def _styled(self, text: str, spans: list[Span], start: int, end: int) -> str:
        own: list[Span] = [
            {**span, "start": max(span["start"] - start, 0), "end": span["end"] - start}
            for span in spans
            if span["end"] > start and span["start"] < end
        ]
        return self._inline.html(text[start:end], own)

    def _list(self, items: list[Block]) -> Iterator[str]:
        open_lists: list[tuple[int, str]] = []
        for item in items:
            level, marker = item.get("level", 1), item.get("marker", "")
            number = _COUNTED.fullmatch(marker)
            here = level, "ol" if number else "ul"
            while open_lists and open_lists[-1][0] >= level and open_lists[-1] != here:
                yield f"</li></{open_lists.pop()[1]}>"
            if open_lists[-1:] == [here]:
                yield "</li>"
            else:
                open_lists.append(here)
                yield f"<{here[1]}>"
            if number:
                start = f'<li value="{int(number[1])}">'
            else:
                start = "<li>" if is_bullet(marker) else f'<li class="labelled">{escape(marker)} '
            yield start + self._text(item.get("text", ""), item.get("spans", ()))
        yield "".join(f"</li></{tag}>" for _, tag in reversed(open_lists))

    def _figure(self, block: Block) -> str:
        parts, text = [], block.get("text", "")
        if "title" in block:
            parts.append(f"<figcaption>{escape(block['title'])}</figcaption>")
        is_alt_text = "image" in block and block["source"] == "structure"
        if picture := block.get("image"):
            data = f"data:{picture['media_type']};base64,{picture.get('data')}"
            source = quote(picture["path"]) if "path" in picture else escape(data)
            parts.append(f'<img src="{source}" alt="{escape(text) if is_alt_text else ""}">')
        if not is_alt_text and (labels := figure_text(block, self._chart_data)):
            parts.append(f"<p>{self._inline.html(labels)}</p>")
        if self._chart_data and "rows" in block:
            parts.append(self._table(block))
        return "\n".join(["<figure>", *parts, "</figure>"]) if parts else ""

    def _table(self, table: Block) -> str:
        count = header_count(table)
        lines = list(html_rows(table, count, self._cell, partial(_cell_attributes, table, count)))
        merges = table.get("merges", ())
        # A cell cannot reach from the head into the body.
        if count and not any(top < count < top + height for top, _, height, _ in merges):
            lines = ["<thead>", *lines[:count], "</thead>", "<tbody>", *lines[count:], "</tbody>"]
        lines = ["<table>", *lines, "</table>"]
        if doubts := table.get("doubts"):
            listed = escape("; ".join(doubts))
            lines.append(f'<p class="doubts">Check against the original: {listed}</p>')
        return "\n".join(lines)

    def _cell(self, text: str, cell: Cell | None, _is_header: bool) -> str:
        if cell and "blocks" in cell:
            return "".join(self.blocks(cell["blocks"]))
        return self._text(text, cell.get("spans", ()) if cell else ())


def _cell_attributes(table: Block, header_rows: int, row: int) -> list[str]:
    """For each cell of the row: the class of a number, or the indent of a label."""
    texts, indents = table["rows"][row], table.get("indents", ())
    if row >= header_rows and (values := table.get("values")):
        attributes = [
            "" if not text or isinstance(value, str) else ' class="number"'
            for text, value in zip(texts, values[row], strict=False)
        ]
    else:
        attributes = [""] * len(texts)
    if texts and row < len(indents) and indents[row] and not attributes[0]:
        attributes[0] = f' style="padding-inline-start: {indents[row] + 0.6}rem"'
    return attributes
