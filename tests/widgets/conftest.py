import pytest
from lxml.html import fromstring

import termlab as tl


@pytest.fixture(scope="session")
def terms(abstracts, other_fields):
    return tl.extract(abstracts, measure="c-value", reference=other_fields)


@pytest.fixture(autouse=True)
def live(monkeypatch):
    monkeypatch.delenv("TERMLAB_STATIC", raising=False)


@pytest.fixture(scope="session")
def parts():
    """List the props of a widget's components of one kind, or the children of its elements."""

    def search(block, kind):
        if isinstance(block, list):
            if block and block[0] == kind:
                yield block[1] if kind.istitle() else block[1:]
            for child in block:
                yield from search(child, kind)

    return lambda blocks, kind: list(search(blocks, kind))


@pytest.fixture(scope="session")
def shown(parts):
    """Return one column of the page that a widget's first table shows."""
    return lambda widget, at: [
        row["cells"][at] for row in parts(widget.blocks(), "Table")[0]["rows"]
    ]


@pytest.fixture(scope="session")
def texts_in():
    """Return the texts of the elements that an XPath finds in a widget's HTML."""
    return lambda html, path: [
        one.text_content() for one in fromstring(f"<p></p>{html}").xpath(path)
    ]


@pytest.fixture(scope="session")
def column(texts_in):
    """Return one column, from 1, of the page that a table shows."""
    return lambda table, at: texts_in(table.grid.html, f"//tbody/tr/td[{at}]")
