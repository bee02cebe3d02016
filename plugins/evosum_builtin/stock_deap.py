"""The operators of `deap.tools`, under their own names."""

import inspect
from collections.abc import Callable
from importlib import import_module
from typing import Any, Literal

from evosum import Count, Probability, Registry, per_individual

BINARY, PERMUTATION = ["binary"], ["permutation"]
# The kind, the encodings and the parameters, which DEAP leaves without defaults.
OPERATORS: dict[str, tuple[str, list[str] | None, dict[str, tuple[Any, Any]]]] = {
    "cxOnePoint": ("crossover", BINARY, {}),
    "cxTwoPoint": ("crossover", BINARY, {}),
    "cxUniform": ("crossover", BINARY, {"indpb": (0.5, Probability)}),
    "cxOrdered": ("crossover", PERMUTATION, {}),
    "cxPartialyMatched": ("crossover", PERMUTATION, {}),
    "cxUniformPartialyMatched": ("crossover", PERMUTATION, {"indpb": (0.5, Probability)}),
    "mutFlipBit": ("mutation", BINARY, {"indpb": (0.05, Probability)}),
    "mutInversion": ("mutation", None, {}),
    "mutShuffleIndexes": ("mutation", None, {"indpb": (0.05, Probability)}),
    "mutUniformInt": (
        "mutation",
        BINARY,
        {"low": (0, Literal[0, 1]), "up": (1, Literal[1]), "indpb": (0.05, Probability)},
    ),
    "selBest": ("selection", None, {}),
    "selWorst": ("selection", None, {}),
    "selRandom": ("selection", None, {}),
    "selRoulette": ("selection", None, {}),
    "selStochasticUniversalSampling": ("selection", None, {}),
    "selTournament": ("selection", None, {"tournsize": (3, Count)}),
}


def _stand_in(name: str, parameters: dict[str, tuple[Any, Any]]) -> Callable[..., Any]:
    """Calls the operator, so that `deap.tools` is imported only by a run that uses it."""
    defaults = {key: default for key, (default, _) in parameters.items()}

    def operator(*individuals: Any, **given: Any) -> Any:
        return getattr(import_module("deap.tools"), name)(*individuals, **defaults | given)

    keywords = [
        inspect.Parameter(key, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation)
        for key, (default, annotation) in parameters.items()
    ]
    operator.__signature__ = inspect.Signature(keywords)  # type: ignore[attr-defined]
    operator.__doc__ = f"DEAP's `tools.{name}`."
    return operator


def register(registry: Registry) -> None:
    for name, (kind, encodings, parameters) in OPERATORS.items():
        registry.add(kind, name, per_individual(kind, _stand_in(name, parameters)), encodings=encodings)
