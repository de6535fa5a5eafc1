"""From rows to concepts, and from concepts to rows."""

import logging
import re
import unicodedata
from collections.abc import Iterator, Sequence, Set
from itertools import pairwise, product

from termlab.candidates import TermIndex
from termlab.corpus import clean_line
from termlab.errors import TermlabError
from termlab.termbase.concepts import UNNAMED_TARGET, Concept, Term, best_first, languages_in
from termlab.termbase.entry import LIST_SEPARATOR, Entry, as_text, remarks
from termlab.termbase.field_names import NO, YES, joined

log = logging.getLogger(__name__)

NUMBERS = ("score", "count", "rank")
ROW_FIGURES = ("rank", "frequency", "documents", "label", "long_form", "synonym_of", "score",
               "confidence", "forms", "alternatives", "selected", "inconsistent")  # fmt: skip
THOUSANDS = re.compile(r"[1-9]\d{0,2}([.,]\d{3})+")


def concepts_of(entries: Sequence[Entry], lang: str, target: str = UNNAMED_TARGET) -> list[Concept]:
    """Return a concept for each row, but one for synonyms, or an abbreviation and its long form."""
    return join_linked(_concept_for_each(entries, lang, target))


def rows_or_concepts(entries: Sequence[Entry], lang: str, target: str) -> list[Entry | Concept]:
    """Return what `concepts_of` does, but leave most rows that are a concept alone as they are."""
    links = {row.long_form for row in entries} | {row.synonym_of for row in entries}
    links.discard("")
    # A link that is no row's very term may name one of a like start and length.
    unmet = links.difference(row.term for row in entries)
    shapes = {(text[:3].lower(), len(text) + gap) for text in unmet for gap in range(-3, 4)}
    joining = {
        at: row
        for at, row in enumerate(entries)
        if (row.translation or row.long_form or row.synonym_of or row.term in links)
        or (row.term[:3].lower(), len(row.term)) in shapes
    }
    concepts = _concept_for_each(list(joining.values()), lang, target)
    kept = set(map(id, join_linked(concepts)))
    made = {at: one for at, one in zip(joining, concepts, strict=True) if id(one) in kept}
    return [made.get(at, row) for at, row in enumerate(entries) if at in made or at not in joining]


def _concept_for_each(entries: Sequence[Entry], lang: str, target: str) -> list[Concept]:
    concepts = []
    for row, texts in zip(entries, remarks(entries, ROW_FIGURES), strict=True):
        figures = dict(text.split(": ", 1) for text in texts)
        described = row.status, row.note, row.kind, row.pos, row.example, row.source
        terms = [Term(row.term, lang, *described, figures), *_translations(row, target)]
        concepts.append(Concept(terms, {"": row.definition} if row.definition else {}))
    return concepts


def _translations(row: Entry, lang: str) -> Iterator[Term]:
    status = "" if row.status == "forbidden" else row.status  # the term is, not its translation
    for text in row.translations:
        forms = {"forms": as_text(row.translation_forms)} if row.translation_forms else {}
        yield Term(text, lang, status, example=row.example_translation, figures=forms)


def join_linked(concepts: list[Concept]) -> list[Concept]:
    """Join each synonym to its main term's concept, and each abbreviation to its long form's."""
    links = [
        (one, key, text)
        for key in ("synonym of", "long form")
        for one in concepts
        if (text := one.terms[0].figures.get(key))
    ]
    if not links:
        return concepts
    lang, texts = concepts[0].terms[0].lang.partition("-")[0], [text for _, _, text in links]
    found = TermIndex.of([[one.terms[0].text] for one in concepts], lang or "und").find(texts)
    homes = {text: concepts[at] for text, at in zip(texts, found, strict=True) if at >= 0}
    moved: dict[int, Concept] = {}

    def root(concept: Concept) -> Concept:
        return root(moved[id(concept)]) if id(concept) in moved else concept

    for row, key, text in links:
        first, concept, home = row.terms[0], root(row), root(homes.setdefault(text, row))
        if home is not concept:
            for one in home, concept:  # each row keeps its own translation
                if other := next((term for term in one.terms if term.lang != first.lang), None):
                    one.terms[0].figures.setdefault("translation", other.text)
            absorb(home, concept)
            moved[id(concept)] = home
        elif key == "long form" and homes[text] is row and all(t.text != text for t in home.terms):
            home.terms.append(Term(text, first.lang, first.status, kind="term", pos=first.pos))
        if key == "long form":
            first.kind = first.kind or "abbreviation"
    return [one for one in concepts if id(one) not in moved]


def absorb(concept: Concept, other: Concept) -> None:
    """Join another row of the same concept to it. A term is forbidden only if both rows say so."""
    own = {(term.lang, term.text): term for term in concept.terms}
    for term in other.terms:
        if (same := own.get((term.lang, term.text))) is None:
            concept.terms.append(term)
        elif same.is_forbidden:
            same.status = term.status
    concept.definitions = other.definitions | concept.definitions
    concept.fields = other.fields | concept.fields
    concept.note = joined(concept.note, other.note)
    concept.record = concept.record and concept.record + other.record


def entries_of(concepts: Sequence[Concept], side: Set[str], numbers: str | None) -> list[Entry]:
    """Return the terms with these language tags, best first. `numbers` is as in `read_terms`."""
    rows, figures = [], []
    for concept in concepts:
        terms = best_first([term for term in concept.terms if term.lang in side])
        others = [one for one in concept.terms if one.lang not in side and not one.is_forbidden]
        others = best_first([term for term in others if term.lang == others[0].lang])
        full = next((term.text for term in terms if term.kind != "abbreviation"), "")
        # A long form that was not itself ranked is no row of a ranking.
        for term in [one for one in terms if "rank" in one.figures] or terms:
            rows.append(_entry(concept, term, others[0] if others else Term(""), full))
            figures.append(term.figures)
    return _sorted_by_figures(rows, figures, numbers)


def pairs_of(concepts: Sequence[Concept]) -> list[Entry]:
    """Return a row for each term of the first language with each translation in the second."""
    source, target, *_ = *languages_in(concepts), None, None
    rows = []
    for concept in concepts:
        terms, others = (
            best_first([term for term in concept.terms if term.lang == lang])
            for lang in (source, target)
        )
        for term, other in product(terms, others or [Term("")]):
            row = _entry(concept, term, other, terms[0].text * (term is not terms[0]))
            row.translation, row.forms = other.text, _items(term.figures.get("forms"))
            row.status = "forbidden" if other.is_forbidden else term.status
            rows.append(row)
    return rows


def _entry(concept: Concept, term: Term, translation: Term, full_form: str) -> Entry:
    fields = term.figures
    return Entry(
        term.text,
        tuple(filter(None, map(clean_line, _items(fields.get("forms"))))) or (term.text,),
        fields.get("selected", "").lower() not in NO,
        kind=term.kind,
        long_form=fields.get("long form") or full_form * (term.kind == "abbreviation"),
        definition=concept.definitions.get(term.lang) or concept.definition,
        status=term.status,
        synonym_of=fields.get("synonym of", ""),
        label=fields.get("label", ""),
        pos=term.pos,
        example=term.example,
        source=term.source,
        note=term.note or concept.note,
        translation=fields.get("translation") or translation.text,
        confidence=to_number(fields.get("confidence", "")),
        inconsistent=fields.get("inconsistent", "").lower() in YES,
        alternatives=_items(fields.get("alternatives")),
        translation_forms=_items(translation.figures.get("forms")),
        example_translation=translation.example,
    )


def _items(cell: str | None) -> tuple[str, ...]:
    return tuple(cell.replace("\n", LIST_SEPARATOR).split(LIST_SEPARATOR)) if cell else ()


def _sorted_by_figures(
    rows: list[Entry], figures: list[dict[str, str]], numbers: str | None
) -> list[Entry]:
    """Give the rows their figures. Sort them by rank, or else by score or frequency."""
    names = ("rank", "score", "frequency", "documents", "number")
    cells = {name: [one.get(name, "") for one in figures] for name in names}
    if any(unnamed := cells.pop("number")):
        numbers = numbers or _meaning_of_numbers(unnamed, [row.term.casefold() for row in rows])
        cells["frequency" if numbers == "count" else numbers] = unnamed
    values = {
        name: [to_number(one, whole=name != "score") for one in cells[name]] for name in cells
    }
    by = next((name for name in names[:3] if any(one is not None for one in values[name])), "rank")
    pairs = zip(cells[by], values[by], strict=True)
    if bad := [cell for cell, value in pairs if value is None and len(cell) > 3]:
        log.warning("%d terms come last, since %r and the like are no %s", len(bad), bad[0], by)
    scores = values["score" if any(cells["score"]) else "frequency"]
    for row, score, *counts in zip(
        rows, scores, values["rank"], values["frequency"], values["documents"], strict=True
    ):
        row.score = score
        row.rank, row.frequency, row.documents = (
            int(one) if one is not None and one.is_integer() else None for one in counts
        )
    sign, key = 1 if by == "rank" else -1, values[by]
    order = sorted(range(len(rows)), key=lambda at: (key[at] is None, sign * (key[at] or 0)))
    return [rows[at] for at in order]


def _meaning_of_numbers(cells: list[str], terms: list[str]) -> str:
    """Tell what a column of numbers without a name holds, or ask."""
    values = [value for value in map(to_number, cells) if value is not None]
    advice = "name the column, or say what they are with --list-numbers (numbers=)"
    marked = [cell for cell in cells if "." in cell or "," in cell]
    if marked and len(marked) < len(values) and all(map(THOUSANDS.fullmatch, marked)):
        raise TermlabError(f"{marked[0]} may be a count or a score; {advice}: count or score")
    if values and values[0] in (0, 1) and all(b - a == 1 for a, b in pairwise(values)):
        return "rank"
    if values != sorted(values) or len(set(values)) < 2 or terms == sorted(terms):
        return "score"
    raise TermlabError(f"its numbers rise, as ranks or as scores may; {advice}: rank or score")


def to_number(cell: str, *, whole: bool = False) -> float | None:
    """Return a number in any locale, or None. The last mark is decimal, except in a count.

    >>> to_number("3,75"), to_number("1.234,5"), to_number("1,234", whole=True), to_number("n/a")
    (3.75, 1234.5, 1234.0, None)
    """
    if not cell or cell.isdecimal():
        return float(cell) if cell else None
    if not whole and cell.replace(".", "", 1).isdecimal():
        return float(cell)
    text = re.sub(r"['\s%]", "", unicodedata.normalize("NFKC", cell))
    marks = "[.,]" if whole and THOUSANDS.fullmatch(text) else "[.,](?=.*[.,])"
    try:
        number = float(re.sub(marks, "", text).replace(",", "."))
    except ValueError:
        return None
    return number if number == number else None
