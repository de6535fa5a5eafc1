import pytest

import termlab as tl
from termlab.corpus import Document, TaggedWord
from termlab.languages import get_language

SHORT_TAGS = {"A": "ADJ", "V": "VERB", "P": "PROPN", "D": "DET", "R": "ADP", "S": "PART"}


@pytest.fixture(scope="session")
def frequencies():
    """Count the terms of lines such as "erneuerbaren/A Energien". Other words are nouns."""

    def count(lang, *lines, pattern=None):
        words, offset = [], 0
        for line in lines:
            # A line that starts with ^ is a whole sentence; others stand inside one.
            tokens = line[1:].split() if line[0] == "^" else ["xx/ADV", *line.split(), "xx/ADV"]
            for place, token in enumerate(tokens):
                word, _, tag = token.partition("/")
                tag = SHORT_TAGS.get(tag, tag) or "NOUN"
                words.append(TaggedWord(word, offset, tag, "", place == 0))
                offset += len(word) + 1
        document = Document(" ".join(word.word for word in words), tagged=tuple(words))
        pattern = pattern or get_language(lang).pattern
        ranking = tl.extract(tl.Corpus([document], lang), measure="c-value", pattern=pattern)
        assert len(set(ranking.terms)) == len(ranking)
        frequency = ranking.counts.frequency[ranking.rows].tolist()
        return dict(zip(ranking.terms, frequency, strict=True))

    return count
