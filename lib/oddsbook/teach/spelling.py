"""The many ways to write an answer, rewritten as the few signs that `Formula` reads."""

import re
import unicodedata
from collections.abc import Callable, Container
from fractions import Fraction
from functools import partial

from ..numbers.reading import ungrouped
from .number_words import PHRASE, in_digits

Rewrite = tuple[str, str | Callable[[re.Match[str]], str]]
_SIGNS = str.maketrans("−–—‐‑×·⋅∙∗⁄∕≈≃≅~", "-----*****//====", "$£€\u200b\ufeff")
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"
_ALONE = r"(?<![\w.,/^)}])"  # where a number does not carry on from something else
_POINT = r"(?<![\w.,])(\d*)[.,]"
_SPACED = r"[1-9]\d{0,2}(?: \d{3})+"  # thousands
_N = r"(?:\{(\d+)\}|(\d+))"
_PAIR = r" ?\( ?(\d+) ?[,;] ?(\d+) ?\)"
_COUNTS = [  # the sign; its names between two numbers, and before a pair; and its letter
    ("binom", r"\\?choose|nCr", "nCr|comb(?:in)?|binom(?:ial)?|choose", "c"),
    ("perm", "nPr", "nPr|perm", "p"),
]
_NAMES = r"\ue000-\uf8ff"  # the characters that the reader has put for longer names
_RECURS = r"(?:recurring|repeating)\b"
_UNITS = (
    "flip|toss|roll|throw|step|turn|game|round|shot|car|card|day|try|go|time|move|point|coin|dice|"
    "die|people|chance|probability|likely|dollar|pound|euro|on|average|each|per|expected|"
    "min|minute|hour|year|mm|cm|km|kg"
)
# Any other plural is taken for a unit too, unless it changes the number.
_PLURAL = (
    r"(?!(?:(?:per)?cents|odds|less|loss(?:es)?|plus|minus|thousands|hundreds|[mb]illions|dozens|"
    r"tens)\b)[a-z]{3,}s"
)
_nfkc = partial(unicodedata.normalize, "NFKC")


def _refused(message: str) -> Callable[[re.Match[str]], str]:
    """In place of a rewrite, a refusal. Its message may refer to the match's groups."""

    def refuse(match: re.Match[str]) -> str:
        raise ValueError(match.expand(message))

    return refuse


def _unsure(readings: str) -> Callable[[re.Match[str]], str]:
    return _refused(rf"'\g<0>' could mean {readings}, so type the one you mean.")


def _odds(match: re.Match[str]) -> str:
    a, b = map(int, match.groups())
    raise ValueError(
        f"{a} to {b} looks like odds, which could be for or against. Odds of {a} to {b} in "
        f"favour mean {a} in {a + b}, and against mean {b} in {a + b}: give the chance you mean."
    )


def _trailing(match: re.Match[str]) -> str:
    """Digits before dots: a recurring decimal if they have begun to repeat, or else a rounded one."""
    units, digits = match.groups()
    if repeating := re.fullmatch(r"(\d*?)(\d+?)\2+", digits):
        return repeating.expand(rf"{units}.\1‾\2‾")
    scale = 10 ** len(digits)
    simple = Fraction(int(digits), scale - 1).denominator ** 2 < scale  # so, no coincidence
    return f"{units}.‾{digits}‾" if simple else match[0]


def _recurring(match: re.Match[str]) -> str:
    """The fraction for a decimal whose recurring digits have been marked, as in 0.8‾3‾."""
    units, once, again = (digits.replace("‾", "") for digits in match.groups())
    tail = Fraction(int(again), 10 ** len(again) - 1)
    return f"({(int(units + once or 0) + tail) / 10 ** len(once)})"


def _mixed_tex(match: re.Match[str]) -> str:
    whole, top, bottom = match.groups()
    return f"({whole}+{top}/{bottom})" if int(top) < int(bottom) else match[0]


# These come before NFKC, which would read 2² as 22 and 1½ as 11/2.
_UNICODE: list[Rewrite] = [
    (r"([⁰¹²³⁴-⁹]+|[₀-₉]+)([CP])([₀-₉]+)", lambda m: " " + _nfkc(m[0])),
    (
        rf"(?:{_ALONE}(\d+) ?)?([{_RAISED}]+[⁄/][₀-₉]+|[¼-¾⅐-⅞])",
        lambda m: _nfkc(f"({m[1]}+{m[2]})" if m[1] else f"({m[2]})"),
    ),
    ("[₀-₉₋ₐ-ₜ]+", r"_\g<0>"),
    (f"[{_RAISED}]+", lambda m: f"^({_nfkc(m[0])})"),
    (r"(?<![\d.,/^])0·(?=\d)", "0."),
    (r"^\s*(\d+)·(\d+\s*%)", r"\1.\2"),
    (r"^\s*(\d+)·(\d+)(?=\s*(?:$|[A-Za-z]{3}))", _unsure(r"\1.\2 or \1*\2")),
]
_TEX: list[Rewrite] = [
    (r"\\(?:left|right|displaystyle|boxed|[Bb]igg?[lr]?|[()\[\]])", ""),
    (r"\\(?:[,;:! ]|q?quad)", " "),
    (r"\\(?:text|math(?:rm|bb|bf)|operatorname) ?\{([^{}]*)\}", r"\1"),
    (r"\\[dt]?(frac|binom)\s*", r"\\\1"),
    # TeX needs no braces round a part of one character.
    (r"(\\frac|\\binom)([^\W_])", r"\1{\2}"),
    (r"((?:\\frac|\\binom)\{[^{}]*\}) ?([^\W_])", r"\1{\2}"),
    (r"\\(?:overline|bar|dot) ?(?:\{(\d+)\}|(\d))|(\d)[\u0304\u0305\u0307]", r"‾\1\2\3‾"),
    (r"\\[lc]?dots", "..."),
    (r"\\cdot|\\times", "*"),
    (r"\\div", "÷"),
    (r"\\approx", "="),
    (r"\\leq?\b", "≤"),
    (r"\\geq?\b", "≥"),
    (r"(?:σ|\\?sigma)\^[({]?2[)}]?(?= ?=)", "Var"),
    (r"^(?:π|\\?pi)(?=\([a-z ]+\) ?=)", "share"),  # of the time at a state
    (r"\\%", "%"),
    (r"\{,\}", ","),
    (r"\\(?=(?:exp|ln|log|sqrt|phi|pi|sin|cos)(?![a-z]))", " "),
    (r"(?:Φ|phi) ?\^[({]?-1[)}]?|invnorm", "inversephi"),
    (r"\s+", " "),
    (r"""^['"`‘’“” ]+|(?:(?<!\.)\.)?[?,;]*['"`‘’“” ]*$""", ""),  # quotes, and a closing stop
]
_WORDS: list[Rewrite] = [
    (rf"^[{_NAMES}] ?=", ""),
    (r"√|\b(?:the )?(?:square )?root(?: of)?\b", "sqrt"),
    (r"\\?arc(?=sin|cos|tan)", "a"),
    (r"[-=]>|→|⇒", "="),
    (r"(?<![^=]) ?(-?\d(?:[.,]\d+)?) ?[*x] ?10\^[({]?(-?\d{1,3})[)}]?(?= ?(?:$|=))", r"\1e\2"),
    (r"Φ|norm\.?cdf|pnorm", "phi"),
    (r"π", "pi"),
    (r"(?<![a-z])log(?![a-z_]|\d+ ?\()", "ln"),
    (r"\b(?:math|sympy|np)\.(?=[a-z])", ""),
    (r"\b(?:fifty[ -]fifty|evens)\b|^(?:an? )?(?:50 ?[-:] ?50|even(?= chance))\b", "1/2"),
    (r"(?<=\d)(?:ths?|rds?)\b| of the time\b", ""),
    (r",? \(?(?:to )?\d ?(?:d\.? ?p|s\.? ?f|decimal places?|sig[a-z. ]* fig[a-z]*)\.?\)?$", ""),
    (r"\bhalf (?:of )?an? ", "half of a "),
    (PHRASE, in_digits),
    (rf"{_ALONE}(\d+) and (\(\d+/\d+\)|\d+/\d+)", r"(\1+\2)"),
    # Recurring digits, however they were typed, are marked as 0.8‾3‾ and then become a fraction.
    # Within a longer sum, digits in brackets may be a factor instead.
    (r"((?:^|[=(]) ?-?\d*[.,]\d*)\((\d+)\)(?= ?%? ?(?:$|[=)]|[a-z]{3}))", r"\1‾\2‾"),
    (rf"{_POINT}\((\d+)\)", r"\1.‾\2‾"),
    (rf"{_POINT}(\d+)\((\d+)\)", _unsure(r"\1.\2\3\3\3... or \1.\2*\3")),
    (rf"{_POINT}(\d+) ?(?:\.{{2,}}|{_RECURS})", _trailing),
    (rf"{_POINT}(\d+) ?\.{{2,}}", r"\1.\2"),
    (rf"{_POINT}(\d) ?{_RECURS}", r"\1.‾\2‾"),
    (rf"{_POINT}(\d+)(\d) ?{_RECURS}", _unsure(r"\1.(\2\3) or \1.\2(\3)")),
    (rf"{_POINT}(\d*)‾([\d‾]*\d)‾", _recurring),
    (rf"{_ALONE}(\d+) ?\\frac\{{(\d+)\}}\{{(\d+)\}}(?! ?\^)", _mixed_tex),
    (r"\b(?:about|around|roughly|approx(?:imately)?\.?|exactly|equals)(?![a-z])", "="),
    (r"(?<=[\d)%]),? (?:or|i\.e\.,?|that is,?|which is) |(?<=[(\[]) ?or |[,;] ?(?==)", "="),
    (r"per ?cent\b|\bpct\b", "%"),
    (r"\btimes\b(?= ?[^a-z ]| [a-z](?![a-z]))|\bmultiplied by\b", "*"),
    (r"(?<=[)%]) of\b(?= ?[\d(])", "*"),
    (r"(\d/\d+) of\b(?= ?[\d(])", r"\1*"),
    (r"\bover\b|\bdivided by\b", "÷"),
    (r"\bplus\b", "+"),
    (r"\b(?:minus|negative)\b", "-"),
    (r" ?\bsquared\b", "^2"),
    (r" ?\bcubed\b", "^3"),
    (r"\*\*| ?\bto the power(?: of)?\b", "^"),
    (r"\b(?:(?:chances?|times?) )?(?:out of|in)\b(?: every\b)?", "|"),
    (rf"\b{_SPACED}/{_SPACED}\b|(?<![\d.,^]){_SPACED}(?![\d/])", lambda m: m[0].replace(" ", "")),
    (r"(?<![\d.,/^)])(?<!\^-)(\d+) +(\d+ ?/ ?\d+)(?![\d.,^])", r"(\1+\2)"),
    (rf"{_ALONE}(\d+/\d+) ?%", r"(\1)%"),
    (rf"(?<=[\d)%}}{_NAMES}])(?:,? (?!a?cos\b)(?:{_UNITS}|{_PLURAL})\b)+(?= ?(?:$|[=)])| \()", ""),
    # What has two readings is asked about. In 3/8/5/8, no spacing shows which line is the main one.
    (
        r"(?<![\d.^])([\d.]+)( ?/ ?)([\d.]+)\2([\d.]+)\2([\d.]+)",
        _unsure(r"(\1/\3)/(\4/\5) or \1/(\3*\4*\5)"),
    ),
    (r"^50 ?/ ?50$", _unsure("1/2 or 1")),
    (r"^(?:(?:the )?odds (?:of |are )?)?(\d{1,9}) ?(?::|-?to-?) ?(\d{1,9})\D*$", _odds),
    (
        r"[^-+=(e^ ] ?[-+][^=]*\||\|[^=]*(?:\||[^e^] ?[-+])",
        _refused("In a longer sum, write 1/6 rather than 1 in 6."),
    ),
    (" / ", " ÷ "),
]


def _rewritten(text: str, rewrites: list[Rewrite]) -> str:
    """The text after each rewrite in turn."""
    for pattern, sign in rewrites:
        text = re.sub(pattern, sign, text, flags=re.IGNORECASE)
    return text


def normal(text: str) -> str:
    """The text in keyboard characters, and without TeX's trimmings."""
    return _rewritten(_nfkc(_rewritten(text, _UNICODE)).translate(_SIGNS), _TEX)


def in_signs(text: str, letters: Container[str]) -> str:
    """The text with signs for its words, and 6C3 and its kin as TeX.

    C, P and x are not taken for signs if they are among the question's own `letters`.

    >>> in_signs("about two thirds of 30 flips", "")
    '= (2/3)* 30'
    """
    for sign, between, before, letter in _COUNTS:
        if letter not in letters:
            between, before = f"{between}|{letter}", f"{before}|{letter}"
        infix = rf"(?:(?:\{{\}}|(?<![\w)}}]))[_^])?{_N} ?(?:{between}) ?_?{_N}"
        pattern = rf"(?i){infix}|(?<![a-z])(?:{before}){_PAIR}"
        text = re.sub(pattern, rf"\\{sign}{{\1\2\5}}{{\3\4\6}}", text)
    text = _rewritten(ungrouped(text), _WORDS)
    return text if "x" in letters else re.sub(r"(?i)x(?= ?[\d(\\.])(?<![a-z]{2})", "*", text)
