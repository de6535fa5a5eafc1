"""A lexicon of word classes, read off spaCy's word vectors.

It tells the taggers of words that their training text lacks, and of each word's usual case.
"""

import numpy as np
import spacy
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import normalize

from termlab.arrays import Array, number
from termlab.tokens.tagger_features import WordClasses, word_keys
from training.tagged_text import TEACHERS
from training.treebanks import Sentence

LISTED_WORDS = 250_000
RUNNER_UP_SHARE = 0.15
SMOOTHING = 3


def word_classes(lang: str, sentences: list[Sentence]) -> WordClasses:
    """Class each word by its usual case, its likeliest tag and any close runner-up."""
    vocab = spacy.load(TEACHERS[lang], enable=["tok2vec"]).vocab
    vectors = normalize(vocab.vectors.data)
    row = {vocab.strings[key]: row for key, row in vocab.vectors.key2row.items()}
    seen = sorted({pair for sentence in sentences for pair in sentence if pair[0] in row})
    model = LogisticRegression(C=10, tol=1e-3, max_iter=300)
    model.fit(vectors[[row[word] for word, _ in seen]], [tag for _, tag in seen])

    usual: dict[str, str] = {}
    for word in filter(str.isalpha, row):  # spaCy lists the commonest first
        usual.setdefault(word.casefold(), word)
    words = list(usual.values())[:LISTED_WORDS]
    odds = model.predict_proba(vectors)[[row[word] for word in words]]
    odds *= _ending_odds(words, seen, list(model.classes_))
    best, second = np.argsort(-odds, axis=1)[:, :2].T
    second[np.sort(odds, axis=1)[:, -2] < RUNNER_UP_SHARE * odds.sum(axis=1)] = -1
    _, classes = number(
        zip(map(str.islower, words), map(str.isupper, words), best, second, strict=True)
    )
    keys, first = np.unique(word_keys(words), return_index=True)
    return WordClasses(keys, (classes[first] + 1).astype(np.uint16))


def _ending_odds(words: list[str], seen: Sentence, tags: list[str]) -> Array:
    """Return how much each word's ending raises the odds of each tag.

    Rare words borrow a neighbour's vector, which alone would make "bearings" a verb.
    """
    endings, ending = number(word[-4:] for word in [*words, *(word for word, _ in seen)])
    counts = np.zeros((len(endings), len(tags)))
    np.add.at(counts, (ending[len(words) :], [tags.index(tag) for _, tag in seen]), 1)
    prior = counts.sum(axis=0) / len(seen)
    return (counts / prior + SMOOTHING)[ending[: len(words)]]
