"""A trained ranker, and its file."""

from dataclasses import asdict, dataclass, fields
from functools import cache, cached_property
from pathlib import Path
from typing import Self
from zlib import crc32

import numpy as np

from termlab.arrays import Array
from termlab.errors import TermlabError
from termlab.files import RESOURCES, written_whole
from termlab.ranker.network import Network

# It must change whenever a feature does, since weights fit only the features that they saw.
VERSION = 1
SHIPPED = RESOURCES / "ranker.npz"
PASSES = ("first", "second")


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    """Two networks. The second also reads what the first made of the other candidates."""

    first: Network
    second: Network
    habit: Array
    """What `fit_habit` returned."""
    prominence: float = 0.5
    """How far a likely term gains by being frequent."""

    def save(self, path: str | Path) -> None:
        """Write the model as NumPy arrays, for `model=` or `--model`."""
        arrays = {
            f"{which} {name}": array
            for which in PASSES
            for name, array in asdict(getattr(self, which)).items()
        }
        with written_whole(Path(path).expanduser()) as draft, draft.open("wb") as file:
            np.savez_compressed(
                file, ranker_version=VERSION, habit=self.habit, prominence=self.prominence, **arrays
            )

    @classmethod
    def load(cls, path: str | Path) -> Self:
        names = [field.name for field in fields(Network)]
        try:
            with Path(path).expanduser().open("rb") as file, np.load(file) as stored:
                if (version := int(stored["ranker_version"])) == VERSION:
                    arrays = ([stored[f"{which} {name}"] for name in names] for which in PASSES)
                    networks = [Network(*some) for some in arrays]
                    for network in networks:  # this fails if the arrays do not fit together
                        network.log_odds({"": np.zeros(1)}).reshape(2)
                    habit, prominence = stored["habit"].reshape(3), float(stored["prominence"])
                    return cls(networks[0], networks[1], habit, prominence)
        except (FileNotFoundError, PermissionError, IsADirectoryError) as error:
            raise TermlabError(f"cannot read {path}: {error.strerror}") from error
        except Exception as error:  # zipfile, zlib and NumPy each raise their own
            raise TermlabError(
                f"cannot read {path}: damaged, or not a model; make one with termlab.train"
            ) from error
        raise TermlabError(f"{path} is a model of version {version}, not {VERSION}; train it again")

    @cached_property
    def checksum(self) -> str:
        settings = np.append(self.habit, [self.prominence])
        return f"{crc32(self.second.weights.tobytes() + settings.tobytes()):08x}"

    def __repr__(self) -> str:
        return f"ranker-{self.checksum}"


def get_model(model: Model | str | Path | None) -> Model:
    if model is None:
        return _shipped_model()
    if not isinstance(model, Model | str | Path):
        raise TermlabError(f"model must be a path or what termlab.train returns, not {model!r}")
    return model if isinstance(model, Model) else Model.load(model)


@cache
def _shipped_model() -> Model:
    return Model.load(SHIPPED)
