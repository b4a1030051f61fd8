"""The line items: their amounts, with the quantity and the description of each."""

from dataclasses import dataclass, field
from decimal import ROUND_DOWN, Decimal

from docparse.fields.invoice.columns import find_headers
from docparse.fields.invoice.descriptions import describe, describe_stacked
from docparse.fields.invoice.figures import Figure, Role, role_of
from docparse.fields.invoice.findings import Doubt, Found
from docparse.fields.invoice.runs import ItemTable, find_run
from docparse.fields.invoice.sums import agree
from docparse.fields.invoice.totals import Totals
from docparse.fields.invoice.vocabulary import Is
from docparse.fields.lines import SURE_LINE, Piece, Rows
from docparse.fields.money import CENT

_PRICE_BASES = (1, 10, 100, 1000)  # a price may be for so many
_DETAIL_ROWS = 16  # rows below an item that may explain its amount


@dataclass
class Item:
    description: Found[str] | None
    qty: Found[Decimal] | None
    unit_price: Found[Decimal] | None
    amount: Found[Decimal]


@dataclass
class Items:
    """An invoice's items, whether they add up to a printed sum, and whether they have a header."""

    listed: list[Item] = field(default_factory=list)
    add_up: bool = False
    has_header: bool = False


def find_items(rows: Rows, figures: list[Figure], totals: Totals | None, is_till: bool) -> Items:
    """Finds the items' amounts, and then the quantity, price and description of each."""
    table = ItemTable(rows, figures, find_headers(rows))
    amounts, adds_up = find_run(table, _targets(totals) if totals else set())
    items = Items([], adds_up, bool(table.headers))
    kept: list[Figure] = []
    values: list[Found[Decimal]] = []
    for amount in amounts:
        if kept and _is_discount_on(table, amount, kept[-1]):
            values[-1] = Found(
                kept[-1].value - amount.value.copy_sign(kept[-1].value),
                [kept[-1].line, amount.line],
            )
        else:
            kept.append(amount)
            values.append(Found(_without_mark(amount, totals), [amount.line]))
    while len(kept) > 1 and _adjusts_the_whole(table, kept[-1], kept[0]):
        kept.pop()
    if not kept:
        return items
    described = (is_till and describe_stacked(table, kept)) or describe(table, kept)
    for index, (amount, value, pieces) in enumerate(zip(kept, values, described, strict=False)):
        end = kept[index + 1].line.row if kept[index + 1 :] else amount.line.row + _DETAIL_ROWS
        items.listed.append(_item(table, amount, value, pieces, end, f"line_items[{index}]"))
    return items


def _item(
    table: ItemTable,
    amount: Figure,
    value: Found[Decimal],
    pieces: list[Piece],
    end: int,
    path: str,
) -> Item:
    quantity, factors = _quantity(table, amount), table.factors(amount)
    price = table.under(amount, Is.PRICE) if quantity else None
    is_scanned = amount.line.confidence is not None
    if (
        factors
        and quantity
        and (is_scanned or abs(quantity.value) in {abs(f.value) for f in factors})
    ):
        quantity, price = factors
        value.ground = "Its quantity times its price gives it, and the items add up."
        if table.may_be_swapped(amount):
            text = (
                f"{path}: Nothing shows which of {quantity.value} and {price.value} is the price."
            )
            value.doubts.append(Doubt(text))
    elif is_scanned:  # no product checks them, and OCR places columns roughly
        is_sure = quantity and (quantity.line.confidence or 0) >= SURE_LINE
        quantity, price = (
            quantity if quantity and is_sure and not quantity.number.places else None,
            None,
        )
    elif quantity and (wrong := _wrong_price(table, quantity, amount, end)):
        product = f"{quantity.value} times {wrong.value} is not {amount.value}"
        value.doubts.append(Doubt(f"{path}: {product}.", is_inherent=True))
    text = " ".join(piece.text for piece in pieces)
    if not text:
        value.doubts.append(Doubt(f"{path}: No description was found for {amount.value}."))
    return Item(
        Found(text, [piece.line for piece in pieces]) if text else None,
        Found(quantity.value, [quantity.line]) if quantity else None,
        Found(price.value, [price.line]) if price else None,
        value,
    )


def _without_mark(amount: Figure, totals: Totals | None) -> Decimal:
    """An item's amount, cut to cents on a scan.

    OCR takes a tax code or a tick after the cents for a third decimal.
    """
    is_marked = amount.line.confidence and totals and totals.total.number.places == 2
    return amount.value.quantize(CENT, ROUND_DOWN) if is_marked else amount.value


def _targets(totals: Totals) -> set[Decimal]:
    """The printed sums that the items may add up to."""
    total = abs(totals.total.value)
    # An amount in a column may be one item's, or the base of one rate of tax.
    bases = [way.base for way in totals.sums if way.base.role is not Role.AMOUNT and way.is_plain]
    whole = [
        b
        for b in bases
        if b.line.row == totals.total.line.row or not (b.is_headed or b.vagueness > 1)
    ]
    targets = {total, total - abs(totals.tax or Decimal()), *(base.value for base in whole)}
    return targets | ({totals.subtotal.value} if totals.subtotal else set())


def _quantity(table: ItemTable, amount: Figure) -> Figure | None:
    if headed := table.under(amount, Is.QUANTITY):
        return headed
    factors = table.factors(amount)
    return factors[0] if factors else None


def _wrong_price(table: ItemTable, quantity: Figure, amount: Figure, end: int) -> Figure | None:
    """The unit price, if nothing in the item's rows explains why it does not give the amount."""
    price = table.under(amount, Is.PRICE)
    if not price or not price.number.places or not amount.value or table.factors(amount):
        return None
    rows = range(amount.line.row + 1, min(end, amount.line.row + _DETAIL_ROWS))
    details = [
        f for row in rows for f in table.by_row.get(row, ()) if role_of(f.label) is not Role.TAX
    ]
    others = {abs(f.value) for f in (*table.beside(amount), *details) if f not in (price, quantity)}
    count, product = abs(quantity.value), abs(quantity.value * price.value)
    slack = CENT + count * Decimal(5).scaleb(-max(price.number.places, 2) - 1)
    possible = [product / base for base in _PRICE_BASES]
    reduced = [product, *(product - x for x in others), *(product * (1 - x / 100) for x in others)]
    for x in others:
        possible += [count * x, product - count * x, product / (x or 1)]
        possible += [value + change for value in reduced for change in (x, -x)]
        possible += [value * (1 + x / 100) for value in reduced]
    return None if any(agree(value, amount.value, slack) for value in possible + reduced) else price


def _is_discount_on(table: ItemTable, figure: Figure, item: Figure) -> bool:
    """Whether it is the item's own discount: its printed rate of the amount above."""
    rates = [f.value for f in table.beside(figure) if f.number.is_percent]
    is_discount = role_of(figure.label) is Role.DISCOUNT or not figure.label
    is_opposite = figure.value * item.value < 0
    return (
        is_discount
        and is_opposite
        and any(agree(item.value * rate / 100, figure.value) for rate in rates)
    )


def _adjusts_the_whole(table: ItemTable, figure: Figure, first: Figure) -> bool:
    """Whether it is a discount or a charge after the items, with no quantity or price."""
    is_adjustment = figure.label.has(Is.DISCOUNT | Is.CHARGE) or any(
        other.label.has(Is.DISCOUNT | Is.CHARGE) for other in table.beside(figure)
    )
    price = table.under(figure, Is.PRICE)
    is_priced = price is not None and price.piece.start == 0 and price.number.is_money
    return (
        is_adjustment
        and not is_priced
        and not _quantity(table, figure)
        and _quantity(table, first) is not None
    )
