"""The arrays that plugins exchange."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from evosum.jit import kernel

Floats = NDArray[np.float64]
Indices = NDArray[np.integer[Any]]
Genomes = NDArray[Any]  # a row per individual; the encoding gives it a meaning
Extracts = NDArray[np.int32]  # a row per summary: its sentences' indices in output order, then -1s

_UNSCALED = np.ones((1, 1))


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


@dataclass(eq=False)
class Sums:
    """A function of extracts, made of terms that each have a row in both arrays. All take one pass together.

    A term is the total of an extract's `values`, times `by_size[k]` where it has k sentences, or else the last factor.
    """

    values: Floats
    by_size: Floats

    def __call__(self, extracts: Extracts) -> Floats:
        totals = np.zeros(len(extracts))
        _add_sums(self.values, self.by_size, extracts, totals)
        return totals


def as_extracts(indices: Sequence[int] | Indices) -> Extracts:
    """One summary as a batch of one."""
    return np.array([[*indices, -1]], np.int32)


def sum_over(values: Floats, extracts: Extracts) -> Floats:
    """For each extract, the total of its sentences' values."""
    return Sums(np.ascontiguousarray(values, np.float64)[None], _UNSCALED)(extracts)


def count_sentences(extracts: Extracts) -> Indices:
    """For each extract, how many sentences it has."""
    return np.add.reduce(extracts >= 0, axis=1, dtype=np.int64)


@kernel
def _add_sums(values: Floats, by_size: Floats, extracts: Extracts, totals: Floats) -> None:
    for row in range(len(extracts)):
        size = 0
        while size < extracts.shape[1] and 0 <= extracts[row, size] < values.shape[1]:
            size += 1
        for term in range(len(values)):
            total = 0.0
            for place in range(size):
                total += values[term, np.uint32(extracts[row, place])]
            totals[row] += total * by_size[term, min(size, by_size.shape[1] - 1)]
