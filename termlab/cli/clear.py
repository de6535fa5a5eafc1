"""`termlab cache`."""

from click import Group, echo

cache = Group("cache", help="Manage what termlab keeps between runs.", no_args_is_help=False)


@cache.command
def clear() -> None:
    """Delete all that is cached."""
    from termlab.cache import cache_folder, clear_cache

    echo(f"freed {clear_cache() / 1e6:.1f} MB in {cache_folder()}", err=True)
