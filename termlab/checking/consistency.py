"""The rules that need no termbase: several spellings or translations, and bare abbreviations."""

import logging
import re
from collections import Counter
from collections.abc import Iterator

import numpy as np

from termlab.alignment import align
from termlab.arrays import Array, column, group, number, ranges, run_starts, shifted, starts_of
from termlab.candidates import SpanKeys
from termlab.candidates.lookup import folded, uninflected
from termlab.checking.findings import Finding
from termlab.checking.text import Text, finding_in
from termlab.errors import TermlabError
from termlab.words import dictionary, find_definitions, general_frequencies, is_acronym

log = logging.getLogger(__name__)

LONGEST_SPELLING = 3  # words
KNOWN_TO_ALL = 1e-5  # a share of general text, which "EU" and "PDF" reach
ABBREVIATION = re.compile(r"(?![IVX]+$)[A-ZÀ-ÞА-ЯΑ-Ω]{2,6}")


def spacing_variants(text: Text) -> Iterator[Finding]:
    """Find the terms whose spaces or hyphens vary. Each rarer spelling is found once."""
    tokens, language = text.tokens, text.language
    forms = uninflected(tokens.vocabulary, language)
    is_content = column(lambda form: form not in language.stop_words, forms)[tokens.word]
    is_content &= tokens.is_word
    # In "a part" or "por que", a short word is a function word even where no list says so.
    can_join = is_content & tokens.marks(lambda word: len(word) > 2 or not word.islower())
    continues = np.append(can_join & shifted(can_join, -1) & ~run_starts(tokens.sentence), [False])
    has_letter = column(lambda form: any(map(str.isalpha, form)), forms)[tokens.word]
    spans, start = [], np.flatnonzero(is_content)
    for length in range(1, LONGEST_SPELLING + 1):
        wordy = start[has_letter[start]]
        spans.append([wordy, np.full(len(wordy), length)])
        start = start[continues[start + length]]
    start, length = np.hstack(spans)

    # Only the last word of a solid spelling is inflected, so "names server" is no "nameserver".
    stems = SpanKeys.of_words(folded(tokens.vocabulary, language), tokens.word)
    last = SpanKeys.of_words(forms, tokens.word)
    term = last(start, length)
    is_plain = stems(start, length - 1) == last(start, length - 1)
    if language.code == "en":  # "a wind-turbine blade" has its hyphen by a rule of grammar
        is_joined = tokens.marks(lambda word: "-" in word and word.replace("-", "").isalpha())
        modifies = is_joined & continues[1:] & has_letter
        is_open = np.isin(term, term[length > 1])
        is_plain &= ~(modifies[start + length - 1] & is_open)
    spelling = SpanKeys(number(forms)[1][tokens.word] + 1)(start, length)
    letters = tokens.end[start + length - 1] - tokens.offset[start]
    order = np.flatnonzero(is_plain)[np.argsort(letters[is_plain], kind="stable")]  # singular first
    return _rarer_spellings(text, *(one[order] for one in (start, length, term, spelling)))


def case_variants(text: Text) -> Iterator[Finding]:
    """Find "Github" beside "GitHub". Any ordinary word may get a capital, as a label does."""
    tokens, language, words = text.tokens, text.language, text.tokens.vocabulary
    look_up, term = dictionary(language), number(folded(words, language))[1][tokens.word]
    is_title = tokens.marks(str.istitle)
    is_sure = text.has_free_case | ~(is_title | text.in_heading)
    is_mixed = np.bincount(term, tokens.marks(lambda w: not (w[1:].islower() or w.isupper()))) > 0
    is_sure &= is_mixed[term] | tokens.marks(lambda word: not look_up(word.lower()))
    is_sure &= tokens.marks(lambda word: word.isalnum() and len(word) > 2 and not word[0].isdigit())
    is_sure &= tokens.marks(lambda word: not word.isupper() or is_acronym(word, language))
    has_inner = np.bincount(term, is_sure & ~is_title & tokens.marks(lambda w: w != w.lower())) > 0
    is_name = np.bincount(term, is_sure & is_title) > np.bincount(term, is_sure) / 2
    start = np.flatnonzero(is_sure & (has_inner | is_name & (not language.capitalises_nouns))[term])
    return _rarer_spellings(text, start, np.ones_like(start), term[start], tokens.word[start])


def _rarer_spellings(
    text: Text, start: Array, length: Array, term: Array, spelling: Array
) -> Iterator[Finding]:
    """Report each spelling but a term's commonest, unless a shorter term inside it explains it."""
    first, variant = group(spelling)
    counts, term = np.bincount(variant), group(term[first])[1]
    order = np.lexsort((start[first], -counts, term))
    order = order[(np.bincount(term) > 1)[term[order]]]
    groups = np.split(order, np.flatnonzero(run_starts(term[order])))[1:]
    members, bounds = np.argsort(variant, kind="stable"), starts_of(counts)
    explained = np.zeros(len(text.tokens), bool)
    for variants in sorted(groups, key=lambda some: length[first[some]].sum()):
        spans = [(int(start[at]), int(start[at] + length[at])) for at in first[variants]]
        if any(explained[a:b].any() for a, b in spans):
            continue
        at = members[ranges(bounds[variants], counts[variants])]
        explained[ranges(start[at], length[at])] = True
        usual, *others = texts = [text.quote(*span) for span in spans]
        note = ", ".join(f"{one}: {n}" for one, n in zip(texts, counts[variants], strict=True))
        for (token, _), other in zip(spans[1:], others, strict=True):
            yield text.finding(token, "spelling", usual, other, usual, note=note)


def translation_variants(source: Text, target: Text) -> Iterator[Finding]:
    """Find the segments that translate one of the best terms in a way of their own."""
    try:
        terms = align(list(target.segments), source=source.lang, target=target.lang).shortlist()
    except TermlabError as error:
        log.warning("did not look for terms with several translations: %s", error)
        return
    for term, usages in terms.inconsistencies().items():
        usual, *others = usages
        note = ", ".join(f"{one.translation}: {len(one.segments)}" for one in usages)
        for other in others:
            what = "translation", term, other.translation, usual.translation
            yield from (finding_in(segment, *what, note=note) for segment in other.segments)


def unexplained_abbreviations(text: Text) -> Iterator[Finding]:
    """Find the first use of each abbreviation that is never spelled out, nor known to all."""
    tokens, language = text.tokens, text.language
    general = general_frequencies(language.code)

    def abbreviation(word: str) -> str:
        letters = word.partition("-")[0].removesuffix("s")
        is_one = ABBREVIATION.fullmatch(letters) and (general or is_acronym(letters, language))
        common = KNOWN_TO_ALL if len(letters) < 5 else KNOWN_TO_ALL / 10  # or a word in capitals
        return letters if is_one and general.get(letters.lower(), 0) < common else ""

    names, name = number(["", *map(abbreviation, tokens.vocabulary)])
    name = name[1:][tokens.word]
    has_small_letters = tokens.marks(lambda word: word != word.upper())
    in_prose = (np.bincount(tokens.sentence, has_small_letters) > 0)[tokens.sentence]
    is_defined = np.isin(name, name[find_definitions(tokens).short])
    uses = np.flatnonzero((name > 0) & in_prose & ~is_defined)
    spelled_out, counts = _initials(text), Counter(name[uses].tolist())
    for token in uses[group(name[uses])[0]].tolist():
        letters, times = names[name[token]], counts[name[token]]
        if letters not in spelled_out:
            note = f"{times} times" if times > 1 else "once"
            yield text.finding(token, "abbreviation", letters, letters, "", note=note)


def _initials(text: Text) -> str:
    """Return the capitals that words start with, so that "Domain Name System" gives "DNS"."""
    stop_words = text.language.stop_words

    def initial(word: str) -> str:
        if word.lower() in stop_words:
            return ""
        return "".join(part[0] if part.istitle() else " " for part in word.split("-") if part)

    initials = np.array(list(map(initial, text.tokens.vocabulary)), object)[text.tokens.word]
    return "".join(initials.tolist())
