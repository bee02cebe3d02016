"""The whole plugin contract."""

from pathlib import Path
from typing import TYPE_CHECKING

import pluggy

if TYPE_CHECKING:
    from evosum.registry import Registry

hookspec = pluggy.HookspecMarker("evosum")
hookimpl = pluggy.HookimplMarker("evosum")

KINDS = dict.fromkeys(
    "reader preprocess method fitness feature encoding initialisation selection crossover mutation local_search replacement restart stop order trainer".split()
)


@hookspec
def evosum_register(registry: "Registry") -> None:
    """Add plugins with `registry.add`."""


@hookspec
def evosum_config_folder() -> str | Path | None:
    """Return a folder of Hydra configs, laid out as evosum's `conf`."""
