"""The promises about length and focus, kept here once for every algorithm."""

from collections.abc import Iterable

import numpy as np

from evosum.evolution.arrays import Indices
from evosum.evolution.budget import Budget
from evosum.evolution.problem import Objective, Problem


def without_choice(problem: Problem, objective: Objective) -> list[int] | None:
    """The extract, where the budget leaves nothing to search for."""
    costs, most = problem.budget.costs, problem.budget.most
    if not len(problem.affordable):  # the summary will be a part of the best sentence
        merit = objective.alone(problem.distinct) if problem.relevance is None else problem.relevance[problem.distinct]
        return [int(problem.distinct[merit.argmax()])]
    if problem.references:
        return None
    if costs.sum() <= most:
        return list(range(len(costs)))
    return problem.candidates.tolist() if costs.take(problem.candidates).sum() <= most else None


def take_while_room(order: Iterable[int], budget: Budget, extract: Iterable[int] = ()) -> list[int]:
    """`extract`, and then each sentence of `order` that still fits."""
    taken, costs = dict.fromkeys(extract), budget.costs.tolist()
    total = sum(costs[index] for index in taken)
    for index in order:
        if total >= budget.most:
            break
        if index not in taken and (budget.cut or total + costs[index] <= budget.most):
            taken[index] = None
            total += costs[index]
    return list(taken)


def on_topic(extract: list[int], problem: Problem) -> list[int]:
    """`extract`, made to hold a best match of the query if there is one."""
    relevance, candidates = problem.relevance, problem.candidates
    if relevance is None or not len(candidates):
        return extract
    best = int(candidates[relevance[candidates].argmax()])
    if relevance[extract].max(initial=0) >= relevance[best]:
        return extract
    return take_while_room(sorted(extract, key=lambda index: -relevance[index]), problem.budget, [best])


def filled(extract: list[int], problem: Problem, objective: Objective) -> list[int]:
    """`extract`, changed as little as it takes to reach the budget's least, if any choice of sentences can."""
    budget = problem.budget

    def enough(sentences: list[int]) -> bool:
        return bool(budget.costs.take(sentences).sum() >= budget.least)

    if enough(extract):
        return extract
    merit = objective.alone(problem.affordable)
    keys = (-merit,) if problem.relevance is None else (-merit, -problem.relevance[problem.affordable])
    preferred = problem.affordable[np.lexsort(keys)].tolist()
    extract = take_while_room(preferred, budget, extract)
    if enough(extract):
        return extract
    if set(extract) >= set(problem.distinct.tolist()):  # only repeats remain
        return take_while_room(range(len(budget.costs)), budget, extract)
    return _subset_within(list(dict.fromkeys(extract + preferred)), budget.costs, budget.least, budget.most) or extract


def _subset_within(preferred: list[int], costs: Indices, least: int, most: int) -> list[int]:
    """The earliest choice from `preferred` whose total is in range; empty if there is none."""
    prices = costs.take(preferred).tolist()
    if sum(prices) < least:
        return []
    # Bit t of reachable[i] says that some of the sentences from i on add up to t.
    reachable, mask = [1], (2 << most) - 1
    for price in reversed(prices):
        reachable.append((reachable[-1] | reachable[-1] << price) & mask)
    reachable.reverse()
    chosen, total = [], 0
    for index, price, rest in zip(preferred, prices, reachable[1:], strict=True):
        room = most - total - price
        if room >= 0 and (rest & ((2 << room) - 1)) >> max(least - total - price, 0):
            chosen.append(index)
            total += price
    return chosen
