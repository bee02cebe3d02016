"""A third party's plugins, in plain Python and NumPy."""

from pathlib import Path

import numpy as np

import evosum


def reverse(genomes, context, *, rate: evosum.Probability = 0.1):
    """A mutation: reverse a random stretch of the permutation."""
    for genome in genomes:
        if context.rng.random() < rate:
            start, end = np.sort(context.rng.integers(len(genome) + 1, size=2))
            genome[start:end] = genome[start:end][::-1]
    return genomes


def numbers(problem):
    """A feature: sentences that give a figure are worth more."""
    return np.array([any(map(str.isdigit, sentence)) for sentence in problem.document.sentences], float)


def first_improvement(extracts, fitness, context, *, steps: evosum.Count = 3):
    """A local search: each agent tries one move at a time, and keeps it if it is better."""
    for _ in range(steps):
        moves = evosum.neighbours(extracts, 1, context)
        outcomes = context.evaluate(moves)
        better = outcomes > fitness
        extracts[better], fitness[better] = moves[better], outcomes[better]
    return extracts, fitness


@evosum.hookimpl
def evosum_register(registry):
    registry.add("mutation", "reverse", reverse, encodings=["permutation"])
    registry.add("feature", "numbers", numbers)
    registry.add("local_search", "first_improvement", first_improvement)


@evosum.hookimpl
def evosum_config_folder():
    return Path(__file__).parent / "conf"
