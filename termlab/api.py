"""`extract` as users call it: it reaches both the ranking and, for a memory, the alignment."""

from typing import TYPE_CHECKING, Any, overload

from termlab.corpus import Source, read_corpus
from termlab.errors import TermlabError
from termlab.ranking import Ranking, extraction

if TYPE_CHECKING:
    from termlab.alignment import Alignment, Pairs


@overload
def extract(corpus: Source, *, memory: None = None, **settings: Any) -> Ranking: ...
@overload
def extract(corpus: Source, *, memory: "Pairs", **settings: Any) -> "Alignment": ...
def extract(
    corpus: Source,
    *,
    lang: str | None = None,
    memory: "Pairs | None" = None,
    target: str | None = None,
    **settings: Any,
) -> Ranking:
    """Rank the candidate terms of a corpus, or of anything that `read_corpus` reads.

    With `memory`, anything that `align` reads, the terms get its translations into `target`.

    The settings are `measure`, `preset`, `pattern`, `tagger`, `context` and `cache`; `reference`,
    the other fields for contrast; `names`, to want people, places and organisations too; the limits
    of `Ranking.where`, such as `min_freq`; and the measure's options, such as `alpha`.

    >>> pairs = [("The rotor turns.", "Der Rotor dreht sich."), ("A rotor", "Ein Rotor")]
    >>> terms = extract(["Oil the rotors."], measure="c-value", memory=pairs, target="de")
    >>> terms["rotor"].translation
    'Rotor'
    """
    if memory is None:
        if target is not None:
            raise TermlabError("translations into a target language need a memory; add --memory")
        return extraction.extract(corpus, lang=lang, **settings)
    if target is None:
        raise TermlabError("a memory needs the language to translate into; add --target")
    from termlab.alignment import extract_with_memory

    return extract_with_memory(read_corpus(corpus, lang=lang), memory, target, **settings)
