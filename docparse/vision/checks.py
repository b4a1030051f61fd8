"""Whether a model's reading may take the place of the page's own lines."""

from collections import Counter
from itertools import combinations

from docparse.document import Block, Line
from docparse.vision.words import block_words, count_words, is_number, words

_TRUSTED_CONFIDENCE = 0.95  # OCR confidence from which a line is trusted to check the answer
_MOST_LOST_OF_SURE = 0.15  # share of those lines' words that the answer may lack, as OCR errs too
_LEAST_LENGTH = 0.6  # share of OCR's characters; even a poor reading tells how much text there is
_MOST_ADDED = 0.1  # share of new words, such as a merged cell's text repeated in each column


def rejection(
    blocks: list[Block], replaced: list[Line], all_lines: list[Line], exact: bool
) -> str | None:
    """Why the model's blocks cannot stand for the `replaced` lines, as a clause, or None.

    `exact` says that `all_lines` are all of the page's text.
    """
    answered = [word for block in blocks for word in block_words(block)]
    printed = [
        word for line in replaced if "confidence" not in line for word in words(line["text"])
    ]
    lost, added = _differences(printed, answered)
    if any(not is_number(word) and (len(word) > 1 or not word.isascii()) for word in lost):
        return "the answer left out or changed words"  # a lone letter may be a bullet's code
    on_page = count_words(line["text"] for line in all_lines)
    made_up = [word for word in added if exact and word not in on_page]
    if any(map(is_number, lost + made_up)):
        return "the answer left out or changed numbers"
    if exact and len(added) > _MOST_ADDED * len(printed) + 3:
        return "the answer added text"
    if exact and any(_moves_numbers(block, all_lines, on_page) for block in blocks):
        return "the answer moved numbers in a table"
    return _rejection_by_ocr(answered, [line for line in replaced if "confidence" in line])


def _rejection_by_ocr(answered: list[str], lines: list[Line]) -> str | None:
    sure = [
        word
        for line in lines
        if line["confidence"] >= _TRUSTED_CONFIDENCE
        for word in words(line["text"])
    ]
    read = "".join(word for line in lines for word in words(line["text"]))
    lost, _ = _differences(sure, answered)
    if len(lost) > _MOST_LOST_OF_SURE * len(sure) + 1:
        return "the answer disagrees with text that OCR was sure of"
    if len("".join(answered)) < _LEAST_LENGTH * len(read):
        return "the answer is much shorter than the page"
    return None


def _differences(printed: list[str], answered: list[str]) -> tuple[list[str], list[str]]:
    """Returns the words lost and those added. A word may be split or joined, as at a line's end."""
    lost, added = Counter(printed) - Counter(answered), Counter(answered) - Counter(printed)
    for wholes, parts, in_order in ((added, lost, printed), (lost, added, answered)):
        for whole in [word for word in wholes.elements() if not is_number(word)]:
            if pieces := _pieces(whole, parts, in_order):
                wholes[whole] -= 1
                parts.subtract(pieces)
    return list(lost.elements()), list(added.elements())


def _pieces(whole: str, spare: Counter[str], in_order: list[str]) -> list[str]:
    """Spare words that make up the whole: any two, or a run of them, as in spaced-out capitals."""
    options = [[whole[:cut], whole[cut:]] for cut in range(1, len(whole))]
    for start in (index for index, word in enumerate(in_order) if whole.startswith(word)):
        end = start + 1
        while end < len(in_order) and len("".join(in_order[start:end])) < len(whole):
            end += 1
        options.append(in_order[start:end])
    fitting = (run for run in options if "".join(run) == whole and Counter(run) <= spare)
    return next(fitting, [])


def _moves_numbers(table: Block, lines: list[Line], on_page: Counter[str]) -> bool:
    """Whether a number that the page has only once is in a cell where it cannot belong."""
    boxes = {word: line["bbox"] for line in lines for word in words(line["text"])}
    merged = {(top, left) for top, left, *_ in table.get("merges", ())}
    numbers = [
        (y, x, boxes[word])
        for y, row in enumerate(table.get("rows", ()))
        for x, cell in enumerate(row)
        for word in words(cell)
        if is_number(word) and on_page[word] == 1 and (y, x) not in merged
    ]
    for (row, column, box), (later_row, other_column, other) in combinations(numbers, 2):
        if row < later_row and other[3] <= box[1]:
            return True
        if row == later_row and column < other_column and other[2] <= box[0]:
            return True
    return False
