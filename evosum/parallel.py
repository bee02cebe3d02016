"""The map over documents: in this process, in joblib's workers, or on a Dask cluster."""

import signal
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack
from typing import Annotated, Any, TypeVar

from evosum.errors import ConfigError, EvosumError, import_extra
from evosum.evolution.parameters import Between, checked

Item = TypeVar("Item")
Result = TypeVar("Result")

MAX_JOBS = 1024
CONNECT_SECONDS = 10


def checked_jobs(jobs: int) -> int:
    if checked("jobs", jobs, Annotated[int, Between(-1, MAX_JOBS)]) == 0:
        raise ConfigError("jobs must be at least 1, or -1 for one on each core")
    return int(jobs)


def ordered_map(
    function: Callable[[Item], Result], items: Iterable[Item], jobs: int = 1, scheduler: str | None = None
) -> Iterator[Result]:
    """Results come lazily and in order. Only a few items are read ahead, so memory stays flat."""
    if jobs == 1 and not scheduler:
        yield from map(function, items)
        return
    import joblib
    from joblib.externals.loky import BrokenProcessPool

    with ExitStack() as stack:
        if scheduler:
            distributed = import_extra("distributed", "dask", "a run on a cluster")
            try:
                client = distributed.Client(scheduler, timeout=CONNECT_SECONDS, set_as_default=False)
            except (OSError, ValueError) as error:
                raise ConfigError(f"cannot reach the Dask scheduler at {scheduler}: {error}") from error
            stack.enter_context(client)
            stack.enter_context(joblib.parallel_config("dask", client=client))
        workers = {"n_jobs": -1} if scheduler else {"n_jobs": jobs, "initializer": _ignore_interrupts}
        parallel = joblib.Parallel(**workers, return_as="generator", max_nbytes=None)
        results = parallel(joblib.delayed(function)(item) for item in items)
        stack.callback(_close_quietly, results)
        try:
            for result in results:  # noqa: UP028 (`yield from` would close it first, with a warning)
                yield result
        except BrokenProcessPool as error:
            raise WorkerDied("a worker process died, perhaps for lack of memory") from error


def _ignore_interrupts() -> None:
    """Ctrl-C reaches the workers too. The process that started them ends them, so they need not complain."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _close_quietly(results: Generator[Any, None, None]) -> None:
    """joblib warns when its results are left unread, but a lazy reader is free to stop."""
    with warnings.catch_warnings(action="ignore"):
        results.close()


class WorkerDied(EvosumError):
    """The results that came before it are sound."""
