import sys
from importlib.util import find_spec

import pytest
from nltk.tag import BrillTaggerTrainer, DefaultTagger, RegexpTagger, UnigramTagger, brill

import termlab as tl
from termlab.corpus import Document, TaggedWord
from termlab.languages import get_language
from termlab.tokens import TAGS, tag_documents, tagger_name

ENGLISH, SPANISH = get_language("en"), get_language("es")
GIVEN = Document(
    "Mice ran",
    tagged=(TaggedWord("Mice", 0, "X", "mouse", True), TaggedWord("ran", 5, "VERB", "", False)),
)


def tags(tokens):
    return " ".join(TAGS[tag] for tag in tokens.tag)


def lemmas(tokens):
    if tokens.lemma is None:
        return [None] * len(tokens)
    return [tokens.vocabulary[lemma] if lemma >= 0 else None for lemma in tokens.lemma]


def needs(model):
    return pytest.mark.skipif(not find_spec(model), reason=f"needs spaCy's {model}")


def brill_tagger():
    sentences = [[("the", "DT"), ("wind", "NN")]] * 5 + [[("to", "TO"), ("wind", "VB")]] * 3
    trainer = BrillTaggerTrainer(UnigramTagger(sentences), [brill.Template(brill.Pos([-1]))])
    return trainer.train(sentences)


def test_tagged_and_plain_documents_mix():
    tokens = tag_documents([GIVEN, Document("The wind"), Document(""), GIVEN], ENGLISH)
    assert tags(tokens) == "X VERB DET NOUN X VERB"
    assert lemmas(tokens) == ["mouse", None, None, None, "mouse", None]
    assert tokens.document.tolist() == [0, 0, 1, 1, 3, 3]
    assert tokens.sentence.tolist() == [0, 0, 1, 1, 2, 2]
    assert tokens.offset.tolist() == [0, 5, 0, 4, 0, 5]


def test_tagged_text_needs_no_model():
    assert tags(tag_documents([GIVEN], get_language("xx"))) == "X VERB"
    assert tagger_name([GIVEN], get_language("xx")) == "as-given"


def test_no_documents_give_no_tokens():
    assert len(tag_documents([], ENGLISH)) == 0


def test_a_brill_tagger_plugs_in_as_it_is():
    tokens = tag_documents([Document("to wind the wind up")], ENGLISH, brill_tagger())
    assert tags(tokens) == "PART VERB DET NOUN X"


def test_an_nltk_tagger_may_give_universal_tags():
    tagger = RegexpTagger([("and", "CONJ"), (r"\W", "."), (".*al", "ADJ"), (".*", "NOUN")])
    tokens = tag_documents([Document("tidal and wind.")], SPANISH, tl.NltkTagger(tagger))
    assert tags(tokens) == "ADJ CCONJ NOUN PUNCT"


def test_an_nltk_tagger_is_named_by_what_it_has_learnt():
    nouns, again, verbs = (tl.NltkTagger(DefaultTagger(tag)).name for tag in ("NN", "NN", "VB"))
    assert nouns == again != verbs
    tagger = brill_tagger()
    before = tl.NltkTagger(tagger).name
    tagger.tag(["to", "wind"])
    assert tl.NltkTagger(tagger).name == before


@pytest.mark.parametrize("given", [[8], [8, 99], ["NOUN", "NOUN"]])
def test_a_tagger_must_give_one_known_tag_a_token(given):
    def tagger(tokens):
        return given

    tagger.name = "mine"
    with pytest.raises(tl.TermlabError, match="tagger mine must return"):
        tag_documents([Document("two words")], ENGLISH, tagger)


def test_something_else_is_refused_as_a_tagger():
    with pytest.raises(tl.TermlabError, match="NLTK tagger"):
        tag_documents([Document("wind")], ENGLISH, 3)


def test_a_missing_extra_gives_the_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "spacy", None)
    with pytest.raises(tl.TermlabError, match=r"termlab\[spacy\].*download sl_core_news_md"):
        tag_documents([Document("veter")], get_language("sl"))


def test_a_missing_model_gives_the_install_command():
    with pytest.raises(tl.TermlabError, match="python -m spacy download xx_core_news_md"):
        tag_documents([Document("wind")], get_language("xx"))


@needs("es_core_news_md")
def test_spacy_splits_and_lemmatises_other_languages():
    tokens = tag_documents([Document("Título\nLas turbinas giran. El viento sopla.")], SPANISH)
    assert tags(tokens).endswith("DET NOUN VERB PUNCT DET NOUN VERB PUNCT")
    assert lemmas(tokens)[2:4] == ["turbina", "girar"]
    assert tokens.sentence.tolist() == [0, 1, 1, 1, 1, 2, 2, 2, 2]


@needs("es_core_news_md")
def test_a_line_may_be_longer_than_spacy_takes():
    text = f"El {'viento' * 80} sopla. " * 2100
    assert len(text) > 1_000_000
    tokens = tag_documents([Document(text)], SPANISH)
    assert (len(tokens), tokens.sentence[-1]) == (4 * 2100, 2099)
    spans = zip(tokens.offset, tokens.end, tokens.word, strict=True)
    assert all(text[start:end] == tokens.vocabulary[word] for start, end, word in spans)


@needs("en_core_web_sm")
def test_spacy_tags_termlabs_tokens_in_a_built_in_language():
    tokens = tag_documents([Document("The large-scale plans failed.")], ENGLISH, "en_core_web_sm")
    assert tags(tokens) == "DET ADJ NOUN VERB PUNCT"
