"""Composing configs with Hydra's loader, without the global instance that its compose API holds."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, cast

from hydra._internal.config_loader_impl import ConfigLoaderImpl
from hydra._internal.config_search_path_impl import ConfigSearchPathImpl
from hydra.core.plugins import Plugins
from hydra.errors import HydraException, MissingConfigException
from hydra.types import RunMode
from omegaconf import DictConfig, OmegaConf
from omegaconf.errors import OmegaConfBaseException
from yaml import YAMLError

from evosum.config.folders import CONF, config_files
from evosum.config.overrides import prepare
from evosum.config.sources import EvosumSource, name_of
from evosum.errors import ConfigError, unknown
from evosum.hookspecs import SLOTS
from evosum.registry import default_registry


def compose(primary: str, overrides: Sequence[str]) -> dict[str, Any]:
    """The plain values of a primary config, `experiment` or `summarize`, under these overrides."""
    overrides, files = prepare(overrides)
    with explained(primary, overrides, files):
        config = _loader(files).load_configuration(primary, overrides, RunMode.RUN, from_shell=False)
        return plain(OmegaConf.masked_copy(config, [key for key in config if key != "hydra"]), config.hydra)  # type: ignore[misc]


def plain(config: DictConfig, hydra: Any) -> dict[str, Any]:
    """Resolve a composed config, and name its algorithm after the option that was chosen."""
    settings = cast(dict[str, Any], OmegaConf.to_container(config, resolve=True, throw_on_missing=True))
    if not isinstance(settings.get("algo"), dict):
        raise ConfigError("the config has no algorithm; choose one with algo=NAME")
    if option := hydra.runtime.choices.get("algo"):
        settings["algo"]["name"] = name_of(option)
    return settings


def extra_sources(files: Sequence[str]) -> list[str]:
    """What follows evosum's own folder on the search path."""
    registry = default_registry()
    config_files(registry)
    return [
        *(f"file://{folder}" for folder in registry.config_folders),
        *files,
        "evosum://",
    ]


@contextmanager
def explained(primary: str, overrides: Sequence[str], files: Sequence[str]) -> Iterator[None]:
    """Turn Hydra's errors into one line that has the valid choices."""
    try:
        yield
    except MissingConfigException as error:
        group, _, name = (error.missing_cfg_file or "").rpartition("/")
        raise (unknown(group, name, error.options) if error.options else _one_line(error)) from error
    except (HydraException, OmegaConfBaseException, YAMLError) as error:
        key = re.match(r"Could not override '([^']+?)\.?'", str(error))
        raise (_unknown_key(key[1], primary, overrides, files) if key else _one_line(error)) from error


def _loader(files: Sequence[str]) -> ConfigLoaderImpl:
    Plugins.instance()  # makes Hydra's own kinds of source known
    path, extras = ConfigSearchPathImpl(), extra_sources(files)
    for source in (
        "pkg://hydra.conf",
        f"file://{CONF}",
        *(each for each in extras if each.startswith("file")),
    ):
        path.append("evosum", source)
    path.append("schema", "structured://")
    loader = ConfigLoaderImpl(path)
    loader.get_sources()[-1:-1] = [EvosumSource("evosum", each) for each in extras if each.startswith("evosum")]
    return loader


def _unknown_key(key: str, primary: str, overrides: Sequence[str], files: Sequence[str]) -> ConfigError:
    """Compose again with only the choices of options, to see which keys there are."""
    loader = _loader(files)
    choices = [
        each.split(",")[0]
        for each in overrides
        if (name := each.partition("=")[0]) != key and "=" in each and loader.repository.group_exists(name)
    ]
    try:
        node: Any = OmegaConf.to_container(loader.load_configuration(primary, choices, RunMode.RUN))
    except HydraException as error:
        return _one_line(error)
    known = ""
    for part, separator in re.findall(r"([^./]+)([./]?)", key):
        if not isinstance(node, dict) or part not in node:
            break
        node, known = node[part], known + part + separator
    else:
        return ConfigError(f"'{key}' is not in this algorithm's defaults list, so it cannot be swapped")
    names = [each for each in node if each not in ("name", "hydra")] if isinstance(node, dict) else []
    keys = [known + each for each in names if known != "algo/" or each in SLOTS]
    hint = ""
    if known.endswith("weights."):
        hint = f"; +{key}=... adds a feature"
    elif key == "algo/selection":
        hint = "; a selection is chosen for each parent, as algo/father and algo/mother"
    elif primary == "summarize" and not known:
        return outside_algo(key)
    return ConfigError(f"{unknown('key', key, keys)}{hint}")


def outside_algo(key: str) -> ConfigError:
    return ConfigError(
        f"cannot set '{key}': keys begin with algo, as in algo.population; the length and the seed are options"
    )


def _one_line(error: BaseException) -> ConfigError:
    text = str(error).split("Config search path")[0].split("See https")[0] or str(error.__cause__)
    return ConfigError(" ".join(text.split()))
