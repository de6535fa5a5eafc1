import pytest

from termlab.corpus import Document
from termlab.languages import get_language
from termlab.tokens import tag_documents
from termlab.words import find_definitions, split_compound


@pytest.mark.parametrize(
    ("lang", "word", "parts"),
    [
        ("de", "Austrittsabkommens", "austritt abkommen"),
        ("de", "Länderfinanzausgleich", "land finanz ausgleich"),
        ("de", "Schulbücher", "schule buch"),
        ("de", "Wirtschaft", "wirtschaft"),
        ("nl", "paardensport", "paard sport"),
        ("nl", "zonne-energie", "zon energie"),
        ("en", "windmills", "windmill"),
    ],
)
def test_split_compound(lang, word, parts):
    assert split_compound(word, get_language(lang)) == parts.split()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It binds the tumor necrosis factor (TNF)", {"TNF": "tumor necrosis factor"}),
        ("A HAWT (horizontal-axis wind turbine) turns.", {"HAWT": "horizontal-axis wind turbine"}),
        ("Alle Windenergieanlagen (WEA, siehe oben) laufen.", {"WEA": "Windenergieanlagen"}),
        (
            "Les études d'impact (EI) et base pairs (bp).",
            {"EI": "études d'impact", "bp": "base pairs"},
        ),
        ("Ask the Office of Rail and Road (ORR).", {"ORR": "Office of Rail and Road"}),
        ("See the Treaty on the Trade in Arms (TTA).", {"TTA": "Treaty on the Trade in Arms"}),
        ("We plan heating, lighting and air (HLA).", {"HLA": "heating, lighting and air"}),
        ("Tall buildings\n(TB) fell.", {}),
        ("We met wind experts (Paris) in a lab (2019) on TNF-alpha (TNF).", {}),
        ("It was tall. Buildings (TB) fell.", {}),
        ("(TNF) and a factor (", {}),
        ("", {}),
    ],
)
def test_find_definitions(text, expected):
    tokens = tag_documents([Document(text)], get_language("en"))
    found = {
        tokens.vocabulary[tokens.word[short]]: text[tokens.offset[start] : tokens.end[end - 1]]
        for short, start, end in zip(*find_definitions(tokens), strict=True)
    }
    assert found == expected
