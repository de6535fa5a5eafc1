"""What the corpus and the memory say of the terms of a review, before the user's edits."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from termlab.alignment import Alignment
from termlab.candidates import find_in_text
from termlab.ranking import Ranking, definitions_of_phrases, make_entries
from termlab.termbase import Entry

CONFIDENT = 0.5
"""From this confidence on, nine translations in ten are right. Below it, they are only offered."""


class Proposals(dict[int | str, Entry]):
    """Entries by row, or by text for terms that are no candidates. Adding in bulk is cheap."""

    def __init__(self, ranking: Ranking) -> None:
        self._ranking = ranking

    def add_rows(self, rows: Iterable[int]) -> None:
        new, ranking = np.array([row for row in set(rows) if row not in self], int), self._ranking
        if not len(new):
            return
        columns = ranking.all_scores[new], new >= 0, ranking.kinds_of(new)
        entries = make_entries(ranking.counts, new, *columns, examples=True)
        if isinstance(ranking, Alignment):
            halves = ranking.translate(new, examples=True)
            entries = [replace(one, **half) for one, half in zip(entries, halves, strict=True)]
            entries = list(map(_without_guess, entries))
        self.update(zip(new.tolist(), entries, strict=True))

    def add_phrases(self, phrases: Sequence[str]) -> None:
        if not (new := [phrase for phrase in phrases if phrase not in self]):
            return
        counts, tokens = self._ranking.counts, self._ranking.counts.tokens
        found = find_in_text(new, tokens, counts.language)
        for number, definition in enumerate(definitions_of_phrases(counts, new)):
            start, end = (at[found.phrase == number] for at in (found.start, found.end))
            entry = Entry(new[number], [new[number]], score=0.0, definition=definition)
            entry.frequency, entry.documents = len(start), len(np.unique(tokens.document[start]))
            if len(start):
                entry.forms = [form for form, _ in Counter(counts.quote(start, end)).most_common()]
                sentence = tokens.sentence[start[0]]
                first, stop = np.searchsorted(tokens.sentence, [[sentence], [sentence + 1]])
                entry.example = counts.quote(first, stop)[0]
                entry.source = counts.corpus.documents[tokens.document[start[0]]].source
            self[entry.term] = entry


def _without_guess(entry: Entry) -> Entry:
    """Make a weak translation the first of the alternatives, which accepting does not store."""
    is_split = entry.inconsistent  # its votes are clear, but shared with a rival
    if not entry.translation or is_split or (entry.confidence or 0) >= CONFIDENT:
        return entry
    offered = [entry.translation, *entry.alternatives]
    return replace(
        entry, translation="", translation_forms=(), example_translation="", alternatives=offered
    )
