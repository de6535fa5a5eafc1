"""A report's first page: every selected term, with what the documents say of it."""

import gzip
from base64 import b64encode
from collections.abc import Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from IPython.display import HTML

import termlab as tl
from termlab.arrays import Array
from termlab.candidates import Counts, TermSearch
from termlab.display import escape, script_json
from termlab.errors import TermlabError
from termlab.projects import Project
from termlab.ranking import Ranking, best_examples, find_variants
from termlab.reports.output import TERM_FILES
from termlab.termbase import Entry, entry_columns, write_glossary

GLOSSARY_COLUMNS = ("term", "translation", "confidence", "alternatives", "frequency")
MOST_BYTES = 4_800_000
MOST_CONTEXTS, MOST_SPELLINGS, MOST_LINKED = 3, 8, 4


def term_list(project: Project, folder: Path) -> HTML:
    """Show the terms with a search box, and write the files that it links to in the folder."""
    ranking = project.align() if project.has("target") else project.terms
    review = tl.Review(ranking, project.review_file()) if project.has_review else None
    entries, accepted = _entries(ranking, review)
    target = (review.log.target_lang if review else None) or project.target
    if not target and any(entry.translation for entry in entries):
        raise TermlabError("the review has translations; give their language with --target")
    about: dict[str, Any] = {"lang": project.text.lang, "target_lang": target}
    about |= {"signature": ranking.signature, "inputs": ranking}
    for name in TERM_FILES:
        write_glossary(entries, folder / name, **about)
    links = (
        f'<a download href="{name}">{name.partition(".")[2].upper()}</a>' for name in TERM_FILES
    )

    counts = ranking.counts
    rows = counts.find([entry.forms[0] if entry.forms else entry.term for entry in entries])
    inflections = script_json(list(map(" ".join, TermSearch(counts).inflections(rows[rows >= 0]))))
    items, spare = _items(entries, counts, rows)
    room = MOST_BYTES - len("".join([inflections, *items]).encode()) - len("</div>") * len(items)
    # From a disk, a browser would show the TBX file and not save it, so the page holds a copy.
    packed = b64encode(gzip.compress((folder / "terms.tbx").read_bytes(), 6)).decode()
    packed *= len(packed) < room
    _add_contexts(items, spare, room - len(packed))
    return HTML(
        f"<p>{_who_chose(accepted, len(entries) - accepted)} This page and its files quote "
        "the documents: share them only with people who may read those.</p>"
        '<div class="toolbar"><input type="search" aria-label="Search the terms" '
        'placeholder="Search, in any inflection"><output></output>'
        f'<p class="save">Download as {" ".join(links)}</p></div>'
        f'<ol id="terms" lang="{project.text.lang}">{"</div>".join([*items, ""])}</ol>'
        '<button id="more" hidden></button>'
        f'<script type="application/json" id="inflections">{inflections}</script>'
        f'<script type="text/plain" id="tbx">{packed}</script>'
    )


def glossary(pairs: Ranking, review: "tl.Review") -> pd.DataFrame:
    """List the selected terms that have a translation, as the review left them."""
    entries = [entry for entry in _entries(pairs, review)[0] if entry.translation]
    frame = pd.DataFrame(entry_columns(entries, GLOSSARY_COLUMNS))
    frame.attrs["signature"] = pairs.signature
    return frame


def _entries(ranking: Ranking, review: "tl.Review | None") -> tuple[list[Entry], int]:
    """Return the accepted terms and then the undecided selected ones, and the first's number."""
    shortlist = ranking.shortlist()
    selected = shortlist.entries(examples=True)
    if not review:
        return selected, 0
    accepted = review.entries(examples=True)
    decided, edited = review.verdicts(), review.terms_by_row()
    undecided = [
        review.entry(edited[row], row) if row in edited else entry
        for entry, row in zip(selected, shortlist.rows.tolist(), strict=True)
        if row not in decided
    ]
    for rank, entry in enumerate(accepted + undecided, 1):
        entry.rank = rank
    return accepted + undecided, len(accepted)


def _who_chose(accepted: int, others: int) -> str:
    if not accepted:
        return f"{others:,} terms, selected automatically, the best first."
    rest = f", then {others:,} that were selected automatically" * bool(others)
    return f"{accepted:,} terms that were accepted in the review{rest}."


def _items(
    entries: Sequence[Entry], counts: Counts, rows: Array
) -> tuple[list[str], list[list[str]]]:
    """Return each term's HTML, left open after its first context, and its further contexts."""
    found = iter(best_examples(counts, rows[rows >= 0], MOST_CONTEXTS))
    items, spare = [], []
    for entry, row, related in zip(entries, rows.tolist(), _related(counts, rows), strict=True):
        contexts = {entry.example: entry.source} | dict(next(found) if row >= 0 else ())
        quotes = [_quote(entry, text, source) for text, source in contexts.items() if text]
        if entry.definition and entry.definition not in list(contexts)[:1]:
            quotes = [one for one in quotes if 'class="definition"' not in one]
            first = _quote(entry, entry.definition, contexts.get(entry.definition, ""))
            quotes[:1] = [first + "".join(quotes[:1])]
        items.append(f"\n<li><div>{_heading(entry, related)}</div><div>{''.join(quotes[:1])}")
        spare.append(quotes[1:])
    return items, spare


def _add_contexts(items: list[str], spare: list[list[str]], room: int) -> None:
    """Give the terms a second context from the best one down, then a third, while there is room."""
    for level in range(MOST_CONTEXTS - 1):
        for at, quotes in enumerate(spare):
            if level < len(quotes) and (room := room - len(quotes[level].encode())) > 0:
                items[at] += quotes[level]


def _related(counts: Counts, rows: Array) -> list[list[str]]:
    """Return each row's closest variants, such as its abbreviation and its compounds."""
    skip = {"same head", "long form"}
    linked = [
        find_variants(counts, row, skip=skip)[:MOST_LINKED] if row >= 0 else []
        for row in rows.tolist()
    ]
    terms = iter(counts.citation_forms(np.array([one.row for one in chain(*linked)], int)))
    return [list(islice(terms, len(some))) for some in linked]


def _heading(entry: Entry, related: list[str]) -> str:
    """Return the term and its facts. The search looks at the h3 and at each `b`."""
    facts = [entry.kind, entry.status, f"{entry.frequency:,}×" if entry.frequency else ""]
    spellings: dict[str, str] = {}
    for form in entry.term, *entry.forms:
        spellings.setdefault(form.casefold(), form)
    lines = {
        "translation": [entry.translation],
        "or": entry.alternatives[:MOST_LINKED],
        "long form": [entry.long_form],
        "synonym of": [entry.synonym_of],
        "also written": list(spellings.values())[1 : 1 + MOST_SPELLINGS],
        "note": [entry.note],
    }
    html = f"<h3>{escape(entry.term)}</h3><small>{' · '.join(filter(None, facts))}</small>"
    for label, texts in lines.items():
        html += f"<p>{label}: <b>{escape(' · '.join(texts))}</b>" * any(texts)
    return html + f"<p>related: {escape(' · '.join(related))}" * bool(related)


def _quote(entry: Entry, text: str, source: str) -> str:
    """Return a sentence with the term marked, if it stands at the start of a word."""
    forms = sorted(entry.forms or [entry.term], key=len, reverse=True)
    parts = (f" {text}".partition(before + form) for before in " (“" for form in forms)
    left, match, right = next((one for one in parts if one[1]), (text, "", ""))
    html = escape(left + match[:1]).lstrip() + f"<mark>{escape(match[1:])}</mark>" * bool(match)
    html += escape(right) + f" <cite>{escape(source)}</cite>" * bool(source)
    if text == entry.example and entry.example_translation:
        html += f"<br><i>{escape(entry.example_translation)}</i>"
    return f'<p class="definition">{html}' if text == entry.definition else f"<p>{html}"
