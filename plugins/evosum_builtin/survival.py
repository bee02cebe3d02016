"""From one generation to the next: replacement, restart and the stop conditions."""

from collections.abc import Callable

import numpy as np

from evosum import Context, Count, Population, Probability, Registry
from evosum_builtin.selection import contest


def generational(population: Population, offspring: Population, context: Context) -> Population:
    """The elite, and all the offspring."""
    return population.best(population.size - offspring.size).joined(offspring)


def restricted_competition(
    population: Population, offspring: Population, context: Context, *, group: Count = 4
) -> Population:
    """Eq. 11 and 27: the elite, and the fitter of each child and the worst of `group` random agents."""
    rivals = contest(-population.fitness, offspring.size, group, context)
    children = np.arange(population.size, population.size + offspring.size)
    winners = np.where(offspring.fitness > population.fitness.take(rivals), children, rivals)
    return generational(population, population.joined(offspring).take(winners), context)


def on_convergence(
    population: Population,
    context: Context,
    *,
    tolerance: Probability = 0.05,
    share: Probability = 0.9,
    keep: Count = 1,
) -> Population:
    """Eq. 28 and 29: once `share` of the agents are within `tolerance` of the mean, all but `keep` start anew."""
    if not context.evaluations_left or keep >= population.size:
        return population
    mean = population.fitness.sum() / population.size
    if np.count_nonzero(abs(population.fitness - mean) <= tolerance * abs(mean)) < share * population.size:
        return population
    return population.best(keep).joined(context.new_population(population.size - keep))


def never(population: Population, context: Context) -> Population:
    """No restart."""
    return population


def evaluations(context: Context, *, limit: Count = 1600) -> Callable[[], bool]:
    """Stop at exactly `limit` evaluations of the fitness."""
    context.evaluation_limit = limit
    return lambda: not context.evaluations_left


def generations(context: Context, *, limit: Count = 30) -> Callable[[], bool]:
    """Stop after `limit` generations."""
    return lambda: context.generation >= limit


def stagnation(context: Context, *, limit: Count = 10) -> Callable[[], bool]:
    """Stop after `limit` generations in a row that found nothing better."""
    best, found_at = -np.inf, 0

    def finished() -> bool:
        nonlocal best, found_at
        if context.best_fitness > best:
            best, found_at = context.best_fitness, context.generation
        return context.generation - found_at >= limit

    return finished


def register(registry: Registry) -> None:
    registry.add("replacement", "generational", generational, trusted=True)
    registry.add("replacement", "restricted_competition", restricted_competition, trusted=True)
    registry.add("restart", "on_convergence", on_convergence, trusted=True)
    registry.add("restart", "none", never, trusted=True)
    for stop in (evaluations, generations, stagnation):
        registry.add("stop", stop.__name__, stop)
