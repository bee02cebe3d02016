"""The datasets that a config can name."""

import inspect
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

from evosum.datasets import corpora, duc
from evosum.datasets.reading import Unreadable
from evosum.errors import ConfigError, unknown
from evosum.registry import Registry
from evosum.text.record import Record

# Each takes the registry and the path, then its own config keys, and checks them before it returns.
DATASETS: dict[str, Callable[..., Iterable[Record | Unreadable]]] = {
    "sample": corpora.sample,
    "jsonl": corpora.jsonl,
    "folder": corpora.folder,
    "duc01": duc.duc01,
    "duc02": duc.duc02,
    "duc01_multi": duc.duc01_multi,
    "duc02_multi": duc.duc02_multi,
}


def load_dataset(
    registry: Registry,
    name: str,
    path: str | Path | None = None,
    limit: int | None = None,
    references: int | None = None,
    **others: Any,
) -> Iterator[Record | Unreadable]:
    """The first `limit` records of a dataset, each with its first `references` references.

    The arguments are the `dataset` config's keys. Wrong values and missing data are refused at the call.
    """
    if not isinstance(name, str) or name not in DATASETS:
        raise unknown("dataset", name, DATASETS)
    for key, value in (("limit", limit), ("references", references)):
        if value is not None and (type(value) is not int or value < 1):
            raise ConfigError(f"dataset.{key} must be a whole number from 1 up, or null for all, not {value!r}")
    own_keys = list(inspect.signature(DATASETS[name]).parameters)[2:]
    for key in others:
        if key not in own_keys:
            raise unknown(f"key of the dataset {name}:", key, ["path", "limit", "references", *own_keys])
    records = DATASETS[name](registry, None if path is None else Path(str(path)).expanduser(), **others)
    return (
        replace(each, references=each.references[:references]) if isinstance(each, Record) else each
        for each in islice(records, limit)
    )
