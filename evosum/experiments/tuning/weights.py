"""The two-stage genetic algorithm over weights that sum to 1."""

from collections.abc import Callable, Iterator, Mapping

import numpy as np
from numpy.random import Generator

from evosum.evolution.arrays import Floats
from evosum.experiments.tuning.harmony import Trial, Values

POPULATION = 10
LEADERS = 3  # the first stage's best, whose spread gives the second its ranges
MARGIN = 0.05  # added to each end of those ranges
BLEND = 0.25  # how far a child may lie outside its parents, as a share of their distance
MUTATION = 0.1  # the deviation of a mutation, as a share of the range
PARTS = 1000  # weights are whole thousandths


def two_stage_search(
    score: Callable[[Values], float], start: Mapping[str, float], trials: int, rng: Generator
) -> Iterator[Trial]:
    """Yields each trial, beginning with `start`. Half go to all weights, and half to the best region."""
    count = len(start)
    population: list[tuple[float, Floats]] = []  # best first

    def stage(low: Floats, high: Floats, length: int) -> Iterator[Trial]:
        for _ in range(length):
            if not population:
                genes = np.array(list(start.values())) / sum(start.values())
            elif len(population) < POPULATION:
                genes = low + (1 - low.sum()) * rng.dirichlet(np.ones(count))
            else:
                # Each parent wins a tournament of two.
                father, mother = (population[rng.integers(POPULATION, size=2).min()][1] for _ in range(2))
                genes = father + rng.uniform(-BLEND, 1 + BLEND, count) * (mother - father)
                genes += rng.normal(0, MUTATION * (high - low)) * (rng.random(count) < 2 / count)
            weights = _rounded(_nearest(genes, low, high))
            values = dict(zip(start, weights.tolist(), strict=True))
            fitness = score(values)
            yield fitness, values
            population[:] = sorted([*population, (fitness, weights)], key=lambda each: -each[0])[:POPULATION]

    yield from stage(np.zeros(count), np.ones(count), trials - trials // 2)
    del population[LEADERS:]
    leaders = np.array([weights for _, weights in population])
    yield from stage((leaders.min(0) - MARGIN).clip(0), (leaders.max(0) + MARGIN).clip(max=1), trials // 2)


def _nearest(genes: Floats, low: Floats, high: Floats) -> Floats:
    """The nearest weights that are in range and sum to 1: all genes shifted alike, then clipped."""
    shifts = np.sort(np.concatenate([low - genes, high - genes]))  # the sum is linear between these
    sums = (genes + shifts[:, None]).clip(low, high).sum(axis=1)
    return (genes + np.interp(1, sums, shifts)).clip(low, high)


def _rounded(weights: Floats) -> Floats:
    """Rounding the running total keeps the sum at 1."""
    return np.diff((weights.cumsum() * PARTS).round(), prepend=0) / PARTS
