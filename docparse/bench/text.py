"""Text that the OCR model was not trained on."""

import re
from functools import cache
from pydoc_data.topics import topics
from random import Random

_EUROPEAN = (
    "Die Brücke über den Fluss bleibt für größere Fahrzeuge bis März gesperrt.",
    "Für Rückfragen steht Ihnen unser Büro in Köln täglich zur Verfügung.",
    "Le comité a décidé de reporter la fête à cause d'une tempête très forte.",
    "Les élèves reçoivent leur relevé dès que le conseil l'a approuvé.",
    "La compañía envió el último catálogo a través de su oficina en Málaga.",
    "A informação sobre o preço não está disponível nesta estação.",
    "Zamówienie zostało wysłane w środę, a płatność już dotarła.",
    "Příští schůze výboru se koná ve čtvrtek odpoledne v malém sále.",
    "Mötet hålls på fredag i det stora rummet på tredje våningen.",
)
_LABELS = (
    "Invoice number", "Order date", "Account", "Reference", "Amount due", "Delivery", "Contact",
    "Net weight", "Unit price", "Discount", "Batch", "Valid until", "Balance", "Quantity",
)  # fmt: skip


@cache
def _sentences() -> list[str]:
    """Returns the plain sentences of Python's own manual: real English, on every machine."""
    found = re.findall(r"(?<=\. )[A-Z][a-z][A-Za-z ,;()-]{40,170}[a-z]\.(?= )", _manual())
    return sorted({sentence for sentence in found if "--" not in sentence})  # an underlined title


def _manual() -> str:
    return " ".join(" ".join(topics.values()).split())


@cache
def _long_words() -> list[str]:
    return sorted(set(re.findall(r"\b[a-z]{5,10}\b", " ".join(_sentences()))))


def sentence(rng: Random) -> str:
    """Returns a sentence: mostly English, and now and then with accents."""
    return rng.choice(_EUROPEAN if rng.random() < 0.06 else _sentences())


def phrase(rng: Random, words: int) -> str:
    """Returns so many unrelated words, as for a heading."""
    return " ".join(rng.sample(_long_words(), words)).capitalize()


def labels(rng: Random, count: int) -> list[str]:
    """Returns different labels, such as a form has."""
    return rng.sample(_LABELS, count)


def figure(rng: Random) -> str:
    """Returns a price, a date, a share or a count."""
    amount = 10 ** rng.uniform(0, 5)
    return rng.choice(
        (
            f"{rng.choice('$€£')}{amount:,.2f}",
            f"{rng.randint(1990, 2030)}-{rng.randint(1, 12):02}-{rng.randint(1, 28):02}",
            f"{rng.uniform(0, 100):.1f}%",
            f"{amount:,.0f}",
        )
    )


def value(rng: Random) -> str:
    """Returns what stands beside a label on a form."""
    name, host = rng.sample(_long_words(), 2)
    code = f"{''.join(rng.sample('ABCDEFGHKMNPRSTUVWXZ', 3))}-{rng.randint(1000, 999_999)}"
    return rng.choice((figure(rng), figure(rng), code, f"{name}@{host}.example"))


def line(rng: Random) -> str:
    """Returns a few words of a sentence, or a label with its value."""
    if rng.random() < 0.25:
        return f"{labels(rng, 1)[0]}: {value(rng)}"
    words = sentence(rng).split()
    start = rng.randrange(max(len(words) - 5, 1))
    return " ".join(words[start : start + rng.randint(4, 9)])
