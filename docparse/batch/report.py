"""A period of a watcher's work, as text for a mail."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import datetime
from statistics import median

from docparse.batch.inbox import Inbox
from docparse.batch.ledger import Entry, open_ledger
from docparse.errors import FileAccessError
from docparse.fields.invoice.names import firm_key

_FEWEST_EARLIER = 3  # invoices, for a vendor to have a usual total
_MOST_EARLIER = 24
_STRAY_DEVIATIONS = 5  # median absolute deviations
_STRAY_SHARE = 0.5  # of the usual total; a vendor whose total never varies has no deviation


def report(inbox: Inbox, since: datetime, until: datetime) -> str:
    if not inbox.ledger.exists():
        raise FileAccessError(f"{inbox.path} has no ledger; run `docparse watch` on it first.")
    with open_ledger(inbox.ledger) as ledger:
        entries = ledger.entries()
    period = [e for e in entries if since <= datetime.fromisoformat(e.time) <= until]
    counts = Counter(entry.outcome for entry in period)
    processed = counts.total() - counts["accepted"]
    open_ones = {
        e.name: e for e in entries if not e.has_rows and (inbox.path / "review" / e.name).exists()
    }
    totals: defaultdict[str, float] = defaultdict(float)
    for entry in period:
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
        "Unusual totals": list(_strays(entries, {entry.id for entry in period})),
        "In review/ now": [f"{name}: {e.result['problems'][0]}" for name, e in open_ones.items()],
    }
    for title, listed in sections.items():
        lines += ["", title, *(f"  {_one_line(line)}" for line in listed)] if listed else []
    return "\n".join(lines)


def _sale(entry: Entry) -> tuple[str, str, float] | None:
    """Vendor, currency and total, of a file whose rows are in the table."""
    match entry.result["fields"]:
        case {"grand_total": int(total) | float(total), **others} if entry.has_rows:
            return str(others.get("vendor") or ""), str(others.get("currency") or "?"), total
    return None


def _strays(entries: list[Entry], wanted: set[int | None]) -> Iterator[str]:
    """Each total is set against the vendor's others. Credit notes are no measure."""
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
                if abs(total - usual) > max(_STRAY_DEVIATIONS * spread, _STRAY_SHARE * usual):
                    yield f"{entry.name}: {vendor}, {currency} {total:,.2f}; usually {usual:,.2f}"


def _one_line(text: str) -> str:
    return "".join(character if character.isprintable() else " " for character in text)
