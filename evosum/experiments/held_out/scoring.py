"""Scoring algorithms on records, exactly as an experiment would."""

import warnings
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from evosum.errors import InputError
from evosum.evolution.arrays import Floats
from evosum.experiments.experiment import HISTORY_DOCUMENTS, Experiment, Outcome
from evosum.parallel import ordered_map
from evosum.text import Record


def variant(experiment: Experiment, **settings: object) -> Experiment:
    """The experiment with other settings. Each process keeps the documents that it has prepared."""
    return Experiment({**experiment.settings, **settings}, keep=True)


def outcomes(experiment: Experiment, records: Sequence[Record]) -> Iterator[Outcome]:
    numbered = enumerate(records, HISTORY_DOCUMENTS)  # past those whose history is traced
    return ordered_map(experiment.work, numbered, experiment.jobs, experiment.scheduler)


def table_of(experiment: Experiment, results: Iterable[Outcome]) -> Floats:
    """By document, metric and part of a `Score`: the mean over the runs, or NaN where the document failed."""
    rows, errors = [], []
    for outcome in results:
        runs = [[list(score.values()) for score in line["scores"].values()] for line in outcome.lines]
        rows.append(np.mean(runs, axis=0) if runs else np.full((len(experiment.scorer.metrics), 3), np.nan))
        errors += [outcome.error] if outcome.error else []
    if len(errors) == len(rows):
        raise InputError(f"no document could be summarized; the first: {errors[0]}")
    if errors:
        warnings.warn(f"{len(errors)} of {len(rows)} documents failed; the first: {errors[0]}", stacklevel=2)
    return np.array(rows)
