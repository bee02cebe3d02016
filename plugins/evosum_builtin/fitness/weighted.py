"""The objective of MA-SingleDocSum (Mendoza et al. 2014, Eq. 13): a weighted sum of features."""

from collections.abc import Mapping
from functools import partial

import numpy as np

from evosum import (
    ConfigError,
    Extracts,
    Floats,
    NonNegative,
    Objective,
    PluginError,
    Problem,
    Registry,
    as_extracts,
    default_registry,
    sum_over,
)
from evosum_builtin.fitness.features import OfExtracts, length, position
from evosum_builtin.fitness.vectors import Idf, sentence_vectors

PAPER_WEIGHTS = {"position": 0.35, "title": 0.35, "length": 0.29, "cohesion": 0.005, "coverage": 0.005}


def weighted(
    problem: Problem, *, weights: Mapping[str, NonNegative] = PAPER_WEIGHTS, idf: Idf = "paper"
) -> Objective:
    """`weights` names any registered features. They are scaled to sum to 1 (Eq. 14)."""
    total = sum(weights.values())
    if not total:
        raise ConfigError("algo.fitness.weights must give some feature a weight above 0")
    sentence_vectors(problem, idf)
    entries = {name: default_registry().get("feature", name) for name in weights}
    features = {
        name: (weights[name] / total, _of_extracts(name, entry.function(problem), problem))
        for name, entry in entries.items()
        if weights[name]
    }

    def evaluate(extracts: Extracts) -> Floats:
        fitness = np.zeros(len(extracts))
        for weight, feature in features.values():
            fitness += weight * feature(extracts)
        return fitness

    def explain(extract: list[int]) -> list[str]:
        alone = np.array(extract, np.int32).reshape(-1, 1)
        parts = {name: weight * feature(alone) for name, (weight, feature) in features.items()}
        return [
            ", ".join(
                f"{name} {values[row]:+.2f}" for name, values in parts.items() if abs(values[row]) >= 0.005
            )
            for row in range(len(extract))
        ]

    for name, (_, feature) in features.items():
        if not entries[name].trusted:
            _require(name, feature(as_extracts([0]).repeat(2, 0)), 2, "extract")
    return Objective(evaluate, rate=partial(_equation_30, problem), explain=explain)


def _of_extracts(name: str, feature: Floats | OfExtracts, problem: Problem) -> OfExtracts:
    if callable(feature):
        return feature
    return partial(sum_over, _require(name, feature, len(problem.document), "sentence"))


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
