"""The cause of each selected candidate that is not a gold term, and a context that shows it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import regex

from termlab.arrays import column, run_starts, shifted
from termlab.candidates import Phrases, TermIndex
from termlab.evaluation.gold import GoldStandard
from termlab.evaluation.occurrences import WORD, Occurrences, Text
from termlab.ranking import find_variants
from termlab.references import ContrastiveCounts
from termlab.tokens import TAG, has_tag
from termlab.words import general_frequencies

ACADEMIC, COMMON = "general academic word", "common word"
FRAGMENT, LONGER, VARIANT = "fragment of a term", "longer phrase", "variant of a term"
NAME, ABBREVIATION, DISPUTED = "name", "abbreviation", "not in every gold list"
ABSENT, OTHER = "absent from the text", "other"
CAUSES = (ACADEMIC, COMMON, FRAGMENT, LONGER, VARIANT, NAME, ABBREVIATION, DISPUTED, ABSENT, OTHER)

SAME_CONCEPT = ("abbreviation", "long form", "phrasal twin", "permutation")
ABBREVIATED = regex.compile(r"(?=.{2,8}$)\p{Lu}[\p{Lu}\d.&-]*\p{Lu}[\d.]*s?")
FEWEST_FIELDS = 3
ACADEMIC_RATIO = 2
COMMON_PER_MILLION = 10
RAREST = 1e-8  # where wordfreq's lists end

Finding = tuple[int, str, str, int]
"""A phrase's index, its cause, the detail, and the occurrence that shows it, or -1 for any."""


def find_causes(phrases: list[str], text: Text) -> dict[str, tuple[str, ...]]:
    """Give each phrase the first cause that fits, with its detail and context."""
    gold, terms = text.gold, text.terms
    found = text.locate(phrases, strict=gold.match == "strict")
    # Prefer the occurrences that are written alike: "use a" is not "USEA", nor "MG" "mg".
    in_capitals = text.counts.tokens.marks(str.isupper)[found.start]
    own = found.end - found.start == Phrases(phrases, gold.language).length[found.phrase]
    own &= ~column(str.islower, phrases)[found.phrase] | ~in_capitals
    keep = own | (found.count(own) == 0)[found.phrase]
    found = replace(found, phrase=found.phrase[keep], start=found.start[keep], end=found.end[keep])
    links = _links(phrases, gold, text.counts.wide)
    tests = (
        _listed(phrases, gold),
        ((at, ABSENT, "", -1) for at in np.flatnonzero(~found.in_text).tolist()),
        ((at, VARIANT, term, -1) for at, relation, term in links if relation in SAME_CONCEPT),
        _fragments(found, terms),
        _capitalised(found),
        _general(phrases, text.counts.wide),
        _longer(found, terms),
        ((at, LONGER, term, -1) for at, relation, term in links if relation == "part"),
        ((at, OTHER, "", -1) for at in range(len(phrases))),
    )
    causes: dict[str, tuple[str, ...]] = {}
    for at, cause, detail, shown in (finding for test in tests for finding in test):
        if phrases[at] not in causes:
            context = found.context(found.typical[at] if shown < 0 else shown)
            causes[phrases[at]] = cause, detail, context or found.hidden.get(at, ("", ""))[1]
    return causes


def _listed(phrases: list[str], gold: GoldStandard) -> Iterator[Finding]:
    """Find the phrases that a gold list has: in another form, as a name, or alone."""
    index = TermIndex.of([[text] for text in gold.phrases.texts], gold.language.code)
    for at, listed in enumerate(index.find(phrases).tolist()):
        if listed >= 0 and gold.term[listed] >= 0:
            yield at, VARIANT, gold.phrases.texts[listed], -1
        elif listed >= 0 and gold.is_name[listed]:
            yield at, NAME, "so labelled in the gold list", -1
        elif listed >= 0 and gold.is_wanted[listed]:
            yield at, DISPUTED, "", -1


def _links(
    phrases: list[str], gold: GoldStandard, counts: ContrastiveCounts
) -> list[tuple[int, str, str]]:
    """Return each phrase's index, a relation of `find_variants`, and the gold term so related."""
    listed = zip(counts.find(gold.phrases).tolist(), gold.term.tolist(), strict=True)
    terms = {row: gold.terms[term] for row, term in listed if row >= 0 and term >= 0}
    return [
        (at, relation, terms[other])
        for at, row in enumerate(counts.find(phrases).tolist())
        if row >= 0
        for other, relation in find_variants(counts, row, skip=("compound", "same head"))
        if other in terms
    ]


def _fragments(found: Occurrences, terms: Occurrences) -> Iterator[Finding]:
    """Find the phrases that mostly stand inside gold terms, and name the commonest of those."""
    reach = np.zeros(len(found.counts.tokens), np.int64)
    np.maximum.at(reach, terms.start, terms.end << 32 | np.arange(len(terms.end))[::-1])
    end, holder = np.divmod(np.maximum.accumulate(reach)[found.start], 1 << 32)
    inside = end >= found.end
    for at in np.flatnonzero(2 * found.count(inside) > found.frequency).tolist():
        own = np.flatnonzero(inside & (found.phrase == at))
        holders = terms.phrase[::-1][holder[own]]
        term = int(np.bincount(holders).argmax())
        yield at, FRAGMENT, terms.phrases[term], own[holders == term][0]


def _longer(found: Occurrences, terms: Occurrences) -> Iterator[Finding]:
    """Find the phrases that hold a gold term, and name the longest."""
    for at, shown in enumerate(found.typical):
        if shown >= 0:
            near = np.arange(*np.searchsorted(terms.start, [found.start[shown], found.end[shown]]))
            if len(held := near[terms.end[near] <= found.end[shown]]):
                longest = held[(terms.end[held] - terms.start[held]).argmax()]
                yield at, LONGER, terms.phrases[terms.phrase[longest]], shown


def _capitalised(found: Occurrences) -> Iterator[Finding]:
    """Find abbreviations, and names by capitals that nothing else explains: not a heading, the
    start of a sentence, a following number ("Figure 3"), a formula or a German noun."""
    tokens, marks = found.counts.tokens, found.counts.tokens.marks
    short = (found.end - found.start == 1) & marks(ABBREVIATED.fullmatch)[found.start]
    capital = marks(lambda word: word[0].isupper())
    if found.counts.language.capitalises_nouns:
        capital &= tokens.tag != TAG["NOUN"]
    ends = capital | (tokens.tag == TAG["ADJ"])  # "la Commission européenne"
    ends &= ~shifted(marks(lambda word: word[0].isdigit()), 1) | (tokens.tag == TAG["PROPN"])
    is_plain = marks(str.islower) & has_tag(tokens.tag, "NOUN VERB")
    named = capital[found.start] & ends[found.end - 1] & (found.holding(is_plain) == 0)
    known = general_frequencies(found.counts.language.code)  # "Pmax" starts no name
    is_word = marks(lambda one: len(one) > 2 and one.istitle() and one.casefold() in known)
    named &= is_word[found.start]
    sentence = tokens.sentence
    in_formula = np.bincount(sentence, marks("=<>".__contains__))[sentence[found.start]]
    named &= (5 * found.count(in_formula > 0) <= found.frequency)[found.phrase]
    runs_on = shifted(marks(lambda word: word.isalpha() or word == ","), -1)
    within = found.in_prose & (runs_on & ~run_starts(tokens.sentence))[found.start]
    for cause, counted, marked in (ABBREVIATION, found.in_prose, short), (NAME, within, named):
        times, uses = found.count(counted & marked), found.count(counted)
        shown = found.best(counted & marked)
        for at in np.flatnonzero(times > 0.75 * uses).tolist():
            yield at, cause, f"capitalised in {times[at]} of {uses[at]} uses in prose", shown[at]


def _general(phrases: list[str], counts: ContrastiveCounts) -> Iterator[Finding]:
    """Find the two kinds of wrong candidate of Kubo et al., by counts and by no word list.

    A phrase is widespread if most of the other fields have it. It is then academic if they use
    it, or one of its words, twice as often as everyday language does. A common word is any other
    widespread phrase, or a single word that is frequent in everyday language.
    """
    stop = counts.language.stop_words
    words = [[one for one in WORD.findall(text.lower()) if one not in stop] for text in phrases]
    distinct = sorted({word for some in words for word in some})
    has_fields = counts.has_contrast and len(counts.contrast.field_names) >= FEWEST_FIELDS
    in_fields = _rate_in_fields([*phrases, *distinct], counts) if has_fields else defaultdict(float)
    everyday = _everyday_rate(distinct, counts)
    for at, (phrase, content) in enumerate(zip(phrases, words, strict=True)):
        if not content:
            yield at, COMMON if WORD.search(phrase) else OTHER, "no content word", -1
            continue
        word = max(content, key=lambda word: in_fields[word] / everyday[word])
        fields = f"{in_fields[word]:.0f} in fields" if has_fields else "too few fields to compare"
        detail = f"{word}: {everyday[word]:.0f} per million overall, {fields}"
        if in_fields[phrase] and in_fields[word] >= ACADEMIC_RATIO * everyday[word]:
            yield at, ACADEMIC, detail, -1
        elif in_fields[phrase] or (phrase.lower() == word and everyday[word] >= COMMON_PER_MILLION):
            yield at, COMMON, detail, -1


def _rate_in_fields(phrases: list[str], counts: ContrastiveCounts) -> dict[str, float]:
    """Return each phrase's frequency per million words in the median field."""
    contrast, rows = counts.contrast, counts.find(phrases)
    field_words = contrast.field_sizes * counts.size / contrast.target_size
    rates = np.quantile(contrast.field_frequencies[rows] / field_words, 0.5, 1, method="lower")
    return dict(zip(phrases, (1e6 * rates * (rows >= 0)).tolist(), strict=True))


def _everyday_rate(words: list[str], counts: ContrastiveCounts) -> dict[str, float]:
    """Return each word's frequency per million in everyday language, over its forms in the text."""
    everyday, rows = general_frequencies(counts.language.code), counts.find(words)
    forms = dict(zip(rows[rows >= 0].tolist(), counts.spellings(rows[rows >= 0]), strict=True))
    rates = {}
    for word, row in zip(words, rows.tolist(), strict=True):
        spellings = {word, *(form.lower() for form in forms.get(row, ()) if form.isalpha())}
        rates[word] = 1e6 * sum(everyday.get(form.casefold(), RAREST) for form in spellings)
    return rates
