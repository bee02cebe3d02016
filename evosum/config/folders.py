"""Where configs come from: evosum's folder, plugins' folders, and the plugins' own signatures."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from evosum.errors import PluginError
from evosum.hookspecs import SLOTS
from evosum.registry import Registry

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel has the folder inside the package, and a checkout has it at the top.
CONF = _PACKAGE / "conf" if (_PACKAGE / "conf").is_dir() else _PACKAGE.parent / "conf"


def config_files(registry: Registry) -> list[Path]:
    """Every config. Hydra would use the first of two with one name in silence, so that is an error here."""
    files: dict[Path, Path] = {}
    owners = {CONF: "evosum", **registry.config_folders}
    for folder, package in owners.items():
        for file in sorted(folder.rglob("*.yaml")):
            name = file.relative_to(folder)
            if (earlier := files.setdefault(name, folder)) != folder:
                raise PluginError(f"{owners[earlier]} and {package} both have the config {name}; rename one")
    return [folder / name for name, folder in files.items()]


def plugin_options(registry: Registry) -> dict[str, dict[str, Any]]:
    """A config for each plugin in each slot that it fits, so that none needs a YAML file."""
    return {
        f"algo/{slot}/{entry.name}": {"name": entry.name}
        | {key: value for key, value in entry.defaults.items() if _is_plain(value)}
        for slot, kind in SLOTS.items()
        for entry in registry.entries(kind)
    }


def _is_plain(value: Any) -> bool:
    if isinstance(value, Mapping | list | tuple):
        return all(map(_is_plain, value.values() if isinstance(value, Mapping) else value))
    return value is None or type(value) in (bool, int, float, str)
