"""The entries of a table of contents are one block, a line each."""

from docparse.layout.draft import Draft, DraftedPage, join_runs
from docparse.layout.geometry import overlap_across

_FEWEST_ENTRIES = 3  # entries in a row that are joined


def join_entries(drafted: DraftedPage) -> None:
    """Joins each run of entries that stand one under the other."""
    runs: list[list[Draft]] = [[]]
    for draft in drafted.drafts:
        if runs[-1] and not (_is_entry(draft) and overlap_across(runs[-1][-1], draft) > 0):
            runs.append([])
        if _is_entry(draft):
            runs[-1].append(draft)
    join_runs(drafted, (run for run in runs if len(run) >= _FEWEST_ENTRIES), "\n")


def _is_entry(draft: Draft) -> bool:
    return draft.is_entry and draft.kind == "paragraph" and not draft.is_set_apart
