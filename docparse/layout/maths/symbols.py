"""Unicode's mathematical characters: what kind each is, and its name in the LaTeX that KaTeX reads.

A character without a name here is written as itself, which KaTeX accepts.
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache

_LONGEST_COMMAND = 24  # characters of a command's name


def _commands(listing: str) -> dict[str, str]:
    return {entry[0]: "\\" + entry[1:] if entry[1:] else entry for entry in listing.split()}


_LETTERS = _commands("""
    αalpha βbeta γgamma δdelta ϵepsilon εvarepsilon ζzeta ηeta θtheta ϑvartheta ιiota κkappa
    ϰvarkappa λlambda μmu µmu νnu ξxi πpi ϖvarpi ρrho ϱvarrho σsigma ςvarsigma τtau υupsilon ϕphi
    φvarphi χchi ψpsi ωomega ϝdigamma ΓGamma ΔDelta ∆Delta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΥUpsilon
    ϒUpsilon ΦPhi ΨPsi ΩOmega \u2126Omega ℓell ℏhbar ıimath ȷjmath ℘wp ℵaleph ℶbeth ℷgimel ℸdaleth
    ∂partial ðeth ℧mho
""")
_SIGNS = _commands("""
    ∞infty ∇nabla ∅emptyset ⌀varnothing ∀forall ∃exists ∄nexists ¬neg ⊤top ∠angle ∡measuredangle
    △triangle □square ■blacksquare ◊lozenge ♢diamondsuit ♣clubsuit ♡heartsuit ♠spadesuit ♭flat
    ♮natural ♯sharp ∁complement ′prime ‵backprime …ldots ⋯cdots ⋮vdots ⋱ddots ‖| √surd §S ¶P
    ★bigstar ✓checkmark \\backslash ## $$ %% && __ ~sim ◻square ▲blacktriangle ▼blacktriangledown
""")
OPERATORS = _commands("""
    + - ±pm ∓mp ×times ÷div ⋅cdot ∙bullet •bullet ·cdot ∘circ ◦circ
    ○circ ●bullet ◇diamond ∗ast ⋆star ⋄diamond ∪cup ∩cap
    ⊎uplus ⊔sqcup ⊓sqcap ∧wedge ∨vee ∖setminus ⧵setminus ⊕oplus ⊖ominus ⊗otimes ⊘oslash ⊙odot
    †dagger ‡ddagger ≀wr ⨿amalg ⋉ltimes ⋊rtimes ⊞boxplus ⊟boxminus ⊠boxtimes ⊡boxdot ⊛circledast
    ⊚circledcirc ⊺intercal ∔dotplus ▽bigtriangledown ◁triangleleft ▷triangleright ⋒Cap ⋓Cup
    ◯bigcirc ⊻veebar ⊼barwedge ⋋leftthreetimes ⋌rightthreetimes ⋎curlyvee ⋏curlywedge
""") | {"−": "-", "∗": "*"}
RELATIONS = _commands("""
    = < > : ≤leq ≥geq ⩽leqslant ⩾geqslant ≦leqq ≧geqq ≠neq ≈approx ≡equiv ≅cong ∼sim ≃simeq ≍asymp
    ≐doteq ≜triangleq ≔coloneqq ≕eqqcolon ∝propto ≪ll ≫gg ⋘lll ⋙ggg ≲lesssim ≳gtrsim ⪅lessapprox
    ⪆gtrapprox ≶lessgtr ≷gtrless ≺prec ≻succ ⪯preceq ⪰succeq ≼preccurlyeq ≽succcurlyeq ≾precsim
    ≿succsim ∈in ∉notin ∋ni ⊂subset ⊃supset ⊆subseteq ⊇supseteq ⫅subseteqq ⫆supseteqq ⊊subsetneq
    ⊋supsetneq ⫋subsetneqq ⫌supsetneqq ⊈nsubseteq ⊉nsupseteq ⋐Subset ⋑Supset ⊏sqsubset ⊐sqsupset
    ⊑sqsubseteq ⊒sqsupseteq ⊢vdash ⊣dashv ⊨models ⊧models ⊩Vdash ⊬nvdash ⊭nvDash ⊥perp ⟂perp ∣mid
    ∥parallel ∦nparallel ≰nleq ≱ngeq ≮nless ≯ngtr ≁nsim ≇ncong ⊀nprec ⊁nsucc ⪇lneq ⪈gneq ⊲lhd ⊳rhd
    ⊴unlhd ⊵unrhd ⋖lessdot ⋗gtrdot ∽backsim ≂eqsim ≊approxeq ⋈bowtie ⌣smile ⌢frown ⋔pitchfork
    ∤nmid ∴therefore ∵because →to ←leftarrow ↔leftrightarrow ⇒Rightarrow ⇐Leftarrow
    ⟶longrightarrow ⟵longleftarrow ⟷longleftrightarrow ⟹Longrightarrow ⟸Longleftarrow
    ⟺Longleftrightarrow ↦mapsto ⟼longmapsto ↪hookrightarrow ↩hookleftarrow ↠twoheadrightarrow
    ↞twoheadleftarrow ↣rightarrowtail ⇝rightsquigarrow ⇉rightrightarrows ⇄rightleftarrows
    ⇆leftrightarrows ⇌rightleftharpoons ⇀rightharpoonup ⇁rightharpoondown ↼leftharpoonup
    ↽leftharpoondown ↾upharpoonright ↑uparrow ↓downarrow ↕updownarrow ⇑Uparrow ⇓Downarrow
    ⇕Updownarrow ↗nearrow ↘searrow ↖nwarrow ↙swarrow ↛nrightarrow ⇏nRightarrow ⊸multimap
    ⇔Leftrightarrow ↷curvearrowright ↶curvearrowleft ↻circlearrowright ↺circlearrowleft
    ⇢dashrightarrow
""") | {"∶": ":"}
LARGE = _commands("""
    ∑sum ∏prod ∐coprod ∫int ∬iint ∭iiint ∮oint ∯oiint ⋃bigcup ⋂bigcap ⋁bigvee ⋀bigwedge ⨁bigoplus
    ⨂bigotimes ⨀bigodot ⨄biguplus ⨆bigsqcup
""")
OPENING = _commands("( [ {{ ⟨langle \u2329langle \u3008langle ⌊lfloor ⌈lceil ⟦llbracket")
CLOSING = _commands(") ] }} ⟩rangle \u232arangle \u3009rangle ⌋rfloor ⌉rceil ⟧rrbracket")
BARS = frozenset("|‖")
# Both the spacing and the combining form of each.
ACCENTS = _commands("""
    `grave \u0300grave ´acute \u0301acute ˆhat ^hat \u0302hat ˜tilde ~tilde \u0303tilde ¯bar ˉbar
    \u0304bar \u0305bar ˘breve \u0306breve ˙dot \u0307dot ¨ddot \u0308ddot ˚mathring \u030amathring
    ˇcheck \u030ccheck \u20d7vec
""")
FUNCTIONS = frozenset(
    "arccos arcsin arctan arg cos cosh cot coth csc deg det dim exp gcd hom inf ker lg lim liminf "
    "limsup ln log max min Pr sec sin sinh sup tan tanh".split()
)
NEGATION = "\u0338"
ROUNDHAND = "\ufe01"  # Unicode's selector that tells \mathscr from \mathcal

_COMMANDS = _LETTERS | _SIGNS | OPERATORS | RELATIONS | LARGE | OPENING | CLOSING
_COMMANDS |= {
    "∕": "/",
    "⁄": "/",
    "^": r"\wedge",
    "°": r"{}^\circ",
    NEGATION: "/",
    "″": r"\prime\prime",
    "‴": r"\prime\prime\prime",
}
_COMMANDS |= {"ℜ": r"\Re", "ℑ": r"\Im", "ℎ": "h", "–": "-", "‐": "-", "’": "'"}
_COMMANDS |= {"𝓁": r"\ell", "ħ": r"\hbar"}
_COMMANDS |= dict.fromkeys("\u2061\u2062\u2063\u2064\u200b", "")  # invisible operators
_COMMANDS |= dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧο", "ABEZHIKMNOPTXo", strict=True))
_ALPHABETS = {  # by the words in a character's name; the first that fits
    "DOUBLE-STRUCK": "mathbb", "SCRIPT": "mathcal", "FRAKTUR": "mathfrak",
    "BLACK-LETTER": "mathfrak", "MONOSPACE": "mathtt", "SANS-SERIF": "mathsf",
    "BOLD ITALIC": "boldsymbol", "BOLD": "mathbf",
}  # fmt: skip
_IN_TEXT = str.maketrans(
    {char: "\\" + char for char in "{}#$%&_"}
    | {"\\": r"\textbackslash{}", "^": r"\^{}", "~": r"\~{}"}
)
_ENDS_IN_COMMAND = re.compile(r"\\[A-Za-z]+$")


@cache
def latex_of(character: str) -> str:
    """Returns the LaTeX of one character, with its selector if it has one."""
    if character in _COMMANDS:
        return _COMMANDS[character]
    if character.endswith(ROUNDHAND):
        return latex_of(character[:-1]).replace("mathcal", "mathscr")
    parts = unicodedata.decomposition(character[0]).split()
    if parts[:1] == ["<font>"]:
        name, plain = unicodedata.name(character[0]), latex_of(chr(int(parts[1], 16)))
        alphabet = next((command for key, command in _ALPHABETS.items() if key in name), "")
        if alphabet == "mathbf" and plain[0] == "\\" and plain[1].islower():
            alphabet = "boldsymbol"  # \mathbf leaves small Greek letters alone
        return f"\\{alphabet}{{{plain}}}" if alphabet else plain
    if parts[1:] == ["0338"]:
        return joined([r"\not", latex_of(chr(int(parts[0], 16)))])
    if character.isalpha() and not character.isascii():
        return as_text(character)
    return rf"{ACCENTS[character]}{{}}" if character in ACCENTS else character


@cache
def in_alphabet(character: str, alphabet: str) -> str:
    """Returns a letter or digit in an alphabet as Unicode names it, such as `BOLD`."""
    name = re.sub("^(?:LATIN|GREEK) |LETTER |LUNATE ", "", unicodedata.name(character, "?"))
    # A few letters were in Unicode before their alphabets, and kept their places.
    older = alphabet.replace("FRAKTUR", "BLACK-LETTER")
    for full in (f"MATHEMATICAL {alphabet} {name}", f"{older} {name}"):
        try:
            return unicodedata.lookup(full)
        except KeyError:
            continue
    return "ℎ" if (character, alphabet) == ("h", "ITALIC") else character


@cache
def readable(character: str) -> str:
    """Returns a character for plain text: few fonts have Unicode's italic and bold letters."""
    character = character.removesuffix(ROUNDHAND)
    name = unicodedata.name(character[0], "")
    if character == "ℎ" or (name.startswith("MATHEMATICAL") and re.search("ITALIC|BOLD", name)):
        return chr(int(unicodedata.decomposition(character[0]).split()[1], 16))
    return character


def as_text(text: str) -> str:
    """Returns the LaTeX that shows text as it is."""
    return rf"\text{{{text.translate(_IN_TEXT)}}}"


def as_name(letters: str) -> str:
    """Returns the LaTeX of upright letters that stand for one thing, such as sin or Hom."""
    if not letters.isascii():
        return as_text(letters)
    return "\\" + letters if letters in FUNCTIONS else rf"\mathrm{{{letters}}}"


def joined(parts: Iterable[str]) -> str:
    """Joins pieces of LaTeX, with a space wherever a letter would run into a command."""
    whole = ""
    for part in parts:
        if (
            part[:1].isalnum()
            and whole[-1:].isalpha()
            and _ENDS_IN_COMMAND.search(whole[-_LONGEST_COMMAND:])
        ):
            whole += " "
        whole += part
    return whole
