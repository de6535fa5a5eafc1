"""The candidate terms of a corpus, and the ways between their rows and strings."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, islice
from operator import contains
from typing import NamedTuple

import numpy as np

from termlab.arrays import (
    Array,
    blocks,
    count_pairs,
    group,
    number,
    paired_keys,
    ranges,
    stable_order,
)
from termlab.candidates.forms import Forms, lemma_keys, usual_readings
from termlab.candidates.keys import SpanKeys, spelling_keys, text_keys
from termlab.candidates.lookup import Entries, Phrases, Quotations, Respell, TermIndex
from termlab.candidates.mentions import MAX_WORDS, Mentions
from termlab.candidates.tally import normal_keys
from termlab.corpus import Corpus
from termlab.languages import Language
from termlab.tokens import TAGS, Tokens
from termlab.words import Form, Lexicon, citation_forms


class _Grouping(NamedTuple):
    keys: Array
    term: Array
    spellings: Forms
    is_usual: Array
    """Whether a mention's own lemmas are those of its row."""


@dataclass(frozen=True, eq=False)
class Candidates:
    """A row per term. Mentions with equal lemmas, or with the same spelling, are one term."""

    corpus: Corpus
    tokens: Tokens
    lexicon: Lexicon
    mentions: Mentions
    cache: bool = field(default=False, kw_only=True)
    """Whether slow work on them may be kept on disk."""

    def __len__(self) -> int:
        return len(self.keys)

    @property
    def language(self) -> Language:
        return self.lexicon.language

    @property
    def keys(self) -> Array:
        """Each row's key of its lemmas, in ascending order."""
        return self._grouping.keys

    @property
    def term(self) -> Array:
        """Each mention's row."""
        return self._grouping.term

    @cached_property
    def frequency(self) -> Array:
        """All occurrences, nested ones included."""
        return np.bincount(self.term)

    @cached_property
    def start(self) -> Array:
        """A token at which the commonest form occurs."""
        return self._forms.start[self._forms.bounds[:-1]]

    @cached_property
    def length(self) -> Array:
        """The number of words."""
        return self._forms.length[self._forms.bounds[:-1]]

    @cached_property
    def lemma_ids(self) -> tuple[list[str], Array]:
        """The distinct lemmas, and each token's index among them."""
        lemmas, lemma_of_entry = number(self.lexicon.lemmas)
        return lemmas, lemma_of_entry[self.lexicon.entry]

    def by_word(self, values: Array, rows: Array | slice = slice(None)) -> Array:
        """Spread one value per token into a row per term and a column per word, padded with 0."""
        start, length = self.start[rows], self.length[rows]
        table = np.zeros((len(start), MAX_WORDS), values.dtype)
        for place in range(MAX_WORDS):
            at = np.flatnonzero(length > place)
            table[at, place] = values[start[at] + place]
        return table

    def rows_at(self, start: Array, end: Array) -> Array:
        """Return the row that each span of tokens is a mention of, or -1."""
        mention, span = self.mentions.inside(start, end)
        is_whole, rows = self.mentions.length[mention] == (end - start)[span], np.full(len(end), -1)
        rows[span[is_whole]] = self.term[mention[is_whole]]
        return rows

    def find(self, phrases: Iterable[str] | Phrases) -> Array:
        """Return the row of each phrase, in any inflection, or -1."""
        return self._index.find(phrases)

    def citation_forms(self, rows: Array) -> list[str]:
        """Return these terms as a glossary would list them. Each string finds its own row."""
        return self.names(rows)[0]

    def names(self, rows: Array) -> tuple[list[str], list[list[str]]]:
        """Return the citation forms, and the `spellings`.

        Where the dictionary form would find another row, the term stands as the text spells it.
        """
        forms, entry = self._forms, self.lexicon.entry

        def read(some: Array) -> list[Form]:
            words = iter(entry[ranges(forms.start[some], forms.length[some])].tolist())
            entries = [list(islice(words, length)) for length in forms.length[some].tolist()]
            return list(map(Form, entries, forms.frequency[some].tolist()))

        terms = chain.from_iterable(forms.of(rows[some], read) for some in blocks(len(rows), 2048))
        cited, spellings = citation_forms(terms, self.lexicon), self.spellings(rows)
        new = np.flatnonzero(~np.fromiter(map(contains, spellings, cited), bool))
        for place in new[self.find([cited[place] for place in new]) != rows[new]].tolist():
            cited[place] = spellings[place][0]
        return cited, spellings

    def spellings(self, rows: Array) -> list[list[str]]:
        """Return these terms' forms exactly as the text has them, commonest first."""
        forms = self._grouping.spellings
        start, length = forms.start, forms.length
        return forms.of(rows, lambda some: self.quote(start[some], start[some] + length[some]))

    @cached_property
    def quotations(self) -> tuple[Forms, Quotations]:
        """All that `spellings` gives, as spans and as keys."""
        forms = self._grouping.spellings
        return forms, Quotations(self.tokens, self.language, forms.start, forms.length, self.quote)

    def quote(self, start: Array, end: Array) -> list[str]:
        """Return the text of spans of tokens."""
        tokens, texts = self.tokens, self._texts
        columns = tokens.document[start], tokens.offset[start], tokens.end[end - 1]
        spans = zip(*(values.tolist() for values in columns), strict=True)
        return [texts[number][a:b] for number, a, b in spans]

    @cached_property
    def normal_keys(self) -> SpanKeys:
        return normal_keys(self.tokens, self.language)

    @cached_property
    def normal_forms(self) -> tuple[Array, Array, Array]:
        """The sorted tagless keys of all forms, and the pairs of a row and an index into them."""
        keys = self.normal_keys(self._forms.start, self._forms.length)
        first, key = group(keys)
        term, key, _ = count_pairs(self._forms.term, key)
        return keys[first], term.astype(np.int32), key.astype(np.int32)

    @cached_property
    def _texts(self) -> list[str]:
        return [document.text for document in self.corpus.documents]

    @cached_property
    def _grouping(self) -> _Grouping:
        mentions = self.mentions
        spelled = spelling_keys(self.tokens, mentions.start, mentions.length)
        typical, spelling = group(spelled)
        lemmas = lemma_keys(self.lexicon, mentions)
        usual = usual_readings(spelling, lemmas, mentions.matched)
        first, row = group(usual)
        term, frequency = row[spelling], np.bincount(spelling)
        spellings = Forms.of_mentions(
            mentions, term, typical=typical, frequency=frequency, key=spelled[typical]
        )
        return _Grouping(usual[first], term, spellings, lemmas == usual[spelling])

    @cached_property
    def _forms(self) -> Forms:
        """The forms by their tagged words, without the capitals of a heading."""
        lexicon, tokens, at = self.lexicon, self.tokens, np.flatnonzero(self._grouping.is_usual)
        spans = self.mentions.start[at], self.mentions.length[at]
        tagged_words = paired_keys(text_keys(lexicon.words), lexicon.tags)
        keys = SpanKeys(tagged_words, item=lexicon.entry)(*spans)
        first, form = group(keys)
        # Of a form's mentions, take one by how it was spelled and tagged, not by where it stands.
        tagged = paired_keys(text_keys(tokens.vocabulary)[:, None], np.arange(len(TAGS))).ravel()
        raw = SpanKeys(tagged, item=tokens.word * len(TAGS) + tokens.tag)(*spans)
        least = raw[first]
        np.minimum.at(least, form, raw)
        typical, is_least = at[first], raw == least[form]
        typical[form[is_least]] = at[is_least]
        return Forms.of_mentions(
            self.mentions, self.term, typical=typical, frequency=np.bincount(form), key=keys[first]
        )

    @cached_property
    def _index(self) -> TermIndex:
        spellings = self._grouping.spellings
        return TermIndex(self.language, (spellings.key, spellings.term), self._entries)

    def _entries(self, respell: Respell) -> Entries:
        """Key each row's forms, the commonest first, and then its lemmas."""
        forms, words = self._forms, respell(self.lexicon.words, self.language)
        order = stable_order(-forms.frequency)
        keys = SpanKeys.of_words(words, self.lexicon.entry)(forms.start, forms.length)[order]
        return np.append(keys, self.keys), np.append(
            forms.term[order], np.arange(len(self), dtype=np.int32)
        )
