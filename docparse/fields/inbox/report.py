"""A period of a watcher's work, as text for a mail."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import datetime
from statistics import median

from docparse.errors import FileAccessError
from docparse.fields.inbox.folder import Inbox
from docparse.fields.inbox.ledger import Entry, open_ledger
from docparse.fields.invoice.names import firm_key
from docparse.language.spelling import printable

_FEWEST_EARLIER = 3  # invoices, for a vendor to have a usual total
_MOST_EARLIER = 24  # a vendor's latest invoices, from which its usual total is taken
# An unusual total is further from the usual one than both of these:
_OUTLIER_DEVIATIONS = 5  # median absolute deviations
_OUTLIER_SHARE = 0.5  # of the usual total; a vendor whose total never varies has no deviation


def report(inbox: Inbox, since: datetime, until: datetime) -> str:
    """The counts, sums, corrections and unusual totals of a period, and what waits in review/."""
    if not inbox.ledger.exists():
        raise FileAccessError(f"{inbox.path} has no ledger; run `docparse watch` on it first.")
    with open_ledger(inbox.ledger, to_read=True) as ledger:
        entries = {entry.id: entry for entry in ledger.entries()}

    def is_in_period(entry: Entry) -> bool:
        return since <= datetime.fromisoformat(entry.time) <= until

    def first_listed(entry: Entry) -> Entry:
        while entry.outcome == "corrected":
            entry = entries[entry.replaces]
        return entry

    period = list(filter(is_in_period, entries.values()))
    # What a person took back or regrouped has not arrived again.
    counts = Counter(e.outcome for e in period if not (e.replaces and e.outcome == "review"))
    processed = counts.total() - counts["accepted"] - counts["corrected"] - counts["withdrawn"]
    current = [entry for entry in entries.values() if entry.is_current]
    open_ones = {
        e.label: e for e in current if e.folder == "review" and (inbox.path / e.place).exists()
    }
    added = [entry for entry in current if is_in_period(first_listed(entry))]
    totals: defaultdict[str, float] = defaultdict(float)
    for entry in added:
        if sale := _sale(entry):
            totals[sale[1]] += sale[2]
    lines = [
        f"{inbox.path}, {since:%Y-%m-%d %H:%M} to {until:%Y-%m-%d %H:%M}",
        "",
        f"Processed:     {processed}",
        f"Done:          {counts['done']}",
        f"To review:     {counts['review']}",
        f"Duplicates:    {counts['duplicate']}",
        f"Failed:        {counts['failed']}",
        f"Failure rate:  {counts['failed'] / (processed or 1):.1%}",
        f"Accepted:      {counts['accepted']}",
    ]
    sections = {
        "Added to the table": [
            f"{currency} {total:,.2f}" for currency, total in sorted(totals.items())
        ],
        "Corrected or withdrawn": [
            f"{entry.label}: {_total(earlier)}, now {_total(entry)}"
            for entry in period
            if (earlier := entries.get(entry.replaces)) and earlier.has_rows
        ],
        "Accepted although its checks failed": [
            f"{entry.label}: {entry.result['problems'][0]}"
            for entry in added
            if entry.has_rows and entry.result["problems"]
        ],
        "Unusual totals": list(_outliers(current, {entry.id for entry in added})),
        "In review/ now": [f"{name}: {e.result['problems'][0]}" for name, e in open_ones.items()],
    }
    for title, listed in sections.items():
        lines += ["", title, *(f"  {printable(line)}" for line in listed)] if listed else []
    return "\n".join(lines)


def _sale(entry: Entry) -> tuple[str, str, float] | None:
    """The vendor, currency and total of a file whose rows are in the table."""
    match entry.result["fields"]:
        case {"grand_total": int(total) | float(total), **others} if entry.has_rows:
            return str(others.get("vendor") or ""), str(others.get("currency") or "?"), total
    return None


def _total(entry: Entry) -> str:
    sale = _sale(entry)
    return f"{sale[1]} {sale[2]:,.2f}" if sale else entry.outcome


def _outliers(entries: list[Entry], wanted: set[int | None]) -> Iterator[str]:
    """Yields a line for each wanted entry whose total is far from its vendor's others.

    Credit notes are left out.
    """
    by_vendor: dict[tuple[str, str], list[tuple[Entry, str, float]]] = defaultdict(list)
    for entry in entries:
        if (sale := _sale(entry)) and sale[0] and sale[2] > 0:
            by_vendor[firm_key(sale[0]), sale[1]].append((entry, sale[0], sale[2]))
    for (_, currency), sales in by_vendor.items():
        for entry, vendor, total in (sale for sale in sales if sale[0].id in wanted):
            others = [amount for other, _, amount in sales if other is not entry][-_MOST_EARLIER:]
            if len(others) >= _FEWEST_EARLIER:
                usual = median(others)
                spread = median(abs(amount - usual) for amount in others)
                if abs(total - usual) > max(_OUTLIER_DEVIATIONS * spread, _OUTLIER_SHARE * usual):
                    yield f"{entry.label}: {vendor}, {currency} {total:,.2f}; usually {usual:,.2f}"
