"""Train the built-in taggers: `python -m training.taggers [LANG ...] [--tune]`.

Both passes are softmax regressions, fitted with AdaGrad to treebanks and to spaCy's tags on plain
text. With `--tune` half of each dev part is held out and scored, and nothing is written.
"""

import argparse
import random
from collections import Counter
from itertools import chain
from pathlib import Path

import numpy as np
from platformdirs import user_cache_path
from scipy.sparse import csr_array
from scipy.special import softmax

from termlab.arrays import Array
from termlab.files import RESOURCES, written_whole
from termlab.languages import BUILT_IN, Language
from termlab.tokens import TAGS, Tokens
from termlab.tokens.linear import SCALE, LinearTagger, best_tags
from termlab.tokens.tagger_features import (
    HASH_BITS,
    WordClasses,
    Words,
    bucket,
    context_features,
    describe_words,
)
from training.tagged_text import teacher_sentences
from training.treebanks import Sentence, as_tokens, read_treebank, treebank_files
from training.word_classes import word_classes

BATCH = 2048
EPOCHS = 3
LEARNING_RATE = 0.07
DROPOUT = 0.2
TREEBANK_WEIGHT = 5.0
HEADING_SHARE = 0.15
FUNCTION_WORDS = 150
KEPT_FEATURES = 160_000


def training_sentences(
    language: Language, taught: list[Sentence], held_out: list[Sentence]
) -> tuple[list[Sentence], Array]:
    """Return the sentences, some again as headings in capitals, and which are from treebanks."""
    sourced = [(s, True) for part in ("train", "dev") for s in _part(language.code, part)]
    sourced += [(s, False) for s in taught if not _in_title_case(s, language)]
    # Treebanks repeat sentences and quote Wikipedia, so their test parts are barred by wording.
    barred = set(map(_letters, held_out + _part(language.code, "test")))
    sourced = [(s, source) for s, source in sourced if _letters(s) not in barred]
    for sentence, source in random.Random(0).sample(sourced, int(HEADING_SHARE * len(sourced))):
        sourced.append(([(word.upper(), tag) for word, tag in sentence], source))
    return [sentence for sentence, _ in sourced], np.array([source for _, source in sourced])


def _part(lang: str, part: str) -> list[Sentence]:
    return [sentence for path in treebank_files(lang, part) for sentence in read_treebank(path)]


def _letters(sentence: Sentence) -> str:
    return "".join(word for word, _ in sentence).lower()


def _in_title_case(sentence: Sentence, language: Language) -> bool:
    """spaCy takes most words of such a sentence for names."""
    return not any(word.islower() and word not in language.stop_words for word, _ in sentence)


def train(
    language: Language, classes: WordClasses, sentences: list[Sentence], from_treebank: Array
) -> tuple[Array, Array]:
    """Return the buckets that matter most, and their weights in whole steps."""
    tokens = as_tokens(sentences)
    words = describe_words(tokens, language, classes)
    trusted = from_treebank[tokens.sentence]
    importance = np.where(trusted, TREEBANK_WEIGHT, 1).astype(np.float32)
    habit = _teacher_habit(tokens, words, trusted)
    window = [
        buckets.astype(np.int32)[word]
        for features, word in zip(words.features, words.window(), strict=True)
        for buckets in features
    ]
    features = np.column_stack([*window, habit])

    # The second pass must meet the errors that the first makes on new text, so each half of the
    # sentences is scored by a fit to the other. Halving by length keeps copies together.
    odd = (np.bincount(tokens.sentence) % 2 == 1)[tokens.sentence]
    nothing = np.zeros((len(tokens), 1), np.float32)
    scores = np.empty((len(tokens), len(TAGS)), np.float32)
    for half in (odd, ~odd):
        used, weights = fit(features[~half], tokens.tag[~half], importance[~half], nothing)
        scores[half] = _design(features[half], used) @ weights
    guess, close = best_tags(SCALE * scores)
    context = np.column_stack(context_features(words, tokens, guess, close)).astype(np.int32)

    first = fit(features, tokens.tag, importance, nothing)
    second = fit(context, tokens.tag[close], importance[close], scores[close])
    uses = sum(
        np.bincount(f.ravel(), minlength=1 << HASH_BITS) for f in (features[:, :-1], context)
    )
    buckets = np.flatnonzero(uses)
    weights = sum(_design(buckets[:, None], used) @ weights for used, weights in (first, second))
    return _prune(buckets, weights, uses[buckets])


def _design(features: Array, used: Array) -> csr_array:
    """Return a matrix with a row for each row of features, and a column for each used bucket."""
    index = np.full(1 << HASH_BITS, -1, np.int32)
    index[used] = np.arange(len(used))
    columns = index[features.ravel()]
    starts = np.arange(0, features.size + 1, features.shape[1], dtype=np.int32)
    values = (columns >= 0).astype(np.float32)
    return csr_array((values, columns.clip(0), starts), shape=(len(features), len(used)))


def _teacher_habit(tokens: Tokens, words: Words, trusted: Array) -> Array:
    """Return a feature, used in training only, that soaks up spaCy's ways with common words.

    Without its parser, for one, the English model takes "has" in "he has money" for an auxiliary.
    """
    spelling = words.spelling[words.window()[2]]
    common = [word for word, _ in Counter(spelling[trusted].tolist()).most_common(FUNCTION_WORDS)]
    is_common = np.isin(spelling, np.array(common, np.uint64))
    return bucket(np.where(trusted, 1, spelling * is_common), 2000).astype(np.int32)


def fit(features: Array, tags: Array, importance: Array, base: Array) -> tuple[Array, Array]:
    """Return the buckets in use, and weights for them that correct the `base` scores."""
    rng = np.random.default_rng(0)
    used = np.flatnonzero(np.bincount(features.ravel()))
    index = np.zeros(1 << HASH_BITS, np.int32)
    index[used] = np.arange(len(used))
    features = index[features]
    learned = np.zeros((len(used), len(TAGS)), np.float32)
    squares = np.full(len(used), 0.05, np.float32)
    for _ in range(EPOCHS):
        for batch in np.array_split(rng.permutation(len(tags)), len(tags) // BATCH + 1):
            active = features[batch]
            seen = np.zeros(len(used), bool)
            seen[active] = True
            rows = np.flatnonzero(seen)
            index[rows] = np.arange(len(rows))
            kept = (rng.random(active.size, np.float32) > DROPOUT) / np.float32(1 - DROPOUT)
            starts = np.arange(0, active.size + 1, active.shape[1], dtype=np.int32)
            matrix = csr_array((kept, index[active.ravel()], starts))
            current = learned.take(rows, axis=0)
            error = softmax(matrix @ current + base[batch], axis=1)
            error[np.arange(len(batch)), tags[batch]] -= 1
            gradient = matrix.T @ (error * importance[batch, None])
            squares[rows] += np.einsum("ij,ij->i", gradient, gradient) / 2
            learned[rows] = current - gradient * (LEARNING_RATE / np.sqrt(squares[rows]))[:, None]
    return used, learned


def _prune(buckets: Array, weights: Array, uses: Array) -> tuple[Array, Array]:
    worth = np.ptp(weights, axis=1) * uses**0.25
    kept = np.sort(np.argsort(-worth, kind="stable")[:KEPT_FEATURES])
    return buckets[kept], np.rint(SCALE * weights[kept]).clip(-127, 127).astype(np.int8)


def tune(language: Language, taught: list[Sentence]) -> None:
    """Print the accuracy on the second half of each dev part, after training without it."""
    files = treebank_files(language.code, "dev")
    halves = [sentences[len(sentences) // 2 :] for sentences in map(read_treebank, files)]
    classes = word_classes(language.code, taught)
    sentences = training_sentences(language, taught, held_out=list(chain(*halves)))
    tagger = LinearTagger(language, classes, *train(language, classes, *sentences))
    for path, dev in zip(files, map(as_tokens, halves), strict=True):
        print(f"{path.parent.name}: {(tagger(dev) == dev.tag).mean():.2%}")


def build(language: Language, taught: list[Sentence]) -> None:
    classes = word_classes(language.code, taught)
    buckets, weights = train(language, classes, *training_sentences(language, taught, held_out=[]))
    with written_whole(RESOURCES / f"tagger-{language.code}.npz") as draft:
        np.savez_compressed(
            draft,
            version=1,
            key_steps=np.diff(classes.keys, prepend=0).astype(np.uint16),
            classes=classes.classes,
            bucket_steps=np.diff(buckets, prepend=0).astype(np.uint16),
            weights=weights,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("languages", nargs="*", default=list(BUILT_IN))
    parser.add_argument("--tune", action="store_true")
    parser.add_argument("--cache", type=Path, default=user_cache_path("termlab-training"))
    options = parser.parse_args()
    for code in options.languages:
        (tune if options.tune else build)(BUILT_IN[code], teacher_sentences(code, options.cache))


if __name__ == "__main__":
    main()
