"""The text under check, and the places in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from termlab.arrays import Array, run_starts
from termlab.checking.findings import Finding
from termlab.corpus import Document, Segment, language_code
from termlab.languages import Language, get_language
from termlab.tokens import Tokens, tokenise


@dataclass(frozen=True, eq=False)
class Text:
    """Documents in one language, or one side of some segments. It needs no tagger."""

    documents: Sequence[Document]
    lang: str
    """A tag with any region, such as `pt-BR`."""
    segments: Sequence[Segment] = ()
    """One for each document, if they are a translation."""

    @cached_property
    def language(self) -> Language:
        code = language_code(self.lang)
        return get_language("hbs" if code in ("bs", "hr", "sr") else code)  # as simplemma has it

    @cached_property
    def tokens(self) -> Tokens:
        return tokenise([document.prose for document in self.documents], self.language)

    @cached_property
    def in_heading(self) -> Array:
        """Mark the tokens of sentences whose capitals say nothing, as all their words have one."""
        tokens, stop_words = self.tokens, self.language.stop_words
        is_prose = tokens.marks(lambda one: one == "." or (one.islower() and one not in stop_words))
        return (np.bincount(tokens.sentence, is_prose) == 0)[tokens.sentence]

    @cached_property
    def has_free_case(self) -> Array:
        """Mark the tokens that owe no capital to a heading or to the start of a sentence."""
        words, is_free = np.flatnonzero(self.tokens.is_word), ~self.in_heading
        is_free[words[run_starts(self.tokens.sentence[words])]] = False
        return is_free

    @property
    def sources(self) -> list[str]:
        """The name that findings give for each document."""
        return [one.file for one in self.segments] or [one.source for one in self.documents]

    def quote(self, start: int, end: int) -> str:
        """Return the text of a span of tokens."""
        text = self.documents[self.tokens.document[start]].text
        return text[self.tokens.offset[start] : self.tokens.end[end - 1]]

    def words(self, start: int, end: int) -> list[str]:
        return [self.tokens.vocabulary[word] for word in self.tokens.word[start:end].tolist()]

    def finding(self, token: int, *what: str, note: str = "") -> Finding:
        """Place a rule, a term, what was found and what was expected at a token."""
        tokens, document = self.tokens, int(self.tokens.document[token])
        if self.segments:
            return finding_in(self.segments[document], *what, note=note)
        sentence = tokens.sentence[token]
        first, end = np.searchsorted(tokens.sentence, [sentence, sentence + 1]).tolist()
        number = int(sentence - tokens.sentence[self.bounds[document]]) + 1
        place = self.documents[document].source, number, self.quote(first, end)
        return Finding._make((*what, *place, "", note))

    @cached_property
    def bounds(self) -> list[int]:
        """The first token of each document, and one past the last."""
        return np.searchsorted(self.tokens.document, np.arange(len(self.documents) + 1)).tolist()


def finding_in(segment: Segment, *what: str, note: str = "") -> Finding:
    return Finding._make(
        (*what, segment.file, segment.number, segment.target, segment.source, note)
    )
