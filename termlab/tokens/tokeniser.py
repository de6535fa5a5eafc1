"""From text to untagged tokens.

The text is split at spaces. The regular expression then runs once per distinct chunk, such
as "(women's)", and NumPy spreads its tokens over the chunk's occurrences.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np
import regex

from termlab.arrays import (
    Array,
    blocks,
    column,
    group,
    number,
    paired_keys,
    ranges,
    shifted,
    starts_of,
)
from termlab.languages import Language
from termlab.tokens.symbols import CHEMICAL_BRACKETS, LEADING_STOP, TECHNICAL_SYMBOL
from termlab.tokens.tokens import ADDRESS, Tokens

_OPENERS = "\"'([«»„“"
_CLOSERS = "\"')]»«”“"
_LONGEST_SHARED_CHUNK = 256  # bytes: a longer one is not compared with others
_STOPS = tuple(".!?…")
_find_chemical_brackets = regex.compile(CHEMICAL_BRACKETS.encode()).finditer


def tokenise(texts: Sequence[str], language: Language) -> Tokens:
    """Split texts into tokens and sentences. A line break always ends a sentence.

    >>> from termlab.languages import get_language
    >>> tokenise(["Dr. Li's COVID-19 study."], get_language("en")).vocabulary
    ['Dr.', 'Li', "'s", 'COVID-19', 'study', '.']
    """
    chunks, chunk, chunk_start, starts_line = _split_at_spaces("\n".join(texts))
    chunks, chunk = _detach_full_stops(chunks, chunk, starts_line, language)
    vocabulary, pieces, piece_start, first_piece, sizes = _split_chunks(chunks, language)
    size = sizes.take(chunk)
    first_token = np.cumulative_sum(size, include_initial=True)
    chunk_of_token = np.repeat(np.arange(len(chunk)), size)
    piece = ranges(first_piece.take(chunk), size)
    word = pieces.take(piece)

    text_start = starts_of(column(len, texts, int) + 1)
    text_chunks = np.diff(chunk_start.searchsorted(text_start), append=len(chunk))
    document = np.repeat(np.arange(len(texts), dtype=np.int32), text_chunks)
    chunk_offset = (chunk_start - text_start.take(document)).astype(np.int32)

    starts_sentence = starts_line.copy()
    has_stop = np.array([text.rstrip(_CLOSERS).endswith(_STOPS) for text in chunks], bool)
    after_stop = np.flatnonzero(has_stop.take(chunk[:-1])) + 1
    following = first_token[after_stop]
    starts_sentence[after_stop] |= _stop_ends_sentence(
        vocabulary, word[following - 1], word[following], language
    )
    return Tokens(
        vocabulary,
        word=word,
        tag=np.zeros(len(word), np.uint8),
        offset=chunk_offset.take(chunk_of_token) + piece_start.take(piece),
        sentence=(np.cumsum(starts_sentence, dtype=np.int32) - 1).take(chunk_of_token),
        document=document.take(chunk_of_token),
    )


@cache
def _token_pattern(language: Language) -> regex.Pattern[str]:
    initial = r"(?:\p{L}|\d\d?)" if language.ordinal_stop else r"\p{L}"
    return regex.compile(
        rf"""
        \n | \p{{L}}++(?=[,;:)]?\n) | [,;:()] | \.(?=\n)     # shortcuts for most chunks
        | {ADDRESS}
        | (?:\p{{L}}\.){{2,8}}+(?!\w) | \L<abbreviations>\.(?!\w)
        | (?<=(?:^|\n)[{regex.escape(_OPENERS)}]?){initial}\.(?=[,;:]?\n)
        | \p{{L}}++(?=\.\n) | \L<elisions> | \L<clitics>(?![\w-])
        | (?: {LEADING_STOP} | (?!\L<clitics>(?![\w-]))\w )
          (?: (?!\L<clitics>(?![\w-]))
              (?: \w | [-'&](?=\w) | (?<=\d)[.,](?=\d)
                | (?-i:{language.gender_mark or "(?!)"}) | {TECHNICAL_SYMBOL} ) )*+
          (?: \++(?!\w) | (?<=\p{{L}}{{2}})-(?=,?\n) )?     # "C++", and "Wind-" before "und"
        | \.+ | [^ ]
        """,
        regex.VERBOSE | regex.IGNORECASE,
        **{
            name: getattr(language, name) or ["\0"]  # an empty list would match everywhere
            for name in ("abbreviations", "elisions", "clitics", "stop_words")
        },
    )


def _split_at_spaces(text: str) -> tuple[list[str], Array, Array, Array]:
    """Return the distinct chunks, and each chunk's id, its offset and whether it starts a line."""
    utf8 = f"\n{text}{' ' * 8}".encode()
    data = np.frombuffer(utf8, np.uint8)
    filled = data > ord(" ")
    for brackets in _find_chemical_brackets(utf8):
        filled[brackets.start() : brackets.end()] = True
    start, end = (np.flatnonzero(filled > shifted(filled, side)) for side in (-1, 1))
    end += 1
    keys = [_byte_keys(utf8, start[some], end[some]) for some in blocks(len(start))]
    first, chunk = group(np.concatenate(keys))
    in_order = np.argsort(first)
    spans = zip(start[first[in_order]].tolist(), end[first[in_order]].tolist(), strict=True)
    chunks = [utf8[a:b].decode() for a, b in spans]

    def count_before(positions: Array) -> Array:
        return np.bincount(start.searchsorted(positions), minlength=len(start))[: len(start)]

    continuation_bytes = count_before(np.flatnonzero(data.view(np.int8) < -64)).cumsum()
    starts_line = count_before(np.flatnonzero(data == ord("\n"))) > 0
    return chunks, np.argsort(in_order).take(chunk), start - 1 - continuation_bytes, starts_line


def _byte_keys(utf8: bytes, start: Array, end: Array) -> Array:
    """Hash spans of bytes, eight bytes at a time. At least eight must follow the last span."""
    eights = np.ndarray(len(utf8) - 7, "<u8", utf8, strides=(1,))
    keys, at = np.zeros(len(start), np.uint64), np.arange(len(start))
    for _ in range(_LONGEST_SHARED_CHUNK // 8):
        spare_bits = (8 * (start + 8 - end).clip(0)).astype(np.uint64)
        keys[at] = paired_keys(keys.take(at), eights[start] << spare_bits)
        on = np.flatnonzero(end - start > 8)
        at, start, end = at.take(on), start.take(on) + 8, end.take(on)
        if not len(at):
            break
    keys[at] = paired_keys(keys[at], start)
    return keys


def _detach_full_stops(
    chunks: list[str], chunk: Array, starts_line: Array, language: Language
) -> tuple[list[str], Array]:
    """Tell "vitamin D. The" from "E. coli", "by J. Smith", "z. B." and "am 3. Mai"."""
    is_short = column(len, chunks, int) <= 4
    short = np.flatnonzero(is_short)
    is_short[short] = [_is_initial(chunks[index], language) for index in short]
    ends_line = shifted(starts_line, 1, True)
    detached = []
    for place in np.flatnonzero(is_short.take(chunk)).tolist():
        before = "" if starts_line[place] else chunks[chunk[place - 1]]
        after = "" if ends_line[place] else chunks[chunk[place + 1]]
        if not _keeps_stop(before, after, language):
            detached.append(place)
    originals, copy = np.unique(chunk[detached], return_inverse=True)
    chunk[detached] = len(chunks) + copy
    return chunks + [f"{chunks[index][:-1]} ." for index in originals], chunk


def _is_initial(text: str, language: Language) -> bool:
    stem = text.lstrip(_OPENERS).removesuffix(".")
    is_ordinal = language.ordinal_stop and stem.isdigit()
    return text.endswith(".") and (is_ordinal or (len(stem) == 1 and stem.isalpha()))


def _keeps_stop(before: str, after: str, language: Language) -> bool:
    if _is_initial(before, language) or _is_initial(after, language) or after[:1].islower():
        return True
    if not after or after.lower() in language.stop_words:
        return False
    after_name = before.istitle() and not language.capitalises_nouns
    return after_name or not before[-1:].isalnum() or before.lower() in language.stop_words


def _split_chunks(
    chunks: list[str], language: Language
) -> tuple[list[str], Array, Array, Array, Array]:
    """Return the vocabulary, and a row of the chunks' pieces: their ids and their offsets in the
    chunk. Last come each chunk's start and length in that row."""
    found = _token_pattern(language).findall("\n".join([*chunks, ""]))
    (_, *vocabulary), ids = number(["\n", *found])
    pieces = ids[1:] - 1
    ends = np.flatnonzero(pieces < 0)
    sizes = np.diff(ends, prepend=-1) - 1
    before = starts_of(column(len, ["\n", *vocabulary], int).take(ids[1:]))
    offset = before - np.repeat(before[ends - sizes], sizes + 1)
    return vocabulary, pieces, offset.astype(np.int32), ends - sizes, sizes


def _stop_ends_sentence(
    vocabulary: list[str], last: Array, following: Array, language: Language
) -> Array:
    """After an abbreviation, only a function word with a capital starts a sentence."""
    first, pair = group(last.astype(np.int64) << 32 | following)
    stops, words = (map(vocabulary.__getitem__, ids[first].tolist()) for ids in (last, following))
    ends = (
        not word[0].islower() and (not stop[0].isalnum() or word.lower() in language.stop_words)
        for stop, word in zip(stops, words, strict=True)
    )
    return np.fromiter(ends, bool)[pair]
