import logging
import subprocess
import sys

import pytest

import termlab as tl
from termlab.corpus import find_language_tag, iter_documents, list_files, paths_in, read_corpus
from termlab.errors import TermlabError

PROSE = {
    "en": "The rotor of a wind turbine has three blades, which are turned by the wind. It drives "
    "a generator that stands in the nacelle, and the power is then sent to the grid through a "
    "cable at the foot of the tower.",
    "de": "Der Rotor einer Windkraftanlage hat drei Blätter, die vom Wind gedreht werden. Er "
    "treibt einen Generator an, der in der Gondel steht, und der Strom wird dann durch ein Kabel "
    "am Fuß des Turms in das Netz geleitet.",
    "fr": "Le rotor d'une éolienne a trois pales, qui sont mues par le vent. Il entraîne une "
    "génératrice qui se trouve dans la nacelle, et le courant est ensuite envoyé au réseau par un "
    "câble placé au pied du mât.",
    "nl": "De rotor van een windturbine heeft drie bladen, die door de wind worden gedraaid. Hij "
    "drijft een generator aan die in de gondel staat, en de stroom wordt dan door een kabel aan "
    "de voet van de mast naar het net gestuurd.",
    "es": "El rotor de un aerogenerador tiene tres palas, que son movidas por el viento. Acciona "
    "un generador que se encuentra en la góndola, y la corriente se envía luego a la red por un "
    "cable situado en la base de la torre.",
    "it": "Il rotore di una turbina eolica ha tre pale, che sono mosse dal vento. Aziona un "
    "generatore che si trova nella navicella, e la corrente viene poi inviata alla rete per mezzo "
    "di un cavo posto ai piedi della torre.",
    "hr": "Rotor vjetroturbine ima tri lopatice, a vjetar ih okreće tijekom cijele godine. On je "
    "na vrhu tornja i to je dio koji pokreće generator, te se struja zatim šalje u mrežu.",
    "ru": "Ротор ветряной турбины имеет три лопасти, которые вращает ветер. Он приводит в действие "
    "генератор, стоящий в гондоле, а затем ток поступает в сеть по кабелю у подножия башни.",
}


@pytest.mark.parametrize("lang", PROSE)
def test_the_language_is_guessed(lang):
    assert read_corpus([PROSE[lang]]).lang == lang
    assert read_corpus([PROSE[lang].split(".")[0]]).lang == lang
    assert read_corpus(PROSE[lang].replace(",", ".").split(".")).lang == lang


@pytest.mark.parametrize("lang", PROSE)
def test_other_languages_are_reported_and_left_out(lang, caplog):
    texts = [PROSE[lang] * 9, *(text for code, text in PROSE.items() if code != lang)]
    with caplog.at_level(logging.INFO):
        corpus = read_corpus(texts)
    assert [document.source for document in corpus] == ["text 1"]
    assert list(iter_documents(texts, lang=lang)) == corpus.documents
    assert corpus.summary().endswith("; 7 left out")
    assert "seems to be" in caplog.text
    assert "left out text 2: in " in caplog.text


def test_short_mixed_and_listed_texts_are_kept():
    terms = "\n".join(["Homo sapiens", "Quercus robur", "Vulpes vulpes", "éolienne"] * 10)
    texts = [PROSE["en"], "Rotor, Turm, Gondel", terms, PROSE["de"] + PROSE["en"], "42"]
    assert len(read_corpus(texts, lang="en")) == 5


@pytest.mark.parametrize("texts", [[PROSE["de"]], PROSE["de"].split(",")])
def test_a_wrong_language_is_an_error(texts):
    with pytest.raises(TermlabError, match="is in German, not English; set the language to de"):
        read_corpus(texts, lang="en")


def test_a_language_that_is_not_built_in_is_named():
    with pytest.raises(TermlabError, match="is in Croatian, not Dutch; set the language to hr"):
        read_corpus([PROSE["hr"]], lang="nl")
    with pytest.raises(TermlabError, match=r"Croatian.*spacy"):
        tl.extract([PROSE["hr"]])


def test_foreign_passages_are_left_out_and_counted():
    lines = ["The rotor", PROSE["en"], "Der Turm", PROSE["de"], PROSE["en"], PROSE["de"]]
    corpus = read_corpus(["\n".join(lines)], lang="en")
    assert corpus.documents[0].text.split("\n") == ["The rotor", PROSE["en"], PROSE["en"]]
    assert corpus.skipped == [("3 passages", "in German, not English")]
    assert corpus.summary().endswith("English; 3 passages left out")


def test_a_few_short_foreign_rows_are_left_out():
    rows = [f"{number}. {PROSE['en']}" for number in range(50)] + ["Van der Waals forces"]
    rows += ["Die casting", "Résumé parsing", "β-catenin signalling", "naïve Bayes classifier"]
    corpus = read_corpus([*rows, "Turm oder Mast", "Wir können warten", "Der Rotor dreht sich."])
    assert ([document.text for document in corpus], len(corpus.skipped)) == (rows, 3)


def test_names_and_tags_keep_their_region():
    names = ["pt_br", "English_United_Kingdom", "German (Austria)", "Anglais", "Germany", "cat"]
    assert list(map(find_language_tag, names)) == ["pt-BR", "en-GB", "de-AT", "en", None, None]


def test_language_codes():
    assert {read_corpus(["rotor"], lang=lang).lang for lang in ("EN", "en-GB", "English")} == {"en"}
    with pytest.raises(TermlabError, match="unknown language 'xx'"):
        read_corpus(["rotor"], lang="xx")


def test_plain_prose_loads_no_heavy_library(write):
    path = str(write("a.txt", f"The men who climb\n\n{PROSE['en']} It turns with the café."))
    heavy = {"py3langid", "pandas", "wordfreq", "lxml", "chardet", "langcodes"}
    script = (
        f"import sys, termlab.corpus; termlab.corpus.read_corpus({path!a});"
        f"sys.exit(bool({heavy} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_folders_are_sorted_and_clutter_is_passed_over(write, tmp_path):
    names = ["a/z.txt", "a b.txt", "B.txt", "c.txt"]
    for name in [*names[::-1], ".hidden.txt", "~$lock.docx", ".git/x.txt", "Thumbs.db"]:
        write(name, "rotor")
    corpus = read_corpus(tmp_path, lang="en")
    assert ([document.source for document in corpus], corpus.skipped) == (names, [])
    assert list_files(tmp_path) == [tmp_path / name for name in names]


def test_strings_are_paths_or_texts(write, tmp_path):
    path = str(write("a.txt", "rotor"))
    assert read_corpus([path, path], lang="en").documents == read_corpus(path, lang="en").documents
    for texts in ["and/or is a word", "See a.txt", "rotor"], ["rotor"]:
        assert [document.text for document in read_corpus(texts, lang="en")] == texts
    for mistyped in "corpsu", ["b.txt"], [path, "corpsu"], [f"{tmp_path}/corpsu"]:
        with pytest.raises(TermlabError, match="no such file or folder"):
            read_corpus(mistyped)
    assert paths_in(["I/O", "TCP/IP"]) == []
    with pytest.raises(TermlabError, match="put it in a list"):
        read_corpus(PROSE["en"] * 9)


@pytest.mark.parametrize("source", [[], ["", " "], "", None, 3, [3]])
def test_nothing_to_read_is_an_error(source):
    with pytest.raises(TermlabError):
        read_corpus(source)


def test_the_frame_names_duplicates():
    corpus = read_corpus(["a rotor", "a big hub", "a  rotor"], lang="en")
    assert corpus.to_frame()[["words", "duplicate_of"]].values.tolist() == [
        [2, ""],
        [3, ""],
        [2, "text 1"],
    ]
    assert repr(corpus) == "<Corpus: 3 documents, 7 words, English>"
    assert read_corpus(corpus) is corpus


def test_files_of_the_same_name_have_different_sources(write):
    paths = [write("x/a.txt", "rotor"), write("y/a.txt", "hub")]
    for source in paths, [write(f"{top}/in/a.txt", "hub").parent for top in "pq"]:
        names = [document.source for document in read_corpus(source, lang="en")]
        assert names in (["x/a.txt", "y/a.txt"], ["p/in/a.txt", "q/in/a.txt"])


def test_streaming_reports_what_it_left_out(write, tmp_path):
    write("a.txt", "rotor")
    write("b.txt", "")
    skipped = []
    assert [document.words for document in iter_documents(tmp_path, skipped=skipped)] == [1]
    assert skipped == [("b.txt", "has no text")]


def test_a_large_text_loses_even_one_foreign_line():
    english = [f"{number}. {PROSE['en']}" for number in range(600_000 // len(PROSE["en"]))]
    assert read_corpus(english, lang="en").skipped == []
    (row,) = read_corpus([*english, "Turm oder Mast"], lang="en").skipped
    assert (row.lang, row.passages) == ("de", 0)
    foreign = [PROSE[lang] for lang in ("de", "fr", "nl", "ru")]
    corpus = read_corpus(["\n".join(english + foreign)], lang="en")
    assert corpus.documents[0].text.split("\n") == english
    assert corpus.skipped == [("4 passages", "in another language, not English")]


def test_a_caption_with_two_words_that_look_foreign_stays():
    lines = [f"{number}. {PROSE['nl']}" for number in range(200)]
    lines.append("Foto 4: 's lands oudste molen met houten as")
    assert read_corpus(["\n".join(lines)], lang="nl").skipped == []


def test_a_trace_of_a_related_language_is_named():
    french = [f"{number}. {PROSE['fr']}" for number in range(200)]
    corpus = read_corpus(["\n".join([*french, PROSE["es"]])], lang="fr")
    assert corpus.skipped == [("1 passage", "in Spanish, not French")]


def test_a_streamed_document_is_judged_by_itself():
    texts = [PROSE["en"], "Einstellungen speichern", f"Der Anspruch auf Strom\n{PROSE['en']}"]
    alone = list(iter_documents(texts, lang="en"))
    assert list(iter_documents(texts + [PROSE["de"]] * 9, lang="en")) == alone
    assert alone[2].text == PROSE["en"]


def test_the_rows_of_a_table_in_two_languages_are_judged_by_each_other():
    english = ["The settings of the printer are saved with the job.", "Save settings"]
    german = ["Die Einstellungen werden mit dem Auftrag gespeichert.", "Einstellungen speichern"]
    for rows in english + german, german[::-1] + english:
        assert [one.text for one in tl.read_corpus(rows, lang="en")] == english
