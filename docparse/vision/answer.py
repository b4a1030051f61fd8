"""A model's Markdown as blocks. Nothing in it stays markup that a writer would pass on."""

import re

from markdown_it import MarkdownIt
from markdown_it.token import Token

from docparse.document import Block, Cell
from docparse.options import Options
from docparse.readers.text.html import html_blocks

_FENCE = re.compile(r"^ *(`{3,}|~{3,}) *([\w-]*) *\n(.*?)(?:^ *\1 *$|\Z)", re.DOTALL | re.MULTILINE)
_UNKNOWN_TAG = re.compile(
    r"<(?!!--[^<>]*-->|/?(?:b|i|u|s|em|strong|del|mark|sup|sub|code|pre|br|hr|p|div|span|a|img"
    r"|h[1-6]|[uo]l|li|table|caption|colgroup|col|thead|tbody|tfoot|tr|t[hd])(?:\s[^<>]*)?/?>)",
    re.IGNORECASE,
)
_PIPE_TABLE = re.compile(
    r"^( *\|.*)\n *\|[:| ]*+-[-:| ]*+\n((?: *\|.*\n?)*)",
    re.MULTILINE,
)
_CELL_END = re.compile(r"(?<!\\)\|")


def answer_blocks(answer: str) -> list[Block]:
    """Parses a model's answer into blocks whose source is `vlm`. Pictures and links are dropped."""
    # Without these two rules, "[1]: Smith" stays text, and an indented table stays a table.
    parser = MarkdownIt("commonmark", {"maxNesting": 10_000}).disable(["reference", "code"])
    parser.enable(["table", "strikethrough"])
    tokens = parser.parse(_PIPE_TABLE.sub(_widened, without_fences(answer)))
    for token in tokens:
        for part in (token, *(token.children or ())):
            _keep_as_written(part)
    blocks = html_blocks(parser.renderer.render(tokens, parser.options, {}), Options())
    return [_marked_as_vlm(block) for block in blocks if block["type"] != "figure"]


def without_fences(answer: str) -> str:
    """Unwraps what is fenced as Markdown or HTML, or is nearly all of the answer. Code stays."""

    def unwrapped(fence: re.Match[str]) -> str:
        language, content = fence[2].lower(), fence[3]
        is_table = content.lstrip().startswith(("<table", "|"))
        is_most = len(fence[0]) > len(answer) / 2
        is_wrapper = language in ("", "text", "html") and (is_table or is_most)
        return f"\n{content}\n" if is_wrapper or language in ("markdown", "md") else fence[0]

    # First from end to end, as a wrapper may hold fences of its own.
    if whole := re.fullmatch(r"```(?:markdown|md) *\n(.*)\n```", answer, re.DOTALL):
        answer = whole[1]
    return _FENCE.sub(unwrapped, answer)


def _widened(table: re.Match[str]) -> str:
    """Pads a pipe table's header to the width of its widest row.

    Markdown drops the cells of a row that is wider than the header.
    """
    header, *rows = (
        _CELL_END.split(row.strip().removeprefix("|").removesuffix("|"))
        for row in [table[1], *table[2].splitlines()]
    )
    width = max(map(len, [header, *rows]))
    header += [" "] * (width - len(header))
    return f"\n|{'|'.join(header)}|\n|{'---|' * width}\n{table[2]}\n"


def _keep_as_written(token: Token) -> None:
    """Keeps unknown tags as text, and a list's own numbers."""
    if token.type.startswith("html_"):
        token.content = _UNKNOWN_TAG.sub("&lt;", token.content)  # such as "<your name>"
    elif token.type == "list_item_open" and token.info:
        token.attrSet("value", token.info)  # or the items would be counted anew


def _marked_as_vlm(block: Block) -> Block:
    block["source"] = "vlm"
    parts: list[Block | Cell] = [block, *block.get("cells", ())]
    for part in parts:
        # An address cannot be seen in a picture, so it would be made up.
        if spans := [span for span in part.pop("spans", []) if span["style"] != "link"]:
            part["spans"] = spans
    for cell in block.get("cells", ()):
        for inner in cell.get("blocks", ()):
            _marked_as_vlm(inner)
    return block
