"""Lists as language models and people type them, with a sentence before or after."""

import json
import re
from contextlib import suppress

from termlab.termbase.conversion import to_number

BULLET = re.compile(r"(\s*)(?:[-*+•·▪◦‣–—]|\(?\d{1,5}[.)])\s+(\S[^\t]*)")
BOLD = re.compile(r"\*\*(.+?)\*\*|__(\S.*?\s.*?)__|`(.+?)`")
GLOSS = re.compile(r":(?:\s|$)| [-–—] |—| \(")
JSON_START = re.compile(r'(?:^|(?<=:))\s*(?=\[\s*["{\]]|\{\s*")', re.MULTILINE)
TABLE_RULE = re.compile(r"\|?[ :]*-+[-|: ]*\|[-|: ]*")
QUOTES = "\"'“”‘’„«»*`"


def typed_records(text: str) -> list[dict] | None:
    """Return the records of JSON, bullets, a Markdown table, "a = b" or a line with commas.

    None means that the text is none of these, but a term a line or a table.

    >>> typed_records("Here are the terms:\\n1. **yaw drive**: turns it\\n2. hub\\nAnything else?")
    [{'term': 'yaw drive'}, {'term': 'hub'}]
    """
    lines = [line.rstrip() for line in text.split("\n") if line.strip()]
    lines = [line for line in lines if not line.lstrip().startswith("```")]
    items = _json_items(text) or _markdown_table(lines) or _marked(lines) or _pairs(lines)
    items = items or _one_line(lines)
    if items is None and (bare := _without_sentences(lines)) != lines and "\t" not in text:
        items = bare
    if items is None:
        return None
    return [one if isinstance(one, dict) else {"term": one} for one in items]


def _json_items(text: str) -> list | None:
    start = JSON_START.search(text, endpos=2000)
    if not start:
        return None
    with suppress(ValueError, RecursionError):
        text = re.sub(r",(?=\s*[\]}])", "", text[start.end() :])  # a comma after the last item
        value = json.JSONDecoder(strict=False).raw_decode(text)[0]
        values = value.values() if isinstance(value, dict) else [value]
        lists = [one for one in values if isinstance(one, list)]
        if all(isinstance(one, int | float) for one in values):
            return [{"term": term, "score": score} for term, score in value.items()]
        return [item for one in lists for item in one if isinstance(item, str | dict)]
    return None


def _markdown_table(lines: list[str]) -> list | None:
    rows = [line.strip() for line in lines if line.lstrip().startswith("|")]
    if len(rows) < 3 or not TABLE_RULE.fullmatch(rows[1]):
        return None
    header, _, *body = ([one.strip(" *`") for one in row.strip("|").split("|")] for row in rows)
    return [dict(zip(header, row, strict=False)) for row in body]


def _marked(lines: list[str]) -> list | None:
    """Return the lines with a bullet or a number, or else the bold ones, if most have one."""
    bullets = [found.groups() for line in lines if (found := BULLET.fullmatch(line))]
    bold = [("", line.strip()) for line in lines if line.lstrip().startswith("**")]
    others = [line for line in lines if not (BULLET.fullmatch(line) or _is_prose(line))]
    items = bullets or bold
    if len(items) <= sum(not line.lstrip().startswith("**") for line in others):
        return None
    if not bullets and len(bold) == 1 and len(several := BOLD.findall(bold[0][1])) > 1:
        return list(map("".join, several))
    texts = [
        item
        for (indent, item), (deeper, _) in zip(items, [*items[1:], ("", "")], strict=True)
        if not (item.rstrip("*").endswith(":") and len(deeper) > len(indent))  # a heading
    ]
    groups = [_one_line([text]) or [text.split(":")[-1].strip(" *")] for text in texts]
    short = sum(len(terms) > 2 and all(len(one.split()) < 5 for one in terms) for terms in groups)
    if short > max(len(texts) / 2, 1):  # as in "- **Gaits:** walk, trot, canter"
        texts = [term for terms in groups for term in terms]
    return list(map(_term_of, texts))


def _pairs(lines: list[str]) -> list | None:
    """Return the records of lines that all read "term = translation" or "term: definition"."""
    for mark, field in (" = ", "translation"), (": ", "definition"):
        parts = [line.split(mark, 1) for line in lines]
        if parts[1:] and all(len(one) == 2 and not re.search('[\t;,"]', one[0]) for one in parts):
            name = field if to_number(parts[0][1]) is None else "number"
            return [{"term": term, name: rest} for term, rest in parts]
    return None


def _term_of(item: str) -> str:
    """Return the term without its markup, and without the explanation after it."""
    marked = BOLD.match(item)
    return _bare(GLOSS.split("".join(marked.groups("")) if marked else item)[0].rstrip(",;"))


def _bare(term: str) -> str:
    term = term.strip()
    term = term.removesuffix(".") if term.count(".") == 1 else term
    while len(term) > 2 and term[0] in QUOTES and term[-1] in QUOTES:
        term = term[1:-1]
    return term


def _one_line(lines: list[str]) -> list | None:
    if lines and [line for line in lines if not line.endswith(",")] == lines[-1:]:
        lines = [" ".join(lines)]  # it was wrapped
    line = max(lines, key=lambda one: one.count(",") + one.count(";"), default="")
    if "\t" in line or not all(_is_prose(one) for one in lines if one is not line):
        return None
    line = re.sub(r"^[^:]*:\**\s+", "", line.strip())
    line = re.sub(r"(?<=\w\w)\. [A-Z][^;]*[.!?]$", "", line)
    line = line[1:-1] if re.fullmatch(r"\[.*\]", line) else line  # as Python prints a list
    separator = ";" if ";" in line else r",(?!\d)(?![^(]*\))"
    *items, last = re.split(separator, line)
    return (
        [_bare(one) for one in [*items, re.sub("^ (and|und|et|en) ", "", last)]] if items else None
    )


def _is_prose(line: str) -> bool:
    text = line.strip(" *")
    if not text.endswith((".", "!", "?")):
        return text.endswith(":") or text.startswith(("# ", "##", "---"))
    lower = sum(word.islower() for word in text.removesuffix(" et al.").split())
    return text[0].isupper() and lower > text.endswith(".")


def _without_sentences(lines: list[str]) -> list[str]:
    terms = [at for at, line in enumerate(lines) if not _is_prose(line)]
    return lines[terms[0] : terms[-1] + 1] if terms else lines
