"""Running an experiment over its corpus."""

import json
import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack
from itertools import chain
from pathlib import Path
from typing import Any

from evosum.config.composition import compose
from evosum.datasets import Unreadable
from evosum.errors import ConfigError, EvosumError, InputError
from evosum.experiments.experiment import Experiment, digest
from evosum.experiments.folder import FORMAT, RunFolder
from evosum.experiments.tally import Tally
from evosum.parallel import WorkerDied, ordered_map
from evosum.progress import with_progress
from evosum.text import Record

Numbered = tuple[int, Record | Unreadable]
READ_AHEAD_CHARACTERS = 4_000_000  # a corpus within this gets a progress bar with an end

_corpora: dict[str, list[Numbered]] = {}  # by their settings, for the later jobs of a sweep


def run_experiment(overrides: Iterable[str] = (), folder: str | Path | None = None) -> dict[str, Any]:
    """From Python, what `python -m evosum OVERRIDES` does. Returns the content of `metrics.json`.

    Results are written only if a `folder` is given.
    """
    overrides = overrides.split() if isinstance(overrides, str) else list(overrides)
    return run(Experiment(compose("experiment", overrides)), None if folder is None else RunFolder(folder))


def run(experiment: Experiment, folder: RunFolder | None) -> dict[str, Any]:
    if folder and folder.begun and not experiment.resume:
        raise ConfigError(
            f"{folder.path} holds a run; finish it with resume=true, or choose another hydra.run.dir "
            "(in a sweep, hydra.sweep.dir)"
        )
    records, total = _corpus(experiment)
    experiment.warm_up()
    tally = Tally(experiment.scorer.metrics)
    with ExitStack() as stack:
        if folder:
            stack.enter_context(folder.locked())
            if folder.begun:
                records = _remaining(records, folder, experiment.settings, tally)
                if folder.finished:
                    return folder.metrics()
            else:
                folder.begin(experiment.settings)
        append = stack.enter_context(folder.appending()) if folder else None
        outcomes = ordered_map(experiment.work, records, experiment.jobs, experiment.scheduler)
        try:
            for outcome in with_progress(outcomes, total and total - tally.documents):
                if append:
                    append(outcome)
                tally.add(outcome)
                if outcome.error and tally.failed <= 5:
                    warnings.warn(f"left out {outcome.error}", stacklevel=2)
        except (OSError, WorkerDied) as error:
            again = f"; to finish, run again with resume=true hydra.run.dir={folder.path}" if folder else ""
            raise EvosumError(f"{error}{again}") from error
        if not tally.documents:
            raise InputError(f"none of the dataset's {tally.failed} documents could be summarized")
        metrics = _metrics(experiment, tally)
        if folder:
            folder.finish(metrics)
        return metrics


def _corpus(experiment: Experiment) -> tuple[Iterator[Numbered], int | None]:
    """The numbered records, and their count if that is cheap to know."""
    key = json.dumps(experiment.settings["dataset"], sort_keys=True)
    if experiment.keep and key in _corpora:
        return iter(_corpora[key]), len(_corpora[key])
    records, ahead = enumerate(experiment.records()), []
    room = READ_AHEAD_CHARACTERS * (50 if experiment.keep else 1)
    for numbered in records:
        ahead.append(numbered)
        room -= 100 + sum(len(article.text) for article in getattr(numbered[1], "articles", ()))
        if room < 0:
            return chain(ahead, records), None
    if experiment.keep:
        _corpora[key] = ahead
    return iter(ahead), len(ahead)


def _remaining(
    records: Iterator[Numbered], folder: RunFolder, settings: Mapping[str, Any], tally: Tally
) -> Iterator[Numbered]:
    """Count in what the folder has, check that it came from these records, and return the others."""
    done, passed_over = {}, []
    for outcome in folder.recover(settings):
        tally.add(outcome)
        done[outcome.id] = outcome.lines[0]["digest"]
    while done:
        number, record = next(records, (0, None))
        if record is None or (isinstance(record, Record) and done.get(record.id, digest(record)) != digest(record)):
            changed = record.id if record else next(iter(done))
            raise InputError(f"cannot resume {folder.path}: the document {changed} has changed or is gone")
        if isinstance(record, Unreadable) or done.pop(record.id, None) is None:
            passed_over.append((number, record))
    return chain(passed_over, records)


def _metrics(experiment: Experiment, tally: Tally) -> dict[str, Any]:
    dataset, rouge = experiment.settings["dataset"]["name"], experiment.scorer.signature
    scoring, _, version = rouge.rpartition("|")
    data = f"{dataset},{tally.documents},{tally.digest[:8]}"
    return {
        "format": FORMAT,
        "algo": experiment.algorithm.name,
        "dataset": dataset,
        "digest": tally.digest,
        "budget": str(experiment.length),
        "rouge": scoring,
        "runs": experiment.runs,
        **tally.totals(),
        "signature": f"data:{data}|budget:{experiment.length}|{scoring}|seed:{experiment.seed}|{version}",
    }
