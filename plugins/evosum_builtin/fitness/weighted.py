"""The objective of MA-SingleDocSum (Mendoza et al. 2014, Eq. 13): a weighted sum of features."""

from collections.abc import Mapping
from functools import partial

import numpy as np

from evosum import (
    ConfigError,
    Entry,
    Extracts,
    Floats,
    NonNegative,
    Objective,
    PluginError,
    Problem,
    Registry,
    Sums,
    default_registry,
)
from evosum_builtin.fitness.features import OfExtracts, length, position
from evosum_builtin.fitness.vectors import Idf, sentence_vectors

PAPER_WEIGHTS = {"position": 0.35, "title": 0.35, "length": 0.29, "cohesion": 0.005, "coverage": 0.005}


def weighted(problem: Problem, *, weights: Mapping[str, NonNegative] = PAPER_WEIGHTS, idf: Idf = "paper") -> Objective:
    """`weights` names any registered features. They are scaled to sum to 1 (Eq. 14)."""
    total = sum(weights.values())
    if not total:
        raise ConfigError("algo.fitness.weights must give some feature a weight above 0")
    sentence_vectors(problem, idf)
    entries = {name: default_registry().get("feature", name) for name in weights}
    features = {name: (weights[name] / total, _prepared(entries[name], problem)) for name in weights if weights[name]}
    sums = _stacked([(weight, each) for weight, each in features.values() if isinstance(each, Sums)], problem)
    functions = [(weight, each) for weight, each in features.values() if not isinstance(each, Sums)]

    def evaluate(extracts: Extracts) -> Floats:
        fitness = sums(extracts)
        for weight, feature in functions:
            fitness += weight * feature(extracts)
        return fitness

    def explain(extract: list[int]) -> list[str]:
        alone = np.array(extract, np.int32).reshape(-1, 1)
        parts = {name: weight * feature(alone) for name, (weight, feature) in features.items()}
        return [
            ", ".join(f"{name} {values[row]:+.2f}" for name, values in parts.items() if abs(values[row]) >= 0.005)
            for row in range(len(extract))
        ]

    return Objective(evaluate, rate=partial(_equation_30, problem), explain=explain)


def _prepared(entry: Entry, problem: Problem) -> OfExtracts:
    feature, count = entry.function(problem), len(problem.document)
    if not callable(feature):
        return Sums(_require(entry.name, feature, count, "sentence")[None], np.ones((1, 1)))
    if entry.trusted:
        return feature
    return lambda extracts: _require(entry.name, feature(extracts), len(extracts), "extract")


def _stacked(terms: list[tuple[float, Sums]], problem: Problem) -> Sums:
    """All the terms with their weights, to be summed in one pass."""
    sizes = np.arange(len(problem.document) + 1)
    values = [row * weight for weight, sums in terms for row in sums.values]
    by_size = [row.take(sizes, mode="clip") for _, sums in terms for row in sums.by_size]
    return Sums(np.reshape(values, (-1, len(sizes) - 1)), np.reshape(by_size, (-1, len(sizes))))


def _require(name: str, values: Floats, count: int, unit: str) -> Floats:
    values = np.asarray(values, float)
    if values.shape != (count,) or not np.isfinite(values).all():
        raise PluginError(f"the feature '{name}' must give a finite number for each {unit}")
    return values


def _equation_30(problem: Problem, extract: list[int]) -> Floats:
    """A sentence's position, title and length, and its shares of the summary's cohesion and coverage."""
    vectors = sentence_vectors(problem)
    chosen = np.zeros(vectors.count)
    chosen[extract] = 1
    others = vectors.per_term(vectors.weights * chosen[vectors.rows])[vectors.columns] - vectors.weights
    cohesion = vectors.per_sentence(vectors.weights * others)
    coverage = (len(extract) - 2) * vectors.to_document + vectors.to_document @ chosen
    return (position(problem) + vectors.to_title + length(problem) + cohesion + coverage)[extract]


def register(registry: Registry) -> None:
    registry.add("fitness", "weighted", weighted, trusted=True)
