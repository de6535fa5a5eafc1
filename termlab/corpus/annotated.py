"""Text that someone else has annotated: CoNLL-U with its tags, IOB and brat with their terms."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator
from functools import cache
from itertools import accumulate, groupby, islice

from termlab.corpus.cleaning import clean, clean_line
from termlab.corpus.document import Document, Span, TaggedWord
from termlab.corpus.sources import File
from termlab.errors import TermlabError

IOB = (".iob", ".iob2", ".bio", ".iobes", ".bioes", ".conll")
IOB_LINE = re.compile(
    r"""(\S+)(?:[ \t].*)?[ \t](?:O|([BIESLU])(?:[-_](\S+))?)(?:[ \t][01]\.\d+)?"""
)
"""A token, any other columns, a tag with its label, and perhaps a probability."""
NUMBERED = re.compile(r"^\d+[ \t]+(?=\S+[ \t])", re.M)
NO_SPACE = re.compile(r"(?i)\S+ ([.,;:!?)\]%]|'s)|([(\[]|([cdjlmnst]|qu)') \S+|([cdjlmnst]|qu) '")
"""Two tokens that are written as one."""
BRAT_LINE = re.compile(r"T\d+\s+(\S+) (\d+ \d+(?:;\d+ \d+)*)\s(.*)")
ID, FORM, LEMMA, TAG, MISC = 0, 1, 2, 3, 9
PIECE_WORDS = 500_000

Token = tuple[str, str, str, bool]
"""The word, its tag, its lemma and whether a space follows."""


def read_conllu(file: File, in_pieces: bool) -> Iterator[Document]:
    """Yield one document for each `# newdoc`, or else for the file. A sentence is a line."""
    source, words = file.name, 0
    sentences: list[list[Token]] = []
    for is_blank, group in groupby(enumerate(file.lines(), 1), lambda item: item[1].isspace()):
        lines = [] if is_blank else list(group)
        starts = [(number, line) for number, line in lines if line.startswith("# newdoc")]
        if starts or (in_pieces and words > PIECE_WORDS):
            yield _document(sentences, source)
            sentences, words = [], 0
        for number, line in starts:
            source = f"{file.name}:{line.partition('=')[2].strip() or number}"
        rows = (_row(number, line) for number, line in lines if not line.startswith("#"))
        if tokens := list(_tokens(row for row in rows if "." not in row[ID])):  # no empty nodes
            sentences.append(tokens)
            words += len(tokens)
    yield _document(sentences, source)


def _row(number: int, line: str) -> list[str]:
    row = line.rstrip("\n").split("\t")
    if len(row) != 10 or not row[ID].replace("-", "", 1).replace(".", "", 1).isdecimal():
        raise TermlabError(f"line {number} is not CoNLL-U, which has a number and 9 more columns")
    row[FORM], row[LEMMA] = clean_line(row[FORM]), clean_line(row[LEMMA].removeprefix("_"))
    return row


def _tokens(rows: Iterator[list[str]]) -> Iterator[Token]:
    """Keep words as written: "women" and "'s" are two, but "du" is one, with the tag of "de"."""
    for row in rows:
        first, _, last = row[ID].partition("-")
        parts = list(islice(rows, max(0, int(last) - int(first) + 1))) if last else [row]
        if "".join(part[FORM] for part in parts) != row[FORM]:
            parts = [[row[ID], row[FORM], "", parts[0][TAG] if parts else "X"]]
        for part in parts:
            if part[FORM]:
                has_space = part is parts[-1] and "SpaceAfter=No" not in row[MISC]
                yield part[FORM], part[TAG], part[LEMMA], has_space


def _document(sentences: list[list[Token]], source: str) -> Document:
    parts, tagged, offset = [], [], 0
    for sentence in sentences:
        for number, (word, tag, lemma, has_space) in enumerate(sentence, 1):
            tagged.append(TaggedWord(word, offset, tag, lemma, starts_sentence=number == 1))
            parts.append(word + ("\n" if number == len(sentence) else " " * has_space))
            offset += len(parts[-1])
    has_tags = any(word.tag != "_" for word in tagged)
    return Document("".join(parts).rstrip(), source, tagged=tuple(tagged) if has_tags else ())


def is_iob(text: str) -> bool:
    """Tell a text whose lines are a token and a tag, some of them outside any term."""
    lines = [line.strip() for line in text[:3000].split("\n")[:100] if not _is_comment(line)]
    narrow = (line for line in lines if len(line.split(maxsplit=5)) <= 5)
    tags = [found[2] for found in map(IOB_LINE.fullmatch, narrow) if found]
    return len(tags) > 0.7 * sum(map(bool, lines)) and None in tags


def _is_comment(line: str) -> bool:
    return line.startswith("#") and not IOB_LINE.fullmatch(line.strip())


def read_iob(file: File) -> Iterator[Document]:
    """Read IOB, BIO, IOBES or BILOU. `-DOCSTART-` starts a document, and a sentence is a line."""
    parts: list[str] = []
    spans: list[Span] = []
    size, gap, last, is_open, source = 0, "", "", False, file.name
    lines: Iterator[str] = map(str.strip, file.lines())
    head = next(file.blocks())[:3000]
    if len(NUMBERED.findall(head)) > 0.8 * len(re.findall(r"(?m)^[^#\s]", head)):
        lines = (NUMBERED.sub("", line) for line in lines)  # the token is in the second column
    for number, line in enumerate(lines, 1):
        if line.startswith("-DOCSTART-"):
            yield Document("".join(parts), source, spans=tuple(spans))
            parts, spans, size, is_open, source = [], [], 0, False, f"{file.name}:{number}"
        elif not line:
            gap, is_open = "\n", False
        elif not (found := IOB_LINE.fullmatch(line)):
            if parts and not _is_comment(line):  # the first may be a header
                file.skip(f"{file.name}:{number}", "not a token and its IOB tag")
        elif word := clean_line(found[1]):
            tag, label = found[2] or "O", found[3] or ""
            gap = "" if not parts or NO_SPACE.fullmatch(last + gap + word) else gap
            last = last + word if word == "'" and not gap else word
            parts.append(gap + word)
            size += len(parts[-1])
            if tag in "IEL" and is_open and label == spans[-1].label:
                spans[-1] = spans[-1]._replace(end=size, term=spans[-1].term + parts[-1])
            elif tag != "O":
                spans.append(Span(size - len(word), size, word, label))
            gap, is_open = " ", tag in "BI"
    yield Document("".join(parts), source, spans=tuple(spans))


def read_brat(file: File, annotations: File) -> Document:
    """Read a text and its marked spans. Cleaning moves the spans, but keeps every letter."""
    raw = file.text()
    text = clean(raw)
    letters_in_text = [0, *accumulate(map(_letters, text))]
    # Offsets may count a line end as two characters, or a byte-order mark as one.
    layouts = {one: [0, *accumulate(map(_letters, one))] for one in (raw, raw.replace("\n", " \n"))}
    layouts |= {f" {one}": [0, *letters] for one, letters in layouts.items()}
    spans = []
    for number, line in enumerate(annotations.lines(), 1):
        if not line.startswith("T"):  # a relation, an attribute or a note
            continue
        found = BRAT_LINE.match(line)
        at = list(map(int, re.findall(r"\d+", found[2]))) if found else []
        for layout, letters in layouts.items():
            marked = " ".join(layout[i:j] for i, j in zip(at[::2], at[1::2], strict=True))
            term = clean_line(marked)
            if found and max(at) <= len(layout) and clean_line(found[3]).split() == (
                clean_line(marked.replace("\n", " ")).split()
            ) and (core := re.search(r"[^\W_](.*[^\W_])?", term)):  # fmt: skip
                start = bisect_left(letters_in_text, letters[at[0]] + 1) - 1 - core.start()
                end = bisect_left(letters_in_text, letters[at[-1]]) + len(term) - core.end()
                spans.append(Span(start, end, term, found[1]))
                break
        else:
            file.skip(f"{annotations.name}:{number}", "does not match the text at its offsets")
    return Document(text, file.name, spans=tuple(sorted(spans)))


@cache
def _letters(character: str) -> int:
    """Return how many letters and digits a character is in clean text: 2 for a ligature."""
    return sum(map(str.isalnum, unicodedata.normalize("NFKD", clean_line(character))))
