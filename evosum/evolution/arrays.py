"""The arrays that plugins exchange."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from evosum.jit import kernel

Floats = NDArray[np.float64]
Indices = NDArray[np.integer[Any]]
Genomes = NDArray[Any]  # a row per individual; the encoding gives it a meaning
Extracts = NDArray[np.int32]  # a row per summary: its sentences' indices in output order, then -1s

_UNSCALED = np.empty(0)


class Population(NamedTuple):
    genomes: Genomes
    fitness: Floats  # higher is better

    @property
    def size(self) -> int:
        return len(self.fitness)

    def take(self, rows: Indices) -> "Population":
        return Population(self.genomes.take(rows, 0), self.fitness.take(rows))

    def best(self, count: int) -> "Population":
        if count == 1:  # the usual elite, and much cheaper than a sort
            first = self.fitness.argmax()
            return Population(self.genomes[first : first + 1], self.fitness[first : first + 1])
        return self.take(np.argsort(-self.fitness, kind="stable")[:count])

    def joined(self, other: "Population") -> "Population":
        return Population(np.concatenate((self.genomes, other.genomes)), np.concatenate((self.fitness, other.fitness)))


def as_extracts(indices: Sequence[int] | Indices) -> Extracts:
    """One summary as a batch of one."""
    return np.array([[*indices, -1]], np.int32)


def sum_over(values: Floats, extracts: Extracts, by_size: Floats = _UNSCALED) -> Floats:
    """For each extract, the total of its sentences' values; times `by_size[k]`, if given, where it has k of them."""
    totals = np.empty(len(extracts))
    _sum_over(np.ascontiguousarray(values, np.float64), extracts, by_size, totals)
    return totals


def count_sentences(extracts: Extracts) -> Indices:
    """For each extract, how many sentences it has."""
    return np.add.reduce(extracts >= 0, axis=1, dtype=np.int64)


@kernel
def _sum_over(values: Floats, extracts: Extracts, by_size: Floats, totals: Floats) -> None:
    for row in range(len(extracts)):
        total, size = 0.0, 0
        while size < extracts.shape[1] and 0 <= extracts[row, size] < len(values):
            total += values[extracts[row, size]]
            size += 1
        totals[row] = total * by_size[size] if size < len(by_size) else total
