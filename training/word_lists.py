"""Derive the small tables of `termlab.words`: `python -m training.word_lists [TABLE ...]`.

They come from spaCy's analyses of the text that the taggers learn from.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from platformdirs import user_cache_path

from termlab.files import RESOURCES
from termlab.languages import BUILT_IN, Language
from termlab.words.inflection import Lemmatiser
from training.analyses import count_analyses

Rows = Iterator[tuple[str, ...]]


def lemmas(language: Language, cache: Path) -> Rows:
    """Yield the common words on which the dictionary and the endings go wrong.

    spaCy errs too, so its lemma counts only where the text or the dictionary bears it out.
    """
    rules = Lemmatiser(language)
    certain = tuple(old for old, _ in rules.nouns.rules.certain)
    seen: Counter[tuple[str, str]] = Counter()
    singular: Counter[tuple[str, str]] = Counter()
    votes: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for (word, tag, lemma, number, _), count in count_analyses(language.code, cache).items():
        seen[tag, word] += count
        singular[tag, word] += count * (number == "Sing")
        if tag != "PROPN" and word.isalpha() and len(word) > 3 and not word.endswith(certain):
            votes[tag, word][lemma] += count

    def is_own_lemma(word: str, ours: str) -> bool:
        ours_is_rare = seen["NOUN", ours] + seen["PROPN", ours] < seen["NOUN", word] / 4 - 1
        if singular["NOUN", word] > 0.8 * seen["NOUN", word]:
            return ours_is_rare or _has_forms(word, rules)
        return ours_is_rare and not rules.knows(ours)

    def is_better(word: str, ours: str, theirs: str) -> bool:
        if ours == word:  # "sales" is a plural, "photonics" is not
            return rules.knows(word) and seen["NOUN", theirs] > max(5, seen["NOUN", word] / 3)
        return seen["NOUN", theirs] > seen["NOUN", ours]

    for (tag, word), lemma_counts in votes.items():
        [(theirs, agreeing)] = lemma_counts.most_common(1)
        lemmatise = rules.noun if tag == "NOUN" else rules.nominal
        ours, count = lemmatise(word), seen[tag, word]
        if tag == "NOUN" and _is_declined_like_adjective(word, rules):
            yield tag, word[:-1] + "r", word[:-1]
        elif theirs == ours or agreeing < max(3, 0.7 * count) or seen["NOUN", word] > count:
            continue
        elif theirs == word:
            if tag == "NOUN" and is_own_lemma(word, ours):
                yield tag, word, word
        elif (
            rules.knows(theirs)
            and lemmatise(theirs) == theirs
            and _leads_to(word, theirs, tag, rules)
            and (tag == "ADJ" or is_better(word, ours, theirs))
        ):
            yield tag, word, theirs


def _is_declined_like_adjective(noun: str, rules: Lemmatiser) -> bool:
    """The dictionary leads from "Vorsitzenden" to "Vorsitzender", and leaves "Vorsitzende"."""
    return noun.endswith("en") and rules.nouns.listed(noun) == noun[:-1] + "r"


def _has_forms(word: str, rules: Lemmatiser) -> bool:
    endings = (old for old, new in rules.nouns.rules.regular if not new)
    return any(rules.nouns.listed(word + ending) == word for ending in endings)


def _leads_to(word: str, lemma: str, tag: str, rules: Lemmatiser) -> bool:
    stems = {word, *rules.nouns.stems(word, rules.nouns.confirmable)}
    if tag == "ADJ":
        adjectives = rules.adjectives
        stems = {new for stem in stems for new in adjectives.stems(stem, adjectives.confirmable)}
    return lemma in stems


TABLES = {"lemmas": lemmas}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", default=list(TABLES))
    parser.add_argument("--cache", type=Path, default=user_cache_path("termlab-training"))
    options = parser.parse_args()
    options.cache.mkdir(parents=True, exist_ok=True)
    for name in options.tables:
        for code, language in BUILT_IN.items():
            if rows := sorted(set(TABLES[name](language, options.cache))):
                text = "".join("\t".join(row) + "\n" for row in rows)
                (RESOURCES / f"{name}-{code}.tsv").write_text(text, "utf-8", newline="\n")


if __name__ == "__main__":
    main()
