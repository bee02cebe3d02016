"""Building extracts without evolving them: the baselines' methods, and first populations."""

import numpy as np

from evosum import Context, Genomes, Registry, take_while_room

GREEDY_SENTENCES = 200  # in a summary, at most; the greedy method's time grows with their cube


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
    costs, least, most, cut = context.budget
    extract: list[int] = []
    total, fitness, options = 0, -np.inf, context.pool.sentences
    while total < most and len(options := options if cut else options[costs.take(options) <= most - total]):
        trials = np.empty((len(options), len(extract) + 1), np.int32)
        trials[:, :-1], trials[:, -1] = extract, options
        outcomes = context.evaluate(trials)
        best = outcomes.argmax()
        if outcomes[best] <= fitness and total >= least:
            break
        extract, fitness = trials[best].tolist(), outcomes[best]
        total, options = total + costs[extract[-1]], options[options != extract[-1]]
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


def greedy_population(count: int, context: Context) -> Genomes:
    """Every agent starts from the greedy extract. A restart, or a very long summary, starts as with `seeded`."""
    if context.evaluations or context.pool.width > GREEDY_SENTENCES:
        return seeded_population(count, context)
    built = np.array([greedy(context)] * count, np.int32)
    context.best_fitness = -np.inf  # a step on the way may have scored higher, but be too short
    return context.encoding.repair(context.encoding.encode(built, context), context)


def register(registry: Registry) -> None:
    for method in (best_first, opening, shuffled, greedy):
        registry.add("method", method.__name__, method, trusted=True)
    registry.add("initialisation", "random", random_population, trusted=True)
    registry.add("initialisation", "greedy", greedy_population, trusted=True)
    registry.add("initialisation", "seeded", seeded_population, trusted=True)
