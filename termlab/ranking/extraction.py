"""The one way through, from a corpus to a ranking."""

import logging
from collections.abc import Iterable, Mapping
from typing import Any

from termlab.corpus import Source, read_corpus
from termlab.ranking.ranking import Ranking, count, rank
from termlab.ranking.settings import Settings
from termlab.references import ReferenceTable

log = logging.getLogger(__name__)


def extract(
    corpus: Source,
    *,
    lang: str | None = None,
    measure: str | None = None,
    preset: str | None = None,
    reference: Source | Iterable[Source] | Mapping[str, Source] | ReferenceTable | None = None,
    pattern: str | None = None,
    tagger: Any = None,
    names: bool = False,
    context: bool = True,
    cache: bool = True,
    **further: Any,
) -> Ranking:
    """Rank the candidate terms of a corpus, or of anything that `read_corpus` reads.

    `reference` is the other fields for contrast: one source, a list of them, or a mapping from
    names to sources. `names` also wants names of people, places and organisations, where the
    measure tells them apart. Without `context`, the default measure is faster and less exact.
    Further keywords are the limits of `Ranking.where`, such as `min_freq` and `kind`,
    and the measure's options, such as `alpha`.

    >>> extract(["We teach feminist theory to our students."], measure="c-value").terms[0]
    'feminist theory'
    """
    corpus = read_corpus(corpus, lang=lang)
    settings = Settings.of(
        corpus.lang,
        measure=measure,
        preset=preset,
        reference=reference,
        pattern=pattern,
        tagger=tagger,
        names=names,
        context=context,
        cache=cache,
        **further,
    )
    ranking = rank(count(corpus, settings), settings)
    if known := settings.known:
        found = (ranking.counts.find(known) >= 0).sum()
        log.info("%d of the %d known terms occur, and are hidden", found, len(known))
    return ranking
