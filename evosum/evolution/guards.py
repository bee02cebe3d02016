"""Checks on what plugins return. A kernel reads past an array's end in silence, so nothing odd may reach one."""

from collections.abc import Callable
from typing import Any

import numpy as np

from evosum.errors import PluginError
from evosum.evolution.arrays import Extracts, Floats, Genomes, Indices, Population
from evosum.evolution.context import Context
from evosum.evolution.problem import Objective, Problem
from evosum.evolution.solution import Solution


class Breach(Exception):
    """Says what the plugin should have returned."""


def guarded(kind: str, name: str, function: Callable[..., Any]) -> Callable[..., Any]:
    """`function`, with its result checked and converted to the types that kernels expect."""
    check = CHECKS.get(kind)
    if check is None:
        return function

    def call(*arguments: Any) -> Any:
        result = function(*arguments)
        try:
            return check(result, *arguments)
        except Breach as breach:
            raise PluginError(f"the {kind.replace('_', ' ')} '{name}' must return {breach}") from None

    return call


def _array(value: Any, shape: tuple[int, ...], dtype: Any, expected: str) -> Any:
    try:
        given = np.asarray(value)
        array = np.require(given, dtype, ["C", "W"])
    except (TypeError, ValueError):
        raise Breach(expected) from None
    if array.shape != shape or not np.array_equal(array, given):  # also refuses NaN, and 0.5 as a gene
        raise Breach(expected)
    return array


def _genomes(value: Any, count: int, context: Context) -> Genomes:
    if "blank genome" not in context.memory:
        context.memory["blank genome"] = context.encoding.random(0, context)
    blank = context.memory["blank genome"]
    expected = f"{count} valid genomes of {blank.shape[1]} genes each"
    genomes = _array(value, (count, blank.shape[1]), blank.dtype, expected)
    if not context.encoding.valid(genomes):
        raise Breach(expected)
    return genomes


def _fitness_values(value: Any, count: int) -> Floats:
    return _array(value, (count,), np.float64, f"a number, not NaN, for each of {count} individuals")


def _extract(indices: list[int], allowed: Indices, context: Context) -> None:
    if len(set(indices)) < len(indices) or not np.isin(indices, allowed).all() or not context.budget.allows(indices):
        raise Breach(f"extracts of distinct sentences from the pool that fit the budget, not {indices}")


def _selection(value: Any, population: Population, count: int, context: Context) -> Indices:
    expected = f"{count} row numbers of the population"
    rows = _array(value, (count,), np.int64, expected)
    if rows.min() < 0 or rows.max() >= population.size:
        raise Breach(expected)
    return rows


def _population(value: Any, before: Population, *others: Any) -> Population:
    if not isinstance(value, Population):
        raise Breach("a Population")
    return Population(_genomes(value.genomes, before.size, others[-1]), _fitness_values(value.fitness, before.size))


def _improved(value: Any, before: Extracts, _: Floats, context: Context) -> tuple[Extracts, Floats] | None:
    if value is None:
        return None
    if not isinstance(value, tuple) or len(value) != 2:
        raise Breach("the extracts and their fitness")
    extracts = _array(value[0], before.shape, np.int32, "extracts of the shape that it was given")
    for row in extracts:
        _extract(row[: np.count_nonzero(row != -1)].tolist(), context.pool.sentences, context)
    return extracts, _fitness_values(value[1], len(extracts))


def _solution(value: Any, context: Context) -> Any:
    indices = value.indices if isinstance(value, Solution) else value
    _extract(
        _array(indices, (np.size(indices),), np.int64, "indices").tolist(),
        context.problem.affordable,
        context,
    )
    return value


def _order(value: Any, extract: list[int], *_: Any) -> list[int]:
    expected = "the sentences that it was given"
    ordered = _array(value, (len(extract),), np.int64, expected).tolist()
    if sorted(ordered) != sorted(extract):
        raise Breach(expected)
    return ordered


def _objective(value: Any, _: Problem) -> Objective:
    if not isinstance(value, Objective) and not callable(value):
        raise Breach("a function of extracts, or an Objective")
    objective = value if isinstance(value, Objective) else Objective(value)
    objective.evaluate = guarded("evaluation", "evaluate", objective.evaluate)
    return objective


CHECKS: dict[str, Callable[..., Any]] = {
    "fitness": _objective,
    "evaluation": lambda value, extracts: _fitness_values(value, len(extracts)),
    "method": _solution,
    "initialisation": lambda value, count, context: context.encoding.repair(_genomes(value, count, context), context),
    "selection": _selection,
    "crossover": lambda value, fathers, _, context: _genomes(value, 2 * len(fathers), context),
    "mutation": lambda value, genomes, context: _genomes(value, len(genomes), context),
    "local_search": _improved,
    "replacement": _population,
    "restart": _population,
    "order": _order,
}
