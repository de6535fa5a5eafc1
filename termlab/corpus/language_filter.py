"""Leaving out what is in another language."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import compress, islice

from termlab.corpus.detection import OTHER, language_of, languages_of_lines, settled_by_company
from termlab.corpus.document import Document, Foreign, Skipped
from termlab.corpus.language_tags import language_name
from termlab.errors import TermlabError
from termlab.languages import BUILT_IN

Sizes = defaultdict[str | None, int]
"""How many characters are in each language, and in none that is clear."""
POOL = 100_000


def keep_language(
    documents: Iterable[Document], lang: str, skipped: list[Skipped], name: str
) -> Iterator[Document]:
    """Yield the documents without foreign ones and foreign lines, which are added to `skipped`.

    Fail if all the text is foreign, even if each of its lines is too short to tell.
    """
    total: Sizes = defaultdict(int)
    passages: Counter[str] = Counter()
    pool, is_empty = "", True
    for document, languages in _with_languages(documents, lang):
        lines = document.text.split("\n")
        sizes: Sizes = defaultdict(int)
        for line, code in zip(lines, languages, strict=True):
            sizes[code] += len(line)
            total[code] += len(line)
        if not total[lang] and len(pool) < POOL:
            pool += f" {document.prose[:POOL]}"
        foreign = [code for code in languages if code and code != lang]
        if foreign and _is_foreign(sizes, lang):
            skipped.append(_left_out(document.source, Counter(foreign), lang))
            continue
        if foreign and not document.tagged and document.spans is None:
            passages.update(foreign)
            own = compress(lines, (code in (lang, None) for code in languages))
            document = document._replace(text="\n".join(own))
        is_empty = False
        yield document
    if not total[lang] and (pooled := language_of(pool, lang)):
        total[pooled] += total.pop(None, 0)
    if (is_empty or not total[lang]) and _is_foreign(total, lang):
        other = max(filter(None, total), key=total.__getitem__)
        needs = "" if other in BUILT_IN else ", for which termlab needs a spaCy model"
        reason = _left_out(name, Counter([other]), lang).reason
        raise TermlabError(f"{name} is {reason}; set the language to {other}{needs}")
    if count := passages.total():
        skipped.insert(0, _left_out(f"{count:,} passage{'s' * (count > 1)}", passages, lang, count))


def _with_languages(
    documents: Iterable[Document], lang: str
) -> Iterator[tuple[Document, list[str | None]]]:
    """Yield each document with its lines' languages. A stream's are judged one by one, but the
    documents of a whole corpus, such as a table's short rows, also by each other."""
    alone = ((one, languages_of_lines(one.text.split("\n"), lang)) for one in documents)
    if not isinstance(documents, list):
        return alone
    lines = [line for one in documents for line in one.text.split("\n")]
    found = iter(settled_by_company(lines, [code for _, some in alone for code in some], lang))
    return ((one, list(islice(found, one.text.count("\n") + 1))) for one in documents)


def _is_foreign(sizes: Sizes, lang: str) -> bool:
    """Tell whether a text is in other languages but for quotations."""
    own, unclear = sizes[lang], sizes[None]
    return sum(sizes.values()) - own - unclear > max(20 * own, unclear / 2)


def _left_out(source: str, found: Counter[str], expected: str, passages: int = 0) -> Foreign:
    lang = max(found, key=lambda code: (code != OTHER, found[code]))
    name = "another language" if lang == OTHER else language_name(lang)
    more = " etc." * (len(found.keys() - {OTHER}) > 1)
    left_out = Foreign(source, f"in {name}{more}, not {language_name(expected)}")
    left_out.lang, left_out.passages = lang, passages
    return left_out
