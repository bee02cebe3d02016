"""What a search maximises."""

from evosum import Registry
from evosum_builtin.fitness import baselines, features, rouge, weighted


def register(registry: Registry) -> None:
    for module in (baselines, features, rouge, weighted):
        module.register(registry)
