import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from termlab.corpus import Document
from termlab.languages import BUILT_IN
from termlab.tokens import TAGS, tag_documents


def tags(text, lang="en"):
    return " ".join(TAGS[tag] for tag in tag_documents([Document(text)], BUILT_IN[lang]).tag)


@pytest.mark.parametrize(
    ("lang", "text", "expected"),
    [
        ("en", "feminist theory.", "ADJ NOUN PUNCT"),
        ("en", "They control the speed control.", "PRON VERB DET NOUN NOUN PUNCT"),
        ("en", "We defend workers' rights", "PRON VERB NOUN PART NOUN"),
        ("en", "The zorbification of blarkous cells", "DET NOUN ADP ADJ NOUN"),
        ("de", "Das neue Austrittsabkommen gilt.", "DET ADJ NOUN VERB PUNCT"),
        ("fr", "Il ferme la ferme éolienne.", "PRON VERB DET NOUN ADJ PUNCT"),
        ("nl", "De grote windturbine draait.", "DET ADJ NOUN VERB PUNCT"),
    ],
)
def test_tags(lang, text, expected):
    assert tags(text, lang) == expected


@pytest.mark.parametrize(
    ("lang", "text", "expected"),
    [
        ("en", "dynamic loads on wind turbine blades", "ADJ NOUN ADP NOUN NOUN NOUN"),
        ("en", "feminist theory", "ADJ NOUN"),
        ("de", "erneuerbare Energien im ländlichen Raum", "ADJ NOUN ADP ADJ NOUN"),
        ("de", "Gestaltung der irischen Grenze", "NOUN DET ADJ NOUN"),
        ("fr", "production de chaleur solaire", "NOUN ADP NOUN ADJ"),
        ("nl", "duurzame energie in de landbouw", "ADJ NOUN ADP DET NOUN"),
    ],
)
def test_headings_get_the_tags_of_running_text(lang, text, expected):
    for cased in (text, text[0].upper() + text[1:], text.title(), text.upper()):
        assert tags(cased, lang) == expected, cased


@pytest.mark.parametrize("lang", BUILT_IN)
@pytest.mark.parametrize("junk", ["%", "§", "•", "°", "http://a.org/b", "a@b.org", "x" * 100])
def test_punctuation_and_addresses_are_never_nouns(lang, junk):
    for text in (junk, f"the {junk} of", f"der {junk} des", f"le {junk} de"):
        assert tags(text, lang).split()[" " in text] in {"PUNCT", "SYM", "X", "CCONJ"}


WORDS = ["the", "The", "WIND", "Wind", "wind", "control", "can", "is", "bears", "'", ".", "\n", "3"]


@given(st.lists(st.lists(st.sampled_from(WORDS)).map(" ".join) | st.text(), min_size=1, max_size=4))
def test_tags_do_not_depend_on_the_rest_of_the_batch(texts):
    together = tag_documents([Document(text) for text in texts], BUILT_IN["en"]).tag
    lines = [line for text in texts for line in text.split("\n")]
    alone = [tag_documents([Document(line)], BUILT_IN["en"]).tag for line in lines]
    assert np.array_equal(together, np.concatenate(alone))


def test_a_long_text_is_tagged_like_its_sentences():
    sentence = "They control the speed control that works."
    assert tags(" ".join([sentence] * 5000)).split() == tags(sentence).split() * 5000
