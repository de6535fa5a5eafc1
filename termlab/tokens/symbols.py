"""The symbols that stand inside a word: in technical terms, and in inclusive spellings.

Each expression matches at the symbol and looks at a bounded stretch around it.
"""

from collections.abc import Sequence
from functools import cache

import regex

from termlab.languages import Language
from termlab.tokens.tokens import is_word

_ACRONYM = r"(?:\p{Ll}?\p{Lu}{1,4}s?|\p{Lu}\w{0,3}\d\p{Lu}?)"  # mTOR, NGOs, IPv6, PI3K
_AFTER_ACRONYM = rf"(?:{_ACRONYM}|\d{{1,3}}|(?<=\p{{Lu}}\w\w/)\p{{Lu}}\p{{Ll}}{{2,4}})"
_UNIT = r"""(?: [pnµμmcdkKMGT]? (?:[mgslLWVANJBbKU]|Wh|Hz|Pa|mol|bit|cal|Eq|Sv|Gy|Bq) [23²³]?
    | [thdj] | ha | min | sec | ft | rad | rev | tr | mcg | I[UE] | UI | Std | day | yr )"""
_NO_STOP_WORD = r"(?!(?i:\L<stop_words>)\b)"

# A chemical name may hold spaces: "poly(lactic acid)".
CHEMICAL_BRACKETS = r"\((?<=\b(?i:poly|oligo|bis|tris)\()[^()\x00-\x1f]{2,50}\)"

TECHNICAL_SYMBOL = rf"""(?!(?<=\bt)/m\b) (?-i:  # Dutch t/m is a preposition
    # TCP/IP and GNU/Linux, but no path, no date and not AND/OR
    / (?<=(?<![/\\\w]){_ACRONYM}/(?:{_AFTER_ACRONYM}/){{0,3}})
      (?={_AFTER_ACRONYM}(?:/{_AFTER_ACRONYM}){{0,3}}(?![\w/]))
      (?!(?<=\b(?i:\L<stop_words>)/)(?i:\L<stop_words>)\b) (?!MM\b) (?<!\bMM/) (?!YY)
    | / (?<=(?<![/\\\w])\p{{Lu}}{{5,6}}/) (?=\p{{Lu}}\w{{0,3}}\d(?![\w/]))  # CRISPR/Cas9
    # mg/kg and U/min
    | / (?<=(?<![/\\\p{{L}}])(?:{_UNIT}/){{1,2}}) (?={_UNIT}(?:/{_UNIT})?(?![\w/]))
    | [²³] (?<=/[cdkm]?[ms].)
    # X.509, Node.js and ASP.NET, but no full stop that lacks its space
    | \. (?<=(?<![\w.])\p{{Lu}}\.) (?=\d\d)
    | \. (?<=\p{{L}}\w\.) {_NO_STOP_WORD} (?=(?:\p{{Ll}}{{2,4}}|\p{{Lu}}{{2,3}})\b)
    # C# and PKCS#11
    | \# (?<=\b\p{{L}}\#)(?!\w) | \# (?<=\p{{Lu}}\#)(?=\d)
    # Fe(III), dB(A), Ca(OH)2 and benzo(a)pyrene
    | \( (?<=\p{{L}}\() (?: (?:[A-Z]|I{{2,3}}|IV|VI{{1,3}}|OH)\) | [a-k]\)(?=\p{{L}}{{4}}) )
    | {CHEMICAL_BRACKETS}
)"""
LEADING_STOP = r"(?<![\w.)\]])\.(?-i:\p{Lu}{3,4}|Net)\b"  # .NET

_has_symbol = regex.compile(r"\p{L}[#(/]|\d/\p{L}|\w\w\.\p{L}{2}|\p{Lu}\.\d|^\.\p{L}").search


def is_technical(word: str) -> bool:
    """Tell whether a token is a word such as "TCP/IP", which the taggers have never seen."""
    return not word.replace("-", "").isalnum() and bool(_has_symbol(word)) and is_word(word)


def without_gender_marks(words: Sequence[str], language: Language) -> list[str]:
    """Return the words without the marks and feminine endings of inclusive spellings.

    >>> from termlab.languages import get_language
    >>> without_gender_marks(["étudiant·e·s", "élu(e)", "étudiantes"], get_language("fr"))
    ['étudiants', 'élu', 'étudiantes']
    """
    if not language.gender_mark:
        return list(words)
    replace = _gender_mark(language).sub
    return [word if word.isalpha() and word[1:].islower() else replace("", word) for word in words]


@cache
def _gender_mark(language: Language) -> regex.Pattern[str]:
    return regex.compile(language.gender_mark, regex.VERBOSE)
