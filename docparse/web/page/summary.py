"""The facts in the line above a result."""

from collections import Counter
from dataclasses import dataclass

from docparse.web.jobs.preview import Preview

LOW_CONFIDENCE = 0.8
LISTED_PAGES = 10
WAYS = {
    "text-layer": "from the text layer",
    "structure": "from the file's structure",
    "ocr": "by OCR",
    "vlm": "by a vision model",
}


@dataclass(frozen=True)
class Summary:
    facts: list[str]
    doubt: str  # empty if no page is in doubt


def summarise(preview: Preview) -> Summary:
    facts = []
    if preview.pages:
        is_deck = preview.work.format in ("pptx", "ppt", "odp")
        facts.append(_count(len(preview.pages), "slide" if is_deck else "page"))
    elif preview.sheet_count:
        facts.append(_count(preview.sheet_count, "sheet"))
    sources = Counter(page["source"] for page in preview.pages)
    if len(sources) > 1:
        facts += [f"{count:,} {WAYS[source]}" for source, count in sources.most_common()]
    else:
        facts.append(f"read {WAYS[next(iter(sources), 'structure')]}")
    if preview.tables.count:
        facts.append(_count(preview.tables.count, "table"))
    facts.append(f"{max(preview.work.seconds['read'], 0.01):.2f} s")

    weak = [page["number"] for page in preview.pages if page.get("confidence", 1) < LOW_CONFIDENCE]
    if not weak:
        return Summary(facts, "")
    listed = ", ".join(map(str, weak[:LISTED_PAGES]))
    more = f" and {len(weak) - LISTED_PAGES:,} more" if len(weak) > LISTED_PAGES else ""
    return Summary(facts, f"low confidence on page{'s' * (len(weak) > 1)} {listed}{more}")


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
