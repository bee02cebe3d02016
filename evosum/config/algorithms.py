"""An algorithm by name, for the Python interface and `evosum summarize`."""

import hashlib
import json
import os
import threading
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import Any

from evosum.cache import cache_folder
from evosum.config.folders import config_files, plugin_options
from evosum.errors import ConfigError
from evosum.evolution.algorithm import Algorithm
from evosum.registry import default_registry

DEFAULT_ALGORITHM = "salience"


def load_algorithm(algo: str | os.PathLike[str] = DEFAULT_ALGORITHM, overrides: Iterable[str] = ()) -> Algorithm:
    """`algo` is a name or a YAML file. `overrides` are Hydra's, such as `algo.mutation.rate=0.3`."""
    if not isinstance(algo, str | os.PathLike):
        raise ConfigError(f"algo must be a name or a YAML file, not {algo!r}")
    name, overrides = os.fspath(algo), (overrides,) if isinstance(overrides, str) else tuple(overrides)
    edited = os.stat(name).st_mtime_ns if name.endswith((".yaml", ".yml")) and os.path.isfile(name) else 0  # noqa: PTH113, PTH116
    return _load(name, overrides, default_registry().revision, edited)


@lru_cache(maxsize=64)
def _load(name: str, overrides: tuple[str, ...], *_what_else_it_depends_on: int) -> Algorithm:
    if overrides or not name.isidentifier():
        return Algorithm(_compose(name, overrides))
    return Algorithm(_compose_through_cache(name))


def _compose(name: str, overrides: tuple[str, ...] = ()) -> dict[str, Any]:
    from evosum.config.composition import compose, outside_algo

    settings = compose("summarize", [f"algo={name}", *overrides])
    for key in settings.keys() - {"algo"}:
        raise outside_algo(key)
    return settings["algo"]


def _compose_through_cache(name: str) -> dict[str, Any]:
    """Importing Hydra and composing takes longer than all the rest of a summary, so the result is kept."""
    registry, folder = default_registry(), cache_folder()
    texts = [file.read_bytes() for file in config_files(registry)]
    if folder is None or any(b"${oc." in text for text in texts):  # those may read the environment
        return _compose(name)
    digest = hashlib.sha256(repr((name, texts, plugin_options(registry))).encode()).hexdigest()[:32]
    file = folder / f"algo-{digest}.json"
    with suppress(OSError, ValueError):
        return json.loads(file.read_bytes())
    settings = _compose(name)
    with suppress(OSError):
        draft = file.with_suffix(f".{os.getpid()}-{threading.get_ident()}")
        draft.write_text(json.dumps(settings), "ascii")
        draft.replace(file)
    return settings
