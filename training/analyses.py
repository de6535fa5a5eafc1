"""How often spaCy gives each noun and adjective each lemma, number and gender."""

import json
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from training.tagged_text import TEACHERS, teacher_sentences


class Analysis(NamedTuple):
    word: str
    tag: str
    lemma: str
    number: str
    gender: str


def count_analyses(lang: str, cache: Path) -> Counter[Analysis]:
    """Analyse the text that the taggers learn from. Words and lemmas are in lower case."""
    path = cache / f"analyses-{lang}.json"
    if not path.exists():
        import spacy
        from spacy.tokens import Doc

        nlp = spacy.load(TEACHERS[lang], exclude=["parser", "ner", "senter"])
        sentences = teacher_sentences(lang, cache)
        docs = (Doc(nlp.vocab, words=[word for word, _ in words]) for words in sentences)
        counts = Counter(
            (token.lower_, token.pos_, token.lemma_.lower(), *(
                "".join(token.morph.get(feature)) for feature in ("Number", "Gender")
            ))
            for doc in nlp.pipe(docs, batch_size=128)
            for token in doc
            if token.pos_ in ("NOUN", "ADJ", "PROPN")
        )  # fmt: skip
        path.write_text(json.dumps(list(counts.items())), "utf-8")
    return Counter({Analysis(*key): count for key, count in json.loads(path.read_bytes())})
