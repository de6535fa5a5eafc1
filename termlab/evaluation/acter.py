"""ACTER, the corpora of TermEval 2020 (Rigouts Terryn, Hoste and Lefever; CC BY-NC-SA 4.0)."""

import logging
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import BadZipFile

from termlab.corpus import Corpus, read_corpus
from termlab.errors import TermlabError, choose
from termlab.termbase import TermList, read_terms

log = logging.getLogger(__name__)

COMMIT = "f05b09e985cad37eeaa8daa8b3f383197aa5324e"  # version 1.5
ARCHIVE = f"https://github.com/AylaRT/ACTER/archive/{COMMIT}.zip"


def load_acter(
    folder: str | Path, lang: str, domain: str, *, names: bool = False, download: bool = False
) -> tuple[Corpus, TermList]:
    """Return the annotated texts of one language and domain, and their gold list.

    `names` picks the list that also has named entities. `download` fetches ACTER into the folder
    if it is not there yet. Evaluate with `match="strict"` to compare with published figures.
    """
    folder = Path(folder).expanduser()
    if download and not _annotated_parts(folder):
        _download(folder)
    if not (parts := _annotated_parts(folder)):
        raise TermlabError(
            f"{folder} does not hold ACTER; give the folder with en, fr and nl, or download=True"
        )
    annotated = choose(choose(parts, lang, "ACTER language"), domain, "ACTER domain")
    name = f"{domain}_{lang}_terms{'_nes' * names}.tsv"
    gold = read_terms(annotated / "annotations" / "unique_annotation_lists" / name)
    return read_corpus(annotated / "texts", lang=lang), gold


def _annotated_parts(folder: Path) -> dict[str, dict[str, Path]]:
    parts: dict[str, dict[str, Path]] = {}
    for path in sorted(folder.glob("*/*/annotated")):
        parts.setdefault(path.parts[-3], {})[path.parts[-2]] = path
    return parts


def _download(folder: Path) -> None:
    """Unpack out of sight, so that a broken download leaves nothing that looks like ACTER."""
    import pooch

    log.info("downloading ACTER 1.5, which is for non-commercial use (CC BY-NC-SA 4.0)")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".", dir=folder) as draft:
            pooch.retrieve(ARCHIVE, None, "acter.zip", draft, pooch.Unzip(extract_dir="."))
            for path in sorted(Path(draft, f"ACTER-{COMMIT}").iterdir()):
                if not (folder / path.name).exists():
                    path.rename(folder / path.name)
    except (OSError, BadZipFile) as error:
        raise TermlabError(
            f"cannot download ACTER ({type(error).__name__}); unpack {ARCHIVE} into {folder}"
        ) from error
