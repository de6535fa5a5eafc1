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
def texts_in():
    """Return the texts of the elements that an XPath finds in a widget's HTML."""
    return lambda html, path: [
        one.text_content() for one in fromstring(f"<p></p>{html}").xpath(path)
    ]


@pytest.fixture(scope="session")
def column(texts_in):
    """Return one column, from 1, of the page that a table shows."""
    return lambda table, at: texts_in(table.grid.html, f"//tbody/tr/td[{at}]")
