"""Joining lines that were broken only because they were full."""

import re
from functools import cached_property
from itertools import pairwise, starmap

from termlab.corpus.detection import likeliest_language
from termlab.languages import BUILT_IN

SOFT_HYPHEN = "\u00ad"
WIDTHS = range(24, 200)
BULLETS = "•◦▪▫■□●○‣·"
LIST_ITEM = re.compile(rf"[{BULLETS}]|[-–—+*] |\(?(\d{{1,2}}(\.\d+)*|[a-z]|[ivx]+)[.)] ")
WORD = re.compile(r"\w+(?:-\w+)*")
FUNCTION_WORDS = frozenset().union(*(language.stop_words for language in BUILT_IN.values()))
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
        is_full = len(line) + 1 + len(following.partition(" ")[0]) > 0.9 * width
        if not width:
            joins = next_number == number + 1 and _is_hyphenated(line) and following[0].isalnum()
        elif next_number > number + 1:  # a blank line: the end, but for a page break
            joins = is_full and _runs_on(line, following)
        elif LIST_ITEM.match(following):  # or a dash or ordinal that happens to start the line
            joins = is_full and not (in_list or line[-1] in ".:!?" or following[0] in BULLETS)
        else:
            is_long = len(line) > width / 2
            joins = is_full or _ends_open(line) or (is_long and _runs_on(line, following))
        parts.append(spelling.run_on(line, following) if joins else line + "\n")
        in_list = in_list if joins else bool(LIST_ITEM.match(following))
    return "".join(parts + filled[-1:])


def join_all(lines: list[str]) -> str:
    """Join the stripped lines of one paragraph."""
    filled = [line for line in lines if line]
    return "".join([*starmap(_Spelling(filled).run_on, pairwise(filled)), *filled[-1:]])


def _wrapping_width(lines: list[str], is_wrapped: bool) -> int:
    """Return the usual length of a full line, or 0 if the text is not wrapped.

    In wrapped text many lines stop in mid-sentence, those are about equally long, and few
    lines are longer.
    """
    broken = sorted(
        len(line)
        for line, following in pairwise(lines)
        if len(line) < WIDTHS.stop and _runs_on(line, following)
    )
    if not broken:
        return 0
    width = broken[len(broken) // 2]
    if is_wrapped:
        return max(width, WIDTHS.start)
    size = sum(map(len, lines))
    full = [length for length in broken if abs(length - width) <= width / 4]
    longer = sum(len(line) for line in lines if len(line) > 1.5 * width)
    is_regular = len(full) >= len(broken) / 2 and sum(full) >= size / 10
    return width if width in WIDTHS and is_regular and longer <= size / 2 else 0


def _runs_on(line: str, following: str) -> bool:
    if line[-1] in ".!?:;" or LIST_ITEM.match(following):
        return False
    return following[0].islower() or _ends_open(line)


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
        return likeliest_language(" ".join(self.lines[:200])) or "en"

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
        return "-" if tail.istitle() else self._by_dictionary(head, tail)

    def _by_dictionary(self, head: str, tail: str) -> str:
        from wordfreq import zipf_frequency

        solid, *parts = (zipf_frequency(word, self.lang) for word in (head + tail, head, tail))
        if solid >= 2:
            return ""
        if tail in CONJUNCTIONS[self.lang]:
            return "- "
        are_words = min(parts) >= 3 and min(len(head), len(tail)) >= 3
        return "-" if are_words and self.lang in ("en", "fr") else ""  # the others write solid
