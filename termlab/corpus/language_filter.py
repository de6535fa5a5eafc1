"""Leaving out what is in another language. Each document is judged by itself."""

from collections import Counter

from termlab.corpus.detection import OTHER, language_of, languages_of_lines
from termlab.corpus.document import Document, Foreign
from termlab.corpus.language_tags import language_name
from termlab.errors import TermlabError
from termlab.languages import BUILT_IN

Sizes = Counter[str | None]
"""How many characters are in each language, and in none that is clear."""
POOL = 100_000


class LanguageFilter:
    """Takes the foreign lines out of documents, and counts them."""

    def __init__(self, lang: str) -> None:
        self.lang = lang
        self.sizes: Sizes = Counter()
        self.passages: Counter[str] = Counter()
        self.pool = ""
        """The start of the text, for as long as no line is clearly in the language."""

    def __call__(self, document: Document) -> Document | Foreign:
        """Return the document without its foreign lines, or why all of it is left out."""
        lines = document.text.split("\n")
        languages = languages_of_lines(lines, self.lang)
        if not self.sizes[self.lang] and len(self.pool) < POOL:
            self.pool += f" {document.prose[:POOL]}"
        foreign = [code for code in languages if code and code != self.lang]
        sizes: Sizes = Counter() if foreign else self.sizes
        for line, code in zip(lines, languages, strict=True):
            sizes[code] += len(line)
        if not foreign:
            return document
        self.sizes += sizes
        if self._is_foreign(sizes):
            return self._left_out(document.source, Counter(foreign))
        if document.tagged or document.spans is not None:
            return document
        self.passages.update(foreign)
        pairs = zip(lines, languages, strict=True)
        own = (line for line, code in pairs if code in (self.lang, None))
        return document._replace(text="\n".join(own))

    def report(self) -> list[Foreign]:
        if not (count := self.passages.total()):
            return []
        passages = self._left_out(f"{count:,} passage{'s' * (count > 1)}", self.passages)
        passages.passages = count
        return [passages]

    def check(self, name: str, is_empty: bool) -> None:
        """Fail if all the text was in another language, even if its lines are too short to tell."""
        sizes = self.sizes
        if not sizes[self.lang] and (pooled := language_of(self.pool, self.lang)):
            sizes[pooled] += sizes.pop(None, 0)
        if (is_empty or not sizes[self.lang]) and self._is_foreign(sizes):
            other = max(filter(None, sizes), key=sizes.__getitem__)
            needs = "" if other in BUILT_IN else ", for which termlab needs a spaCy model"
            reason = self._left_out(name, Counter([other])).reason
            raise TermlabError(f"{name} is {reason}; set the language to {other}{needs}")

    def _is_foreign(self, sizes: Sizes) -> bool:
        """Tell whether a text is in other languages but for quotations."""
        own, unclear = sizes[self.lang], sizes[None]
        return sizes.total() - own - unclear > max(20 * own, unclear / 2)

    def _left_out(self, source: str, found: Counter[str]) -> Foreign:
        lang = max(found, key=lambda code: (code != OTHER, found[code]))
        name = "another language" if lang == OTHER else language_name(lang)
        more = " etc." * (len(found.keys() - {OTHER}) > 1)
        left_out = Foreign(source, f"in {name}{more}, not {language_name(self.lang)}")
        left_out.lang = lang
        return left_out
