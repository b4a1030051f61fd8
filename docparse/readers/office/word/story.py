"""A story is Word's name for one flow of text: the body, a header, a note or a text box."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter

from docparse.document import Block, SpanStyle
from docparse.readers.headings import Looks
from docparse.readers.office.activex import control_text
from docparse.readers.office.covers import Stretches, pieces
from docparse.readers.office.equations import to_latex
from docparse.readers.office.package import Part
from docparse.readers.office.symbols import from_symbol_font
from docparse.readers.office.word.drawings import drawing_blocks, is_icon
from docparse.readers.office.word.fields import Field
from docparse.readers.office.word.grounds import Grounds
from docparse.readers.office.word.imported import imported_blocks
from docparse.readers.office.word.notes import Notes
from docparse.readers.office.word.numbering import Numbering
from docparse.readers.office.word.styles import ParagraphStyle, RunFormat, Styles
from docparse.readers.office.word.tables import read_table
from docparse.readers.office.xml import Element, M, W, local_name, relationship_id
from docparse.readers.rich_text import RichText, as_hidden, comment_title, is_equation, note, plain

_PARAGRAPH = W + "p"
_PARAGRAPH_PROPERTIES = W + "pPr"
_RUN = W + "r"
_RUN_PROPERTIES = W + "rPr"
_TEXT = W + "t"
_REMOVALS = (W + "del", W + "moveFrom")
# Any other element is searched for text.
_SETTINGS = {W + name for name in ("pPr", "rPr", "sdtPr", "sdtEndPr", "tcPr")}
_CHANGES: dict[str, SpanStyle] = {
    W + "del": "strike", W + "moveFrom": "strike", W + "ins": "insert", W + "moveTo": "insert",
}  # fmt: skip
_SHOWN_AS = {"delText": "t", "delInstrText": "instrText"}
_MAX_OPEN_FIELDS = 20  # Word nests no deeper
_CHARACTERS = {
    "tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-", "softHyphen": "",
}  # fmt: skip


@dataclass
class Definitions:
    """What all the stories of a document share."""

    styles: Styles
    numbering: Numbering
    notes: dict[str, Notes]
    looks: Looks
    grounds: Grounds
    covered: Stretches
    changed: bool = False  # a tracked change was met


@dataclass(slots=True)
class _Paragraph:
    style: ParagraphStyle
    element: Element
    text: RichText = field(default_factory=RichText)
    hidden: RichText = field(default_factory=RichText)
    above: list[Block] = field(default_factory=list)  # drawings anchored before its first word
    done: list[Block] = field(default_factory=list)  # what came before a displayed equation
    anchored: list[Block] = field(default_factory=list)  # pictures, text boxes and comments

    def unseen(self) -> list[Block]:
        block = self.hidden.block() if self.hidden else None
        return as_hidden([block]) if block else []

    def line(self, form: RunFormat) -> RichText:
        if form.is_illegible:
            self.text.skip()
        return self.hidden if form.hidden else self.text


class Story:
    def __init__(self, part: Part, definitions: Definitions) -> None:
        self.part = part
        self.definitions = definitions
        self._fields: list[Field] = []  # those now open; one can run over many paragraphs
        self._shows_changes = part.package.options.changes == "show"
        removed = () if self._shows_changes else _REMOVALS
        self._skipped = {*_SETTINGS, *removed}

    def read(self, container: Element) -> list[Block]:
        """Returns the blocks of the paragraphs and tables in this element."""
        blocks: list[Block] = []
        unfinished: _Paragraph | None = None
        for child in container:
            if (tag := child.tag) == _PARAGRAPH:
                paragraph = self._paragraph(child, unfinished)
                runs_on = not self._shows_changes and _mark_is_deleted(child)
                unfinished = paragraph if runs_on else None
                if not unfinished:
                    blocks += self._finish(paragraph)
            elif tag not in self._skipped and (found := self._other(child)):
                blocks += [*self._leftover(unfinished), *found]
                unfinished = None
        if unfinished:
            blocks += self._leftover(unfinished)
        return _with_code_joined(blocks)

    def _other(self, element: Element) -> list[Block]:
        if element.tag == W + "tbl":
            self.definitions.changed |= element.find(f"{W}tr/{W}trPr/{W}del") is not None
            is_ruled = self.definitions.styles.is_ruled(element)
            return read_table(
                element,
                is_ruled,
                self.read,
                self.part.package.cells,
                self.definitions.looks,
                self._shows_changes,
            )
        if element.tag == W + "altChunk":
            return imported_blocks(self.part, relationship_id(element))
        if element.tag in (W + "r", M + "oMathPara", M + "oMath"):  # out of place, but shown
            return self._finish(self._paragraph([element], None))
        return self.read(element)

    def _paragraph(self, element: Element, unfinished: _Paragraph | None) -> _Paragraph:
        properties = next((child for child in element if child.tag == _PARAGRAPH_PROPERTIES), None)
        style = self.definitions.styles.paragraph(properties)
        first = element[0] if isinstance(element, list) else element
        paragraph = unfinished or _Paragraph(style, first)
        paragraph.style, paragraph.element = style, first
        self._inline(element, paragraph, "")
        return paragraph

    def _leftover(self, paragraph: _Paragraph | None) -> list[Block]:
        """Returns the blocks of a paragraph whose end was deleted, when no other follows it."""
        if paragraph and not paragraph.text:
            return [*paragraph.above, *paragraph.done, *paragraph.anchored, *paragraph.unseen()]
        return self._finish(paragraph) if paragraph else []

    def _finish(self, paragraph: _Paragraph) -> list[Block]:
        style = paragraph.style
        block = paragraph.text.block(style.kind)
        is_all_hidden = paragraph.hidden and not (block or paragraph.done)
        label = None if is_all_hidden else self.definitions.numbering.next_label(style)
        if label and not label.is_bullet and style.kind in ("heading", "caption"):
            numbered = RichText()
            numbered.add(label.text + " ")
            numbered.add_block(block or plain(""))
            block = numbered.block(style.kind)
        elif label and style.kind != "heading" and (block or not label.is_bullet):
            first = paragraph.done[0] if paragraph.done else None
            if not first or first["type"] != "paragraph":
                first = block = block or plain("")
            first["type"], first["marker"] = "list_item", label.text
            first["level"] = max(label.level, style.level)
        elif block and is_equation(block):
            block = plain(block["text"], "formula")
        if block and style.kind == "heading":
            block["level"] = style.level
        if not block and style.kind == "code":
            block = plain("", "code")
        if block and block["text"] and style.may_head:
            self.definitions.looks.note(block, paragraph.text.size)
        own = [*paragraph.done, *filter(None, [block])]
        return [*paragraph.above, *own, *paragraph.anchored, *paragraph.unseen()]

    def _inline(self, parent: Element, paragraph: _Paragraph, url: str) -> None:
        for child in parent:
            if (tag := child.tag) in _CHANGES:
                self.definitions.changed = True
            if tag == _RUN:
                self._run(child, paragraph, url)
            elif tag in self._skipped:
                continue
            elif tag == W + "hyperlink":
                address, anchor = self.part.url(relationship_id(child)), child.get(W + "anchor")
                self._inline(
                    child, paragraph, f"{address}#{anchor}" if address and anchor else address
                )
            elif tag == W + "fldSimple":
                self._fields.append(Field(child.get(W + "instr", "")))
                if len(child):
                    self._fields[-1].start_result()
                self._inline(child, paragraph, url)
                self._end_field(paragraph, self.definitions.styles.run(None, paragraph.style))
            elif tag == M + "oMath":
                paragraph.line(self._equation_format(child, paragraph)).add(
                    to_latex(child), ["math"]
                )
            elif tag == M + "oMathPara" and not self._equation_format(child, paragraph).hidden:
                equations = filter(None, map(to_latex, child.iterfind(M + "oMath")))
                paragraph.done += filter(None, [paragraph.text.block()])
                paragraph.done += (plain(latex, "formula") for latex in equations)
                paragraph.text = RichText()
            else:
                self._inline(child, paragraph, url)

    def _run(self, run: Element, paragraph: _Paragraph, url: str) -> None:
        form = self._format(run, paragraph)
        covered = self.definitions.covered
        for child in run:
            if (tag := child.tag) == _TEXT and not (self._fields or covered):  # nearly always
                text = from_symbol_font(child.text or "", form.font)
                paragraph.line(form).add(text, form.styles, url, form.size)
                continue
            name = tag.rpartition("}")[2]
            name = _SHOWN_AS.get(name, name) if self._shows_changes else name
            if name in ("t", "instrText") or name in _CHARACTERS:
                whole = _CHARACTERS.get(name, child.text or "")
                for text, is_covered in pieces(whole, covered.get(child, ())):
                    own = form._replace(hidden=True, is_illegible=True) if is_covered else form
                    self._add(from_symbol_font(text, form.font), paragraph, own, url, name)
            elif name == "sym":
                char = chr(int(child.get(W + "char", "20"), 16))
                self._add(from_symbol_font(char, child.get(W + "font")), paragraph, form, url, name)
            elif handler := _HANDLERS.get(name):
                handler(self, child, paragraph, form)

    def _format(self, run: Element, paragraph: _Paragraph) -> RunFormat:
        styles = self.definitions.styles
        form = styles.run(next(run.iterchildren(_RUN_PROPERTIES), None), paragraph.style)
        if form.hidden and not (run.findtext(_TEXT) or "").strip():
            # Size hides only letters: a tiny space still parts words, and pictures keep their own.
            form = form._replace(hidden=form.is_vanished, is_illegible=False)
        elif form.colours and not form.hidden and _has_letters(run):
            shades = styles.paragraph_setting(paragraph.element, paragraph.style, W + "shd")
            shade = shades[0] if shades else None
            if self.definitions.grounds.hides(form.colours, paragraph.element, shade):
                form = form._replace(hidden=True, is_illegible=True)
        if self._shows_changes:
            marks = [_CHANGES[owner.tag] for owner in run.iterancestors(*_CHANGES)]
            marks = ["strike"] if "strike" in marks else marks[:1]
            form = form._replace(styles=tuple(dict.fromkeys([*form.styles, *marks])))
        return form

    def _equation_format(self, equation: Element, paragraph: _Paragraph) -> RunFormat:
        """Returns the format of its most visible run: it is hidden only if all runs are."""
        forms = (self._format(run, paragraph) for run in equation.iter(M + "r"))
        return min(forms, key=lambda form: form.hidden, default=RunFormat((), False, None, 0))

    def _add(self, text: str, paragraph: _Paragraph, form: RunFormat, url: str, name: str) -> None:
        in_code = [opened for opened in self._fields if not opened.in_result]
        if in_code and name != "t":  # ordinary text shows even in a field that is never closed
            in_code[-1].code += text
        elif name != "instrText":
            url = next((opened.url for opened in self._fields if opened.url), url)
            paragraph.line(form).add(text, form.styles, url, form.size)

    def _field_mark(self, mark: Element, paragraph: _Paragraph, form: RunFormat) -> None:
        match mark.get(W + "fldCharType"):
            case "begin":
                self._fields.append(Field(form=mark.find(W + "ffData")))
                del self._fields[:-_MAX_OPEN_FIELDS]
            case "separate" if self._fields:
                self._fields[-1].start_result()
            case "end":
                self._end_field(paragraph, form)

    def _end_field(self, paragraph: _Paragraph, form: RunFormat) -> None:
        if self._fields:
            self._add(
                self._fields.pop().own_text(), paragraph, form._replace(styles=()), "", "field"
            )

    def _note_call(self, reference: Element, paragraph: _Paragraph, form: RunFormat) -> None:
        notes = self.definitions.notes[local_name(reference).removesuffix("Reference")]
        own_marker = ""
        if reference.get(W + "customMarkFollows") in ("1", "true"):
            for mark in list(reference.itersiblings(W + "t")):
                own_marker, mark.text = own_marker + (mark.text or ""), ""
        if form.hidden:  # and so is its note
            content = notes.uncalled.pop(reference.get(W + "id"), [])
            paragraph.anchored += as_hidden(Story(notes.part, self.definitions).read(content))
        elif call := notes.call(reference.get(W + "id"), own_marker):
            paragraph.line(form).add_call(call.marker, call.id)
        else:
            paragraph.line(form).add(own_marker)

    def _comment(self, reference: Element, paragraph: _Paragraph, form: RunFormat) -> None:
        if call := self.definitions.notes["comment"].call(reference.get(W + "id")):
            paragraph.anchored += comment_blocks(call.content, call.part, self.definitions)

    def _drawing(self, drawing: Element, paragraph: _Paragraph, form: RunFormat) -> None:
        controls = map(relationship_id, drawing.iterfind(W + "control"))
        if (shown := control_text(self.part, next(controls, ""))) is not None:
            paragraph.line(form).add(shown + " " * (len(shown) > 1))
            return
        blocks = drawing_blocks(drawing, self.part, Story(self.part, self.definitions).read)
        if form.hidden:
            blocks = as_hidden(blocks)
        elif paragraph.text and is_icon(drawing) and blocks and blocks[0]["type"] == "figure":
            # It stands for a word. Word's own descriptions end in a paragraph that says so.
            paragraph.text.add(" ".join(blocks[0].pop("text", "").partition("\n\n")[0].split()))
        (paragraph.anchored if paragraph.text or paragraph.done else paragraph.above).extend(blocks)

    def _ruby(self, ruby: Element, paragraph: _Paragraph, form: RunFormat) -> None:
        self._inline(ruby.findall(W + "rubyBase"), paragraph, "")
        if reading := "".join(text.text or "" for text in ruby.iterfind(f"{W}rt//{W}t")):
            paragraph.line(form).add(f"({reading})")


_HANDLERS: dict[str, Callable[[Story, Element, _Paragraph, RunFormat], None]] = {
    "fldChar": Story._field_mark,
    "footnoteReference": Story._note_call,
    "endnoteReference": Story._note_call,
    "commentReference": Story._comment,
    "drawing": Story._drawing,
    "pict": Story._drawing,
    "object": Story._drawing,
    "ruby": Story._ruby,
}


def comment_blocks(comment: Element, part: Part, definitions: Definitions) -> list[Block]:
    """Returns a comment as a note that names its author."""
    return note(comment_title(comment.get(W + "author")), Story(part, definitions).read(comment))


def _mark_is_deleted(paragraph: Element) -> bool:
    """Whether the paragraph's end was deleted, so that it runs on into the next."""
    for properties in paragraph.iterchildren(_PARAGRAPH_PROPERTIES):
        for marks in properties.iterchildren(_RUN_PROPERTIES):
            return any(mark.tag in _REMOVALS for mark in marks)
    return False


def _has_letters(run: Element) -> bool:
    return any((text.text or "").strip() for text in run.iterchildren("{*}t"))


def _with_code_joined(blocks: list[Block]) -> list[Block]:
    """Joins neighbouring code blocks, since each line of a listing is a paragraph to Word."""
    result: list[Block] = []
    for kind, run in groupby(blocks, itemgetter("type")):
        if kind != "code":
            result += run
        elif listing := "\n".join(line["text"] for line in run).strip("\n"):
            result.append(plain(listing, "code"))
    return result
