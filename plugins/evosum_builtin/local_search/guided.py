"""Guided local search (Mendoza et al. 2014, section 4.8)."""

from typing import Literal

import numpy as np

from evosum import Context, Count, Extracts, Floats, Indices, NonNegative, Probability, copy_row, kernel, neighbours
from evosum_builtin.fitness.features import position
from evosum_builtin.fitness.vectors import sentence_vectors
from evosum_builtin.local_search.climbing import accept_best


def guided(
    extracts: Extracts,
    fitness: Floats,
    context: Context,
    *,
    rate: Probability = 1.0,
    steps: Count = 4,
    tries: Count = 2,
    focus: Probability = 0.7,
    regularisation: NonNegative = 0.5,
    penalise: Literal["lowest", "highest"] = "lowest",
) -> tuple[Extracts, Floats]:
    """Climb Eq. 26, the fitness less `regularisation` times the penalties, and keep the fittest extract seen.

    An agent is searched with `rate` (Eq. 10). When none of its `tries` moves is better, it is at a local
    optimum, and the sentence with the lowest decision value is penalised (Eq. 24 and 25).
    """
    if "guided costs" not in context.memory:
        context.memory["guided costs"] = _costs(context)
    costs, places = context.memory["guided costs"], context.pool.places
    agents = np.flatnonzero(context.rng.random(len(extracts)) < rate) if rate < 1 else np.arange(len(extracts))
    best, best_fitness = extracts.take(agents, 0), fitness.take(agents)
    current, current_fitness = best.copy(), best_fitness.copy()
    penalties = np.zeros((len(agents), len(costs)))
    sign = 1.0 if penalise == "lowest" else -1.0
    for _ in range(steps if len(agents) and context.evaluations_left else 0):
        moves = neighbours(current, tries, context, focus)
        outcomes = context.evaluate(moves)
        accept_best(moves, outcomes, best, best_fitness)
        _step(moves, outcomes, places, costs, regularisation, sign, penalties, current, current_fitness)
    extracts[agents], fitness[agents] = best, best_fitness
    return extracts, fitness


def _costs(context: Context) -> Floats:
    """Eq. 23, for each sentence of the pool."""
    to_title = sentence_vectors(context.problem).to_title
    return (position(context.problem) + to_title / (to_title.max() or 1)).take(context.pool.sentences)


@kernel
def _penalty(extracts: Extracts, row: int, places: Indices, penalties: Floats, agent: int) -> float:
    total = 0.0
    for column in range(extracts.shape[1]):
        if extracts[row, column] >= 0:
            total += penalties[agent, places[extracts[row, column]]]
    return total


@kernel
def _step(
    moves: Extracts,
    outcomes: Floats,
    places: Indices,
    costs: Floats,
    regularisation: float,
    sign: float,
    penalties: Floats,
    current: Extracts,
    fitness: Floats,
) -> None:
    tries = len(moves) // len(current)
    for agent in range(len(current)):
        chosen, highest = (
            -1,
            fitness[agent] - regularisation * _penalty(current, agent, places, penalties, agent),
        )
        for move in range(agent * tries, (agent + 1) * tries):
            augmented = outcomes[move] - regularisation * _penalty(moves, move, places, penalties, agent)
            if augmented > highest:
                chosen, highest = move, augmented
        if chosen >= 0:
            fitness[agent] = outcomes[chosen]
            copy_row(moves, chosen, current, agent)
            continue
        target, lowest = 0, np.inf
        for column in range(current.shape[1]):
            place = places[current[agent, column]]
            decision = sign * costs[place] / (1 + penalties[agent, place])
            if place >= 0 and decision < lowest:
                target, lowest = place, decision
        penalties[agent, target] += 1
