"""`check`: from files and termbases to findings."""

import logging
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from termlab.alignment.pairs import Pairs, read_pairs
from termlab.checking import consistency
from termlab.checking.findings import Finding, Findings
from termlab.checking.text import Text
from termlab.checking.usage import Usage, forbidden_terms, missing_translations
from termlab.corpus import (
    Foreign,
    Source,
    language_tag,
    list_files,
    read_corpus,
    read_translations,
)
from termlab.errors import TermlabError
from termlab.files import PathLike, recording_reads
from termlab.termbase import Concept, Termbase, read_termbase

log = logging.getLogger(__name__)

Pair = tuple[Text | None, Text]
"""The source text, if there is one, and the text under check."""


def check(
    files: Source | Pairs,
    termbase: Termbase | PathLike | Sequence[Termbase | PathLike] | None = None,
    *,
    lang: str | None = None,
    source: str | None = None,
    target: str | None = None,
) -> Findings:
    """Check translations (anything that `align` reads) or documents in one language.

    With termbases, it finds forbidden terms and missing approved translations. Without, it finds
    terms that are spelled or translated in several ways, and abbreviations never spelled out.
    Give `lang`, or `source` and `target`, where the files do not tell their languages.

    >>> [finding.found for finding in check(["Use DNS01 or DNS-01, as DNS01 works."], lang="en")]
    ['DNS-01', 'DNS']
    """
    if (source is None) != (target is None) or (lang and source):
        raise TermlabError("give either --lang, or both --source and --target")
    several = termbase if isinstance(termbase, list | tuple) else [termbase]
    several = [one for one in several if one is not None]
    given = [one.files for one in several if isinstance(one, Termbase)]
    findings: list[Finding] = []
    sizes: dict[str, int] = defaultdict(int)
    with recording_reads() as read:
        for original, text in _texts(files, lang, (source, target) if source and target else None):
            first, second = (original.lang, text.lang) if original else (text.lang, None)
            termbases = (read_termbase(one, lang=first, target=second) for one in several)
            concepts = [concept for one in termbases for concept in one]
            found = _by_termbase(original, text, concepts) if several else _alone(original, text)
            places = {name: at for at, name in enumerate(text.sources)}
            findings += sorted(found, key=lambda one: (places[one.source], one.segment))
            sentences = int(text.tokens.sentence.max(initial=-1)) + 1
            sizes["segment" if text.segments else "sentence"] += len(text.segments) or sentences
    checked = " and ".join(f"{size:,} {unit}{'s' * (size != 1)}" for unit, size in sizes.items())
    return Findings(findings, checked, frozenset(read).union(*given))


def _texts(files: Any, lang: str | None, given: tuple[str, str] | None) -> Iterator[Pair]:
    """Yield the translations by their pairs of languages, and then all other documents."""
    if given:
        yield _sides(files, *given)
        return
    translations, others = read_translations(list_files(files), into=lang)
    for languages, segments in translations.items():
        if not lang:  # a table's columns may stand in either order
            log.info("checking %s into %s; if not, give --source and --target", *languages)
        original, text = _sides(segments, *languages)
        yield (None if lang else original), text
    if others or not translations:
        corpus = read_corpus(others if translations else files, lang=lang)
        foreign = [one for one in corpus.skipped if isinstance(one, Foreign) and not one.passages]
        if not lang and corpus is not files and 2 * len(foreign) >= len(corpus):
            advice = "give --source and --target for a translation, or else --lang"
            raise TermlabError(f"{foreign[0]}; {advice}")
        yield None, Text(corpus.documents, language_tag(lang) if lang else corpus.lang)


def _sides(pairs: Any, source: str, target: str) -> tuple[Text, Text]:
    segments, left, right = read_pairs(pairs, source, target)
    original = Text(left.documents, language_tag(source), segments)
    return original, Text(right.documents, language_tag(target), segments)


def _by_termbase(original: Text | None, text: Text, concepts: list[Concept]) -> Iterator[Finding]:
    usage = Usage(text, concepts)
    in_source = Usage(original, concepts, is_source=True) if original else None
    yield from (forbidden := list(forbidden_terms(usage, in_source)))
    if in_source:  # a forbidden term in place of the approved one is one error
        told = {(one.source, one.segment, one.expected) for one in forbidden}
        missing = missing_translations(in_source, usage)
        yield from (one for one in missing if (one.source, one.segment, one.expected) not in told)


def _alone(original: Text | None, text: Text) -> Iterator[Finding]:
    yield from consistency.spacing_variants(text)
    yield from consistency.case_variants(text)
    yield from consistency.unexplained_abbreviations(text)
    if original:
        yield from consistency.translation_variants(original, text)
