"""A trained ranker, and its file."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Self
from zlib import crc32

import numpy as np

from termlab.arrays import Array, count_pairs
from termlab.candidates import Counts
from termlab.errors import TermlabError
from termlab.files import RESOURCES, written_whole
from termlab.ranker.network import Network, probability

VERSION = 2
SHIPPED = RESOURCES / "ranker.npz"
NETWORKS = ("first", "second", "screen", "first_in_context", "second_in_context")
GENEROSITY = "habit: generous"  # a feature of format 1
RENAMED = {"definitions: its twin as a term": "definitions: its other form as a term"}


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    """Two networks. The second also reads what the first made of the other candidates."""

    first: Network
    second: Network
    screen: Network | None = None
    """It spares the others most phrases that occur once. Format 1 has none."""
    first_in_context: Network | None = None
    second_in_context: Network | None = None
    """These take over for the candidates that the context model has read."""
    prominence: float = 0.25
    """How far a likely term gains by being frequent."""
    generosity: tuple[float, ...] = ()
    """In format 1, a logistic curve's height, slope and intercept; see `generosity_of`."""
    files: frozenset[Path] = frozenset()
    """Those that it was trained on, which `save` must not replace."""

    def generosity_of(self, counts: Counts) -> float:
        """Estimate from its density of candidates how long a gold list this text would get."""
        height, slope, intercept = self.generosity
        density = len(count_pairs(counts.mentions.start // 400, counts.term)[0]) / counts.size
        return height * float(probability(np.array(slope * density + intercept)))

    def save(self, path: str | Path) -> None:
        """Write the model as NumPy arrays, for `model=` or `--model`."""
        arrays: dict[str, Any] = {"habit": self.generosity, "prominence": self.prominence}
        for which in NETWORKS:
            if network := getattr(self, which):
                arrays |= {f"{which} {name}": array for name, array in asdict(network).items()}
        with written_whole(path, self) as draft, draft.open("wb") as file:
            np.savez_compressed(file, ranker_version=VERSION, **arrays)

    @classmethod
    def load(cls, path: str | Path) -> Self:
        try:
            with Path(path).expanduser().open("rb") as file, np.load(file) as stored:
                if (version := int(stored["ranker_version"])) <= VERSION:
                    present = (*NETWORKS[:2], *(n for n in NETWORKS[2:] if f"{n} names" in stored))
                    networks: dict[str, Any] = {name: _network(stored, name) for name in present}
                    return cls(
                        **networks,
                        prominence=float(stored["prominence"]),
                        generosity=tuple(stored["habit"].reshape(-1, 3).ravel().tolist()),
                    )
        except (FileNotFoundError, PermissionError, IsADirectoryError) as error:
            raise TermlabError(f"cannot read {path}: {error.strerror}") from error
        except Exception as error:  # zipfile, zlib and NumPy each raise their own
            raise TermlabError(
                f"cannot read {path}: damaged, or not a model; make one with termlab.train"
            ) from error
        raise TermlabError(f"{path} is a model of version {version}, which needs a newer termlab")

    @cached_property
    def checksum(self) -> str:
        settings = np.array([*self.generosity, self.prominence])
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


def _network(stored: Mapping[str, Array], which: str) -> Network:
    network = Network(*(stored[f"{which} {field.name}"] for field in fields(Network)))
    network.log_odds({"": np.zeros(1)})[0, 1]  # this fails if the arrays do not fit together
    return replace(network, names=np.array([RENAMED.get(one, one) for one in network.names]))
