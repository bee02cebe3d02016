"""Accepting overrides as people type them, where Hydra's grammar alone would refuse or misread them."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from hydra.core.override_parser.types import Quote, QuotedString

from evosum.config.sources import option_for
from evosum.hookspecs import SLOTS

DATA_KEYS = ("dataset.path", "dataset.reference_folder", "rouge.stop_words")
PATH_KEYS = (*DATA_KEYS, "algo.fitness.model")
FOLDER_KEYS = ("hydra.run.dir", "hydra.sweep.dir")


def prepare(arguments: Iterable[str]) -> tuple[list[str], list[str]]:
    """The arguments as Hydra needs them, and a config source for each algorithm file that they name."""
    prepared, files = [], list[Path]()
    for argument in arguments:
        key, equals, value = argument.partition("=")
        # Hydra refuses the plus on a group that has a default.
        if key.lstrip("+") in ("algo", "dataset") or key.lstrip("+").startswith("algo/"):
            key = key.lstrip("+")
        # Set as a value, an operator's name would leave it with the parameters of the one before.
        if (slot := re.fullmatch(r"algo\.(\w+)(\.name)?", key)) and slot[1] in SLOTS and value[:1].isalpha():
            key = f"algo/{slot[1]}"
        if key == "algo":
            choices = [value] if Path(value).is_file() else value.split(",")
            named = {each: Path(each).expanduser() for each in choices if each.lower().endswith((".yaml", ".yml"))}
            files += named.values()
            value = ",".join(option_for(named[each]) if each in named else each for each in choices)
        elif key in PATH_KEYS and value and _is_one_path(value):
            # A run is repeated, and outside systems are scored on its data, from any working directory.
            value = quoted(str(Path(value).expanduser().absolute()) if key in DATA_KEYS else value)
        elif key in FOLDER_KEYS and "${" not in value and not value.startswith(("'", '"')):
            value = quoted(value)
        prepared.append(key + equals + value)
    swapped = ",".join(each.partition("=")[0].removeprefix("algo/") for each in prepared if each.startswith("algo/"))
    return prepared, [f"evosum://{swapped}:{file}" for file in files]


def quoted(text: str) -> str:
    """`text` as a value in an override that means nothing else to Hydra."""
    return QuotedString(escaped(text), Quote.double).with_quotes()


def escaped(value: Any) -> Any:
    """Plain values, with each string changed so that OmegaConf will not interpolate it."""
    if isinstance(value, Mapping):
        return {key: escaped(each) for key, each in value.items()}
    if isinstance(value, list):
        return list(map(escaped, value))
    return re.sub(r"(\\*)\$\{", r"\1\1\\${", value) if isinstance(value, str) else value


def _is_one_path(value: str) -> bool:
    """Whether the value names a file, and is not a sweep, an interpolation or already quoted."""
    return Path(value).expanduser().exists() or not (value == "null" or set(value) & set("\"',$("))
