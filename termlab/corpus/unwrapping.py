"""Joining lines that were broken only because they were full."""

import re
from functools import cached_property
from itertools import pairwise, starmap

from termlab.corpus.detection import guess_language
from termlab.languages import BUILT_IN
from termlab.languages.language import word_set

SOFT_HYPHEN = "\u00ad"
WIDTHS = range(24, 200)
BULLETS = "•◦▪▫■□●○‣·"
LIST_ITEM = re.compile(rf"[{BULLETS}]|[-–—+*] |\(?(\d{{1,2}}(\.\d+)*|[a-z]|[ivx]+)[.)] ")
WORD = re.compile(r"\w+(?:-\w+)*")
ADJECTIVE = re.compile(r"(isch|lich|ig|iert|bar)e[mnrs]?$")
"""A German adjective, whose noun starts the next line with a capital."""
FUNCTION_WORDS = frozenset().union(*(language.stop_words for language in BUILT_IN.values()))
OPENERS = word_set("""
    The This These An In We It Der Die Das Dieser Diese Dieses Ein Eine Im Wir Es
    Le La Les Ce Cette Dans Nous De Het Een Dit Deze
""")
"""Words that start a sentence, so that a line with no full stop before them is a heading."""
CONJUNCTIONS = {
    "en": {"and", "or", "to"},
    "de": {"und", "oder", "bzw", "sowie", "als", "wie", "statt", "bis", "noch"},
    "fr": {"et", "ou"},
    "nl": {"en", "of", "als", "tot"},
}
"""Words that follow a hyphen and a space, as in "Ein- und Ausfuhr"."""


def unwrap(lines: list[str], is_wrapped: bool = False) -> str:
    """Join stripped lines into one line per paragraph.

    Text that is not wrapped keeps its lines, except where one ends in the middle of a word.
    """
    filled = [line for line in lines if line]
    width = _wrapping_width(filled, is_wrapped) if len(filled) > 1 else 0
    if not width and not any(map(_is_hyphenated, filled[:-1])):
        return "\n".join(filled)
    spelling = _Spelling(filled)
    numbered = [(number, line) for number, line in enumerate(lines) if line]
    parts, in_list = [], bool(LIST_ITEM.match(filled[0]))
    for (number, line), (next_number, following) in pairwise(numbered):
        is_full = _is_full(line, following, width)
        if not width:
            joins = next_number == number + 1 and _is_hyphenated(line) and following[0].isalnum()
        elif next_number > number + 1:  # a blank line: the end, but for a page break
            joins = is_full and _runs_on(line, following)
        elif LIST_ITEM.match(following):  # or a dash or ordinal that happens to start the line
            joins = is_full and not (in_list or line[-1] in ".:!?" or following[0] in BULLETS)
        elif _runs_on(line, following):
            joins = is_full or _ends_open(line) or len(line) > width / 2
        else:
            is_heading = line[-1].isalnum() and following.partition(" ")[0] in OPENERS
            joins = _ends_open(line) or (is_full and not is_heading)
        parts.append(spelling.run_on(line, following) if joins else line + "\n")
        in_list = in_list if joins else bool(LIST_ITEM.match(following))
    return "".join(parts + filled[-1:])


def join_all(lines: list[str]) -> str:
    """Join the stripped lines of one paragraph."""
    filled = [line for line in lines if line]
    return "".join([*starmap(_Spelling(filled).run_on, pairwise(filled)), *filled[-1:]])


def _wrapping_width(lines: list[str], is_wrapped: bool) -> float:
    """Return the length past which a word goes to the next line, or 0 if the text is not wrapped.

    In wrapped text many lines stop in mid-sentence, those are about equally long, and few
    lines are longer. An editor wraps at an exact length; type of varying width only near one.
    """
    broken = [pair for pair in pairwise(lines) if len(pair[0]) < WIDTHS.stop and _runs_on(*pair)]
    if not broken:
        return 0
    lengths = sorted(len(line) for line, _ in broken)
    usual, size = lengths[len(lengths) // 2], sum(map(len, lines))
    if is_wrapped:
        return 0.9 * max(usual, WIDTHS.start)
    regular = [length for length in lengths if abs(length - usual) <= usual / 4]
    longer = sum(len(line) for line in lines if len(line) > 1.5 * usual)
    if sum(regular) < size / 10 or longer > size / 2:
        return 0
    if FUNCTION_WORDS.isdisjoint(" ".join(lines[:200]).split()):  # a list of terms
        return 0
    full = sum(_is_full(*pair, lengths[-1]) for pair in broken)
    if lengths[-1] in WIDTHS and full >= 0.95 * len(broken):
        return lengths[-1]
    return 0.9 * usual if usual in WIDTHS and len(regular) >= len(broken) / 2 else 0


def _is_full(line: str, following: str, width: float) -> bool:
    return len(line) + 1 + len(following.partition(" ")[0]) > width


def _runs_on(line: str, following: str) -> bool:
    if line[-1] in ".!?:;" or LIST_ITEM.match(following):
        return False
    return following[0].islower() or _ends_open(line) or bool(ADJECTIVE.search(line[-9:]))


def _ends_open(line: str) -> bool:
    return line[-1] == "," or _is_hyphenated(line) or line.rpartition(" ")[2] in FUNCTION_WORDS


def _is_hyphenated(line: str) -> bool:
    return line[-1] in ("-", SOFT_HYPHEN) and line[-2:-1].isalnum()


class _Spelling:
    """Tells a hyphen that belongs to a word from one that the line break put there."""

    def __init__(self, lines: list[str]) -> None:
        self.lines = lines

    @cached_property
    def words(self) -> set[str]:
        """The text's words in lower case; of a hyphenated one, its parts and each two in a row."""
        words = set(WORD.findall(" ".join(set(" ".join(self.lines).lower().split()))))
        for parts in [word.split("-") for word in words if "-" in word]:
            words.update(parts, map("-".join, pairwise(parts)))
        return words

    @cached_property
    def lang(self) -> str:
        return guess_language(self.lines[:200], among=BUILT_IN)

    def run_on(self, line: str, following: str) -> str:
        """Return the line as it must end for the following one to be written after it."""
        return line[:-1] + self._joint(line, following) if _is_hyphenated(line) else line + " "

    def _joint(self, line: str, following: str) -> str:
        """Return what stands for the hyphen: nothing, itself, or itself and a space."""
        head = re.split(r"\W", line[-60:-1])[-1]
        tail = re.split(r"\W", following[:60])[0]
        if line[-1] == SOFT_HYPHEN:
            return ""
        for joint in "-", "":
            if f"{head}{joint}{tail}".lower() in self.words:
                return joint
        if not (head + tail).isalpha() or len(head) == 1 or head.isupper() != tail.isupper():
            return "- " if tail in CONJUNCTIONS[self.lang] else "-"
        if tail.istitle():
            return "-"
        links = line.endswith(f"-{head}-") + following.startswith(f"{tail}-")
        return self._by_dictionary(head, tail, links)

    def _by_dictionary(self, head: str, tail: str, links: int) -> str:
        """Each hyphen next to the two parts, as in "state-of-the-art", speaks for one between."""
        from wordfreq import zipf_frequency

        solid, *parts = (zipf_frequency(word, self.lang) for word in (head + tail, head, tail))
        if solid >= 2 + links:
            return ""
        if tail in CONJUNCTIONS[self.lang]:
            return "- "
        if self.lang in ("en", "fr"):
            return "-" * (min(parts) >= 3 and (links > 0 or min(len(head), len(tail)) >= 3))
        # The others write compounds solid, but for two adjectives: "deutsch-französisch".
        return "-" * (head.islower() and head.endswith(("isch", "lich", "tsch")) and len(tail) > 6)
