"""Other people's taggers: NLTK's and spaCy's."""

import pickle
import re
import zlib
from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec
from typing import Any

import numpy as np

from termlab.arrays import Array, run_starts
from termlab.corpus import TaggedWord, find_language_code, language_name
from termlab.errors import TermlabError
from termlab.tokens.tokens import TAG, Tokens

# Penn Treebank tags, and the older universal tags that NLTK uses.
_OTHER_TAGS = {
    "ADJ": "JJ JJR JJS AFX", "ADP": "IN RP", "ADV": "RB RBR RBS WRB", "AUX": "MD",
    "CCONJ": "CC CONJ", "DET": "DT PDT WDT", "INTJ": "UH", "NOUN": "NN NNS", "NUM": "CD",
    "PART": "TO POS PRT", "PRON": "PRP PRP$ WP WP$ EX", "PROPN": "NNP NNPS", "SYM": "$ #",
    "PUNCT": ". , : `` '' ( ) -LRB- -RRB- HYPH NFP", "VERB": "VB VBD VBG VBN VBP VBZ",
}  # fmt: skip
_ANY_TAG = TAG | {
    other: TAG[tag] for tag, others in _OTHER_TAGS.items() for other in others.split()
}

# spaCy's memory grows with a text's length, and its Japanese tokeniser stops at 49 kB.
_PASSAGE = re.compile(
    r"(?=\S)(?:.{1,10000}$|.{1,10000}(?:[.!?] |[。！？])|.{1,10000} |.{1,10000})", re.M
)


class NltkTagger:
    """Any NLTK tagger that gives Penn Treebank or universal tags. Other tags become X."""

    def __init__(self, tagger: Any, name: str = "") -> None:
        """Without a `name`, the tagger is named by its class and a checksum of its state."""
        self.tagger = tagger
        self.name = name or f"nltk-{type(tagger).__name__}-{_checksum(tagger)}"

    def __call__(self, tokens: Tokens) -> Array:
        tagged = self.tagger.tag_sents(list(_sentences(tokens)))
        return np.array([_ANY_TAG.get(tag, 0) for words in tagged for _, tag in words], np.uint8)


class SpacyTagger:
    """An installed spaCy model, such as `SpacyTagger("es_core_news_md")`.

    In the built-in languages it tags termlab's tokens. In others it also splits and lemmatises.
    """

    def __init__(self, model: str) -> None:
        self.model = model
        meta = _load(model).meta
        self.name = f"spacy-{meta['lang']}_{meta['name']}-{meta['version']}"

    def __call__(self, tokens: Tokens) -> Array:
        from spacy.tokens import Doc

        nlp = _load(self.model)
        sentences = (Doc(nlp.vocab, words=words) for words in _sentences(tokens))
        docs = nlp.pipe(sentences, batch_size=128, disable=["lemmatizer", "sentencizer"])
        return np.array([TAG.get(token.pos_, 0) for doc in docs for token in doc], np.uint8)

    def analyse(self, text: str) -> Iterator[TaggedWord]:
        """Yield spaCy's own tokens, sentences and lemmas. A line break ends a sentence."""
        passages = ((match.group(), match.start()) for match in _PASSAGE.finditer(text))
        for doc, start in _load(self.model).pipe(passages, as_tuples=True, batch_size=16):
            for sentence in doc.sents:
                for place, token in enumerate(t for t in sentence if not t.is_space):
                    offset = start + token.idx
                    yield TaggedWord(token.text, offset, token.pos_, token.lemma_, place == 0)


def spacy_model_for(code: str) -> str:
    """Return the largest of spaCy's general models for a language that is installed."""
    family = f"{code}_core_{'web' if code == 'zh' else 'news'}"
    models = [f"{family}_{size}" for size in ("lg", "md", "sm")]
    return next((model for model in models if model.isidentifier() and find_spec(model)), models[1])


@cache
def _load(model: str) -> Any:
    download = f"python -m spacy download {model}"
    code = find_language_code(model[:2]) if model[2:3] == "_" else None
    task = f"tagging {language_name(code)}" if code else "tagging"
    try:
        import spacy
    except ImportError as error:
        command = f'pip install "termlab[spacy]" && {download}'
        raise TermlabError(f"{task} with {model} needs spaCy; run: {command}") from error
    try:
        nlp = spacy.load(model, exclude=["parser", "senter", "ner"])
    except OSError as error:
        raise TermlabError(
            f"for {task}, the spaCy model {model} is not installed; run: {download} "
            "(if spaCy has no such model, give tagged CoNLL-U files)"
        ) from error
    if not nlp.has_pipe("sentencizer"):
        nlp.add_pipe("sentencizer")
    return nlp


def _sentences(tokens: Tokens) -> Iterator[list[str]]:
    for words in np.split(tokens.word, np.flatnonzero(run_starts(tokens.sentence)))[1:]:
        yield [tokens.vocabulary[word] for word in words.tolist()]


def _checksum(tagger: Any) -> str:
    try:
        return f"{zlib.crc32(pickle.dumps(tagger)):08x}"
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise TermlabError(
            f"cannot derive a name for this {type(tagger).__name__}; "
            'pass NltkTagger(tagger, name="...")'
        ) from error
