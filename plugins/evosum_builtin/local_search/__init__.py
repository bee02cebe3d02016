"""Local searches. All agents move in step, so that each round of moves is one call of the fitness."""

from evosum import Context, Extracts, Floats, Registry
from evosum_builtin.local_search.climbing import hill_climbing
from evosum_builtin.local_search.guided import guided


def none(extracts: Extracts, fitness: Floats, context: Context) -> None:
    """No local search: a plain genetic algorithm."""


def register(registry: Registry) -> None:
    for search in (none, hill_climbing, guided):
        registry.add("local_search", search.__name__, search, trusted=True)
