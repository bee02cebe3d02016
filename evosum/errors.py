"""Mistakes that a user can mend. The command line prints them as one line, with no traceback."""

import difflib
import importlib
from collections.abc import Iterable
from types import ModuleType


class EvosumError(ValueError):
    """The message names the cause and, where there is one, the remedy."""


class InputError(EvosumError):
    """A file, record or text cannot be used."""


class ConfigError(EvosumError):
    """A name, value or pairing in the settings is wrong."""


class PluginError(EvosumError):
    """A plugin breaks the contract in `evosum.hookspecs`."""


def unknown(what: str, name: object, choices: Iterable[str]) -> ConfigError:
    """The error for a name that is not among `choices`."""
    choices = sorted(choices)
    close = difflib.get_close_matches(str(name), choices, n=1)
    hint = f" (did you mean '{close[0]}'?)" if close else ""
    return ConfigError(f"unknown {what} '{name}'{hint}; valid choices: {', '.join(choices) or 'none'}")


def import_extra(module: str, extra: str, purpose: str) -> ModuleType:
    """Import an optional dependency, or say how to install it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise EvosumError(
            f"{purpose} needs the '{extra}' extra ({error}): in evosum's folder, run pip install '.[{extra}]'"
        ) from error
