"""`kernel`: numba compilation with a disk cache that is never stale.

numba checks only the file that defines a function, so a kernel would keep the old code of a kernel that it
calls from another file. Here the cache folder is named after all the sources and numbers that the kernel can reach.
"""

import hashlib
import os
import sys
import threading
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar, cast, overload

import numba
from numba.core import caching, event
from numba.core.runtime import rtsys

from evosum.cache import cache_folder

Function = TypeVar("Function", bound=Callable[..., Any])

_config_lock = threading.Lock()


class _Announcer(event.Listener):
    """Explains the wait, once, when a kernel is not in the cache."""

    announced = False

    def on_start(self, happening: event.Event) -> None:
        if not self.announced and hasattr(happening.data["dispatcher"], "reachable_sources"):
            self.announced = True
            again = (
                "later runs start at once" if cache_folder() else "set EVOSUM_CACHE to a writable folder to keep them"
            )
            print(f"evosum: compiling kernels, for some seconds; {again}", file=sys.stderr)

    def on_end(self, happening: event.Event) -> None:
        pass


event.register("numba:compile", _Announcer())


class _QuickCache(caching.FunctionCache):
    """numba's own cache first imports all that its compiler needs, SciPy included, which doubles a short run's time.

    Loading machine code needs only the runtime. On a miss, the compiler imports the rest itself.
    """

    def load_overload(self, signature: Any, target_context: Any) -> Any:
        rtsys.initialize(target_context)
        with self._guard_against_spurious_io_errors():
            return self._load_overload(signature, target_context)


@overload
def kernel(function: Function, /) -> Function: ...
@overload
def kernel(**options: Any) -> Callable[[Function], Function]: ...
def kernel(function: Any = None, /, **options: Any) -> Any:
    """Compile `function` on its first call, once per machine. `options` go to `numba.njit`.

    Import the kernels that it calls by name (`from evosum import uniform`), so that they can be seen here.
    """
    if function is None:
        return partial(kernel, **options)
    options = {"error_model": "numpy", "no_cfunc_wrapper": True, **options}
    root = cache_folder()
    if root is None or not os.path.isfile(function.__code__.co_filename):  # noqa: PTH113
        compiled = numba.njit(function, **options)
        compiled.reachable_sources = set()
        return compiled
    # A number that is imported from another file is compiled in too.
    numbers = [each for each in map(function.__globals__.get, function.__code__.co_names) if type(each) in (int, float)]
    reachable = {_digest(function.__code__.co_filename), repr(numbers).encode()}
    for value in list(function.__globals__.values()):
        if isinstance(value, numba.core.dispatcher.Dispatcher):
            reachable |= getattr(value, "reachable_sources", set())
    folder = root / hashlib.sha256(b"".join(sorted(reachable))).hexdigest()[:16]
    config = cast(Any, numba.config)
    with _config_lock:  # numba reads the folder from its global config, and only while decorating
        usual, config.CACHE_DIR = config.CACHE_DIR, str(folder)
        try:
            compiled = numba.njit(function, **options)
            compiled._cache = _QuickCache(function)
        finally:
            config.CACHE_DIR = usual
    compiled.reachable_sources = reachable
    return compiled


@cache
def _digest(source: str) -> bytes:
    return hashlib.sha256(Path(source).read_bytes()).digest()
