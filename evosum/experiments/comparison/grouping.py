"""Which runs may share a table: those with the same documents, budget and ROUGE settings."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from evosum.errors import ConfigError, InputError, unknown
from evosum.experiments.comparison.loading import Key, Run
from evosum.experiments.comparison.naming import label, varying, written
from evosum.rouge import Score


@dataclass
class Group:
    """The runs of one table."""

    runs: list[Run]
    name: str = ""
    keys: list[Key] = field(default_factory=list)  # the documents that are compared
    notes: list[str] = field(default_factory=list)

    def scores(self, run: Run, metrics: Sequence[str]) -> np.ndarray:
        """By document, metric and part of a Score."""
        table = np.array([run.documents[key].scores for key in self.keys])
        return table[:, [run.metrics.index(metric) for metric in metrics]]

    def column(self, run: Run, metric: str, measure: str) -> np.ndarray:
        return self.scores(run, [metric])[:, 0, Score._fields.index(measure)]


def group_runs(runs: list[Run]) -> list[Group]:
    """Name the runs, and give each dataset or budget a group. Every group has the same methods."""
    for run in runs:
        _check_scoring(runs[0], run)
    groups: list[Group] = []
    for run, settings in varying(runs).items():
        run.name = f"{run.name} {label(settings)}".strip()
        if home := next((group for group in groups if any(_alike(run, each) for each in group.runs)), None):
            home.runs.append(run)
        else:
            groups.append(Group([run]))
    for group in groups:
        counts = Counter(run.name for run in group.runs)
        for run in group.runs:
            run.name += f" ({run.path})" * (counts[run.name] > 1)
        group.name = _name(group, groups)
    for group in groups[1:]:
        _check_same_methods(groups[0], group)
    return groups


def choose_documents(group: Group, common: bool) -> None:
    """Settle `group.keys`. Runs that have different documents are refused, unless `common`."""
    every = {key: (run, each.id) for run in group.runs[::-1] for key, each in run.documents.items()}
    first = group.runs[0]
    group.keys = [key for key in first.documents if all(key in run.documents for run in group.runs)]
    for run in group.runs:
        if not (missing := [key for key in every if key not in run.documents]):
            continue
        holder, example = every[missing[0]]
        if any(each.id == example for each in run.documents.values()):
            cause = f"the text or references of {example} differ"
        else:
            cause = f"it failed on {run.totals['failed']}" if run.totals.get("failed") else f"such as {example}"
        gap = f"{run.name} lacks {len(missing)} of the others' documents ({cause})"
        if not common or not group.keys:
            remedy = f"; --common compares the {len(group.keys)} that all have" if group.keys else ""
            raise InputError(f"the data of {run.path} and {holder.path} differ: {gap}{remedy}")
        group.notes.append(f"Only the {len(group.keys)} documents that all have are compared: {gap}.")
    if not group.notes and first.totals["failed"]:
        group.notes.append(f"Documents that failed in every run, and are left out: {first.totals['failed']}.")
    if first.totals["unscored"]:
        group.notes.append(f"Documents that have no references, and are left out: {first.totals['unscored']}.")


def choose_metrics(runs: Sequence[Run], asked: Sequence[str]) -> list[str]:
    shared = [metric for metric in runs[0].metrics if all(metric in run.metrics for run in runs)]
    if not shared:
        raise ConfigError("the runs differ in rouge.metrics, and no metric is in all of them")
    chosen = list(dict.fromkeys(metric.lower() for metric in asked))
    for metric in chosen:
        if metric not in shared:
            raise unknown("metric of these runs:", metric, shared)
    return chosen or shared


def _alike(run: Run, other: Run) -> bool:
    """The same data may lie at another path, and the same settings may have met a failure."""
    same_data = run.totals["digest"] == other.totals["digest"] or run.settings["dataset"] == other.settings["dataset"]
    return same_data and run.totals["budget"] == other.totals["budget"]


def _check_scoring(run: Run, other: Run) -> None:
    # The word limit follows the budget, so it is told as a difference of budgets.
    keys = [key for key, value in run.scoring.items() if key != "words" and other.scoring.get(key) != value]
    if keys:
        names = {"stop": "stop_words"}
        pairs = (f"rouge.{names.get(key, key)} ({run.scoring[key]}, {other.scoring.get(key)})" for key in keys)
        raise ConfigError(f"cannot compare {run.path} with {other.path}: they differ in {', '.join(pairs)}")


def _check_same_methods(group: Group, other: Group) -> None:
    """A table each makes sense only if there is something to compare within each, and it is the same."""
    names, others = ({run.name for run in each.runs} for each in (group, other))
    if names != others or len(names) == 1:
        one, two = group.runs[0], other.runs[0]
        differences = _differences(one, two).items()
        pairs = (f"{key} ({written(value)}, {written(two.flat.get(key))})" for key, value in differences)
        lacking = (other, names - others) if names - others else (group, others - names)
        raise ConfigError(
            f"cannot compare {one.path} with {two.path}: they differ in {', '.join(pairs)}. "
            "Each dataset or budget gets a table only if the same two or more methods were run on each"
            + (f"; {lacking[0].name} lacks {min(lacking[1])}" if lacking[1] else "")
        )


def _differences(run: Run, other: Run) -> dict[str, Any]:
    """The settings of data and budget in which `run` differs. Another dataset's own keys go unsaid."""
    ours, theirs = run.flat, other.flat
    prefixes = ("dataset." if ours["dataset.name"] == theirs["dataset.name"] else "dataset.name", "budget.")
    return {key: value for key, value in ours.items() if key.startswith(prefixes) and theirs.get(key) != value}


def _name(group: Group, groups: Sequence[Group]) -> str:
    run = group.runs[0]
    dataset = run.totals["dataset"]
    peers = [each.runs[0] for each in groups if each.runs[0].totals["dataset"] == dataset]
    settings = {key: value for peer in peers for key, value in _differences(run, peer).items()}
    return f"{dataset} {label({key.partition('.')[2]: value for key, value in settings.items()})}".strip()
