"""Working through shards: here, on all cores, or on a Dask cluster."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from functools import partial
from itertools import chain, islice
from typing import Any, TypeVar

from termlab.progress import progress

S = TypeVar("S")
T = TypeVar("T")

FEWEST_SHARDS_FOR_WORKERS = 3  # below this, starting processes costs more than it saves
# Dictionaries that a worker loads late are no leak, for which loky would restart it.
WORKER_ENVIRONMENT = {"OMP_NUM_THREADS": "1", "LOKY_MAX_MEMORY_LEAK_SIZE": "4e9"}


def map_shards(
    function: Callable[[S], T], shards: Iterable[S], label: str, *, client: Any = None
) -> Iterable[T]:
    """Yield the function's result for each shard, in order, holding only a few at a time."""
    return progress(_results(function, iter(shards), client), label, unit="shards")


def _results(function: Callable[[S], T], shards: Iterator[S], client: Any) -> Iterator[T]:
    if client:
        workers = max(1, sum(client.nthreads().values()))
        return _submit_in_turn(client.get_executor(pure=False), workers, function, shards)
    first = list(islice(shards, max(os.cpu_count() or 1, FEWEST_SHARDS_FOR_WORKERS)))
    if len(first) >= FEWEST_SHARDS_FOR_WORKERS:
        # Unlike multiprocessing, loky needs neither fork nor a main guard in the user's script.
        import loky

        if (workers := min(loky.cpu_count(), len(first))) > 1:
            executor = loky.get_reusable_executor(workers, env=WORKER_ENVIRONMENT)
            return _submit_in_turn(executor, workers, function, chain(first, shards))
    return map(function, chain(first, shards))


def _submit_in_turn(
    executor: Executor, workers: int, function: Callable[[S], T], shards: Iterable[S]
) -> Iterator[T]:
    pending: deque[Future[T]] = deque()
    for shard in shards:
        pending.append(executor.submit(partial(function, shard)))
        if len(pending) > 2 * workers:
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()
