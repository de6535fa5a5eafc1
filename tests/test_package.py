"""What holds for the package as a whole."""

from collections import Counter

from termlab.files import PACKAGE


def test_no_two_modules_share_a_name():
    names = Counter(path.stem for path in PACKAGE.rglob("[a-z]*.py"))
    assert [name for name, times in names.items() if times > 1] == []
