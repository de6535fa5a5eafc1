import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

import termlab as tl


@pytest.fixture(scope="module")
def ranking(abstracts):
    return tl.extract(abstracts, measure="c-value", add_one=True)


@pytest.fixture
def review(ranking, tmp_path):
    return tl.Review(ranking, tmp_path / "glossary.db")


def test_a_review_starts_at_the_top_and_offers_no_term_twice(review, ranking):
    first = review.next(5)
    assert first == ranking.terms[:5]
    for term in first:
        review.decide(term, accept=term != first[1])
    assert review.rejected == [first[1]]
    assert not set(first) & set(review.next(len(ranking)))
    assert len(review.next(len(ranking))) == len(ranking) - 5


def test_undo_takes_back_one_change_at_a_time(review):
    review.decide("feminist theory", accept=True)
    review.edit("feminist theories", form="Feminist Theory")
    review.decide("feminist theory", accept=False)
    states = []
    while review.undo():
        states.append((review.accepted, review.rejected))
    assert states == [(["Feminist Theory"], []), (["feminist theory"], []), ([], [])]


def test_decisions_survive_a_killed_process(review):
    script = (
        "import os, sys, termlab as tl\n"
        "terms = tl.extract(['The feminist theory is new.'], measure='flr')\n"
        "tl.Review(terms, sys.argv[1]).decide('feminist theory', note='core')\n"
        "os._exit(9)"
    )
    assert subprocess.run([sys.executable, "-c", script, review.path]).returncode == 9
    assert [(entry["term"], entry["note"]) for entry in review.entries()] == [
        ("feminist theory", "core")
    ]


def test_two_kernels_share_a_file_and_each_undoes_its_own(ranking, tmp_path):
    def work(start):
        review = tl.Review(ranking, tmp_path / "shared.db")
        for term in ranking.terms[start : start + 20]:
            review.decide(term)
        return review

    with ThreadPoolExecutor() as pool:
        one, other = pool.map(work, [0, 20])
    assert sorted(one.accepted) == sorted(ranking.terms[:40])
    assert (one.undo(), other.undo()) == (ranking.terms[19], ranking.terms[39])


def test_decisions_serve_other_settings_and_another_corpus(review, tmp_path):
    review.decide("feminist theory")
    review.decide("domestic violence", translation="häusliche Gewalt")
    review.decide("article", accept=False)
    texts = ["These are the articles on feminist theories and on the rotor."]
    later = tl.Review(tl.extract(texts, measure="flr", pattern="<ADJ>?<NOUN>"), review.path)
    assert sorted(later.next()) == ["rotor", "theory"]
    later.edit("domestic violence", note="from before")
    later.export(tmp_path / "terms.tbx", target_lang="de")
    rows = tl.read_terms(tmp_path / "terms.tbx", lang="en").rows
    assert [(row.term, row.translation) for row in rows] == [
        ("feminist theory", ""),
        ("domestic violence", "häusliche Gewalt"),
    ]


def test_decisions_judge_what_a_gold_list_lacks(ranking, tmp_path):
    gold = ranking.terms[:2]
    review = tl.Review(ranking.where(known=gold), tmp_path / "judged.db")
    review.decide(review.next(1)[0])
    table = tl.evaluate(ranking, [gold, review.gold()], top=3).table
    assert table["P"].tolist() == [1]


def test_the_file_is_a_term_list(review, ranking):
    review.decide("feminist theory")
    review.decide("article", accept=False)
    assert list(tl.read_terms(review.path)) == ["feminist theory"]


def test_text_stays_text(review):
    review.decide("gender", note="'); DROP TABLE changes; --")
    assert review.to_frame().note.tolist() == ["'); DROP TABLE changes; --"]


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("PRAGMA user_version = 3", "upgrade termlab"),
        ("PRAGMA application_id = 0", "not a termlab review"),
        ("UPDATE review SET lang = 'de'", "holds terms in de, not en"),
    ],
)
def test_a_file_that_is_not_for_this_review_is_left_alone(review, ranking, statement, message):
    with closing(sqlite3.connect(review.path)) as database, database:
        database.execute(statement)
    before = review.path.read_bytes()
    with pytest.raises(tl.TermlabError, match=message):
        tl.Review(ranking, review.path)
    assert review.path.read_bytes() == before


def test_bad_input_is_named(review, ranking, tmp_path):
    (tmp_path / "terms.csv").write_text("term\nrotor\n")
    with pytest.raises(tl.TermlabError, match=r"terms\.csv"):
        tl.Review(ranking, tmp_path / "terms.csv")
    with pytest.raises(tl.TermlabError, match="'rotor' is not a candidate"):
        review.decide("rotor")


@pytest.mark.parametrize("measure", ["flr", "learned"])
def test_accepts_raise_similar_terms_and_rejects_sink_them(abstracts, tmp_path, measure):
    ranking = tl.extract(abstracts, measure=measure)
    feminist = [term for term in ranking if term.startswith("feminist ")]
    places = []
    for accept in True, None, False:
        review = tl.Review(ranking, tmp_path / f"{accept}.db")
        for term in feminist[:4] if accept is not None else ():
            review.decide(term, accept=accept)
        places.append(review.next(len(ranking)).index(feminist[4]))
    assert places[0] < places[1] - 4 < places[2]


@pytest.fixture(scope="module")
def pairs():
    return tl.align(tl.sample("parallel"), source="en", target="de", measure="c-value")


def test_an_accepted_pair_outlives_its_memory(pairs, ranking, tmp_path):
    review = tl.Review(pairs, tmp_path / "pairs.db")
    review.decide("nacelle")
    assert review.entries()[0]["confidence"] == pairs["nacelle"]["confidence"]
    tl.Review(ranking, review.path).export(tmp_path / "pairs.tbx")
    assert list(tl.read_terms(tmp_path / "pairs.tbx", lang="de")) == ["Gondel"]
    french = tl.align([("The rotor turns.", "Le rotor tourne.")], source="en", target="fr")
    with pytest.raises(tl.TermlabError, match="translations in de, not fr"):
        tl.Review(french, review.path)


def test_a_proposed_translation_can_be_dropped_or_replaced(pairs, tmp_path):
    review = tl.Review(pairs, tmp_path / "pairs.db")
    review.edit("nacelle", translation="")
    review.decide("nacelle")
    assert review.entries()[0]["translation"] == ""
    review.edit("nacelle", translation="Maschinenhaus")
    assert "Maschinenhaus" not in review.entries()[0]["alternatives"]


def test_tbx_names_the_language_of_typed_translations(review, tmp_path):
    review.decide("gender", translation="Geschlecht")
    with pytest.raises(tl.TermlabError, match="target_lang"):
        review.export(tmp_path / "terms.tbx")
    review.export(tmp_path / "terms.tbx", target_lang="German")
    assert 'xml:lang="de"' in (tmp_path / "terms.tbx").read_text("utf-8")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda review: review.decide("gender", accept="no"), "True or False, not 'no'"),
        (lambda review: review.decide("gender", accept=None), "True or False, not None"),
        (lambda review: review.decide(-1), "not -1"),
        (lambda review: review.decide(["gender"]), "a term is a string"),
        (lambda review: review.edit("gender", status="good"), "preferred, admitted, forbidden"),
        (lambda review: review.edit("gender", notes="x"), "unknown field 'notes'"),
        (lambda review: review.edit("gender", note=3), "note must be a string"),
        (lambda review: review.edit("gender", synonym_of="Gender"), "one concept already"),
        (lambda review: review.edit("gender", synonym_of="rotor"), "add it first"),
        (lambda review: review.add(" - "), "needs a letter"),
        (lambda review: review.next(-1), "count must be"),
    ],
)
def test_a_wrong_value_is_named_and_changes_nothing(review, call, message):
    with pytest.raises(tl.TermlabError, match=message):
        call(review)
    assert review.history().empty


def test_capitals_keep_two_terms_apart(tmp_path):
    def review_of(*texts):
        return tl.Review(tl.extract(texts, lang="en", measure="flr"), tmp_path / "review.db")

    review_of("The research on AIDS goes on.", "They died of AIDS.").decide("AIDS")
    later = review_of("The aid came late.", "They asked for aid.")
    assert later.next() == ["aid"]
    later.decide("aid", accept=False)
    assert [(entry.term, entry.frequency) for entry in later.entries()] == [("AIDS", 0)]


def test_a_term_that_is_no_candidate_is_added_once(review):
    review.add("pension at 63", definition="Early retirement.")
    review.add("Pensions at 63", status="preferred")
    review.add("feminist theory")
    review.add("Feminist theories")
    assert review.accepted == ["pension at 63", "feminist theory"]
    assert (review.entries()[1].definition, review.entries()[1].status) == (
        "Early retirement.",
        "preferred",
    )


def test_synonyms_name_the_main_term_of_their_concept(review):
    review.edit("childcare", synonym_of="care work")
    review.add("day care", synonym_of="childcare", status="forbidden")
    review.edit("care work", form="Care work")
    assert {entry.term: entry.synonym_of for entry in review.entries()} == {
        "Care work": "",
        "childcare": "Care work",
        "day care": "Care work",
    }
    review.decide("care work", accept=False)
    assert [entry.synonym_of for entry in review.entries()] == ["", "childcare"]


def test_typed_translations_are_terms_of_their_own_and_not_forbidden_with_the_term(review):
    review.add("care work", translation="Sorgearbeit; Care-Arbeit")
    review.add("day care", translation="Tagespflege", status="forbidden")
    review.export(path := review.path.with_name("terms.tbx"), target_lang="de")
    terms = [term for concept in tl.read_termbase(path) for term in concept.terms_in("de")]
    allowed = {term.text for term in terms if not term.is_forbidden}
    assert allowed == {"Sorgearbeit", "Care-Arbeit", "Tagespflege"}
    review.export(path, format="deepl", target_lang="de")
    assert path.read_text("utf-8") == "care work\tSorgearbeit\n"


def test_undo_adds_a_change_and_leaves_those_of_another_window(review, ranking):
    review.decide("gender", note="mine")
    other = tl.Review(ranking, review.path)
    assert other.undo() is None
    other.edit("gender", note="theirs")
    assert (review.undo(), review.undo()) == ("gender", None)
    assert other.to_frame()[["accepted", "note"]].to_numpy().tolist() == [[None, "theirs"]]
    assert other.history()["undoes"].fillna(0).tolist() == [0, 0, 1]


def test_an_accepted_term_keeps_its_definition_unless_that_is_cleared(ranking, tmp_path):
    text = "A nacelle is a housing that holds the gearbox. A hub is a part that holds the blades."
    review = tl.Review(tl.extract([text], lang="en", measure="flr"), tmp_path / "review.db")
    review.decide("nacelle")
    review.decide("hub", definition="")
    for one in review, tl.Review(ranking, review.path):
        definitions = {entry.term: entry.definition for entry in one.entries()}
        assert "housing" in definitions["nacelle"] and definitions["hub"] == ""


def test_merging_twice_doubles_nothing(review, tmp_path):
    (tmp_path / "0.csv").write_text("en,de\ngender,Geschlecht\nrotor,Rotor\n")
    review.decide("gender")
    review.decide("care work", translation="Sorgearbeit")
    for step in 0, 1:
        review.export(tmp_path / f"{step + 1}.csv", into=tmp_path / f"{step}.csv", target_lang="de")
    merged = tl.read_termbase(tmp_path / "2.csv")
    assert [one.preferred("de").text for one in merged] == ["Geschlecht", "Rotor", "Sorgearbeit"]


def test_a_file_that_has_gone_is_not_made_again(review):
    review.path.unlink()
    with pytest.raises(tl.TermlabError, match="no such file"):
        review.decide("gender")
    assert not review.path.exists()


def test_a_long_review_gives_the_same_order_when_it_is_opened_again(review, ranking):
    for row in ranking.rows[:131]:
        review.decide(row, accept=bool(row % 2))
    assert review.next(50) == tl.Review(ranking, review.path).next(50)
    assert not set(review.next(50)) & set(ranking.terms[:131])
