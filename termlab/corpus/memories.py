"""Translation memories and bilingual files: their languages, their pairs, or one side of them."""

import os
from collections import Counter
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import NamedTuple

from termlab.corpus.bilingual import BILINGUAL, read_units
from termlab.corpus.cleaning import clean_line
from termlab.corpus.detection import guess_language
from termlab.corpus.document import Skipped
from termlab.corpus.language_tags import code_of_tag, find_language_tag, language_code, language_tag
from termlab.corpus.markup import without_tags
from termlab.corpus.sources import File, named_files, read_files, reading, warn_of
from termlab.corpus.tables import TABLES
from termlab.errors import TermlabError
from termlab.files import PathLike

UNSTATED = ("<source>", "<target>")
"""What stands for a language that the file does not name."""
SAMPLE = 1000
"""So many translated units tell a file's languages."""


class Segment(NamedTuple):
    source: str
    target: str
    origin: str
    """Where a reader finds it again: the file, and the segment or row in it."""
    file: str = ""
    number: int = 0
    """From 1 in its file, untranslated segments included."""


class Unit(NamedTuple):
    texts: dict[str, str]
    """The text by language tag, the source first."""
    number: int
    origin: str

    def text(self, tag: str) -> str:
        """Return the text in this language, if possible in the same region."""
        alike = (text for own, text in self.texts.items() if code_of_tag(own) == code_of_tag(tag))
        return self.texts.get(tag) or next(alike, "")


class Memory:
    """The units of one bilingual file, or only the first ones, until `enough` are translated."""

    def __init__(self, file: File, enough: int | None = None) -> None:
        self.file, translated = file, 0
        self.units: list[Unit] = []
        for number, origin, sides in read_units(file):
            texts: dict[str, str] = {}
            for at, (lang, text) in enumerate(sides):
                if text is not None:
                    tag = find_language_tag(lang) or lang.lower() if lang else UNSTATED[at > 0]
                    texts.setdefault(tag, clean_line(without_tags(text)))
            self.units.append(Unit(texts, number, origin or f"{file.name}:{number}"))
            translated += sum(map(bool, texts.values())) > 1
            if translated == enough:
                break

    def languages(self) -> tuple[str, str] | None:
        """Return the tags of the commonest source and target, or None unless they differ."""
        pairs = Counter(tuple(unit.texts)[:2] for unit in self.units if len(unit.texts) > 1)
        if not pairs:
            return None
        source, target = map(self._guess, pairs.most_common(1)[0][0])
        return None if code_of_tag(source) == code_of_tag(target) else (source, target)

    def side(self, lang: str | None) -> str:
        """Return the side in this language, or else the source side, with a segment per line."""
        tags = dict.fromkeys(tag for unit in self.units for tag in unit.texts)
        sides = [tag for tag in tags if code_of_tag(tag) == lang]
        if lang and not sides and UNSTATED[1] in tags:
            sides = [tag for tag in tags if code_of_tag(self._guess(tag)) == lang]
        sources = Counter(next(iter(unit.texts)) for unit in self.units if unit.texts)
        side = sides[0] if sides else max(sources, key=sources.__getitem__, default="")
        return "\n".join(filter(None, (unit.text(side) for unit in self.units)))

    def segments(self, languages: tuple[str, str]) -> list[Segment]:
        """Return the translated units, in the direction of the languages."""
        segments, sides = [], {}
        for unit in self.units:
            if (tags := tuple(unit.texts)) not in sides:
                sides[tags] = self._sides(tags, languages)
            if all(pair := (unit.text(sides[tags][0]), unit.text(sides[tags][1]))):
                segments.append(Segment(*pair, unit.origin, self.file.name, unit.number))
        if not segments and self.units:
            stated = {code_of_tag(tag) for tags in sides for tag in tags if tag not in UNSTATED}
            others = f"its languages are {', '.join(sorted(stated))}, not {' and '.join(languages)}"
            is_other = stated - set(map(code_of_tag, languages))
            self.file.skip(self.file.name, others if is_other else "no segment is translated")
        return segments

    def _sides(self, tags: tuple[str, ...], languages: tuple[str, str]) -> list[str]:
        """Return which of a unit's tags stand for the languages. An unstated one fills a gap."""
        if tags == UNSTATED:
            codes = list(map(code_of_tag, languages))
            is_reversed = [self._guess(tag, codes) for tag in UNSTATED] == codes[::-1]
            return list(UNSTATED[::-1] if is_reversed else UNSTATED)
        stated, unstated = set(map(code_of_tag, tags)), [tag for tag in tags if tag in UNSTATED]
        return [
            unstated.pop() if unstated and code_of_tag(one) not in stated else one
            for one in languages
        ]

    def _guess(self, tag: str, among: Collection[str] = ()) -> str:
        """Return the tag, or for an unstated one the language of its texts."""
        if tag not in UNSTATED:
            return tag
        return guess_language([unit.text(tag) for unit in self.units], among)


def read_segments(
    paths: PathLike | Iterable[PathLike], source_lang: str, target_lang: str
) -> list[Segment]:
    """Read the translated segments of TMX, XLIFF and PO files, and of tables of pairs.

    The direction of a file does not matter. A file that gives no pair is logged and left out.
    """
    languages = language_tag(source_lang), language_tag(target_lang)
    if code_of_tag(languages[0]) == code_of_tag(languages[1]):
        raise TermlabError(f"source and target are both {languages[0][:2]}; give two languages")
    several = [paths] if isinstance(paths, str | os.PathLike) else paths
    files = [Path(path).expanduser() for path in several]
    skipped: list[Skipped] = []
    segments = list(read_files(files, lambda file: Memory(file).segments(languages), skipped))
    if not segments:
        raise TermlabError(f"no segment pairs in {skipped[0] if skipped else 'an empty folder'}")
    warn_of(skipped)
    return segments


def languages_of(path: PathLike) -> tuple[str, str] | None:
    """Return the tags of a bilingual file's source and target, or None for any other file."""
    with reading(path):
        file = File.at(path)  # what is skipped is told when the file is read for its text
        return Memory(file, SAMPLE).languages() if file.suffix in (*BILINGUAL, *TABLES) else None


def read_translations(
    paths: list[Path], into: str | None = None
) -> tuple[dict[tuple[str, str], list[Segment]], list[Path]]:
    """Return the segments of the bilingual files by their `languages_of`, and the other files.

    With `into`, a translation into another language is one of the others.
    """
    translations: dict[tuple[str, str], list[Segment]] = {}
    others, wanted = list(paths), language_code(into) if into else None
    for path, file in named_files(paths).items():
        if file.suffix in (*BILINGUAL, *TABLES):
            with reading(path):
                languages = (memory := Memory(file)).languages()
            if languages and wanted in (None, code_of_tag(languages[1])):
                translations.setdefault(languages, []).extend(memory.segments(languages))
                others.remove(path)
                warn_of(file.skipped)
    return translations, others
