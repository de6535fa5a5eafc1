"""Exports of bibliographic databases: one document per record, of its title and abstract."""


def without_copyright(abstract: str) -> str:
    return abstract
