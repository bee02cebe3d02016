"""Progress on standard error, once a job has proved to be long."""

import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

from tqdm import tqdm

Item = TypeVar("Item")


def with_progress(items: Iterable[Item], total: int | None = None, unit: str = " documents") -> Iterator[Item]:
    interval = 0.2 if sys.stderr.isatty() else 5  # a log should not fill up with it
    yield from tqdm(items, total=total, unit=unit, delay=2, mininterval=interval, leave=False)
