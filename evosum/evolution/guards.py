"""Checks around a plugin that is not trusted, since a kernel reads past an array's end in silence."""

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

import numpy as np

from evosum.errors import PluginError
from evosum.evolution.arrays import Extracts, Floats, Genomes
from evosum.evolution.checks import CHECKS, Breach, allowed_extracts, finite_fitness, sentence_rows, valid_genomes
from evosum.evolution.context import Context
from evosum.evolution.parameters import Count, Probability, checked


def guarded(kind: str, name: str, function: Callable[..., Any]) -> Callable[..., Any]:
    """`function`, with its result, and what it passes to its context, checked and converted for the kernels."""
    check, who = CHECKS.get(kind), f"the {kind.replace('_', ' ')} '{name}'"
    if check is None:
        return function

    def call(*arguments: Any) -> Any:
        lent = (GuardedContext(each, who) if isinstance(each, Context) else each for each in arguments)
        result = _blaming(f"{who} must return", check, function(*lent), *arguments)
        if kind == "encoding":
            decode, duty = result.decode, f"{who} must decode to"
            return result._replace(
                decode=lambda genomes, context: _blaming(duty, allowed_extracts, decode(genomes, context), context)
            )
        if kind == "fitness":
            evaluate, duty = result.evaluate, f"{who} must give"
            result.evaluate = lambda extracts: _blaming(duty, finite_fitness, evaluate(extracts), len(extracts))
        return result

    return call


def _blaming(duty: str, check: Callable[..., Any], *arguments: Any) -> Any:
    try:
        return check(*arguments)
    except Breach as breach:
        raise PluginError(f"{duty} {breach}") from None


class GuardedContext:
    """Stands in for the context of a plugin that is not trusted, so that trusted ones pay for no checks."""

    def __init__(self, context: Context, who: str) -> None:
        vars(self).update(_context=context, _who=who)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._context, name)

    def __setattr__(self, name: str, value: Any) -> None:
        setattr(self._context, name, value)

    def evaluate(self, extracts: Any) -> Floats:
        extracts = self._passed("context.evaluate", allowed_extracts, extracts)
        return self._context.evaluate(extracts) if len(extracts) else np.empty(0)

    def check_moves(self, extracts: Any, tries: Any, focus: Any) -> tuple[Extracts, int, float]:
        tries = checked(f"{self._who}: neighbours' tries", tries, Count)
        focus = checked(f"{self._who}: neighbours' focus", focus, Probability)
        return self._passed("neighbours", allowed_extracts, extracts), tries, focus

    @property
    def encoding(self) -> Any:
        context = self._context
        if not hasattr(context, "encoding"):  # a method has no genomes, but may ask for neighbours
            return SimpleNamespace(ordered=True)
        own = context.encoding

        def repair(genomes: Any, _: Context) -> Genomes:
            return own.repair(self._passed("the encoding", valid_genomes, genomes), context)

        def decode(genomes: Any, _: Context) -> Extracts:
            # Decoding counts on genomes that keep the budget.
            return own.decode(repair(np.array(genomes), context), context)

        def encode(extracts: Any, _: Context) -> Genomes:
            return own.encode(self._passed("the encoding", sentence_rows, extracts), context)

        return own._replace(repair=repair, decode=decode, encode=encode)

    def _passed(self, callee: str, check: Callable[..., Any], value: Any) -> Any:
        return _blaming(f"{self._who} must give {callee}", check, value, self._context)
