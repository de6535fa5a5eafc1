"""The step that groups a corpus's mentions into terms, and the ways between terms and strings."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from termlab.arrays import Array, count_pairs, find, group, number, starts_of
from termlab.corpus import Corpus, clean_line
from termlab.counts.forms import Forms
from termlab.languages import Language, get_language
from termlab.tallies import MAX_WORDS, Mentions, SpanKeys, normal_keys
from termlab.tokens import Tokens, tokenise
from termlab.words import Form, Lexicon, citation_forms


@dataclass(frozen=True, eq=False)
class Terms:
    """The candidate terms of a corpus, a row each. Mentions with equal lemmas are one term."""

    corpus: Corpus
    tokens: Tokens
    lexicon: Lexicon
    mentions: Mentions

    def __len__(self) -> int:
        return len(self.keys)

    @property
    def language(self) -> Language:
        return self.lexicon.language

    @property
    def keys(self) -> Array:
        """Each row's key, in ascending order. A term has the same key in any corpus."""
        return self._grouped[0]

    @property
    def term(self) -> Array:
        """Each mention's row."""
        return self._grouped[1]

    @cached_property
    def frequency(self) -> Array:
        """All occurrences, nested ones included."""
        return np.bincount(self.term)

    @cached_property
    def start(self) -> Array:
        """The token at which the commonest form first occurs."""
        return self._forms.start[self._forms.bounds[:-1]]

    @cached_property
    def length(self) -> Array:
        """The number of words."""
        return self._forms.end[self._forms.bounds[:-1]] - self.start

    @cached_property
    def lemma_ids(self) -> tuple[list[str], Array]:
        """The distinct lemmas, and each token's index among them."""
        lemmas, lemma_of_entry = number(self.lexicon.lemmas)
        return lemmas, lemma_of_entry[self.lexicon.entry]

    def by_word(self, values: Array) -> Array:
        """Spread one value per token into a row per term and a column per word, padded with 0."""
        place = np.arange(MAX_WORDS)
        token = (self.start[:, None] + place).clip(max=len(self.tokens) - 1)
        return values[token] * (place < self.length[:, None])

    def citation_forms(self, rows: Array) -> list[str]:
        """Return these terms as a glossary would list them."""
        forms, entry = self._forms, self.lexicon.entry

        def read(some: Array) -> list[Form]:
            columns = (
                values[some].tolist() for values in (forms.start, forms.end, forms.frequency)
            )
            return [Form(entry[a:b].tolist(), n) for a, b, n in zip(*columns, strict=True)]

        return citation_forms(forms.of(rows, read), self.lexicon)

    def spellings(self, rows: Array) -> list[list[str]]:
        """Return these terms' forms exactly as the text has them, commonest first."""
        forms = self._spellings
        return forms.of(rows, lambda some: self.quote(forms.start[some], forms.end[some]))

    def quote(self, start: Array, end: Array) -> list[str]:
        """Return the text of spans of tokens."""
        tokens, documents = self.tokens, self.corpus.documents
        columns = tokens.document[start], tokens.offset[start], tokens.end[end - 1]
        spans = zip(*(values.tolist() for values in columns), strict=True)
        return [documents[number].text[a:b] for number, a, b in spans]

    def find(self, phrases: Iterable[str]) -> Array:
        """Return the row of each phrase, in any inflection or letter case, or -1."""
        tokens, start, length = _tokenise_phrases(phrases, self.language)
        as_typed = SpanKeys.of_words(tokens.vocabulary, tokens.word)(start, length)
        normal = normal_keys(tokens, self.language)(start, length)
        keys, term, key = self.normal_forms
        owner = np.full(len(keys) + 1, -1)
        rarest_first = np.argsort(self.frequency[term], kind="stable")
        owner[key[rarest_first]] = term[rarest_first]
        tries = [find(self.keys, as_typed), find(self.keys, normal), owner[find(keys, normal)]]
        return np.select([rows >= 0 for rows in tries], tries, -1)

    @cached_property
    def normal_keys(self) -> SpanKeys:
        return normal_keys(self.tokens, self.language)

    @cached_property
    def normal_forms(self) -> tuple[Array, Array, Array]:
        """The sorted tagless keys of all forms, and the pairs of a row and an index into them."""
        forms = self._forms
        keys = self.normal_keys(forms.start, forms.end - forms.start)
        first, key = group(keys)
        term, key, _ = count_pairs(np.repeat(np.arange(len(self)), np.diff(forms.bounds)), key)
        return keys[first], term, key

    @cached_property
    def _grouped(self) -> tuple[Array, Array]:
        lemma_keys = SpanKeys.of_words(self.lexicon.lemmas, self.lexicon.entry)
        keys = lemma_keys(self.mentions.start, self.mentions.length)
        first, term = group(keys)
        return keys[first], term

    @cached_property
    def _forms(self) -> Forms:
        return Forms.count(self.mentions, self.term, self.lexicon.entry)

    @cached_property
    def _spellings(self) -> Forms:
        return Forms.count(self.mentions, self.term, self.tokens.word)


def phrase_keys(phrases: Iterable[str], lang: str) -> Array:
    """Return keys that are equal for a phrase's inflections, letter cases and spelling variants.

    >>> len(set(phrase_keys(["Wind turbines", "wind-turbine"], "en")))
    1
    """
    tokens, start, length = _tokenise_phrases(phrases, get_language(lang))
    return normal_keys(tokens, get_language(lang))(start, length)


def _tokenise_phrases(phrases: Iterable[str], language: Language) -> tuple[Tokens, Array, Array]:
    # Tools that join spaCy's tokens write "trans - activator".
    texts = [clean_line(phrase).replace(" - ", "-") for phrase in phrases]
    tokens = tokenise(texts, language)
    length = np.bincount(tokens.document, minlength=len(texts))
    return tokens, starts_of(length), length
