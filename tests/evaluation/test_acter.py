import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from zipfile import ZipFile

import pytest

import termlab as tl
from termlab.evaluation import acter

LISTS = "annotations/unique_annotation_lists"
FILES = {
    "texts/wind_en_01.txt": "The rotor is made by Vestas.",
    f"{LISTS}/wind_en_terms.tsv": "rotor\tSpecific_Term\n",
    f"{LISTS}/wind_en_terms_nes.tsv": "rotor\tSpecific_Term\nvestas\tNamed_Entity\n",
}


@pytest.fixture(autouse=True)
def archive(tmp_path, monkeypatch):
    """A small archive in the repository's layout, served from this machine."""
    path = tmp_path / "served.zip"
    with ZipFile(path, "w") as packed:
        for name, text in FILES.items():
            packed.writestr(f"ACTER-{acter.COMMIT}/en/wind/annotated/{name}", text)
    with HTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)
    ) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        monkeypatch.setattr(acter, "ARCHIVE", f"http://127.0.0.1:{server.server_port}/served.zip")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield path
        server.shutdown()


def test_it_downloads_once_and_only_when_asked(archive, tmp_path):
    folder = tmp_path / "acter"
    with pytest.raises(tl.TermlabError, match="download=True"):
        tl.load_acter(folder, "en", "wind")
    corpus, gold = tl.load_acter(folder, "en", "wind", download=True)
    assert (corpus.lang, len(corpus), list(gold)) == ("en", 1, ["rotor"])
    assert [path.name for path in folder.iterdir()] == ["en"]
    archive.unlink()
    _, gold = tl.load_acter(folder, "en", "wind", names=True, download=True)
    assert list(gold) == ["rotor", "vestas"]
    with pytest.raises(tl.TermlabError, match="choose from wind"):
        tl.load_acter(folder, "en", "htfl")


@pytest.mark.parametrize("damage", [lambda path: path.unlink(), lambda path: path.write_text("no")])
def test_a_failed_download_leaves_nothing(archive, tmp_path, damage):
    damage(archive)
    with pytest.raises(tl.TermlabError, match="cannot download"):
        tl.load_acter(tmp_path / "acter", "en", "wind", download=True)
    assert not list((tmp_path / "acter").iterdir())


def test_the_real_layout(real_data):
    folder = real_data / "gold/acter"
    corpus, with_names = tl.load_acter(folder, "en", "wind", names=True)
    assert len(corpus) == 5
    dropped = tl.evaluate(["rotor"], with_names, names=False, match="strict").gold.terms
    assert set(dropped) == set(tl.load_acter(folder, "en", "wind")[1])
