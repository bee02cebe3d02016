"""A run's totals, gathered a document at a time."""

from array import array
from collections.abc import Sequence
from typing import Any

import numpy as np

from evosum.experiments.experiment import STAGES, Outcome, as_plain
from evosum.rouge import Score, bootstrap


class Tally:
    def __init__(self, metrics: Sequence[str]) -> None:
        self.metrics = metrics
        self.documents = self.failed = self.evaluations = self.proven = 0
        self.seconds = dict.fromkeys(STAGES, 0.0)
        self._digests = 0
        self._scores = array("d")  # for each document with references, the means over its runs

    def add(self, outcome: Outcome) -> None:
        lines = outcome.lines
        if not lines:
            self.failed += 1
            return
        self.documents += 1
        self._digests += int(lines[0]["digest"], 16)
        self.evaluations += sum(line["evaluations"] for line in lines)
        self.proven += all(line.get("optimal") for line in lines)
        for stage, seconds in zip(STAGES, outcome.seconds, strict=True):
            self.seconds[stage] += seconds
        if lines[0]["scores"]:
            runs = ([value for score in line["scores"].values() for value in score.values()] for line in lines)
            self._scores.extend(sum(values) / len(lines) for values in zip(*runs, strict=True))

    @property
    def digest(self) -> str:
        """Of all the documents that were summarized, in any order."""
        return f"{self._digests % 2**64:016x}"

    def totals(self) -> dict[str, Any]:
        table = np.array(self._scores).reshape(-1, len(self.metrics), 3)
        means, intervals = {}, {}
        if len(table):
            means = {name: Score(*row) for name, row in zip(self.metrics, table.mean(axis=0).tolist(), strict=True)}
            intervals = bootstrap([dict(zip(self.metrics, rows, strict=True)) for rows in table])
        return {
            "documents": self.documents,
            "failed": self.failed,
            "unscored": self.documents - len(table),
            "proven": self.proven,
            "scores": as_plain(means),
            "intervals": {
                name: dict(zip(Score._fields, map(list, zip(each.low, each.high, strict=True)), strict=True))
                for name, each in intervals.items()
            },
            "evaluations": self.evaluations,
            "seconds": self.seconds,
        }
