"""Lines of made-up text: prose in several languages, and what forms and receipts hold."""

import itertools
import string
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from random import Random

import wordfreq
from faker import Faker

from docparse.ocr.homoglyphs import LATIN, LEVEL, RAISED, script_of
from docparse.ocr.networks import UNREADABLE
from docparse.ocr.training.alphabet import ALPHABET, CHARACTERS

_LANGUAGE_SHARES = {
    "en": 80, "fr": 12, "de": 7, "es": 4, "it": 3, "pt": 3, "nl": 2, "pl": 2, "cs": 2,
    "ms": 1, "hu": 1, "ro": 1, "sv": 1, "da": 1, "tr": 1, "sk": 1, "sh": 1, "fi": 1,
    "vi": 20, "el": 8, "ru": 8, "uk": 6, "bg": 1, "mk": 1,
}  # fmt: skip
# Names, addresses and English endings are rare amid these.
_FAR_FROM_ENGLISH = ("vi", "el", "ru", "uk", "bg", "mk")
_OTHER_SCRIPTS = ("he", "ar", "ja", "ja")
_SUPERSCRIPTS = (
    "a",
    "b",
    "c",
    "d",
    "e",
    "er",
    "re",
    "o",
    "n",
    "-1",
    "-2",
    "+",
    "2",
    "3",
    "(1)",
    "(a)",
)
_RAISE = str.maketrans(LEVEL, RAISED)
_SYMBOLS = [c for c in ALPHABET if c not in f" {UNREADABLE}{RAISED}" and script_of(c) is None]
_SYMBOLS += [c for c in ALPHABET if script_of(c) == LATIN and c < "\u0250"] + list("αβγδλπσΔΩ")
_LOCALES = ("en_US", "en_US", "en_US", "en_GB", "en_IN", "fr_FR", "de_DE", "es_ES", "nl_NL")
_FAKES = (
    "name", "name", "company", "company", "street_address", "city", "postcode", "phone_number",
    "company_email", "free_email", "url", "iban", "job", "license_plate", "file_name", "last_name",
)  # fmt: skip
_DATE_FORMS = (
    "%d/%m/%Y", "%m/%d/%y", "%Y-%m-%d", "%d.%m.%Y", "%d-%m-%y", "%B %d, %Y", "%d %b %Y",
    "%b. %d", "%H:%M", "%H:%M:%S", "%I:%M %p", "%d/%m/%Y %H:%M", "%Y", "(%Y)",
)  # fmt: skip
# Common on forms and receipts, and rare in the prose that word lists are counted from.
_FORM_WORDS = (
    "qty amt subtotal total incl excl vat gst tax tel fax attn cc ref no inv acct dept desc disc "
    "pcs pkg item unit price amount cash change cashier invoice receipt date page name address "
    "signature phone subject approved received facsimile ext ltd inc co corp llc mr mrs ms"
).split()
_MARKERS = ("•", "•", "•", "-", "–", "*", "·", "□", "☑", "→", "a)", "(b)", "(iv)", "II.", "A.")
_LONE_SIGNS = f"{string.ascii_uppercase}aX-–—$%#*"
_UNITS = ("%", "%", " %", " kg", "mm", " mg", "g", "ml", "°C", "°", " µm", "x", "th", "M", "k", "½")
_CURRENCIES = (
    "$",
    "$",
    "$",
    "$ ",
    "€",
    "€ ",
    "£",
    "¥",
    "RM",
    "RM ",
    "USD ",
    "Rs. ",
    "#",
    "+",
    "@",
    "№ ",
    "№",
)
_BRACKETS = ("()", "()", "()", "[]", "“”", "“”", '""', "‘’", "''", "«»", "„“", "<>", "{}")
_WITHOUT_TONOS = str.maketrans("άέήίόύώΐΆΈΉΊΌΎΏ", "αεηιουωϊΑΕΗΙΟΥΩ")
_AFTER_WORDS = ",,,,,,,,,.......::;?!"


class Vocabulary:
    """One language's words, drawn so that rare ones come up more often than in real text."""

    def __init__(self, language: str) -> None:
        self.language = language
        size = 60_000 if language == "en" else 25_000
        listed = wordfreq.top_n_list(language, size)
        if language == "el":  # the list is case-folded, which loses the final sigma
            listed = [word.removesuffix("σ") + "ς" if word[-1] == "σ" else word for word in listed]
        self.words = [word for word in listed if CHARACTERS.issuperset(word + _capitals(word))]
        if language in _FAR_FROM_ENGLISH:  # their lists hold much English
            self.words = [w for rank, w in enumerate(self.words) if rank < 1500 or not w.isascii()]
        self.with_joined_bars = [w for w in self.words if "tt" in w or "ff" in w or "ft" in w]
        self._letters = sorted({c for word in self.words for c in word if c.isalpha()})
        if language == "mk":  # no list has the letters that only Serbian and Belarusian use
            self._letters += "ђћђћђћўўў"
        own = script_of(self.words[0][0])
        self._letters = [c for c in self._letters if script_of(c) == own]
        shares = [(rank + 5) ** -0.85 for rank in range(len(self.words))]
        if language in _FAR_FROM_ENGLISH:
            shares = _with_rare_letters_favoured(self.words, shares)
        self._shares = list(itertools.accumulate(shares))

    def draw(self, rng: Random) -> str:
        if self.language in _FAR_FROM_ENGLISH and rng.random() < 0.04:  # rare letters, too
            return "".join(rng.choices(self._letters, k=rng.randint(1, 5)))
        return rng.choices(self.words, cum_weights=self._shares)[0]


def _with_rare_letters_favoured(words: list[str], shares: list[float]) -> list[float]:
    letters: defaultdict[str, float] = defaultdict(float)
    for word, share in zip(words, shares, strict=True):
        for letter in word:
            letters[letter] += share
    # A letter that is rarer still is a foreigner's, or a slip.
    floor = 0.002 * sum(letters.values())
    return [
        share * max(min(map(letters.__getitem__, word)), floor) ** -0.5
        for word, share in zip(words, shares, strict=True)
    ]


def word_shares(own_lines: Sequence[str] = ()) -> Iterator[tuple[str, float]]:
    """Every word that lines are made from, with its part of all text."""
    for language, share in _LANGUAGE_SHARES.items():
        if language in _FAR_FROM_ENGLISH:  # their lines are many because their letters are
            share = min(share, 5)
        for rank, word in enumerate(Vocabulary(language).words):
            yield word, share * (rank + 5) ** -0.85
    yield from ((word, 0.3) for word in _FORM_WORDS)
    own = [word for line in own_lines for word in line.split()]
    for word in own:  # together, about as much as English
        yield word, 1500 / len(own)


class TextSource:
    """Makes lines of text for the Latin recogniser and the detector."""

    def __init__(self, rng: Random, own_lines: Sequence[str] = (), fakes: int = 3000) -> None:
        self._rng = rng
        known = CHARACTERS
        self._own_lines = [kept for line in own_lines if (kept := _known_words(line, known))]
        self._vocabularies = [Vocabulary(language) for language in _LANGUAGE_SHARES]
        self._foreign = {
            language: [
                word
                for word in wordfreq.top_n_list(language, 5000, "small")
                if known.isdisjoint(word)
            ]
            for language in _OTHER_SCRIPTS
        }
        self._fakes: list[str] = []
        for locale in _LOCALES:
            self._faker = Faker(locale)
            self._faker.seed_instance(rng.getrandbits(32))
            made = (getattr(self._faker, rng.choice(_FAKES))() for _ in range(fakes))
            self._fakes += [kept for text in made if (kept := _known_words(text, known))]

    def line(self, length: int, language: str = "") -> str:
        """A line of about `length` characters, cut between words where it can be."""
        rng = self._rng
        if self._own_lines and rng.random() < 0.5:
            words = rng.choice(self._own_lines).split()
            return " ".join(words[rng.randrange(len(words)) :])[:length].strip()
        if length < 4 and rng.random() < 0.7:  # what stands alone in a cell or a margin
            count = str(rng.randrange(10 ** rng.choice((1, 1, 2, 3))))
            return rng.choice((self.marker(), count, count, rng.choice(_LONE_SIGNS)))
        vocabulary = rng.choices(self._vocabularies, list(_LANGUAGE_SHARES.values()))[0]
        vocabulary = next((v for v in self._vocabularies if v.language == language), vocabulary)
        data_share = rng.choice((0.02, 0.02, 0.05, 0.3, 0.5, 0.9))
        if vocabulary.language in _FAR_FROM_ENGLISH:
            data_share = min(data_share, 0.15)
        case: Callable[[str], str] = rng.choices((str, str.capitalize, _capitals), (58, 18, 24))[0]
        text = self.marker() if rng.random() < 0.08 else ""
        while len(text) < length:
            is_data = rng.random() < data_share
            piece = self._datum() if is_data else case(self._word(vocabulary))
            text += " " + self._punctuated(piece.upper() if case is _capitals else piece)
            if rng.random() < 0.035:
                text = self._with_superscript(text)
        return _known_words(text[: length + 9], CHARACTERS) or "0"

    def _with_superscript(self, text: str) -> str:
        """Adds a note's number, a power, or the ending of an ordinal."""
        rng = self._rng
        number = str(rng.randrange(10 ** rng.choice((1, 1, 2, 2, 3))))
        if (chance := rng.random()) < 0.15:
            return number.translate(_RAISE) + rng.choice(("", " ")) + text.lstrip()
        if chance < 0.3:
            ending = rng.choice(("th", "th", "st", "nd", "rd", "e", "er"))
            return f"{text} {number}{ending.translate(_RAISE)}"
        several = f"{number}{rng.choice(',,-')}{rng.randint(1, 40)}"
        raised = rng.choices((number, several, rng.choice(_SUPERSCRIPTS)), (6, 1, 3))[0]
        return text + raised.translate(_RAISE)

    def foreign_line(self, length: int) -> str:
        """Words in a script that the alphabet lacks."""
        rng = self._rng
        language = rng.choice(_OTHER_SCRIPTS)
        case: Callable[[str], str] = rng.choice((str, str, str, str.capitalize, str.upper))
        words = [case(word) for word in rng.choices(self._foreign[language], k=length // 7 + 1)]
        return ("" if language == "ja" else " ").join(words)

    def marker(self) -> str:
        rng = self._rng
        number = ".".join(str(rng.randint(1, 12)) for _ in range(rng.choice((1, 1, 2, 3))))
        return rng.choice((rng.choice(_MARKERS), number + rng.choice((".", ".", ")", ""))))

    def _word(self, vocabulary: Vocabulary) -> str:
        rng = self._rng
        word, chance = vocabulary.draw(rng), rng.random()
        if vocabulary.language == "en" and rng.random() < 0.025:
            word = rng.choice(_FORM_WORDS)
        elif vocabulary.language == "en" and rng.random() < 0.04:
            word = rng.choice(vocabulary.with_joined_bars)
        if chance < 0.12:
            word = word.capitalize()
        elif chance < 0.14:
            word = _capitals(word[: rng.randint(2, 5)])
        elif chance < 0.18:
            word += rng.choice("------//—–_&.@") + vocabulary.draw(rng)
        elif vocabulary.language in _FAR_FROM_ENGLISH:
            word = word[0].upper() + "." if chance < 0.195 else word
        elif chance < 0.19:
            word = rng.choice(("l'", "d'", "L'", "qu'", "O'", "n'")) + word
        elif chance < 0.2:
            word += rng.choice(("'s", "'s", "-", "-", "®", "™", "*", "†", "…"))
        elif chance < 0.215:
            word = rng.choice(string.ascii_uppercase) + "."
        return word.replace("'", "’") if rng.random() < 0.5 else word

    def _punctuated(self, piece: str) -> str:
        rng = self._rng
        if (chance := rng.random()) < 0.06:
            opening, closing = list(rng.choice(_BRACKETS))
            piece = rng.choice((opening + piece + closing, opening + piece, piece + closing))
        elif chance < 0.07:  # the end of a quotation, which must not pass for a note's number
            return piece + rng.choice(",,..?!") + rng.choice("””’")
        elif chance < 0.073:
            return rng.choice("*-=.") * rng.randint(2, 4) + rng.choice(("", " ")) + piece
        elif chance < 0.095:
            return f"{piece} {rng.choice(':::--&&=/–—#*+|×;')}"
        return piece + rng.choice(_AFTER_WORDS) if rng.random() < 0.17 else piece

    def _datum(self) -> str:
        rng = self._rng
        chance = rng.random()
        if chance < 0.28:
            return rng.choice(self._fakes)
        if chance < 0.37:
            return self._faker.date_time(end_datetime=2_100_000_000).strftime(
                rng.choice(_DATE_FORMS)
            )
        if chance < 0.52:
            pool = string.digits * rng.choice((0, 2, 6, 60)) + string.ascii_uppercase
            groups = ("".join(rng.choices(pool, k=rng.randint(1, 7))) for _ in range(3))
            return rng.choice("---/. #:").join(itertools.islice(groups, rng.choice((1, 1, 2, 3))))
        if chance < 0.54:  # padded with zeros; CTC must learn to count them
            return f"{rng.randrange(10 ** rng.randint(1, 6)):0{rng.randint(3, 12)}}"
        if chance < 0.58:
            return "".join(rng.choices(string.ascii_letters, k=rng.randint(1, 6)))
        if chance < 0.65:
            return "".join(rng.choices(_SYMBOLS, k=rng.randint(1, 3)))
        return self._number()

    def _number(self) -> str:
        rng = self._rng
        value = 10 ** rng.uniform(-1, rng.choice((2, 2, 4, 7))) * (rng.random() > 0.04)
        if rng.random() < 0.25:
            value = round(value)
        text = f"{value:{rng.choice((',', ',', ''))}.{rng.choice((0, 0, 0, 1, 2, 2, 2, 3))}f}"
        if rng.random() < 0.15:
            text = text.translate(str.maketrans(",.", rng.choice((".,", " ,"))))
        if rng.random() < 0.12:  # a minus all but touches the flag of a 1
            text = "-" + rng.choice((text, text, "1" + text[1:]))
        if (chance := rng.random()) < 0.2:
            return rng.choice(_CURRENCIES) + text
        return text + rng.choice((*_UNITS, " €", " €")) if chance < 0.38 else text


def _capitals(text: str) -> str:
    """The text in capitals; Greek ones drop their accents."""
    return text.translate(_WITHOUT_TONOS).upper()


def _known_words(text: str, known: frozenset[str]) -> str:
    return " ".join(word for word in text.split() if known.issuperset(word))
