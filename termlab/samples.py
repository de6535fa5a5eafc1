"""The small synthetic corpora that come with termlab."""

from pathlib import Path

from termlab.errors import choose
from termlab.files import shipped_folder


def sample(name: str) -> Path:
    """Return the folder of a sample: "womens-studies", "brexit" or "parallel"."""
    folders = (path for path in sorted(shipped_folder("data").iterdir()) if path.is_dir())
    return choose({folder.name: folder for folder in folders}, name, "sample")
