import pytest

import termlab as tl
from termlab.termbase import Entry, TermList


@pytest.mark.parametrize("match", ["lemma", "strict"])
def test_each_missed_term_has_the_stage_that_lost_it(tagged, match):
    text = """rotor\nrotor\nrotor\ntower\ntower\nhub\noffshore/ADJ\nnacelle-mounted/ADJ
        lift ,/PUNCT drag\nb c d e f g h"""
    gold = ["rotor", "tower", "hub", "offshore", "nacelle", "lift , drag", "gearbox", "mount"]
    ranking = tl.extract(tagged(text), measure="flr", min_freq=2)
    missed = tl.evaluate(ranking, [*gold, "b c d e f g h"], top=1, match=match).missed()
    assert {row.term: (row.stage, row.detail) for row in missed.itertuples()} == {
        "gearbox": ("not in the text", ""),
        "mount": ("not in the text", ""),
        "nacelle": ("tokenising", "in nacelle-mounted"),
        "lift , drag": ("tokenising", "split at its punctuation"),
        "offshore": ("pattern", "ADJ"),
        "b c d e f g h": ("pattern", "more than 6 words"),
        "hub": ("frequency threshold", "1 < 2"),
        "tower": ("ranked too low", "rank 2"),
    }


def test_a_term_cut_off_by_top_was_ranked_too_low(tagged):
    ranking = tl.extract(tagged("rotor\nrotor\nhub"), measure="flr", top=1)
    assert list(tl.evaluate(ranking, ["hub"]).missed()["stage"]) == ["ranked too low"]


def test_the_users_pattern_also_loses_terms_of_the_wide_net(tagged):
    ranking = tl.extract(tagged("wind turbine"), measure="vote", pattern="<NOUN>")
    assert list(tl.evaluate(ranking, ["wind turbine"]).missed()["stage"]) == ["pattern"]


def test_strict_matching_wants_the_very_form_in_the_text():
    ranking = tl.extract(["The blades of the rotor are long."], measure="flr")
    assert tl.evaluate(ranking, ["blade"]).missed().empty
    assert tl.evaluate(ranking, ["blade"], match="strict").missed()["stage"][0] == "not in the text"


def test_another_tools_pattern_and_rarity_are_inferred_only_from_a_long_list(tagged):
    nouns = [f"part{number}" for number in range(120)]
    corpus = tagged("\n".join([*nouns * 2, "hub", *["offshore/ADJ"] * 3, "tower", "tower"]))
    gold = ["part1", "hub", "offshore", "tower"]
    long, short = (tl.evaluate(nouns[:size], gold, corpus=corpus).missed() for size in (120, 20))
    assert list(long["stage"]) == ["pattern", "not in the list", "rarer than listed terms"]
    assert set(short["stage"]) == {"not in the list"}


def test_a_selected_row_that_counts_for_another_gold_term_names_it():
    system = TermList((Entry("jump", ["jumping", "jump"]),))
    missed = tl.evaluate(system, ["jump", "jumping"], corpus=["Jumping is a jump."]).missed()
    assert missed[["term", "stage", "detail"]].to_numpy().tolist() == [
        ["jump", "counted as another term", "rank 1 counts for jumping"]
    ]


def test_known_terms_and_length_limits_filter_terms_out(tagged):
    ranking = tl.extract(tagged("rotor\nwind farm"), measure="flr", known=["rotor"], max_length=1)
    missed = tl.evaluate(ranking, ["rotor", "wind farm"]).missed()
    assert set(missed["stage"]) == {"filtered out"}
    assert list(missed["detail"]) == ["a known term", "its length is 2"]


def test_a_term_of_another_kind_is_filtered_out():
    ranking = tl.extract(["The rotor turns."], measure="flr", kind=["abbreviation"])
    assert list(tl.evaluate(ranking, ["rotor"]).missed()["detail"]) == ["its kind is term"]


def test_the_context_bears_out_the_cause():
    text = """Bulldogging And Other Rodeo Events
        Bulldogging needs a fast horse. Riders use a saddle, and USEA officials check each saddle.
        Morven has long hosted trials. Many riders travel to Morven during spring.
        A bit is small. The snaffle bit is mild. Young horses like the snaffle bit."""
    wrong = ["bulldogging", "USEA", "Morven", "bit", "unicorn"]
    found = tl.evaluate(wrong, ["snaffle bit"], corpus=[text.replace("\n", "\n\n")])
    causes, _, contexts = found.false_positives().iloc[:, 3:].T.to_numpy().tolist()
    assert causes == ["other", "abbreviation", "name", "fragment of a term", "absent from the text"]
    shown = "and [[USEA]] officials", "to [[Morven]] during", "snaffle [[bit]] is"
    assert all(part in context for part, context in zip(shown, contexts[1:], strict=False))


def test_a_term_of_only_one_gold_list_is_said_to_be_so():
    golds = {"a": ["rotor", "hub"], "b": ["rotor"]}
    found = tl.evaluate(["hubs"], golds, combine="intersection", corpus=["The hub of a rotor."])
    assert list(found.false_positives()["cause"]) == ["not in every gold list"]


def test_a_term_outside_the_recall_base_is_not_missed(tagged):
    ranking = tl.extract(tagged("rotor\nrotor\nhub"), measure="flr")
    found = tl.evaluate(ranking, ["rotor", "hub", "tower"], top=1, recall_base="corpus")
    assert list(found.missed()["term"]) == ["hub"]


def test_variants_and_compounds_are_those_that_the_ranking_links():
    text = """Das Austrittsabkommen gilt. Das Abkommen über den Austritt ist lang.
        Die Europäische Zentralbank (EZB) will den Zolltarif. Der Tarif ist zu hoch."""
    corpus = tl.read_corpus([text], lang="de")
    wrong = ["Abkommen über den Austritt", "EZB", "Zolltarif"]
    gold = ["Austrittsabkommen", "Europäische Zentralbank", "Tarif"]
    found = tl.evaluate(wrong, gold, corpus=corpus).false_positives()
    assert list(found["cause"]) == ["variant of a term", "variant of a term", "longer phrase"]
    assert list(found["detail"]) == gold


def test_a_shared_stem_makes_no_variant(tagged):
    corpus = tagged("kinase activation\nkinase activity")
    found = tl.evaluate(["kinase activation"], ["kinase activity"], corpus=corpus)
    assert list(found.false_positives()["cause"]) == ["other"]


def test_one_field_gives_no_rate_for_the_median_field():
    ranking = tl.extract(tl.read_corpus(["La stratégie du rotor."], lang="fr"), measure="flr")
    found = tl.evaluate(ranking, ["rotor"]).false_positives().set_index("term").loc["stratégie"]
    assert found["cause"] == "common word"
    assert found["detail"].endswith("too few fields to compare")


@pytest.mark.parametrize("match", ["lemma", "strict"])
def test_each_false_positive_has_its_cause(tagged, match):
    corpus = tagged(
        """wind turbine blade\nblade of/ADP turbine\nnew/ADJ wind turbine blade\ntip speed ratio
        sold/VERB cheaply/ADV by/ADP Vestas/PROPN\nanalysis\nhouse\nzorbling\nturbine blade"""
    )
    causes = {
        "analysis": "general academic word",
        "house": "common word",
        "speed ratio": "fragment of a term",
        "new wind turbine blade": "longer phrase",
        "blade of turbine": "variant of a term",
        "Vestas": "name",
        "zorbling": "other",
    }
    gold = ["wind turbine blade", "tip speed ratio", "turbine blade"]
    found = tl.evaluate([gold[0], *causes], gold, corpus=corpus, match=match).false_positives()
    assert dict(zip(found["term"], found["cause"], strict=True)) == causes
    assert list(found["rank"]) == list(range(2, 9))
    assert list(found["detail"][2:5]) == ["tip speed ratio", "wind turbine blade", "turbine blade"]


@pytest.mark.parametrize(("fields", "cause"), [(3, "general academic word"), (1, "other")])
def test_academic_words_come_from_the_reference_fields(tagged, fields, cause):
    texts = ["The zorbling is of some use."] * fields + ["The cow is in the field."] * (4 - fields)
    reference = {f"field {n}": [text] for n, text in enumerate(texts)}
    ranking = tl.extract(tagged("zorbling\nrotor"), measure="flr", reference=reference)
    assert list(tl.evaluate(ranking, ["rotor"]).false_positives()["cause"]) == [cause]


def test_a_name_that_was_dropped_from_the_gold_list_is_known(tagged, tmp_path):
    (tmp_path / "gold.tsv").write_text("rotor\tSpecific_Term\nvestas\tNamed_Entity\n")
    ranking = tl.extract(tagged("vestas\nrotor"), measure="flr")
    found = tl.evaluate(ranking, tmp_path / "gold.tsv", names=False)
    assert list(found.false_positives()["cause"]) == ["name"]


def test_the_errors_add_up_to_the_table(abstracts):
    ranking = tl.extract(abstracts, measure="flr")
    found = tl.evaluate(
        [ranking, ranking.rescore("c-value")], tl.sample("womens-studies") / "gold.tsv"
    )
    for name, row in found.table.iterrows():
        assert len(found.false_positives(name)) == round(row["selected"] * (1 - row["P"]))
        assert len(found.missed(name)) == round(found.gold_sizes[name] * (1 - row["R"]))
    with pytest.raises(tl.TermlabError, match="choose from flr, c-value"):
        found.missed("mdp")


def test_error_analysis_needs_the_text():
    with pytest.raises(tl.TermlabError, match="corpus="):
        tl.evaluate(["year"], ["rotor"], lang="en").false_positives()


def test_a_method_without_tags_is_still_analysed_with_them():
    text = ["Die offene Grenze zu Irland kostet Geld. Die Grenze in Irland spart Geld und Zoll. %s"]
    ranking = tl.extract(tl.read_corpus(text, lang="de"), preset="rainbow")
    found = tl.evaluate(ranking, ["Grenze", "Zoll"])
    causes = found.false_positives().set_index("term")["cause"]
    assert causes.to_dict() == {"geld": "common word", "irland": "name"}
    assert list(found.missed().iloc[0][["stage", "tags"]]) == ["frequency threshold", "NOUN"]
    assert list(found.patterns()["pattern"]) == ["NOUN"]


def test_the_capital_of_a_german_noun_makes_no_name():
    corpus = tl.read_corpus(["Die offene Grenze zu Irland kostet Geld."], lang="de")
    found = tl.evaluate(["Grenze zu Irland"], ["Grenze"], corpus=corpus)
    assert list(found.false_positives()["cause"]) == ["longer phrase"]
