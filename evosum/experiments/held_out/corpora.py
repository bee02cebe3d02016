"""A corpus to tune or train on, and one to report on, with no article in both."""

import random
import warnings
from dataclasses import dataclass

from evosum.datasets import fingerprints, without_shared
from evosum.errors import InputError
from evosum.experiments.experiment import Experiment
from evosum.text import Record

HELD_OUT, MOST_HELD_OUT = 0.3, 500  # the share of a corpus that is kept for the report, and the most documents


@dataclass(frozen=True)
class Corpora:
    fitting: list[Record]
    report: list[Record]
    shared: int  # the documents that were removed from `fitting`


def kept_apart(fitting: Experiment, report: Experiment | None) -> Corpora:
    """With no `report`, a part of the fitting corpus is held out, chosen by the seed."""
    records = scorable(fitting)
    if report:
        held = scorable(report)
    else:
        random.Random(fitting.seed).shuffle(records)
        count = min(max(1, round(HELD_OUT * len(records))), MOST_HELD_OUT)
        held, records = records[:count], records[count:]
    kept = list(without_shared(records, fingerprints(held)))
    if not kept:
        raise InputError(
            f"{corpus_name(fitting)}: no document is left, once those of the report are removed; "
            "give a corpus with more articles, or another one as report="
        )
    return Corpora(kept, held, len(records) - len(kept))


def corpus_name(experiment: Experiment) -> str:
    dataset = experiment.settings["dataset"]
    return str(dataset.get("path") or dataset["name"]) + (f" ({dataset['split']})" if "split" in dataset else "")


def report_name(fitting: Experiment, report: Experiment | None) -> str:
    return corpus_name(report) if report else f"a held-out part of {corpus_name(fitting)}"


def scorable(experiment: Experiment) -> list[Record]:
    records, problems = [], []
    for record in experiment.records():
        if not isinstance(record, Record):
            problems.append(record.message)
        elif not record.references:
            problems.append(f"{record.id} has no reference summary")
        else:
            records.append(record)
    name = corpus_name(experiment)
    if not records:
        raise InputError("; ".join([f"{name}: it needs documents with reference summaries", *problems[:1]]))
    if problems:
        warnings.warn(f"left out {len(problems)} of {name}'s documents; the first: {problems[0]}", stacklevel=2)
    return records
