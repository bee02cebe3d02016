"""Building extracts without evolving them: the baselines' methods, and first populations."""

import numpy as np

from evosum import Context, Genomes, Registry, take_while_room


def best_first(context: Context) -> list[int]:
    """Rank the sentences by their fitness alone, and take each that still fits."""
    sentences = context.pool.sentences
    ranked = sentences[np.argsort(-context.objective.alone(sentences), kind="stable")]
    return take_while_room(ranked.tolist(), context.budget)


def opening(context: Context) -> list[int]:
    """The first sentences, up to the first that does not fit."""
    totals, budget = context.pool.costs.cumsum(), context.budget
    count = totals.searchsorted(budget.most) + 1 if budget.cut else totals.searchsorted(budget.most, "right")
    return context.pool.sentences[:count].tolist()


def shuffled(context: Context) -> list[int]:
    """Sentences in random order, taking each that still fits."""
    return take_while_room(context.rng.permutation(context.pool.sentences).tolist(), context.budget)


def greedy(context: Context) -> list[int]:
    """Append the sentence that raises the fitness most, until none does and the summary is long enough."""
    _, least, most, cut = context.budget
    sentences, costs = context.pool.sentences, context.pool.costs
    extract: list[int] = []
    total, fitness, free = 0, -np.inf, np.ones(len(sentences), bool)
    while total < most and len(options := np.flatnonzero(free if cut else free & (costs <= most - total))):
        trials = np.empty((len(options), len(extract) + 1), np.int32)
        trials[:, :-1], trials[:, -1] = extract, sentences.take(options)
        outcomes = context.evaluate(trials)
        best = outcomes.argmax()
        if outcomes[best] <= fitness and total >= least:
            break
        extract, fitness = trials[best].tolist(), outcomes[best]
        total += costs[options[best]]
        free[options[best]] = False
    return extract


def random_population(count: int, context: Context) -> Genomes:
    """Every sentence has the same chance."""
    return context.encoding.random(count, context)


def seeded_population(count: int, context: Context) -> Genomes:
    """Start from the fitness's own constructions, or else from its best sentences. A restart is random."""
    encoding = context.encoding
    if context.evaluations:
        return encoding.random(count, context)
    if context.objective.construct:
        built = context.objective.construct(context.pool.sentences)[:count]
    else:
        built = np.array([best_first(context)], np.int32)
    seeds = encoding.repair(encoding.encode(built, context), context)
    return seeds if len(seeds) == count else np.concatenate((seeds, encoding.random(count - len(seeds), context)))


def register(registry: Registry) -> None:
    for method in (best_first, opening, shuffled, greedy):
        registry.add("method", method.__name__, method, trusted=True)
    registry.add("initialisation", "random", random_population, trusted=True)
    registry.add("initialisation", "seeded", seeded_population, trusted=True)
