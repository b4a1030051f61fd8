"""List numbers in the styles that Word, PowerPoint and HTML know, by Word's names for them."""

from string import ascii_lowercase

_ALPHABETS = {
    "lowerLetter": ascii_lowercase,
    "russianLower": "абвгдежзиклмнопрстуфхцчшщыэюя",
    "lowerGreek": "αβγδεζηθικλμνξοπρστυφχψω",
    "chicago": "*†‡§",
    "hebrew2": "אבגדהוזחטיכלמנסעפצקרשת",
    "arabicAlpha": "أبتثجحخدذرزسشصضطظعغفقكلمنهوي",
    "aiueoFullWidth": "アイウエオカキクケコサシスセソタチツテト"
    "ナニヌネノハヒフヘホマミムメモヤユヨラリルレロワヲン",
    "irohaFullWidth": "イロハニホヘトチリヌルヲワカヨタレソツネナラム"
    "ウヰノオクヤマケフコエテアサキユメミシヱヒモセスン",
    "ganada": "가나다라마바사아자차카타파하",
    "chosung": "ㄱㄴㄷㄹㅁㅂㅅㅇㅈㅊㅋㅌㅍㅎ",
    "ideographTraditional": "甲乙丙丁戊己庚辛壬癸",
}  # fmt: skip
_CAPITALS = {
    "upperLetter": "lowerLetter", "upperRoman": "lowerRoman", "russianUpper": "russianLower",
    "upperGreek": "lowerGreek",
}  # fmt: skip
_ZEROS = {"decimal": "0", "decimalHalfWidth": "0", "decimalFullWidth": "０"}
_ZEROS |= {"hindiNumbers": "०", "thaiNumbers": "๐"}
_ENCLOSED = {"decimalEnclosedCircle": "①", "decimalEnclosedCircleChinese": "①"}
_ENCLOSED |= {"decimalEnclosedParen": "⑴", "decimalEnclosedFullstop": "⒈"}
_COUNTING = ("chineseCounting", "japaneseCounting", "taiwaneseCounting")
_ROMAN = {
    1000: "m", 900: "cm", 500: "d", 400: "cd", 100: "c", 90: "xc", 50: "l", 40: "xl", 10: "x",
    9: "ix", 5: "v", 4: "iv", 1: "i",
}  # fmt: skip
_UNITS = [
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen",
    "nineteen",
]  # fmt: skip
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_ORDINAL_ENDINGS = {
    "one": "first", "two": "second", "three": "third", "ve": "fth", "eight": "eighth",
    "nine": "ninth", "y": "ieth",
}  # fmt: skip


def numeral(number: int, style: str) -> str | None:
    """The number in that style, or None if the style is unknown or cannot write it."""
    if style in _CAPITALS:
        return (numeral(number, _CAPITALS[style]) or "").upper() or None
    if style in _ZEROS and number >= 0:
        return "".join(chr(ord(_ZEROS[style]) + int(digit)) for digit in str(number))
    if style == "none":
        return ""
    if style == "decimalZero":
        return f"{number:02}"
    if style == "ordinal":
        last = 0 if number % 100 in (11, 12, 13) else number % 10
        return str(number) + {1: "st", 2: "nd", 3: "rd"}.get(last, "th")
    if style in ("cardinalText", "ordinalText") and 0 <= number < 100:
        return _in_words(number, style == "ordinalText").capitalize()
    if not 0 < number < 4000:
        return str(number)
    if style in _ALPHABETS:  # after z come aa, bb, cc
        rounds, index = divmod(number - 1, len(_ALPHABETS[style]))
        return _ALPHABETS[style][index] * (rounds + 1)
    if style in _ENCLOSED:
        return chr(ord(_ENCLOSED[style]) + number - 1) if number <= 20 else str(number)
    if style.startswith(_COUNTING) and number < 100:
        (tens, units), digits = divmod(number, 10), ["", *"一二三四五六七八九"]
        return (digits[tens] if tens > 1 else "") + ("十" if tens else "") + digits[units]
    return _roman(number) if style == "lowerRoman" else None


def _roman(number: int) -> str:
    text = ""
    for value, letters in _ROMAN.items():
        count, number = divmod(number, value)
        text += letters * count
    return text


def _in_words(number: int, ordinal: bool) -> str:
    tens, units = divmod(number, 10)
    words = _UNITS[number] if tens < 2 else f"{_TENS[tens - 2]}-{_UNITS[units]}"
    words = words.removesuffix("-zero")
    if not ordinal:
        return words
    ending = next((ending for ending in _ORDINAL_ENDINGS if words.endswith(ending)), "")
    return words.removesuffix(ending) + _ORDINAL_ENDINGS.get(ending, "th")
