"""Choosing parents. Each selection returns row numbers of the population."""

from functools import lru_cache
from typing import Annotated

import numpy as np

from evosum import Between, Context, Count, Floats, Indices, Population, Registry, State, below, kernel, uniform


def tournament(population: Population, count: int, context: Context, *, size: Count = 3) -> Indices:
    """The fittest of `size` individuals drawn at random."""
    return contest(population.fitness, count, size, context)


def rank(
    population: Population, count: int, context: Context, *, pressure: Annotated[float, Between(1, 2)] = 2.0
) -> Indices:
    """Eq. 17 and 18: chances fall linearly with rank, and the best has `pressure` times the average."""
    return (-population.fitness).argsort(kind="stable").take(_spin(_by_rank(population.size, pressure), count, context))


def roulette(population: Population, count: int, context: Context) -> Indices:
    """Eq. 19 and 20: chances are in proportion to fitness, shifted up if any is negative."""
    return _spin(population.fitness, count, context)


def contest(strengths: Floats, count: int, size: int, context: Context) -> Indices:
    """The winners of `count` contests, each among `size` random rows."""
    winners = np.empty(count, np.int64)
    _draw_winners(strengths, size, context.state, winners)
    return winners


@lru_cache(maxsize=8)
def _by_rank(size: int, pressure: float) -> Floats:
    return pressure - 2 * (pressure - 1) / (size - 1) * np.arange(size)


def _spin(weights: Floats, count: int, context: Context) -> Indices:
    wheel, stops = np.empty(len(weights)), np.empty(count)
    _set_wheel(weights, context.state, wheel, stops)
    return wheel[:-1].searchsorted(stops, "right")


@kernel
def _set_wheel(weights: Floats, state: State, wheel: Floats, stops: Floats) -> None:
    """The running total of the weights, which count alike if all are zero, and random points along it."""
    lowest, highest, total = 0.0, -np.inf, 0.0
    for weight in weights:
        lowest, highest = min(lowest, weight), max(highest, weight)
    for row in range(len(weights)):
        wheel[row] = total = total + (weights[row] - lowest if highest > lowest else 1.0)
    for place in range(len(stops)):
        stops[place] = uniform(state) * total


@kernel
def _draw_winners(strengths: Floats, size: int, state: State, winners: Indices) -> None:
    # Round by round, since the compiler would give a contest at a time a branch that cannot be predicted.
    for place in range(len(winners)):
        winners[place] = below(state, len(strengths))
    for _ in range(size - 1):
        for place in range(len(winners)):
            winner, rival = winners[place], below(state, len(strengths))
            winners[place] += (rival - winner) * (strengths[np.uint64(rival)] > strengths[np.uint64(winner)])


def register(registry: Registry) -> None:
    for selection in (tournament, rank, roulette):
        registry.add("selection", selection.__name__, selection, trusted=True)
