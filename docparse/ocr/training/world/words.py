"""Made-up words in the world recogniser's scripts, and in those that it only has to tell apart."""

import itertools
import re
import unicodedata
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random

import wordfreq
from faker.providers.lorem.th_TH import Provider as ThaiLorem

from docparse.ocr.world_symbols import CHARACTERS

_LIST_SIZE = 60_000  # words of each language
_THAI_DICTIONARY = Path("/usr/share/hunspell/th_TH.dic")
_HAN_OR_KANA = re.compile("[\u3041-\u30ff\u4e00-\u9fff]+")
_JOINS_ON = re.compile("(?<=[بت-خس-غف-هيیکگپچ])(?=[ا-غف-يیکگپچ])")
_HARAKAT = "\u064e\u064e\u064e\u064f\u0650\u0650\u0652\u0651\u064c\u064d"
_NIQQUD = "\u05b0\u05b0\u05b4\u05b4\u05b5\u05b6\u05b7\u05b7\u05b8\u05b8\u05b9\u05bb\u05b2\u05b1"
_CONSONANTS = "ककखगगघचचछजजटठडढणणततततथददधननननपपफबभभमममययररररलळवववशषसससह"
# Sanskrit, Marathi and Nepali join more consonants than Hindi's word list shows.
_CONJUNCTS = (
    "क्त क्र क्ष क्ष क्ष्म क्य क्ल क्व क्क ग्र ग्न ग्ध घ्न ङ्क ङ्ग ङ्ख च्च च्छ च्य ज्ञ ज्ञ ज्य ज्ज ज्व ञ्च ञ्ज ट्ट ट्र ड्ग "
    "ण्ड ण्य ण्ट त्त त्त त्त्व त्र त्र त्म त्य त्य त्व त्व त्स त्प त्क त्न त्थ थ्य द्ध द्ध द्य द्य द्व द्व द्र द्द द्भ द्म द्ग द्ब "
    "ध्य ध्व ध्र न्त न्त न्त्र न्द न्द्र न्ध न्न न्न न्य न्य न्म न्व प्त प्र प्र प्य प्न ब्द ब्ध ब्र भ्य भ्र म्ब म्भ म्प म्य र्थ "
    "र्म र्व र्व र्य र्ग र्ण र्त र्द र्श र्ष र्भ र्ज र्ह र्त्त ल्प ल्य ल्ल व्य व्य व्र श्च श्च श्र श्र श्व श्य श्न ष्ट ष्ट ष्ठ ष्ण "
    "ष्य ष्ट्र ष्प स्त स्त स्त्र स्थ स्म स्य स्य स्व स्क स्प स्न स्र ह्म ह्म ह्य ह्र ह्न ह्व"
).split()
_VOWEL_SIGNS = ("",) * 14 + tuple("ााााााििििीीुुूृेेेैोोौ")
_SANSKRIT_ENDINGS = ("", "", "", "", "ः", "ः", "ं", "ं", "म्", "त्", "न्", "ति", "स्य")
# The first and last letters of scripts that no reader knows.
_UNKNOWN_SCRIPTS = (
    "աֆ", "কহ", "কহ", "ਕਹ", "કહ", "କହ", "கஹ", "கஹ", "కహ", "ಕಹ", "കഹ", "කෆ", "ກຮ", "ကအ", "აჰ", "ሀፐ",
    "កអ", "ཀཧ", "ая", "ая", "αω",
)  # fmt: skip
_VOWEL_SIGNS_AFTER = range(1, 20)  # code points after a script's last consonant


class WordList:
    """Words, commonest first, drawn so that rare ones come up more often than in real text."""

    def __init__(self, words: Sequence[str], falloff: float = 0.8) -> None:
        self.words = words
        self.shares = [(rank + 5) ** -falloff for rank in range(len(words))]
        self._cumulative = list(itertools.accumulate(self.shares))

    def draw(self, rng: Random) -> str:
        return rng.choices(self.words, cum_weights=self._cumulative)[0]


def _listed(language: str, is_usable: Callable[[str], object]) -> WordList:
    return WordList([w for w in wordfreq.top_n_list(language, _LIST_SIZE) if is_usable(w)])


def _in_script(script: str) -> Callable[[str], bool]:
    return frozenset(CHARACTERS[script]).issuperset


class Words:
    """Each method named for a language draws a word of it."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        scripts = {"ar": "Arabic", "fa": "Arabic", "ur": "Arabic", "he": "Hebrew"}
        self.lists = {code: _listed(code, _in_script(name)) for code, name in scripts.items()}
        self.lists["hi"] = _listed("hi", _in_script("Devanagari"))
        self.lists["ko"] = _listed("ko", re.compile("[가-힣]+").fullmatch)
        self.lists["th"] = WordList(ThaiLorem.word_list, falloff=0)
        self.lists["ja"] = _listed("ja", _HAN_OR_KANA.fullmatch)
        self.lists["zh"] = _listed("zh", _HAN_OR_KANA.fullmatch)
        thai = _THAI_DICTIONARY.read_text("utf-8").split() if _THAI_DICTIONARY.exists() else []
        usable = list(filter(_in_script("Thai"), thai))
        self.lists["th rare"] = WordList(usable or ThaiLorem.word_list, falloff=0)
        # Those of KS X 1001; the others are almost never printed.
        self._syllables = [
            c for c in map(chr, range(0xAC00, 0xD7A4)) if len(c.encode("euc-kr")) == 2
        ]

    def listed(self, language: str) -> str:
        return self.lists[language].draw(self._rng)

    def letters(self, script: str) -> str:
        """A few of a script's letters at random, so that rare ones are learned too."""
        letters = [c for c in CHARACTERS[script] if unicodedata.category(c) == "Lo"]
        return "".join(self._rng.choices(letters, k=self._rng.randint(1, 4)))

    def arabic(self, language: str, marked: float, stretched: float) -> str:
        """A word in Arabic script.

        A share `marked` of its letters get a vowel, and with chance `stretched` a joint is drawn
        out.
        """
        rng, word = self._rng, self.listed(language)
        if language == "ar" and word.endswith("ا") and rng.random() < 0.3:
            word += "\u064b"
        if rng.random() < stretched and (joints := [m.start() for m in _JOINS_ON.finditer(word)]):
            at = rng.choice(joints)
            if word[at - 1 : at + 1] != "لا":
                word = word[:at] + "\u0640" * rng.choice((1, 1, 1, 2, 3, 5)) + word[at:]
        return "".join(
            c + rng.choice(_HARAKAT) if "ب" <= c <= "ي" and rng.random() < marked else c
            for c in word
        )

    def hebrew(self, pointed: bool) -> str:
        rng, word = self._rng, self.listed("he")
        if not pointed:
            if (chance := rng.random()) < 0.03 and len(word) > 2:  # an abbreviation
                return f'{word[:-1]}"{word[-1]}'
            return f"{word}{rng.choice('-־')}{self.listed('he')}" if chance < 0.06 else word
        points = (
            letter
            + ("\u05bc" if letter in "בגדוכפתמלי" and rng.random() < 0.3 else "")
            + (rng.choice("\u05c1\u05c1\u05c1\u05c2") if letter == "ש" else "")
            + (rng.choice(_NIQQUD) if letter not in "ויםןףץ" and rng.random() < 0.8 else "")
            for letter in word
        )
        return unicodedata.normalize("NFC", "".join(points))

    def sanskrit(self) -> str:
        rng = self._rng
        syllables = [
            rng.choice(_CONJUNCTS if rng.random() < 0.36 else _CONSONANTS)
            + rng.choice(_VOWEL_SIGNS)
            for _ in range(rng.randint(1, 6))
        ]
        if (chance := rng.random()) < 0.25:
            syllables[0] = rng.choice("अअअअआआइइईउउऊऋएऐओऔ")
        elif chance < 0.3:
            syllables[0] = rng.choice(_CONSONANTS) + rng.choice("ोे") + "ऽ"
        elif chance < 0.4:
            syllables[0] += "ं"
        ending = rng.choice(_SANSKRIT_ENDINGS) if len(syllables) > 1 else ""
        return "".join(syllables) + ending

    def thai(self) -> str:
        """A few Thai words, with no space between them."""
        lists = self._rng.choices(("th", "th rare"), (2, 3), k=self._rng.randint(1, 4))
        return "".join(map(self.listed, lists)) + ("ๆ" if self._rng.random() < 0.03 else "")

    def korean(self) -> str:
        """A Korean word. The list holds stems and particles apart, so some are joined."""
        rng = self._rng
        if rng.random() < 0.1:
            return "".join(rng.choices(self._syllables, k=rng.randint(1, 3)))
        return "".join(self.listed("ko") for _ in range(rng.choice((1, 2, 2, 3))))

    def unknown(self, count: int) -> list[str]:
        """Words of one script that no reader knows."""
        rng = self._rng
        first, last = map(ord, rng.choice(_UNKNOWN_SCRIPTS))
        letters = [c for c in map(chr, range(first, last + 1)) if c.isalpha()]
        following = (chr(last + step) for step in _VOWEL_SIGNS_AFTER)
        signs = [c for c in following if unicodedata.category(c)[0] == "M"]
        signs += [""] * (len(signs) + 1)
        return [
            "".join(rng.choice(letters) + rng.choice(signs) for _ in range(rng.randint(2, 6)))
            for _ in range(count)
        ]
