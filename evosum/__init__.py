"""Extractive summarization by evolutionary search.

Each name is imported on first use, so that `import evosum` costs nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from evosum.version import __version__

if TYPE_CHECKING:
    from evosum.errors import ConfigError, EvosumError, InputError, PluginError, import_extra
    from evosum.hookspecs import hookimpl
    from evosum.jit import kernel
    from evosum.registry import Registry, default_registry, register
    from evosum.rouge import Score, Scorer, score, score_many

_EXPORTS = {
    "errors": "ConfigError EvosumError InputError PluginError import_extra",
    "hookspecs": "hookimpl",
    "jit": "kernel",
    "registry": "Registry default_registry register",
    "rouge": "Score Scorer score score_many",
}
_MODULE_OF = {name: module for module, names in _EXPORTS.items() for name in names.split()}

__all__ = ["__version__", *_MODULE_OF]


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'evosum' has no attribute '{name}'")
    value = globals()[name] = getattr(import_module(f"evosum.{_MODULE_OF[name]}"), name)
    return value


def __dir__() -> list[str]:
    return __all__
