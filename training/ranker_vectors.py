"""Shrink spaCy's word vectors (CC0) for the ranker: python -m training.ranker_vectors

It needs spaCy's medium models, which share 20,000 vectors among all their words.
"""

import numpy as np
import spacy
import wordfreq

from termlab.languages import get_language
from termlab.ranker.vectors import unit, vectors_path
from termlab.words import normal_forms

MODELS = {
    "en": "en_core_web_md",
    "de": "de_core_news_md",
    "fr": "fr_core_news_md",
    "nl": "nl_core_news_md",
}
DIMENSIONS = 64
LEVELS = 40  # per unit, which leaves about four bits a number
MOST_WORDS = 120_000


def shrink(vectors: np.ndarray) -> np.ndarray:
    """Keep the principal components, halfway whitened."""
    centred = unit(vectors) - unit(vectors).mean(axis=0)
    variances, axes = np.linalg.eigh(centred.T @ centred)
    reduced = centred @ axes[:, -DIMENSIONS:] / variances[-DIMENSIONS:] ** 0.25
    return np.rint(unit(reduced) * LEVELS).astype(np.int8)


def build(lang: str) -> None:
    language, vocabulary = get_language(lang), spacy.load(MODELS[lang]).vocab
    row_of: dict[str, int] = {}
    for key, row in vocabulary.vectors.key2row.items():
        word = vocabulary.strings[key]
        usual = word.istitle() if language.capitalises_nouns else word.islower()
        if usual or word.casefold() not in row_of:
            row_of[word.casefold()] = row
    common = [word for word in wordfreq.iter_wordlist(lang) if word in row_of and word.isalpha()]
    pairs = zip(common, normal_forms(common, language), strict=True)
    words = sorted([word for word, normal in pairs if word == normal][:MOST_WORDS])
    np.savez_compressed(
        vectors_path(lang),
        words=np.frombuffer(" ".join(words).encode(), np.uint8),
        rows=np.array([row_of[word] for word in words], np.uint16),
        vectors=shrink(np.asarray(vocabulary.vectors.data)),
    )


if __name__ == "__main__":
    for code in MODELS:
        build(code)
