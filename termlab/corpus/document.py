"""A document: a file, a table row or a bibliographic record."""

from typing import NamedTuple

from termlab.corpus.placeholders import CODE, without_code


class TaggedWord(NamedTuple):
    """A token that someone else has analysed, as in a CoNLL-U file."""

    word: str
    offset: int
    tag: str
    lemma: str
    starts_sentence: bool


class Span(NamedTuple):
    """A term that someone has marked in a document's text, as in an IOB or brat file."""

    start: int
    end: int
    term: str
    """`text[start:end]`, without the gaps if the term is in several pieces."""
    label: str = ""


class Document(NamedTuple):
    text: str
    """Clean text: single spaces, and a line break only after a heading or paragraph.

    A title is its first line. Inline code stands in backticks.
    """
    source: str = ""
    """Where a reader finds it again: the file, and the row or record in it."""
    domain: str = ""
    tagged: tuple[TaggedWord, ...] = ()
    spans: tuple[Span, ...] | None = None
    """None unless the document is annotated."""

    @property
    def prose(self) -> str:
        """The text with underscores for code and placeholders, so that all offsets stay."""
        return without_code(self.text)

    @property
    def code(self) -> set[str]:
        """The strings that stand as inline code."""
        return {found[1:-1] for found in CODE.findall(self.text)} if "`" in self.text else set()

    @property
    def words(self) -> int:
        """The size in words, as white space parts them."""
        return self.text.count(" ") + self.text.count("\n") + bool(self.text)


class Skipped(NamedTuple):
    """A file or document that was left out."""

    source: str
    reason: str

    def __str__(self) -> str:
        return f"{self.source}: {self.reason}"


class Foreign(Skipped):
    """A document, or a number of `passages`, that was left out for its language."""

    lang: str
    passages: int


class Options(NamedTuple):
    """What a reader is told besides its file."""

    lang: str | None = None
    text_column: str | None = None
    in_pieces: bool = False
    """Whether a huge text file may come as several documents."""
