"""From text to untagged tokens.

Arrow splits the text at spaces. The regular expression then runs once per distinct chunk, such
as "(women's)", and NumPy spreads its tokens over the chunk's occurrences.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import regex

from termlab.arrays import Array, column, number, ranges, run_starts, shifted
from termlab.languages import Language
from termlab.tokens.tokens import ADDRESS, Tokens

SENTENCE_END = regex.compile(r"""[.!?…]["')\]»«”“]*$""")


def tokenise(texts: Sequence[str], language: Language) -> Tokens:
    """Split texts into tokens and sentences. A line break always ends a sentence.

    >>> from termlab.languages import get_language
    >>> tokenise(["Dr. Li's COVID-19 study."], get_language("en")).vocabulary
    ['Dr.', 'Li', "'s", 'COVID-19', 'study', '.']
    """
    text = "\n".join(texts)
    chunks, chunk, chunk_start, starts_line = _split_at_spaces(text)
    split = _token_pattern(language).findall
    pieces = [[chunk] if chunk.isalpha() else split(chunk) for chunk in chunks]
    vocabulary, piece_word = number(piece for some in pieces for piece in some)

    sizes = column(len, pieces, np.int32)
    first_piece = np.cumsum(sizes) - sizes
    size = sizes[chunk]
    word = piece_word[ranges(first_piece[chunk], size)]
    lengths = column(len, vocabulary, np.int32)[word]
    letters_before = np.cumsum(lengths) - lengths
    start = letters_before + np.repeat(chunk_start - letters_before[np.cumsum(size) - size], size)

    text_sizes = column(len, texts, np.int64) + 1
    text_start = np.cumsum(text_sizes) - text_sizes
    document = np.searchsorted(text_start, start, side="right") - 1
    starts_sentence = starts_line | _follows_sentence_end(chunks, pieces, chunk, language)
    return Tokens(
        vocabulary,
        word=word,
        tag=np.zeros(len(word), np.uint8),
        offset=(start - text_start[document]).astype(np.int32),
        sentence=np.repeat(np.cumsum(starts_sentence, dtype=np.int32) - 1, size),
        document=document.astype(np.int32),
        lemma=np.full(len(word), -1, np.int32),
    )


@cache
def _token_pattern(language: Language) -> regex.Pattern[str]:
    return regex.compile(
        rf"""
        {ADDRESS}
        | (?:\p{{L}}\.){{2,}}(?!\w) | \L<abbreviations>\.(?!\w)
        | \L<elisions> | \L<clitics>\b
        | (?: (?!\L<clitics>\b)\w | (?<=\w)(?!\L<clitics>\b)[-'&](?=\w) | (?<=\d)[.,](?=\d) )+
          (?:\++(?!\w))?
        | \.+ | .
        """,
        regex.VERBOSE | regex.IGNORECASE,
        **{
            name: getattr(language, name) or [" "]  # an empty list would match everywhere
            for name in ("abbreviations", "elisions", "clitics")
        },
    )


def _split_at_spaces(text: str) -> tuple[list[str], Array, Array, Array]:
    """Return the distinct chunks, and each chunk's id, its offset and whether it starts a line."""
    data = np.frombuffer(text.encode(), np.uint8)
    filled = data > ord(" ")
    start, end = np.flatnonzero(np.diff(filled, prepend=False, append=False)).reshape(-1, 2).T
    bounds = np.append(0, np.cumsum(end - start))
    strings = pa.LargeStringArray.from_buffers(
        len(start), pa.py_buffer(bounds), pa.py_buffer(data[filled])
    )
    encoded = pc.dictionary_encode(strings)
    continuation_bytes = np.flatnonzero(data >> 6 == 0b10)
    return (
        encoded.dictionary.to_pylist(),
        np.from_dlpack(encoded.indices),
        start - np.searchsorted(continuation_bytes, start),
        run_starts(np.searchsorted(np.flatnonzero(data == ord("\n")), start)),
    )


def _follows_sentence_end(
    chunks: list[str], pieces: list[list[str]], chunk: Array, language: Language
) -> Array:
    """After an abbreviation, only a function word with a capital starts a sentence."""
    has_stop = column(lambda text: not text.isalpha() and bool(SENTENCE_END.search(text)), chunks)
    abbreviated = column(lambda some: some[-1][0].isalpha(), pieces)
    lower_case = column(lambda text: text[0].islower(), chunks)
    function_word = column(lambda some: some[0].lower() in language.stop_words, pieces)
    return (
        shifted(has_stop[chunk], -1)
        & ~lower_case[chunk]
        & (~shifted(abbreviated[chunk], -1) | function_word[chunk])
    )
