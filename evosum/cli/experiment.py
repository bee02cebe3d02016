"""`evosum [KEY=VALUE]...`: an experiment, or a sweep of them, under Hydra."""

import os
import re
import sys
import warnings
from collections.abc import Mapping
from typing import Any, cast
from unittest.mock import patch

import hydra
from hydra.core.config_search_path import ConfigSearchPath
from hydra.core.hydra_config import HydraConfig
from hydra.core.plugins import Plugins
from hydra.plugins.search_path_plugin import SearchPathPlugin
from hydra.types import RunMode
from omegaconf import DictConfig, OmegaConf

from evosum.config.composition import explained, extra_sources, plain
from evosum.config.folders import CONF
from evosum.config.overrides import prepare
from evosum.config.sources import EvosumSource, name_of
from evosum.errors import EvosumError
from evosum.experiments.experiment import Experiment
from evosum.experiments.folder import RunFolder
from evosum.experiments.runner import run


class EvosumSearchPath(SearchPathPlugin):
    sources: tuple[str, ...] = ()

    def manipulate_search_path(self, search_path: ConfigSearchPath) -> None:
        for source in self.sources:
            search_path.append("evosum", source)


def main(arguments: list[str]) -> int:
    # Hydra's parser takes the overrides only in one unbroken run.
    arguments, files = prepare(sorted(arguments, key=lambda each: not re.match(r"~|[^-][^=]*=", each)))
    with explained("experiment", arguments, files):
        EvosumSearchPath.sources = tuple(extra_sources(files))
        Plugins.instance().register(EvosumSource)
        Plugins.instance().register(EvosumSearchPath)
        # Hydra reads argv itself, and would print a traceback in place of raising the error.
        with patch.object(sys, "argv", ["evosum", *arguments]), patch.dict(os.environ, HYDRA_FULL_ERROR="1"):
            try:
                hydra.main(str(CONF), "experiment", version_base="1.3")(task)()
            except _PastHydra as carrier:
                raise carrier.args[0] from None
    return 0


class _PastHydra(BaseException):
    """Carries a user's mistake out of a single run. For an Exception, Hydra would print a line of its own."""


def task(config: DictConfig) -> float | None:
    """One job. A sweeper optimises the score that it returns."""
    job = HydraConfig.get()
    try:
        return _run_job(config, job)
    except (EvosumError, OSError) as error:
        if job.mode == RunMode.MULTIRUN:  # the other jobs go on, and Hydra says which one failed
            raise
        raise _PastHydra(error) from None


def _run_job(config: DictConfig, job: Any) -> float | None:
    settings = plain(config, job)
    experiment = Experiment(settings, keep=job.mode == RunMode.MULTIRUN)
    folder = RunFolder(job.runtime.output_dir)
    if experiment.resume and not folder.begun and job.mode != RunMode.MULTIRUN:
        warnings.warn(
            f"{folder.path} has no run to resume, so one starts; hydra.run.dir names the folder", stacklevel=1
        )
    metrics = run(experiment, folder)
    print(_heading(job) + table(metrics), flush=True)
    print(f"written to {folder.path}", file=sys.stderr)
    metric, part = experiment.target
    return metrics["scores"].get(metric, {}).get(part)


def _heading(job: Any) -> str:
    """A sweep's jobs may finish in any order, so each table says which it is from."""
    if job.mode != RunMode.MULTIRUN:
        return ""
    overrides = " ".join(cast(list[str], OmegaConf.to_container(job.overrides.task)))
    return f"#{job.job.num} " + re.sub(r"file_\w+", lambda option: name_of(option[0]), overrides) + "\n"


def table(metrics: Mapping[str, Any]) -> str:
    notes = {"failed": "failed and left out", "unscored": "without references", "proven": "proven optimal"}
    documents, runs = metrics["documents"], metrics["runs"]
    about = [f"{documents} document{'s' * (documents > 1)}", f"{runs} run{'s' * (runs > 1)} each"]
    about += [metrics["budget"], *(f"{metrics[key]} {note}" for key, note in notes.items() if metrics[key])]
    rows = [f"{metrics['algo']} on {metrics['dataset']}: {', '.join(about)}"]
    if metrics["scores"]:
        rows.append(f"{'%, [95% CI]':<12}{'recall':<24}{'precision':<24}F")
    for metric, score in metrics["scores"].items():
        intervals = metrics["intervals"][metric]
        cells = (
            f"{100 * score[part]:.3f} [{100 * low:.2f}, {100 * high:.2f}]" for part, (low, high) in intervals.items()
        )
        rows.append(f"{metric.upper():<12}{''.join(cell.ljust(24) for cell in cells)}".rstrip())
    return "\n".join([*rows, metrics["signature"]])
