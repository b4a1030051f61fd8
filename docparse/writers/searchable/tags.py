"""Adds new text to a tagged PDF's structure, so that its PDF/UA and PDF/A claims still hold."""

import re
from bisect import bisect_right
from itertools import accumulate

from pikepdf import Array, Dictionary, Name, NumberTree, Object, Page, Pdf

_MARKED_CONTENT_ID = re.compile(rb"/MCID\s+(\d{1,5})\b")
_DEEPEST = 50  # levels of the structure tree; a damaged one may loop


class Tags:
    """A PDF's structure tree. Each block that is added becomes a paragraph at its page's end."""

    def __init__(self, pdf: Pdf, root: Object) -> None:
        self._pdf, self._root = pdf, root
        if not isinstance(root.get(Name.ParentTree), Dictionary):
            root.ParentTree = NumberTree.new(pdf).obj
        self._parents = NumberTree(pdf.make_indirect(root.ParentTree))
        root.ParentTree = self._parents.obj
        self._next_key = max(
            int(root.get(Name.ParentTreeNextKey, 0)), max(self._parents.keys(), default=-1) + 1
        )
        tops = _kids(root)
        is_wrapped = (
            len(tops) == 1
            and isinstance(tops[0], Dictionary)
            and tops[0].get(Name.S) == Name.Document
        )
        self._body = tops[0] if is_wrapped else root
        self._body.K = Array(kids := _kids(self._body))
        indexes = {page.obj.objgen: index for index, page in enumerate(pdf.pages)}
        starts = (indexes.get(_first_page(kid), 0) for kid in kids)
        self._pages_of_kids = list(accumulate(starts, max))

    @classmethod
    def of(cls, pdf: Pdf) -> "Tags | None":
        """Returns the PDF's structure tree; None if it is not tagged."""
        root = pdf.Root.get(Name.StructTreeRoot)
        if not isinstance(root, Dictionary):
            return None
        pdf.Root.StructTreeRoot = root = pdf.make_indirect(root)
        return cls(pdf, root)

    def marked(self, index: int, blocks: list[str]) -> list[str]:
        """Tags each block's content for the page at `index`, and returns it as marked content."""
        page = self._pdf.pages[index]
        elements, marked = self._elements_on(page), []
        for block in blocks:
            element = Dictionary(
                Type=Name.StructElem, S=Name.P, P=self._body, Pg=page.obj, K=len(elements)
            )
            marked.append(f"/P <</MCID {len(elements)}>> BDC\n{block}\nEMC")
            elements.append(element := self._pdf.make_indirect(element))
            place = bisect_right(self._pages_of_kids, index)
            self._pages_of_kids.insert(place, index)
            self._body.K.insert(place, element)
        return marked

    def _elements_on(self, page: Page) -> Object:
        """The page's elements by marked-content id, padded so that the next id is unused."""
        if not isinstance(page.obj.get(Name.StructParents), int):
            page.obj.StructParents = self._next_key
            self._next_key += 1
            self._root.ParentTreeNextKey = self._next_key
        key = int(page.obj.StructParents)
        known = self._parents[key] if key in self._parents else None  # noqa: SIM401
        elements: list[Object | None] = list(known) if isinstance(known, Array) else []
        streams = b" ".join(stream.read_bytes() for stream in _listed(page.obj.get(Name.Contents)))
        count = max(map(int, _MARKED_CONTENT_ID.findall(streams)), default=-1) + 1
        padded = self._pdf.make_indirect(Array(elements + [None] * (count - len(elements))))
        self._parents[key] = padded
        return padded


def _listed(entry: Object | None) -> list[Object]:
    """The items of an entry that holds one, or an array of them."""
    return [] if entry is None else list(entry) if isinstance(entry, Array) else [entry]


def _kids(element: Object) -> list[Object]:
    return _listed(element.get(Name.K))


def _first_page(element: Object) -> tuple[int, int]:
    """The object number of the page on which an element begins."""
    for _ in range(_DEEPEST):
        if not isinstance(element, Dictionary):
            break
        if isinstance(page := element.get(Name.Pg), Dictionary):
            return page.objgen
        if not (kids := _kids(element)):
            break
        element = kids[0]
    return 0, 0
