import os
from pathlib import Path

import pytest
from hypothesis import settings

import termlab as tl
from termlab.cli import run
from termlab.corpus import Document, TaggedWord

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def real_data():
    """The folder of public corpora, gold lists and sample files."""
    if not os.environ.get("TERMLAB_DATA"):
        pytest.skip("needs real data: set TERMLAB_DATA")
    return Path(os.environ["TERMLAB_DATA"])


@pytest.fixture(scope="session")
def tagged():
    """Make a corpus of texts in which each word bears its tag, as in "feminist/ADJ theory".

    A word without one is a noun, and each line is a sentence.
    """

    def document(text):
        words, offset = [], 0
        for line in text.splitlines():
            for place, token in enumerate(line.split()):
                word, _, tag = token.partition("/")
                words.append(TaggedWord(word, offset, tag or "NOUN", word, place == 0))
                offset += len(word) + 1
        return Document(" ".join(word.word for word in words), tagged=tuple(words))

    return lambda *texts: tl.Corpus([document(text) for text in texts], "en")


@pytest.fixture(scope="session")
def abstracts():
    return tl.read_corpus(tl.sample("womens-studies") / "abstracts.jsonl", lang="en")


@pytest.fixture(scope="session")
def other_fields():
    return tl.sample("womens-studies") / "other-fields"


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TERMLAB_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture
def termlab(capsys):
    """Run a command, and return its status and the lines of its messages."""

    def command(*arguments):
        status = run(list(map(str, arguments)))
        return status, capsys.readouterr().err.splitlines()

    return command


@pytest.fixture
def texts(tmp_path):
    folder = tmp_path / "texts"
    folder.mkdir()
    text = "The wind turbine has a rotor blade. Each rotor blade of the wind turbine is long."
    (folder / "one.txt").write_text(text)
    return folder
