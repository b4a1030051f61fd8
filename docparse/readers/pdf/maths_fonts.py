"""What the glyphs of a maths font are, where the PDF gives no Unicode value or a wrong one.

TeX's maths fonts come in a few layouts, which most font packages keep. For a glyph without a
Unicode value PDFium gives its code, which is its place in that layout.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from docparse.layout.maths.symbols import ROUNDHAND, in_alphabet

_UNKNOWN = "\ufffd"


def _layout(*rows: str) -> dict[str, str]:
    return {chr(code): sign for code, sign in enumerate("".join(rows))}


def _pairs(listing: str) -> dict[str, str]:
    return {pair[0]: pair[1] for pair in listing.split(" ")}


_LETTERS = _layout(
    "ΓΔΘΛΞΠΣΥΦΨΩαβγδϵζηθικλμνξπρστυϕχ",
    "ψωεϑϖϱςφ↼↽⇀⇁↪↩▷◁0123456789.,</>⋆",
    "∂ABCDEFGHIJKLMNOPQRSTUVWXYZ♭♮♯⌣⌢",
    "ℓabcdefghijklmnopqrstuvwxyzıȷ℘\u20d7\u0311",
)
_SYMBOLS = _layout(
    "−⋅×∗÷⋄±∓⊕⊖⊗⊘⊙◯∘•≍≡⊆⊇≤≥⪯⪰∼≈⊂⊃≪≫≺≻",
    "←→↑↓↔↗↘≃⇐⇒⇑⇓⇔↖↙∝′∞∈∋△▽\u0338↦∀∃¬∅ℜℑ⊤⊥",
    "ℵABCDEFGHIJKLMNOPQRSTUVWXYZ∪∩⊎∧∨",
    "⊢⊣⌊⌋⌈⌉{}⟨⟩|‖↕⇕\\≀√⨿∇∫⊔⊓⊑⊒§†‡¶♣♢♡♠",
) | _pairs("¤˙ ¥¨ ®\u20d7")  # newtx goes on past TeX's 128
# Unicode has the pieces of tall brackets; box corners stand for the tips of a level brace.
_EXTENSIONS = _layout(
    "()[]⌊⌋⌈⌉{}⟨⟩|‖/\\()()[]⌊⌋⌈⌉{}⟨⟩/\\",
    "()[]⌊⌋⌈⌉{}⟨⟩/\\/\\⎛⎞⎡⎤⎣⎦⎢⎥⎧⎫⎩⎭⎨⎬⎪⏐",
    "⎝⎠⎜⎟⟨⟩⨆⨆∮∮⨀⨀⨁⨁⨂⨂∑∏∫⋃⋂⨄⋀⋁∑∏∫⋃⋂⨄⋀⋁",
    "∐∐\u0302\u0302\u0302\u0303\u0303\u0303[]⌊⌋⌈⌉{}√√√√⎷⏐⏐‖↑↓╭╮╰╯⇑⇓",
)
_TX_EXTENSIONS = _EXTENSIONS | _pairs(
    "Ã⨆ Ä⨆ Ç⨀ È⨀ É⨁ Ê⨁ Ë⨂ Ì⨂ Í∑ Î∏ Ï∫ Ð⋃ Ñ⋂ Ò⨄ Ó⋀ Ô⋁ Õ∑ Ö∏ ×∫ Ø⋃ Ù⋂ Ú⨄ Û⋀ Ü⋁ Ý∐ Þ∐ "
    "©⎛ ª⎞ «⎝ ¬⎠ \xad⎜ ®⎟"
)
_YH_EXTENSIONS = _EXTENSIONS | _pairs(
    "Ä( ä) Å( ã) Ç( å) Ñ( é) Ö( è) Ü( ê) á( ë) à( í) î[ ó] ï[ ò] ñ[ ô] ¶{ ©} ß{ ™} ®{ ´} »√ …√"
)
# Type 1 fonts may repeat the first 33 glyphs at codes that are no control characters.
_REPEATED = dict(
    zip(map(chr, [*range(161, 171), *range(173, 196)]), map(chr, range(33)), strict=True)
) | {"μ": "\x12"}
_MEANT_AS_THEY_ARE = "µμ·±¬§¶¯´¨°"  # Unicode's own values for signs that these fonts have
_AMS_A = _layout(
    "⊡⊞⊠□■⋅◊⧫↻↺⇌⇋⊟⊩⊪⊨↠↞⇇⇉⇈⇊↾⇂↿⇃↣↢⇆⇄↰↱",
    "⇝↭↫↬≗≿≳⪆⊸∴∵≑≜≾≲⪅⪕⪖⋞⋟≼≦⩽≶‵−≓≒≽≧⩾≷",
    "⊏⊐⊳⊲⊵⊴★≬▼▶◀→←△▲▽≖⋚⋛⪋⪌¥⇛⇚✓⊻⊼⩞∠∡∢∝",
    "⌣⌢⋐⋑⋓⋒⋏⋎⋋⋌⫅⫆≏≎⋘⋙⌜⌝®Ⓢ⋔∔∽⋍⌞⌟✠∁⊺⊚⊛⊝",
)
_AMS_B = _layout(
    "≨≩≰≱≮≯⊀⊁≨≩≰≱⪇⪈⋠⋡⋨⋩⋦⋧≰≱⪵⪶⪹⪺⪉⪊≁≇╱╲",
    "⊊⊋⊈⊉⫋⫌⫋⫌⊊⊋⊈⊉∦∤∤∦⊬⊮⊭⊯⋭⋬⋪⋫↚↛⇍⇏⇎↮⋇⌀",
    "∄ABCDEFGHIJKLMNOPQRSTUVWXYZ\u0302\u0302\u0303\u0303\ufffd",
    "Ⅎ⅁\ufffd\ufffd\ufffd\ufffd℧ð≂ℶℷℸ⋖⋗⋉⋊∣∥∖∼≈≊⪸⪷↶↷ϝϰkℏℏ϶",
)
# Adobe's Symbol, by its own codes. Its bullet is left to the rules for dingbats.
_SYMBOL = dict(
    zip(
        map(chr, [*range(0x21, 0x7F), *range(0xA1, 0xFF)]),
        "!∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_"
        "¯αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼"
        "ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂\uf0b7÷≠≡≈…⏐−↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉"
        "∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪\ufffd⟩∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭",
        strict=True,
    )
)
# What MathType and Word's older equation editor need beside Symbol.
_MT_EXTRA = _pairs("K… L⋯ M⋮ N⋰ O⋱ U⋃ I⋂ a↦ hℏ lℓ m∓ o∘ &˙ %˜ $ˆ r\u20d7 ¡ℝ ¢ℤ £ℂ ¤ℚ ¥ℕ")
# Adobe's glyph list has private codes for the pieces of brackets.
_PIECES = dict(zip(map(chr, range(0xF8E6, 0xF8FF)), "⏐−®©™⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪⎮⎞⎟⎠⎤⎥⎦⎫⎬⎭", strict=True))
# Lookalikes, and what readers of TeX's glyph names take them for.
_MISNAMED = _PIECES | _pairs(
    "ǫϵ \u0592↪ \u0593↩ \u0589↠ \uf6beȷ µμ ∆Δ \u2126Ω ∥‖ ∣| ∕/ \u2329⟨ \u232a⟩"
)
_SWAPPED = _pairs("⊳⊲ ⊲⊳ ▹◁ ◃▷")  # older lists of TeX's glyph names have these the wrong way round
_IN_LETTERS = _pairs("⊳◁ ⊲▷ ▹◁ ◃▷ ★⋆")
_MISNAMED |= {chr(0xE22D + place): chr(ord("A") + place) for place in range(26)}  # STIX calligraphy
# mathabx names its glyphs after the letters that have the same codes in a text font.
_ABX_SYMBOLS = _pairs(
    "“= `+ ´− ˆ× ˜÷ ¨⋅ ˝∘ ˚∗ ˘± ¯∓ ‚• ‹⋆ p( q) r[ s] t{ u} v⟦ w⟧ {/ }‖ x⟨ y⟩ z\\ P∈ Q∋ R∉ 8∞ 1′ 2″ "
    "3‴ @∀ D∃ E∄ B∂ H∅ X∩ Y∪ Z⊎ [⊓ \\⊔ ^∧ _∨ ‘⊕ a⊖ b⊗ d⊙ ă< ą> ď≤ ě≥ Ă⊂ Ą⊃ Ď⊆ Ě⊇ Ĺ⊊ Ę⊈ Ć⊄ Ñ→ Ð← "
    'Ø↔ Ò↑ Ó↓ Õ↗ Œ↘ ñ⇒ ð⇐ ô⇔ Þ↦ Ý− ù= ‰≠ „∼ «≈ »≃ –≅ ”≡ ı≢ —≍ !≪ "≫ K⊥ J⊤ 9∝ ?√ À≲ Á≳ :† ;‡ '
    "$⊢ %⊣ (⊨ -∤ 7♯ 5♭ Ÿ◁ Ź▷ || ␣¬ ˛⋄ ˙⋉ ¸⋊ Ť⋐ á⇀"
)
_ABX_EXTRAS = _pairs("l□ ˝□ ## >∡ =∠ ã↪ 9˙ :¨ Ď⊑ Ă⊏ ﬁ≜ ă≺ ą≻ ĺ⪯ ľ⪰ t⌊ u⌋ r⌈ s⌉")
_ABX_EXTENSIONS = _pairs(
    '`( ˘) ´( ¯) ˆ( ˙) ˜( ¸) “[ ‰] ”[ ı] „[ ȷ] «[ ﬀ] ␣{ (} !{ )} "{ *} #{ +} @⟨ D⟩ A⟨ E⟩ B⟨ F⟩ '
    "ÿ∑ ř∑ ź∏ ś∏ ż∫ ş∫ ď⋃ Ť⋃ č⋂ Ş⋂ à⨁ À⨁ â⨂ Â⨂ ğ⨆ Ů⨆ ľ⋀ Ź⋀ ł⋁ Ž⋁ ˇ| ›‖ a√ b√ c√ d√ "
    "¨⎛ ˛⎞ ˝⎝ ‚⎠ ˚⎜ ‹⎟ »⎡ ﬁ⎤ –⎣ ﬂ⎦ —⎢ ﬃ⎥ $⎧ ,⎫ &⎨ .⎬ %⎩ -⎭ ’⎪ /⎪ "
    "ű∮ š∐ ť∬ ĳ∬ X⌊ \\⌋ Y⌊ ]⌋ Z⌊ ^⌋ [⌊ _⌋ P⌈ T⌉ Q⌈ U⌉ R⌈ V⌉ S⌈ W⌉ C⟨ G⟩ e⎷ f⏐ g⏐ "
    "l⏟ m⏟ n⏟ o⏟ h⏞ i⏞ j⏞ k⏞ "
    "p\u0302 x\u0302 y\u0302 z\u0302 r\u0303 Ă\u0303 Ą\u0303 q\u030c s\u0304 Ď\u0304"
) | {" ": "{"}


class Family(NamedTuple):
    """What is known of the glyphs of a family of maths fonts."""

    alphabet: str = ""  # of its letters, as Unicode names it
    layout: dict[str, str] | None = None
    values: dict[str, str] | None = None  # all that it has, if no Unicode value can be trusted
    codes: dict[str, str] | None = None  # of a font whose codes come as letters, or from U+F000 on
    selector: str = ""
    is_extension: bool = False  # it has glyphs where other fonts have white space


_FAMILIES = {
    r"^TeX-matha": Family(values=_ABX_SYMBOLS),
    r"^TeX-mathx": Family(values=_ABX_EXTENSIONS, is_extension=True),
    r"^TeX-mathb": Family(values=_ABX_EXTRAS),
    r"^esint": Family(values=_pairs("´∫ ˆ∫ ˜∬ ¨∬ ˝∭ ˚∭ ¸∮ ˛∮")),
    r"^lasy": Family(values=_pairs("✁⊲ ✂⊴ ✄⊳ ☎⊵ ✷□ ✸◊ ❀⇝ \1⊲ \2⊴ \3⊳ \4⊵ 2□ 3◊ ;⇝")),
    r"^stmary": Family(values=_pairs("J⟦ K⟧ q⟦ y⟧ ❏⟦ ❑⟧")),
    r"^[tp]xb?syc|^Kp--M-Syc": Family(layout=_pairs("\x1b≅ ,≠ <∉ .≢ *⊈ 1⊄ B≔ C≕ ~⟦ \x7f⟧")),
    r"^[tp]xb?exa|^Kp--M-Exa": Family(layout=_pairs('!∬ "∬ #∭ $∭') | {" ": "─"}, is_extension=True),
    r"^EUEX": Family(layout=_EXTENSIONS | _pairs("\n{ \v} \f{ \r} \16{ \17}"), is_extension=True),
    r"^(?:New)?[tp]xb?ex": Family(layout=_TX_EXTENSIONS, is_extension=True),
    r"^Yhcmex": Family(layout=_YH_EXTENSIONS, is_extension=True),
    r"^(?:CM|MT|LM|Kp--M-)EX|Extension(?!s)": Family(layout=_EXTENSIONS, is_extension=True),
    r"^MSAM|^[tp]xb?sya|SymbolA|^Kp--M-Sya": Family(layout=_AMS_A),
    r"^MSBM|^[tp]xb?syb|SymbolB|^Kp--M-Syb": Family("DOUBLE-STRUCK", _AMS_B),
    r"^dsrom|^dsss|^bbold|^bbm|Blackboard|DoubleStruck": Family("DOUBLE-STRUCK"),
    r"^EUF[MB]|Fraktur.*Math|Math.*Fraktur": Family("FRAKTUR"),
    r"^rsfs|^BoondoxCalligraphic": Family("SCRIPT", selector=ROUNDHAND),
    r"^STIXMathCalligraphy|Math-Cal$": Family("SCRIPT"),
    r"^Fourier-Math-Symbols": Family(layout=_SYMBOLS | _pairs("É⩽ Ê⩾")),
    r"^PLMathSymbols": Family("SCRIPT", _SYMBOLS | _pairs("¬⩽ \xad⩾")),
    r"^EUS[MB]|^DutchCalligraphic": Family("SCRIPT"),
    r"^CMB?SY|^[tp]xb?sy|^MTSY|Math.*Symbol|^Kp--M-Sy": Family("SCRIPT", _SYMBOLS),
    r"^MnSymbol": Family("SCRIPT", _pairs("Ð− Ô= z↦ R| X‖ ¿⏐ Á⏐ À⎷ ´⏟ ¶⏟ ¸⏟ ¹⏟")),
    r"^Kp--M-Italic": Family("ITALIC", _LETTERS),
    r"^Kp--M-.*Italic": Family("BOLD ITALIC", _LETTERS),
    r"^CMMIB|^EURB|^r?[tp]xbmi(?!a)|^New[tp]xBMI|^MTMIB|Math.*(?:Italic.*Bold|Bold-?Italic)": (
        Family("BOLD ITALIC", _LETTERS)
    ),
    r"^r?[tp]xb?mia|^Kp--M-": Family("FRAKTUR"),
    r"^CMMI|^EURM|^r?[tp]xmi|^New[tp]xMI|^R?MTMI|^n[tx][xl]mi": Family("ITALIC", _LETTERS),
    r"Maths?[-_]?(?:Italic|MI|Letters)": Family("ITALIC", _LETTERS),
    r"^StandardSym.*Slant": Family("ITALIC", codes=_SYMBOL),
    r"^Symbol(?:MT|Std|PS)?(?:[-,]|$)|^StandardSym": Family(codes=_SYMBOL),
    r"^MT[- ]?Extra": Family(codes=_MT_EXTRA),
    r"(?-i:[Mm]ath(?![a-z]{2}))|Mathemati|Symbol(?:MT)?$|^Symbol": Family(),
}


@lru_cache(maxsize=4096)
def family_of(font_name: str) -> Family | None:
    """Returns the family of a font by its name, or None if it is no maths font."""
    return next((f for name, f in _FAMILIES.items() if re.search(name, font_name, re.I)), None)


@lru_cache(maxsize=16384)
def true_character(character: str, has_value: bool, font_name: str) -> str:
    """Returns a glyph's plain text. Italic letters stay plain, as in a text font."""
    family = family_of(font_name) or Family()
    if family.values is not None:
        return family.values.get(character, _UNKNOWN)
    if family.codes and "\uf021" <= character <= "\uf0ff":
        return family.codes.get(chr(ord(character) & 0xFF), _UNKNOWN)
    if family.codes and character.isascii() and character.isalpha():  # it has no Latin letters
        return family.codes.get(character, _UNKNOWN)
    layout = family.layout or {}
    is_code = not has_value or character < " " or _cannot_be_meant(character, family)
    if is_code and layout:
        if character not in layout and layout in (_LETTERS, _SYMBOLS, _EXTENSIONS):
            character = _REPEATED.get(character, character)
        character = layout.get(character, _UNKNOWN)
    elif layout in (_LETTERS, _AMS_A):
        character = (_IN_LETTERS if layout is _LETTERS else _SWAPPED).get(character, character)
    character = _MISNAMED.get(character, character)
    if character.isascii() and "ITALIC" not in family.alphabet and family.alphabet:
        return in_alphabet(character, family.alphabet)
    return character


def has_own_values(font_name: str) -> bool:
    """Tells whether none of a font's Unicode values can be trusted."""
    return (family_of(font_name) or Family()).values is not None


def _cannot_be_meant(character: str, family: Family) -> bool:
    """Tells whether a Unicode value is only the glyph's code, as some writers give."""
    if character in _REPEATED and family.layout in (_LETTERS, _SYMBOLS, _EXTENSIONS):
        return family.is_extension or character not in _MEANT_AS_THEY_ARE
    if family.layout is _LETTERS:
        return character in ":;=@`"
    if family.layout is _SYMBOLS:
        return character.isascii() and (character.isdigit() or character.islower())
    return (
        family.is_extension and character in (family.layout or ()) and character not in "()[]{}|/"
    )


@lru_cache(maxsize=16384)
def exact_character(character: str, font_name: str) -> str:
    """Returns what `true_character` gave, in the alphabet that marks a variable."""
    family = family_of(font_name) or Family()
    if character.isalpha() and "ITALIC" in family.alphabet:
        return in_alphabet(character, family.alphabet)
    return character + family.selector
