"""Offering evosum's generated configs, and algorithms in files of their own, to Hydra."""

import builtins
from pathlib import Path
from typing import Any

from hydra.core.object_type import ObjectType
from hydra.plugins.config_source import ConfigResult, ConfigSource
from omegaconf import DictConfig, OmegaConf
from yaml import MarkedYAMLError

from evosum.config.folders import plugin_options
from evosum.errors import ConfigError
from evosum.registry import default_registry
from evosum.text import read_text


def option_for(file: Path) -> str:
    """The name under which an algorithm's file is chosen. It has one of its own, so it can extend its namesake."""
    return "file_" + str(file.resolve()).encode(errors="replace").hex()


def name_of(option: str) -> str:
    """What to call the algorithm that `algo=option` chose."""
    try:
        return Path(bytes.fromhex(option.removeprefix("file_")).decode()).stem if "file_" in option else option
    except ValueError:
        return option


def _algorithm_file(address: str) -> dict[str, Any]:
    swapped, _, name = address.partition(":")
    try:
        config = OmegaConf.create(read_text(name))
    except MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise ConfigError(f"{name}{line}: not valid YAML ({error.problem})") from None
    if not isinstance(config, DictConfig):
        raise ConfigError(f"{name} is not an algorithm: it must be a YAML mapping")
    if "defaults" not in config and "fitness" not in config:
        raise ConfigError(
            f"{name} is not a whole algorithm; to extend one, begin it with defaults: [ma_singledoc, _self_]"
        )
    for slot in swapped.split(","):  # Hydra would hand the old operator's parameters to the new one
        config.pop(slot, None)
    return {f"algo/{option_for(Path(name))}": config}


class EvosumSource(ConfigSource):
    """`evosum://` holds the plugins' options, and `evosum://SLOT,SLOT:PATH` an algorithm's file, less those slots.

    Hydra's ConfigStore could do this, but it is a global that a host application shares.
    """

    def __init__(self, provider: str, path: str) -> None:
        super().__init__(provider, path)
        self.configs: dict[str, Any] = _algorithm_file(self.path) if self.path else plugin_options(default_registry())

    @staticmethod
    def scheme() -> str:
        return "evosum"

    def load_config(self, config_path: str) -> ConfigResult:
        config = OmegaConf.create(self.configs[config_path.removesuffix(".yaml")])
        return ConfigResult(self.provider, self.full_path(), config, header={"package": None})

    def available(self) -> bool:
        return True

    def is_group(self, config_path: str) -> bool:
        return bool(self._below(config_path))

    def is_config(self, config_path: str) -> bool:
        return config_path.removesuffix(".yaml") in self.configs

    def _below(self, group: str) -> list[str]:
        prefix = f"{group.strip('/')}/".lstrip("/")
        return [path.removeprefix(prefix) for path in self.configs if path.startswith(prefix)]

    def list(self, config_path: str, results_filter: ObjectType | None) -> builtins.list[str]:
        kinds = {
            path.partition("/")[0]: ObjectType.GROUP if "/" in path else ObjectType.CONFIG
            for path in self._below(config_path)
        }
        return sorted(name for name, kind in kinds.items() if results_filter in (None, kind) and not self.path)
