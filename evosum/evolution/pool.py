"""The sentences that a search runs over."""

from functools import cached_property

import numpy as np

from evosum.evolution.arrays import Indices
from evosum.evolution.problem import Objective, Problem

BUDGETS_HELD = 3  # a pool must be much longer than the summary, whatever its nominal size


class Pool:
    """The most promising candidates, so that a long document costs the search no more than a short one.

    A gene stands for a place in `sentences`.
    """

    def __init__(self, problem: Problem, objective: Objective, size: int | None) -> None:
        self._budget, self._objective = problem.budget, objective
        self.sentences: Indices = problem.candidates  # in document order
        if size is not None and len(self.sentences) > size:
            ranked = self.ranked
            enough = np.searchsorted(self._budget.costs.take(ranked).cumsum(), BUDGETS_HELD * self._budget.most)
            self.ranked = ranked[: max(size, int(enough) + 1)]
            self.sentences = np.sort(self.ranked)
        self.costs: Indices = self._budget.costs.take(self.sentences)
        cheapest_first = np.sort(self.costs).cumsum()
        self.cheapest = int(cheapest_first[0])
        # The most sentences that an extract can hold, and a place for one more while it is being changed.
        self.width = int(cheapest_first.searchsorted(self._budget.most, "right")) + 2

    def __len__(self) -> int:
        return len(self.sentences)

    @cached_property
    def ranked(self) -> Indices:
        """The sentences, best first, by their fitness alone or that fitness per word, whichever ranks higher."""
        merit = self._objective.alone(self.sentences)
        density = (merit - min(merit.min(), 0)) / self._budget.costs.take(self.sentences)
        in_turns = (-np.array((merit, density))).argsort(kind="stable").ravel("F")
        return self.sentences.take(list(dict.fromkeys(in_turns.tolist())))

    @cached_property
    def places(self) -> Indices:
        """For each sentence of the document, its place in `sentences`; -1 for the rest and for padding."""
        places = np.full(len(self._budget.costs) + 1, -1, np.int32)
        places[self.sentences] = np.arange(len(self.sentences))
        return places
