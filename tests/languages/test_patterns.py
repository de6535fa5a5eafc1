from dataclasses import replace

import numpy as np
import pytest

from termlab.candidates import TagPattern
from termlab.languages import get_language
from termlab.tokens import TAG, tokenise


@pytest.mark.parametrize(
    ("lang", "phrase", "tags", "is_term"),
    [
        ("en", "violence against women", "NOUN ADP NOUN", True),
        ("en", "vitamin D", "NOUN NOUN", True),
        ("en", "C++", "PROPN", True),
        ("en", "D", "NOUN", False),
        ("en", "Fig.", "NOUN", False),
        ("en", "Other studies", "ADJ NOUN", False),
        ("en", "otherworldly studies", "ADJ NOUN", True),
        ("en", "results in mice", "NOUN ADP NOUN", False),
        ("de", "Gestaltung der Grenze", "NOUN DET NOUN", True),
        ("de", "Abkommen über den Austritt", "NOUN ADP DET NOUN", True),
        ("de", "geehrte Damen", "ADJ NOUN", False),
        ("de", "Theresa May", "PROPN PROPN", True),
        ("fr", "droits de l'homme", "NOUN ADP DET NOUN", True),
        ("fr", "tribunal de première instance", "NOUN ADP ADJ NOUN", True),
        ("fr", "convention relative", "NOUN ADJ", False),
        ("nl", "misbruik van vertrouwen", "NOUN ADP NOUN", True),
        ("nl", "Verdrag van", "PROPN PROPN", False),
    ],
)
def test_pattern(lang, phrase, tags, is_term):
    language = get_language(lang)
    tags = np.array([TAG[tag] for tag in tags.split()], np.uint8)
    tokens = replace(tokenise([phrase], language), tag=tags)
    assert TagPattern(language.pattern).match(tokens)[0, len(tags) - 1] == is_term
