"""The baselines' fitnesses: a value for each sentence, whatever else is chosen.

TextRank and LexRank multiply by their graphs without building them, so their cost is linear in the text.
"""

from collections.abc import Callable
from functools import partial

import numpy as np

from evosum import Floats, Objective, Probability, Problem, Registry, sum_over
from evosum_builtin.fitness.vectors import sentence_vectors

TOLERANCE = 1e-6
MOST_ITERATIONS = 200


def constant(problem: Problem) -> Objective:
    """All summaries are alike."""
    return _additive(np.zeros(len(problem.document)), "drawn at random")


def earliness(problem: Problem) -> Objective:
    """The nearer the start, the better."""
    return _additive(1 / np.arange(1, len(problem.document) + 1), "near the start")


def lexrank(problem: Problem, *, damping: Probability = 0.85) -> Objective:
    """Continuous LexRank (Erkan and Radev 2004): centrality in the graph of tf-idf cosines."""
    vectors = sentence_vectors(problem, "smoothed")

    def spread(ranks: Floats) -> Floats:
        terms = vectors.per_term(vectors.weights * ranks[vectors.rows])
        return vectors.per_sentence(vectors.weights * terms[vectors.columns])

    return _additive(_pagerank(spread, damping, problem), "central by LexRank")


def textrank(problem: Problem, *, damping: Probability = 0.85) -> Objective:
    """TextRank (Mihalcea and Tarau 2004): shared terms, over the sum of the logarithms of the lengths."""
    vectors = sentence_vectors(problem)
    rows, columns = vectors.rows, vectors.columns
    # The denominator depends only on the two lengths, so sentences of one length are summed first.
    sizes, size_of = np.unique(vectors.sizes, return_inverse=True)
    logarithms = np.add.outer(*[np.log(np.maximum(sizes, 1))] * 2)
    inverse = 1 / np.where(logarithms, logarithms, np.inf)
    cells = columns * len(sizes) + size_of[rows]

    def spread(ranks: Floats) -> Floats:
        by_size = np.bincount(cells, ranks[rows], len(vectors.terms) * len(sizes)).reshape(-1, len(sizes))
        own = (ranks * inverse.diagonal()[size_of])[rows]
        return vectors.per_sentence((by_size @ inverse).ravel()[cells] - own)

    return _additive(_pagerank(spread, damping, problem), "central by TextRank")


def _pagerank(spread: Callable[[Floats], Floats], damping: float, problem: Problem) -> Floats:
    """`spread` multiplies by the graph's symmetric matrix. A query decides where the walk starts anew."""
    start = np.ones(len(problem.document)) if problem.relevance is None else problem.relevance
    ranks = start = start / start.sum()
    degrees = spread(np.ones(len(start)))
    shares = 1 / np.where(degrees > 1e-9, degrees, np.inf)
    for _ in range(MOST_ITERATIONS):
        before, ranks = ranks, (1 - damping) * start + damping * spread(ranks * shares)
        if np.abs(ranks - before).sum() < TOLERANCE:
            break
    return (ranks * len(ranks)).round(9)  # so that rounding errors do not break ties


def _additive(values: Floats, reason: str) -> Objective:
    return Objective(partial(sum_over, values), explain=lambda extract: [reason] * len(extract))


def register(registry: Registry) -> None:
    for fitness in (constant, earliness, lexrank, textrank):
        registry.add("fitness", fitness.__name__, fitness, trusted=True)
