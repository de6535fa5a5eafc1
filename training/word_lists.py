"""Derive the small tables of `termlab.words`: `python -m training.word_lists [TABLE ...]`.

Lemmas and genders come from spaCy's analyses of the text that the taggers learn from, genders
also from the articles in plain text, and usual plurals from termlab's own counts in general text.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from platformdirs import user_cache_path
from wordfreq import word_frequency

import termlab as tl
from benchmarks.common import data_folder
from termlab.candidates import Counts
from termlab.files import RESOURCES
from termlab.languages import BUILT_IN, Language
from termlab.tokens import TAG
from termlab.words.agreement import by_longest_ending, genders_in_text
from termlab.words.citation import CitationBuilder, plural_keys
from termlab.words.inflection import Lemmatiser, get_lemmatiser
from training.analyses import count_analyses

Rows = Iterator[tuple[str, ...]]
GENERAL_TEXT = ["general/{}*"]
ARTICLE_TEXT = [*GENERAL_TEXT, "fields/tib-{}/*", "fields/bundestag-{}/by-*"]


class NounCounts:
    """Tells whether the text bears out spaCy's lemma for a noun."""

    def __init__(self, language: Language, cache: Path, rules: Lemmatiser) -> None:
        self.rules = rules
        self.noun: Counter[str] = Counter()
        self.name: Counter[str] = Counter()
        self.singular: Counter[str] = Counter()
        for (word, tag, _, number, _), count in count_analyses(language.code, cache).items():
            self.noun[word] += count * (tag == "NOUN")
            self.name[word] += count * (tag == "PROPN")
            self.singular[word] += count * (tag == "NOUN" and number == "Sing")

    def favour(self, word: str, ours: str, theirs: str) -> bool:
        noun, rules = self.noun, self.rules
        if theirs == word:
            ours_is_rare = noun[ours] + self.name[ours] < noun[word] / 4 - 1
            if self.singular[word] > 0.8 * noun[word]:
                return ours_is_rare or _has_forms(word, rules)
            return ours_is_rare and not rules.knows(ours)
        if ours == word:
            return rules.knows(word) and noun[theirs] > max(5, noun[word] / 3)
        return noun[theirs] > noun[ours]


def lemmas(language: Language, cache: Path) -> Rows:
    """Yield the common words on which the dictionary and the endings go wrong."""
    rules = Lemmatiser(language)
    counts = NounCounts(language, cache, rules)
    certain = tuple(old for old, _ in rules.nouns.rules.certain)
    votes: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for (word, tag, lemma, _, _), count in count_analyses(language.code, cache).items():
        if tag != "PROPN" and word.isalpha() and len(word) > 3 and not word.endswith(certain):
            votes[tag, word][lemma] += count

    for (tag, word), some in votes.items():
        [(theirs, agreeing)] = some.most_common(1)
        lemmatise = rules.noun if tag == "NOUN" else rules.nominal
        ours = lemmatise(word)
        if tag == "NOUN" and _is_declined_like_adjective(word, rules):
            yield tag, word[:-1] + "r", word[:-1]
        elif theirs != ours and agreeing >= max(3, 0.7 * some.total()):
            is_lemma = rules.knows(theirs) and lemmatise(theirs) == theirs
            fits = theirs != word and is_lemma and _leads_to(word, theirs, tag, rules)
            if tag == "ADJ" and fits and counts.noun[word] <= some.total():
                yield tag, word, theirs
            if tag == "NOUN" and (fits or theirs == word) and counts.favour(word, ours, theirs):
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


def _count_genders(language: Language, cache: Path) -> dict[str, Counter[str]]:
    lemmatiser, labels = get_lemmatiser(language), dict(language.agreement)
    by_noun: dict[str, Counter[str]] = defaultdict(Counter)
    for (word, tag, _, number, gender), count in count_analyses(language.code, cache).items():
        label = "Plur" if number == "Plur" else gender
        if tag != "ADJ" and label in labels and word.isalpha() and lemmatiser.noun(word) == word:
            by_noun[word][label] += count
    for noun, counts in by_noun.items():
        has_singular = lemmatiser.nouns.listed(noun + "s") == noun or len(noun) < 3
        if has_singular or counts["Plur"] < max(10, 0.9 * counts.total()):
            del counts["Plur"]
    if labels:
        for noun, gender in genders_in_text(_count(language, ARTICLE_TEXT).lexicon).items():
            if noun.isalpha() and not by_noun[noun]["Plur"]:
                by_noun[noun][gender] += 2
    return by_noun


def genders(language: Language, cache: Path) -> Rows:
    """Yield each ending whose nouns mostly differ in gender from those of the next shorter one."""
    by_noun = _count_genders(language, cache)
    by_ending: dict[str, Counter[str]] = defaultdict(Counter)
    for noun, counts in by_noun.items():
        for gender, count in counts.items():
            for cut in range(len(noun) + 2):
                ending = f"-{noun}"[cut:]
                if cut < 2 or len(ending) < 4 or ending in by_noun:
                    by_ending[ending][gender] += count / max(counts.total(), 1) ** 0.7
    table: dict[str, str] = {}
    for ending in sorted(by_ending, key=len):
        inherited = by_longest_ending(ending[1:], table) if ending else ""
        for gender, votes in by_ending[ending].most_common(1):
            if votes - by_ending[ending][inherited] > 1.1:
                table[ending] = gender
    yield from table.items()


def plurals(language: Language, cache: Path) -> Rows:
    """Yield the lemmas of the words and phrases that general text has in the plural alone."""
    counts = _count(language, GENERAL_TEXT)
    citer, entry = CitationBuilder(counts.lexicon), counts.lexicon.entry.tolist()
    seen: Counter[tuple[str, str]] = Counter()
    plural: dict[tuple[str, str], list[int]] = defaultdict(list)  # the head of each occurrence
    spans = zip(counts.mentions.start.tolist(), counts.mentions.end.tolist(), strict=True)
    for entries in (entry[start:end] for start, end in spans):
        if (head := citer.head(entries)) >= 0:
            phrase, _, noun = plural_keys(counts.lexicon, entries, head)
            seen[phrase, noun] += 1
            if citer.is_inflected(entries, head):
                plural[phrase, noun].append(entries[head])
    is_verbal = [tag == TAG["VERB"] for tag in citer.tags]
    verbal = Counter(citer.words[index] for index in entry if is_verbal[index])
    for (phrase, noun), heads in plural.items():
        share, commonest = len(heads) / seen[phrase, noun], Counter(heads).most_common(1)[0][0]
        if phrase != noun:
            noun_share = len(plural.get((noun, noun), ())) / max(seen[noun, noun], 1)
            if share >= 0.9 and len(heads) >= 8 and min(noun_share, 0.7) ** len(heads) < 0.001:
                yield phrase, noun
        elif share >= 0.8 and len(heads) >= 15 and citer.tags[commonest] == TAG["NOUN"]:
            word, base = citer.words[commonest], citer.bases[commonest]
            is_participle = verbal[base] > seen[noun, noun] - len(heads)
            ratio = word_frequency(word, language.code) / (word_frequency(base, language.code) or 1)
            if ratio > 8 or (is_participle and share >= 0.9):
                yield phrase, noun


def _count(language: Language, patterns: list[str]) -> Counts:
    files = [f for p in patterns for f in sorted(data_folder().glob(p.format(language.code)))]
    corpus = tl.read_corpus(files, lang=language.code)
    return tl.extract(corpus, measure="c-value", cache=False).counts


TABLES = {"lemmas": lemmas, "genders": genders, "plurals": plurals}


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
