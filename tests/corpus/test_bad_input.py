import gzip
import io
import random
import zipfile
from contextlib import suppress

import pytest

from termlab.corpus import parse_xml, read_corpus, read_segments, sources
from termlab.errors import TermlabError

SHARDS = [*(bytes([byte]) for byte in b'"\n\t,{}<>&\\\0\xff-9'), b"\n\n", b"ER  - \n", b"[" * 2000]


def test_bad_files_are_named_and_the_others_read(write, tmp_path, samples, make_pdf):
    lock = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O({'o' * 32})/U({'u' * 32})>>/ID[(a)(a)]"
    locked_zip = bytearray(samples["a.zip"])
    locked_zip[locked_zip.index(b"PK\1\2") + 8] |= 1
    bad = {
        "binary.txt": (bytes(range(256)) + bytes(99), "not text"),
        "broken.docx": (samples["a.docx"][:500], "damaged"),
        "broken.tmx": (b"rotor", "not well-formed XML"),
        "empty.txt": (b"", "has no text"),
        "locked.docx": (b"\xd0\xcf\x11\xe0" + bytes(99), "encrypted"),
        "locked.pdf": (make_pdf([[(700, 11, "Text")]], lock), "encrypted"),
        "locked.zip": (bytes(locked_zip), "encrypted"),
        "photo.jpg": (b"", ".jpg files are not read"),
        "scan.pdf": (make_pdf([[]]), "only images"),
    }
    for name, (data, reason) in bad.items():
        with pytest.raises(TermlabError, match=f"{name}.*{reason}"):
            read_corpus(write(name, data))
    write("good.txt", "The rotor turns.")
    corpus = read_corpus(tmp_path)
    assert [skipped.source.partition("/")[0] for skipped in corpus.skipped] == list(bad)
    assert corpus.summary() == "1 document, 3 words, English; 9 left out"


def test_scanned_pages_are_reported(write, make_pdf):
    corpus = read_corpus(write("a.pdf", make_pdf([[(700, 11, "The cover")], [], []])))
    assert corpus.skipped == [("a.pdf, 2 of 3 pages", "only images; they need OCR")]


def test_unpacked_size_is_limited(write, make_zip, monkeypatch):
    monkeypatch.setattr(sources, "ALWAYS_UNPACKED", 1_000_000)
    text = b"a " * 1_000_000
    small = make_zip({"a.txt": text[:600_000]})
    files = {
        "a.txt.gz": gzip.compress(text),
        "a.zip": make_zip({"a.txt": text}),
        "a.docx": make_zip({"a.xml": text}),
        "a.xlsx": make_zip({"a.xml": text}),
    }
    for name, data in files.items():
        with pytest.raises(TermlabError, match="unpacks to over"):
            read_corpus(write(name, data))
    nested = read_corpus(write("b.zip", make_zip({"1.zip": small, "2.zip": small})), lang="en")
    assert [skipped.source for skipped in nested.skipped] == ["b.zip/2.zip"]


def test_nesting_is_limited(write, make_zip, samples):
    data = make_zip({"b.zip": make_zip({"c.zip": samples["a.zip"]})})
    assert read_corpus(write("a.zip", data)).documents[0].source == "a.zip/b.zip/c.zip/in/a.txt"
    with pytest.raises(TermlabError, match="nested more than 3 deep"):
        read_corpus(write("a.zip", make_zip({"x.zip": data})))


def test_a_loop_of_links_is_read_once(write, tmp_path):
    write("a.txt", "The rotor turns.")
    try:
        (tmp_path / "loop").symlink_to(tmp_path)
    except OSError:
        pytest.skip("needs the right to make links")
    assert len(read_corpus(tmp_path)) == 1


def test_xml_entities_are_expanded_but_not_fetched(write):
    uri = write("outside.txt", "outside").as_uri()
    xml = f'<!DOCTYPE a [<!ENTITY b SYSTEM "{uri}"><!ENTITY c "inside">]><a>x&b;&c;y</a>'
    assert "".join(parse_xml(xml.encode()).itertext()) == "x{b}insidey"
    growing = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(7))
    with pytest.raises(TermlabError, match="XML"):
        parse_xml(f'<!DOCTYPE a [<!ENTITY e0 "ha">{growing}]><a b="&e7;"/>'.encode())


def mangled(data, rng):
    if data.startswith(b"PK") and rng.random() < 0.7:  # or the checksum is all that is tested
        source, buffer = zipfile.ZipFile(io.BytesIO(data)), io.BytesIO()
        names = source.namelist()
        content = ("document.xml", "sheet1.xml", "sharedStrings.xml", "slide1.xml", "a.txt",
                   "content.xml", ".opf", ".xhtml")  # fmt: skip
        victim = rng.choice([name for name in names if name.endswith(content)])
        with zipfile.ZipFile(buffer, "w") as archive:
            for name in names:
                part = source.read(name)
                archive.writestr(name, mangled(part, rng) if name == victim else part)
        return buffer.getvalue()
    for _ in range(rng.randint(1, 3)):
        start = rng.randrange(len(data) + 1)
        end = start + rng.randrange(20)
        data = rng.choice(
            [
                data[:start],
                data[:start] + data[end:],
                data[:end] + data[start:],
                data[:start] + rng.choice(SHARDS) + data[start:],
                data[:start] + rng.randbytes(end - start) + data[end:],
            ]
        )
    return data


@pytest.mark.parametrize("seed", range(12))
def test_mangled_files_give_clean_text_or_a_named_error(samples, write, seed):
    rng = random.Random(seed)
    for name, data in samples.items():
        path = write(name, mangled(data, rng))
        try:
            corpus = read_corpus(path, lang="en")
        except TermlabError as error:
            assert name in str(error)
            assert "\n" not in str(error)
        else:
            for document in corpus:
                assert document.text.replace("\n", " ").isprintable()
                assert "" not in document.text.replace("\n", " ").split(" ")
                assert all(document.text.startswith(w.word, w.offset) for w in document.tagged)
        with suppress(TermlabError):
            assert all(pair.source and pair.target for pair in read_segments(path, "en", "de"))
