import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def real_data():
    """The folder of public corpora, gold lists and sample files."""
    if not os.environ.get("TERMLAB_DATA"):
        pytest.skip("needs real data: set TERMLAB_DATA")
    return Path(os.environ["TERMLAB_DATA"])
