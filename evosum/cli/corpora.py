"""The corpora that `evosum tune` and `evosum train` are given: `dataset=` to fit on, and `report=`."""

import argparse
import os
from pathlib import Path

from evosum.config.composition import compose
from evosum.config.overrides import quoted
from evosum.datasets import DATASETS
from evosum.errors import ConfigError
from evosum.experiments.experiment import Experiment


def experiments(
    parser: argparse.ArgumentParser, options: argparse.Namespace, algo: str
) -> tuple[list[tuple[list[str], Experiment]], Experiment | None]:
    """For each `dataset=`, its overrides and its experiment. Then the report's experiment, if it has a corpus."""
    if stray := [each for each in options.overrides if "=" not in each and not each.startswith("~")]:
        parser.error(f"expected KEY=VALUE, such as dataset=duc01, not {stray[0]!r}")
    flags = [f"{key}={value}" for key in ("seed", "jobs") if (value := getattr(options, key)) is not None]
    common: list[str] = []
    names: dict[str, list[str]] = {"dataset": [], "report": []}
    keys: dict[str, list[str]] = {"dataset": [], "report": []}
    for override in [f"algo={algo}", *options.overrides, *flags]:
        key, _, value = override.partition("=")
        corpus, dot, _ = key.lstrip("+~").partition(".")
        if corpus not in names:
            common.append(override)
        elif dot:
            keys[corpus].append(override.replace(corpus, "dataset", 1))
        else:
            names[corpus].append(value)
    if keys["report"] and not names["report"]:
        raise ConfigError("report.KEY=VALUE sets up the corpus to report on; name it with report=NAME or report=PATH")
    if len(names["report"]) > 1:
        parser.error("give one report=")

    overrides = [[*common, *_dataset(name), *keys["dataset"]] for name in names["dataset"] or ["sample"]]
    fitting = [(each, Experiment(compose("experiment", each))) for each in overrides]
    if not names["report"]:
        return fitting, None
    try:
        return fitting, Experiment(compose("experiment", [*common, *_dataset(names["report"][0]), *keys["report"]]))
    except ConfigError as error:  # it names the keys as Hydra was given them, not as they were typed
        raise ConfigError(str(error).replace("dataset.", "report.")) from error


def _dataset(name: str) -> list[str]:
    """The overrides that choose a dataset by its name, or by the path of a user's file or folder."""
    path = Path(name).expanduser()
    if name in DATASETS or not name or not (path.exists() or path.suffix or os.sep in name):
        return [f"dataset={name}"]
    return [f"dataset={'folder' if path.is_dir() else 'jsonl'}", f"dataset.path={quoted(name)}"]
