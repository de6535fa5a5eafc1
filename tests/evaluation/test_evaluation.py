import runpy

import pytest
from hypothesis import given
from hypothesis import strategies as st

import termlab as tl
from termlab.evaluation import name_systems
from termlab.termbase import Entry, TermList

GOLD = tl.sample("womens-studies") / "gold.tsv"
SIX = ["rotor", "blade", "hub", "tower", "wind turbine", "nacelle"]


@pytest.fixture(scope="module")
def ranking(abstracts):
    return tl.extract(abstracts, measure="flr")


def figures(system, gold, **options):
    return tl.evaluate(system, gold, **{"lang": "en"} | options).table.iloc[0]


def listed(*rows, selected=None):
    chosen = [selected is None or at < selected for at in range(len(rows))]
    pairs = zip(rows, chosen, strict=True)
    return TermList(tuple(Entry(forms[0], tuple(forms), one) for forms, one in pairs))


@pytest.mark.parametrize("match", ["strict", "lemma"])
def test_the_three_average_precisions(match):
    row = figures(["Rotor", "year", "hub", "blade", "result"], SIX, match=match)
    assert list(row[["AP ranks", "AP hits", "AP"]]) == pytest.approx([0.7033, 0.8056, 0.4028], 1e-3)
    assert row["AP low"] < row["AP"] < row["AP high"]


words = st.text("abAB", min_size=1, max_size=3)


@given(
    st.lists(st.lists(words, min_size=1, max_size=3), min_size=1, max_size=20),
    st.lists(words, min_size=1, max_size=8),
    st.integers(1, 20),
)
def test_strict_matching_against_a_naive_scorer(rows, gold, selected):
    def unique(some):
        return list(dict.fromkeys(form.lower() for row in some for form in row))

    forms, chosen, terms = unique(rows), unique(rows[:selected]), set(unique([gold]))
    precisions = [len(terms & {*forms[:k]}) / k for k, form in enumerate(forms, 1) if form in terms]
    row = figures(listed(*rows, selected=selected), gold, match="strict")
    assert row["AP"] == pytest.approx(sum(precisions) / len(terms))
    assert row["F1"] == pytest.approx(2 * len(terms & {*chosen}) / (len(chosen) + len(terms)))
    assert row["R all"] == pytest.approx(len(precisions) / len(terms))


@pytest.mark.parametrize(("lang", "domain"), [("en", "wind"), ("fr", "corp")])
def test_strict_matching_against_the_independent_scorer(real_data, tmp_path, lang, domain):
    corpus, gold = tl.load_acter(real_data / "gold/acter", lang, domain)
    ranking, path = tl.extract(corpus, measure="flr"), tmp_path / "terms.jsonl"
    ranking.where(top="all").export(path)
    scorer = runpy.run_path(str(real_data.parent / "tools/score.py"))
    forms, selected = scorer["read_ranked"](path)
    gold_path = next(real_data.glob(f"gold/acter/{lang}/{domain}/*/*/*/{gold.name}.tsv"))
    theirs = scorer["score"](forms, scorer["read_gold"](gold_path), selected)
    for system in (ranking, path):
        found = tl.evaluate(system, gold, match="strict")
        ours = [*found.cutoffs([100, 500])["P"][:2]]
        ours += [*found.table.iloc[0][["AP", "F1", "best F1", "R all"]]]
        assert ours == pytest.approx(list(theirs.values()))


def test_by_default_a_gold_list_of_dictionary_forms_is_found_in_any_inflection():
    system, gold = ["Wind-Turbines", "blades"], ["wind turbine", "blade"]
    found = tl.evaluate(system, gold, lang="en")
    assert found.table["AP"].iloc[0] == 1
    assert "match:lemma-en" in found.signature
    assert figures(system, gold, match="strict")["AP"] == 0


def test_a_tool_that_puts_spaces_round_hyphens_loses_nothing():
    assert figures(["trans - activator proteins"], ["trans-activator protein"])["AP"] == 1


def test_the_language_of_plain_lists_is_guessed():
    found = tl.evaluate(["Zollunionen", "Grenzen"], tl.sample("brexit") / "gold-a.tsv")
    assert "lemma-de" in found.signature
    assert found.runs["system"].hits[0]


def test_a_gold_term_is_found_once_and_a_list_is_perfect_against_itself():
    assert figures(["rotor", "rotors", "Rotor"], ["rotor", "hub"])["R"] == 0.5
    both = ["rotor", "rotors", "hub"]
    assert list(figures(both, both)[["P", "R", "AP"]]) == [1, 1, 1]


def test_a_row_is_one_hit_and_takes_a_term_that_is_still_free():
    assert figures(listed(["rotor", "hub"]), ["rotor", "hub"])["R"] == 0.5
    assert figures(listed(["rotor"], ["rotors", "hub"]), ["rotor", "hub"])["R"] == 1
    assert figures(listed(["year", "hub"]), ["hub"])["P"] == 1


@pytest.mark.parametrize(
    ("base", "sizes"),
    [("actual", [6, 6]), ("corpus", [4, 4]), ("recoverable", [2, 1]), ("relative", [3, 3])],
)
def test_recall_bases(base, sizes):
    text = ["The rotor and its blades sit on the hub. It is a tower-mounted machine."]
    systems = {"a": ["rotor", "blade", "year"], "b": ["hub"]}
    found = tl.evaluate(systems, SIX, recall_base=base, corpus=text, lang="en")
    assert list(found.table["R"]) == pytest.approx([2 / sizes[0], 1 / sizes[1]])
    assert list(found.table["relative R"]) == pytest.approx([2 / 3, 1 / 3])
    assert f"recall:{base}" in found.signature


def test_single_and_multi_word_terms_apart():
    system = ["last year", "rotor", "windturbine", "year"]
    single, multi = (figures(system, SIX, length=length) for length in ("single", "multi"))
    assert list(single[["candidates", "R", "AP hits"]]) == [2, 1 / 5, 1]
    assert list(multi[["candidates", "R", "AP hits"]]) == [2, 1, 1 / 2]


def test_top_replaces_the_own_cut_off():
    system = listed(["rotor"], ["year"], ["hub"], selected=1)
    assert list(figures(system, SIX)[["selected", "P", "P all"]]) == [1, 1, 2 / 3]
    assert list(figures(system, SIX, top=2)[["selected", "P"]]) == [2, 1 / 2]


def test_overlap_counts_the_regions_of_a_venn_diagram():
    systems = {"a": ["rotor", "year", "hub", "day"], "b": ["rotors", "years", "tower"]}
    found = tl.evaluate(systems, SIX, lang="en")
    regions = {name: counts for name, *counts in found.overlap().to_numpy().tolist()}
    assert regions == {"a & b": [2, 1], "a": [2, 1], "b": [1, 1]}
    assert found.overlap(top=1).to_numpy().tolist() == [["a & b", 1, 1]]


def test_only_a_clear_difference_is_marked(ranking):
    found = tl.evaluate({"backwards": ranking.terms[::-1], "flr": ranking}, GOLD)
    assert list(found.table["beats"]) == ["", "backwards (p < 0.001)"]
    assert found.significance().iloc[0]["AP difference"] == pytest.approx(
        found.table.AP.diff()["flr"]
    )
    assert "backwards (p < 0.001)" in repr(found)
    assert list(found.summary()["beats"]) == ["backwards (p < 0.001)", ""]
    assert not any(tl.evaluate([SIX[:3], ["year"]], SIX[:3], lang="en").table["beats"])


def test_cutoffs_and_curves(ranking):
    found = tl.evaluate(ranking, GOLD)
    cutoffs, curve = found.cutoffs(), found.curves(20)
    assert list(cutoffs["cut-off"]) == ["50", "100", "200", "500", "1000", "all"]
    assert cutoffs["P"][0] == found.runs["flr"].hits[:50].mean()
    assert len(curve) == 20
    assert list(curve.iloc[-1][["P", "R", "F1"]]) == list(cutoffs.iloc[-1][["P", "R", "F1"]])
    assert curve.attrs["signature"] == found.signature


def test_an_empty_system_scores_0_in_every_table():
    found = tl.evaluate({"none": []}, SIX, corpus=["The rotor turns."], lang="en")
    assert found.table.loc["none", "F1"] == 0
    assert found.curves().empty and found.overlap().empty and found.false_positives().empty
    assert len(found.missed()) == 6


def test_systems_are_named_by_their_files_and_lists_of_paths_are_not_terms(tmp_path):
    paths = [tmp_path / "a/terms.txt", tmp_path / "b/terms.list"]
    for path, term in zip(paths, ["rotor", "year"], strict=True):
        path.parent.mkdir()
        path.write_text(term)
    table = tl.evaluate(list(map(str, paths)), SIX, lang="en").table
    assert table["P"].to_dict() == {"a/terms.txt": 1, "b/terms.list": 0}


def test_rankings_by_one_measure_are_named_by_their_settings(tagged):
    plain = tl.extract(tagged("wind turbine"), measure="c-value")
    systems = [plain, plain.rescore("c-value", add_one=True), plain.rescore("flr"), ["a"], ["b"]]
    names = ["c-value add-one:False", "c-value add-one:True", "flr", "system", "system (2)"]
    assert list(tl.evaluate(systems, SIX).runs) == names


def test_a_preset_with_another_measure_bears_that_measures_name(tagged):
    preset = tl.extract(tagged("wind turbine"), preset="termsuite")
    assert list(tl.evaluate([preset, preset.rescore("flr")], SIX).runs) == [
        "termsuite style",
        "flr",
    ]


def test_a_preset_is_not_named_as_the_tool_and_no_list_replaces_a_system(tagged):
    preset = tl.extract(tagged("wind turbine"), preset="sketch-engine")
    own = {"Sketch Engine": preset, "mine": preset, "flr": preset.rescore("flr")}
    named = name_systems(own, {"Sketch Engine": SIX, "flr": SIX})
    assert list(named) == ["Sketch Engine style", "mine", "flr", "Sketch Engine", "flr (2)"]
    assert named["flr"] is own["flr"]


def test_length_alone_beats_nobody():
    terms, wrong = ([f"{word} {number}" for number in range(60)] for word in ("term", "year"))
    systems = {"whole": terms, "cut": terms[:20], "late": wrong[:30] + terms}
    found = tl.evaluate(systems, terms, lang="en")
    assert found.table.loc["late", "AP"] > found.table.loc["cut", "AP"]
    assert list(found.table["beats"]) == [
        "late (p < 0.001, top 60)",
        "late (p < 0.001, top 20)",
        "",
    ]
    assert list(found.significance().iloc[0]) == ["whole", "cut", 0, 1, 20]
    with pytest.raises(tl.TermlabError, match="top must be"):
        found.overlap(top=-1)


def test_capitals_that_tell_terms_apart():
    assert figures(["aid"], ["AIDS"])["AP"] == 0
    assert figures(["AIDS"], ["aids"])["AP"] == 1
    assert list(figures(["aid", "AIDS"], ["AIDS", "aid"])[["P", "R"]]) == [1, 1]


def test_a_list_that_hardly_matches_gets_a_message(caplog):
    text = ["The rotor and its blades sit on the hub."]
    tl.evaluate({"good": ["rotor", "blades"]}, SIX, corpus=text, lang="en")
    tl.evaluate(["hub", "its blades"], ["hub", "yaw drive", "gear box"], length="multi", lang="en")
    assert not caplog.text
    tl.evaluate({"other": ["T1", "T2", "T3"]}, SIX, corpus=text, lang="en")
    assert "other hardly matches the text" in caplog.text
    assert "other hardly matches the gold list (0 of 3 terms)" in caplog.text
    tl.evaluate(["rotor"], ["canter", "trot"], corpus=text, lang="en")
    assert "the gold list hardly matches the text" in caplog.text


def test_systems_by_corpora():
    systems = {"a": ["rotor", "hub"], "b": ["hub"]}
    one = tl.evaluate(systems | {"c": SIX}, ["rotor", "hub"], lang="en")
    table = tl.by_corpus({"one": one, "two": tl.evaluate(systems, ["hub"], lang="en").table}, "R")
    assert table[:2].to_numpy().tolist() == [["a", 1, 1, 1], ["b", 0.5, 1, 0.75]]
    assert table.iloc[2].isna().tolist() == [False, False, True, True]


def test_another_tools_export_is_read_in_the_order_of_its_scores(tmp_path):
    (tmp_path / "rainbow.txt").write_text("2\tday\n9\trotor\n3\tyear\n")
    assert figures(tmp_path / "rainbow.txt", SIX)["AP hits"] == 1


def test_names_stay_text_in_html():
    page = tl.evaluate({"<script>x</script>": SIX}, SIX, lang="en")._repr_html_()
    assert "<script>" not in page
    assert "&lt;script&gt;" in page


def test_the_signature_follows_the_gold_terms_and_not_their_order():
    one, shuffled, other = (
        tl.evaluate(SIX, gold, match="strict").signature
        for gold in (SIX, SIX[::-1], [*SIX[1:], "x"])
    )
    assert one == shuffled != other


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"match": "fuzzy"}, "choose from lemma, strict"),
        ({"recall_base": "all"}, "choose from actual"),
        ({"top": 0}, "from 1 up"),
        ({"gold": []}, "is empty"),
        ({"gold": ["nowhere.tsv"]}, "cannot read"),
        ({"gold": ["rotor"], "length": "multi"}, "no gold term is left"),
        ({"systems": {"rotor": 0.9}}, "must be a ranking"),
        ({"systems": [("rotor", 0.9), ("hub", 0.4)]}, "must be a ranking"),
        ({"systems": None}, "must be a ranking"),
        ({"recall_base": "corpus"}, "corpus="),
        ({"lang": "klingon"}, "unknown language"),
    ],
)
def test_bad_input(arguments, cause):
    with pytest.raises(tl.TermlabError, match=cause):
        repr(tl.evaluate(**{"systems": SIX, "gold": SIX, "lang": "en"} | arguments))


def test_one_language_at_a_time(ranking):
    with pytest.raises(tl.TermlabError, match="de and en"):
        tl.evaluate(ranking, GOLD, lang="de")
