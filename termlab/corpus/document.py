"""A document: a file, a table row or a bibliographic record."""

from typing import NamedTuple


class TaggedWord(NamedTuple):
    """A token that someone else has analysed, as in a CoNLL-U file."""

    word: str
    offset: int
    tag: str
    lemma: str
    starts_sentence: bool


class Document(NamedTuple):
    text: str
    """Clean text: single spaces, and a line break only after a heading or paragraph.

    A title is its first line.
    """
    source: str = ""
    """Where a reader finds it again: the file, and the row or record in it."""
    domain: str = ""
    tagged: tuple[TaggedWord, ...] = ()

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


class Options(NamedTuple):
    """What a reader is told besides its file."""

    lang: str | None = None
    text_column: str | None = None
    in_pieces: bool = False
    """Whether a huge text file may come as several documents."""
