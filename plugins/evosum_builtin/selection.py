"""Choosing parents. Each selection returns row numbers of the population."""

from typing import Annotated

import numpy as np

from evosum import Between, Context, Count, Floats, Indices, Population, Registry, State, below, kernel


def tournament(population: Population, count: int, context: Context, *, size: Count = 3) -> Indices:
    """The fittest of `size` individuals drawn at random."""
    return contest(population.fitness, count, size, context)


def rank(
    population: Population, count: int, context: Context, *, pressure: Annotated[float, Between(1, 2)] = 2.0
) -> Indices:
    """Eq. 17 and 18: chances fall linearly with rank, and the best has `pressure` times the average."""
    ranks = np.arange(population.size)
    weights = pressure - 2 * (pressure - 1) / (population.size - 1) * ranks
    return (-population.fitness).argsort(kind="stable").take(_spin(weights, count, context))


def roulette(population: Population, count: int, context: Context) -> Indices:
    """Eq. 19 and 20: chances are in proportion to fitness, shifted up if any is negative."""
    weights = population.fitness - min(population.fitness.min(), 0)
    return _spin(weights if weights.any() else weights + 1, count, context)


def contest(strengths: Floats, count: int, size: int, context: Context) -> Indices:
    """The winners of `count` contests, each among `size` random rows."""
    winners = np.empty(count, np.int64)
    _draw_winners(strengths, size, context.state, winners)
    return winners


def _spin(weights: Floats, count: int, context: Context) -> Indices:
    wheel = weights.cumsum()
    return wheel[:-1].searchsorted(context.rng.random(count) * wheel[-1], "right")


@kernel
def _draw_winners(strengths: Floats, size: int, state: State, winners: Indices) -> None:
    for place in range(len(winners)):
        winner = below(state, len(strengths))
        for _ in range(size - 1):
            rival = below(state, len(strengths))
            winner = rival if strengths[rival] > strengths[winner] else winner
        winners[place] = winner


def register(registry: Registry) -> None:
    for selection in (tournament, rank, roulette):
        registry.add("selection", selection.__name__, selection, trusted=True)
