"""`termlab cache`."""

from typer import Typer, echo

cache = Typer(help="Manage what termlab keeps between runs.", rich_markup_mode=None)


@cache.command()
def clear() -> None:
    """Delete all that is cached."""
    from termlab.cache import cache_folder, clear_cache

    echo(f"freed {clear_cache() / 1e6:.1f} MB in {cache_folder()}", err=True)
