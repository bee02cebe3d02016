"""What each kind of plugin must hand over. A check converts a value for the kernels, or raises Breach."""

from collections.abc import Callable
from typing import Any

import numpy as np

from evosum.evolution.arrays import Extracts, Floats, Genomes, Indices, Population, count_sentences
from evosum.evolution.context import Context, Encoding
from evosum.evolution.problem import Objective, Problem
from evosum.evolution.solution import Solution


class Breach(Exception):
    """Says what the plugin should have handed over."""


def _array(value: Any, shape: tuple[int, ...], dtype: Any, expected: str) -> Any:
    try:
        given = np.asarray(value)
        with np.errstate(invalid="ignore"):
            array = np.require(given, dtype, ["C", "W"])
    except (TypeError, ValueError, OverflowError):
        raise Breach(f"{expected}, not {_shown(value)}") from None
    if array.shape != shape:
        raise Breach(f"{expected}, not {f'an array of shape {array.shape}' if array.ndim else _shown(value)}")
    if not np.array_equal(array, given):  # NaN, or 0.5 as a gene
        raise Breach(f"{expected}, not the value {given[array != given].tolist()[0]!r}")
    return array


def _shown(value: Any) -> str:
    return f"{' '.join(repr(value).split()):.60}"


def _rows(value: Any, expected: str) -> list[Any]:
    try:
        return [each for each in value if len(each) >= 0]
    except TypeError:
        raise Breach(f"{expected}, not {_shown(value)}") from None


def _genomes(value: Any, count: int, context: Context) -> Genomes:
    if "blank genome" not in context.memory:
        context.memory["blank genome"] = context.encoding.random(0, context)
    blank = context.memory["blank genome"]
    expected = f"{count} valid genomes of {blank.shape[1]} genes each"
    genomes = _array(value, (count, blank.shape[1]), blank.dtype, expected)
    if not context.encoding.valid(genomes):
        raise Breach(f"{expected}; these have a gene that is out of range, or repeated in a permutation")
    return genomes


def valid_genomes(value: Any, context: Context) -> Genomes:
    return _genomes(value, len(_rows(value, "genomes, a row each")), context)


def _fitness_values(value: Any, count: int) -> Floats:
    return _array(value, (count,), np.float64, f"a fitness for each of {count} individuals")


def finite_fitness(value: Any, count: int) -> Floats:
    expected = f"a finite number for each of {count} extracts"
    fitness = _array(value, (count,), np.float64, expected)
    if not np.isfinite(fitness).all():  # the wheels of selection would turn it into NaN
        raise Breach(f"{expected}, not infinity")
    return fitness


def sentence_rows(value: Any, context: Context) -> Extracts:
    """Rows of any length and integer type, with -1 anywhere, as the array that kernels expect."""
    expected = "extracts, each a row of sentence indices"
    if isinstance(value, np.ndarray) and value.ndim == 2:
        shape = value.shape
    else:
        rows = _rows(value, expected)
        shape = len(rows), max(map(len, rows), default=0)
        value = [[*row, *[-1] * (shape[1] - len(row))] for row in rows] or np.empty(shape)
    given = _array(value, shape, np.int32, expected)
    present, ascending = given != -1, np.sort(given, axis=1)
    strangers = present & ~np.isin(given, context.pool.sentences)
    repeats = (np.diff(ascending, axis=1) == 0) & (ascending[:, 1:] >= 0)
    _refuse(given, strangers.any(axis=1) | repeats.any(axis=1), "of distinct sentences from context.pool.sentences")

    sizes = present.sum(axis=1)
    is_ordered = not hasattr(context, "encoding") or context.encoding.ordered
    extracts = np.full((len(given), max(context.pool.width, sizes.max(initial=0))), -1, np.int32)
    filled = np.arange(extracts.shape[1]) < sizes[:, None]
    extracts[filled] = given[present] if is_ordered else ascending[ascending >= 0]
    return extracts


def allowed_extracts(value: Any, context: Context) -> Extracts:
    """They must keep the budget too, since the best that was ever evaluated becomes the summary."""
    extracts, budget = sentence_rows(value, context), context.budget
    costs = np.where(extracts >= 0, budget.costs[extracts], 0)
    totals, last = costs.sum(axis=1), costs[np.arange(len(costs)), count_sentences(extracts) - 1]
    too_long = totals - last >= budget.most if budget.cut else totals > budget.most
    _refuse(extracts, too_long, "that context.budget.allows")
    return extracts


def _refuse(extracts: Extracts, faulty: Any, rule: str) -> None:
    if faulty.any():
        row = extracts[faulty.argmax()]
        raise Breach(f"extracts {rule}, not {row[row != -1].tolist()}")


def _selection(value: Any, population: Population, count: int, context: Context) -> Indices:
    expected = f"{count} row numbers of the population"
    rows = _array(value, (count,), np.int64, expected)
    if rows.min() < 0 or rows.max() >= population.size:
        raise Breach(f"{expected}, from 0 to {population.size - 1}")
    return rows


def _population(value: Any, before: Population, *others: Any) -> Population:
    if not isinstance(value, Population):
        raise Breach(f"a Population, not {_shown(value)}")
    return Population(_genomes(value.genomes, before.size, others[-1]), _fitness_values(value.fitness, before.size))


def _improved(value: Any, before: Extracts, _: Floats, context: Context) -> tuple[Extracts, Floats] | None:
    if value is None:
        return None
    if not isinstance(value, tuple | list) or len(value) != 2:
        raise Breach("the extracts and their fitness")
    extracts = allowed_extracts(value[0], context)
    if len(extracts) != len(before):
        raise Breach(f"as many extracts as it was given, {len(before)}, not {len(extracts)}")
    return extracts, _fitness_values(value[1], len(extracts))


def _solution(value: Any, context: Context) -> Solution:
    solution = value if isinstance(value, Solution) else Solution(value)
    indices = _array(solution.indices, (np.size(solution.indices),), np.int64, "a list of sentence indices")
    chosen = solution.indices = indices[indices != -1].tolist()
    if len(set(chosen)) < len(chosen) or not np.isin(chosen, context.problem.affordable).all():
        raise Breach(f"distinct sentences from context.pool.sentences, not {chosen}")
    if not context.budget.allows(chosen):
        raise Breach(f"sentences that fit the budget, as take_while_room gives, not {chosen}")
    return solution


def _order(value: Any, extract: list[int], *_: Any) -> list[int]:
    expected = "the sentences that it was given"
    ordered = _array(value, (len(extract),), np.int64, expected).tolist()
    if sorted(ordered) != sorted(extract):
        raise Breach(expected)
    return ordered


def _objective(value: Any, _: Problem) -> Objective:
    if not isinstance(value, Objective) and not callable(value):
        raise Breach(f"a function of extracts, or an Objective, not {_shown(value)}")
    return value if isinstance(value, Objective) else Objective(value)


def _encoding(value: Any) -> Encoding:
    if not isinstance(value, Encoding):
        raise Breach(f"an Encoding, not {_shown(value)}")
    return value


CHECKS: dict[str, Callable[..., Any]] = {
    "encoding": _encoding,
    "fitness": _objective,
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
