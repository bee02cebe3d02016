"""A tuned algorithm as a YAML file that runs as an `algo`."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from omegaconf import OmegaConf

from evosum.config.overrides import escaped
from evosum.evolution.algorithm import FORMAT
from evosum.experiments.held_out.output import write_output
from evosum.hookspecs import SLOTS
from evosum.version import __version__


def write(path: Path, algo: Mapping[str, Any], command: str, overwrite: bool) -> None:
    """`command` goes into a comment, as the record of where the values came from."""
    # The file draws on no other config. The empty choices are there for `algo/SLOT=NAME` to fill.
    content = {"format": FORMAT, "defaults": ["_self_", *({slot: None} for slot in SLOTS if slot in algo)]}
    content |= escaped({key: value for key, value in algo.items() if key not in ("name", "format")})
    text = f"# Written by evosum {__version__}: {json.dumps(command)}\n{OmegaConf.to_yaml(content)}"
    write_output(path, text.encode(), overwrite)
