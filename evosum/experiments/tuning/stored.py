"""A tuned algorithm as a YAML file that runs as an `algo`."""

import json
import os
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from omegaconf import OmegaConf

from evosum.config.overrides import escaped
from evosum.errors import InputError
from evosum.evolution.algorithm import FORMAT
from evosum.hookspecs import SLOTS
from evosum.version import __version__


def check_output(path: Path, overwrite: bool) -> None:
    """Refuse now whatever `write` would fail on after the long work. Makes the file's folder."""
    if path.suffix not in (".yaml", ".yml") or path.is_dir():
        raise InputError(f"{path}: the output must be a file whose name ends in .yaml")
    if os.path.lexists(path) and not overwrite:
        raise InputError(f"{path} exists; choose another --output, or replace it with --force")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("ab") if path.exists() else tempfile.TemporaryFile(dir=path.parent):
            pass
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error


def write(path: Path, algo: Mapping[str, Any], command: str, overwrite: bool) -> None:
    """`command` goes into a comment, as the record of where the values came from."""
    # The file draws on no other config. The empty choices are there for `algo/SLOT=NAME` to fill.
    content = {"format": FORMAT, "defaults": ["_self_", *({slot: None} for slot in SLOTS if slot in algo)]}
    content |= escaped({key: value for key, value in algo.items() if key not in ("name", "format")})
    text = f"# Written by evosum {__version__}: {json.dumps(command)}\n{OmegaConf.to_yaml(content)}"
    with path.open("w" if overwrite else "x", encoding="utf-8") as file:
        file.write(text)
