"""The two encodings, each with the crossover and mutation of its paper."""

from evosum import Registry
from evosum_builtin.encodings import binary, permutation


def register(registry: Registry) -> None:
    binary.register(registry)
    permutation.register(registry)
