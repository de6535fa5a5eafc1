"""CoNLL-U: text that someone else has split, tagged and lemmatised."""

from collections.abc import Iterator
from itertools import groupby, islice

from termlab.corpus.cleaning import clean_line
from termlab.corpus.document import Document, Options, TaggedWord
from termlab.corpus.sources import File
from termlab.errors import TermlabError

ID, FORM, LEMMA, TAG, MISC = 0, 1, 2, 3, 9
PIECE_WORDS = 500_000

Token = tuple[str, str, str, bool]
"""The word, its tag, its lemma and whether a space follows."""


def read_conllu(file: File, options: Options) -> Iterator[Document]:
    """Yield one document for each `# newdoc`, or else for the file. A sentence is a line."""
    source, words = file.name, 0
    sentences: list[list[Token]] = []
    for is_blank, group in groupby(enumerate(file.lines(), 1), lambda item: item[1].isspace()):
        lines = [] if is_blank else list(group)
        starts = [(number, line) for number, line in lines if line.startswith("# newdoc")]
        if starts or (options.in_pieces and words > PIECE_WORDS):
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
