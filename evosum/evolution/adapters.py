"""Lifting a function on one individual, such as a stock DEAP operator, to a whole population."""

import inspect
import random
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from types import SimpleNamespace
from typing import Any

import numpy as np

from evosum.errors import PluginError, unknown
from evosum.evolution.arrays import Genomes, Population
from evosum.evolution.context import Context
from evosum.evolution.parameters import Probability

_globals_lock = threading.RLock()


def per_individual(kind: str, function: Callable[..., Any]) -> Callable[..., Any]:
    """An operator of the given kind, from a function in DEAP's manner, which works on lists.

    mutation   function(genes, **parameters) -> genes, (genes,), or None after a change in place
    crossover  function(father, mother, **parameters) -> (son, daughter)
    selection  function(individuals, count, **parameters) -> individuals; each has `.fitness`

    Its parameters with defaults become config keys. Mutation and crossover also get `rate`, the share of
    individuals that they touch. It may draw from `random` or `numpy.random`, and still repeats for a seed.
    """
    if kind not in _LIFTS:
        raise unknown("kind of per-individual operator", kind, _LIFTS)
    lift, own = _LIFTS[kind], list(inspect.signature(function).parameters.values())
    for each in own[1 if kind == "mutation" else 2 :]:
        if each.default is each.empty and each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            raise PluginError(f"give '{each.name}' a default, as with functools.partial(function, {each.name}=...)")

    @wraps(function)
    def operator(*arguments: Any, **parameters: Any) -> Any:
        with _seeded_globals(arguments[-1]):
            return lift(function, *arguments, **parameters)

    keywords = {
        each.name: each.replace(kind=each.KEYWORD_ONLY)
        for each in (*own, *inspect.signature(lift).parameters.values())
        if each.default is not each.empty
    }
    arguments = inspect.Parameter("arguments", inspect.Parameter.VAR_POSITIONAL)
    operator.__signature__ = inspect.Signature([arguments, *keywords.values()])  # type: ignore[attr-defined]
    return operator


@contextmanager
def _seeded_globals(context: Context) -> Iterator[None]:
    """Lend the global generators to an operator, and give them back as they were."""
    with _globals_lock:
        python_state, numpy_state = random.getstate(), np.random.get_state()
        seed = int(context.rng.integers(2**32))
        random.seed(seed)
        np.random.seed(seed)
        try:
            yield
        finally:
            random.setstate(python_state)
            np.random.set_state(numpy_state)


def _mutate(
    function: Callable[..., Any], genomes: Genomes, _: Context, *, rate: Probability = 1.0, **parameters: Any
) -> list[Any]:
    rows = genomes.tolist()
    for place, genes in enumerate(rows):
        if len(genes) > 1 and random.random() < rate:
            result = function(genes, **parameters)
            if result is not None:
                rows[place] = result[0] if isinstance(result, tuple) and len(result) == 1 else result
    return rows


def _cross(
    function: Callable[..., Any],
    fathers: Genomes,
    mothers: Genomes,
    _: Context,
    *,
    rate: Probability = 1.0,
    **parameters: Any,
) -> list[Any]:
    children: list[Any] = []
    for pair in zip(fathers.tolist(), mothers.tolist(), strict=True):
        # DEAP's operators cannot find a cut point in a single gene.
        children += function(*pair, **parameters) if len(pair[0]) > 1 and random.random() < rate else pair
    return children


class _Fitness(float):
    """Compares as a number, and has the `values` that DEAP's selections read."""

    @property
    def values(self) -> tuple[float]:
        return (float(self),)


def _select(
    function: Callable[..., Any], population: Population, count: int, _: Context, **parameters: Any
) -> list[int]:
    # DEAP's wheels go wrong in silence unless every fitness is above zero.
    fitness = population.fitness - min(population.fitness.min(), 0) + 1e-12
    individuals = [SimpleNamespace(row=row, fitness=_Fitness(value)) for row, value in enumerate(fitness)]
    return [chosen.row for chosen in function(individuals, count, **parameters)]


_LIFTS: dict[str, Callable[..., Any]] = {"mutation": _mutate, "crossover": _cross, "selection": _select}
