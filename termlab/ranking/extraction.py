"""The one way through, from a corpus to a ranking."""

import logging
from collections.abc import Callable
from typing import Any

from termlab.corpus import Corpus, read_corpus
from termlab.counts import Counts, Reference
from termlab.errors import TermlabError, choose
from termlab.languages import Language, get_language
from termlab.measures import get_measure
from termlab.ranking.limits import LIMIT_NAMES, Limits, read_known
from termlab.ranking.presets import PRESETS, Preset
from termlab.ranking.ranking import Ranking, rank
from termlab.references import SequenceReference, TaggedReference, name_sources
from termlab.tallies import CandidateFinder, TagPattern
from termlab.tokens import Tokens, tagger_name
from termlab.words import Lexicon, build_lexicon

log = logging.getLogger(__name__)


def extract(
    corpus: Any,
    *,
    lang: str | None = None,
    measure: str | None = None,
    preset: str | None = None,
    reference: Any = None,
    pattern: str | None = None,
    tagger: Any = None,
    names: bool = False,
    cache: bool = True,
    **settings: Any,
) -> Ranking:
    """Rank the candidate terms of a corpus, or of anything that `read_corpus` reads.

    `reference` is the other fields for contrast: one source, a list of them, or a mapping from
    names to sources. `names` also wants names of people, places and organisations, where the
    measure tells them apart. Further settings are the limits of `Ranking.where`, such as
    `min_freq`, and the measure's options, such as `alpha`.

    >>> extract(["We teach feminist theory to our students."], measure="c-value").terms[0]
    'feminist theory'
    """
    corpus = read_corpus(corpus, lang=lang)
    language = get_language(corpus.lang)
    defaults = choose(PRESETS, preset, "preset")(language) if preset else Preset()

    chosen = get_measure(measure or defaults.measure)
    options = {name: settings.pop(name) for name in sorted(settings.keys() - LIMIT_NAMES)}
    if "names" in chosen.defaults:
        options["names"] = names
    chosen.check(options)
    settings["known"] = read_known(settings.get("known"), language.code)
    limits = Limits(**{"min_freq": defaults.min_freq, **settings})

    tag_pattern = TagPattern(pattern or defaults.pattern or language.pattern)
    finder = CandidateFinder(language, tag_pattern, tagger or defaults.tagger, cache)
    sources = {} if reference is None else name_sources(reference)
    fields = (
        TaggedReference(sources, finder)
        if defaults.tagged_reference
        else SequenceReference(sources, cache)
    )
    signature = {
        "lang": language.code,
        "preset": preset,
        "pattern": pattern,
        "tagger": tagger_name(corpus.documents, language, finder.tagger),
    }
    counts = count_candidates(corpus, finder, fields, defaults.lexicon)
    ranking = rank(counts, chosen, options, limits, signature)
    if limits.known:
        found = (ranking.counts.find(limits.known) >= 0).sum()
        log.info("%d of the %d known terms occur, and are hidden", found, len(limits.known))
    return ranking


def count_candidates(
    corpus: Corpus,
    finder: CandidateFinder,
    reference: Reference,
    lexicon: Callable[[Tokens, Language], Lexicon] = build_lexicon,
) -> Counts:
    tokens, mentions = finder.find(corpus.documents)
    if not len(mentions):
        raise TermlabError(
            "nothing in the corpus matches the tag pattern; give more text, or another pattern"
        )
    return Counts(corpus, tokens, lexicon(tokens, finder.language), mentions, reference)
