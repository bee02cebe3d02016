"""Fitting the network: its gradients, the loss and the optimiser."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from evosum import Indices
from evosum_builtin.salience.features import Grams, Matrix, Text, describe, number_grams
from evosum_builtin.salience.model import RARE, Model
from evosum_builtin.salience.network import LAYERS, WORD, Network, Weights

REPEATS = 12
BATCH = 8  # examples
DECAY, WORD_DECAY = 0.01, 0.1


class Example(NamedTuple):
    text: Text
    references: Sequence[Indices]  # the terms of each


def new_model(vocabulary: Indices, language: str, rng: np.random.Generator) -> Model:
    weights = {"words": np.zeros((len(vocabulary) + RARE + 1, WORD), np.float32)}
    for name, (inputs, outputs) in LAYERS.items():
        weights[name] = rng.normal(0, inputs**-0.5, (inputs + 1, outputs)).astype(np.float32)
        weights[name][-1] = (-2.5, 0.7) if name.endswith("odds") else 0.1
    weights["context"] *= 0.3
    return Model(weights, vocabulary, language)


def fit(model: Model, examples: Iterable[Example], count: int, rate: float) -> None:
    """Adam with weight decay, in place, over `count` examples. The learning rate falls from `rate` to 0."""
    weights, steps = model.weights, count // BATCH
    network = Differentiated(weights)
    moments = {name: np.zeros((2, *each.shape), np.float32) for name, each in weights.items()}
    for seen, example in enumerate(examples, 1):
        features = describe(example.text)
        outputs = network.forward(features, model.entries(example.text, features))
        _, slopes = loss(np.concatenate(outputs), features.grams, example)
        network.backward(outputs, np.split(slopes, [features.grams.unigrams]))
        if seen % BATCH:
            continue
        step = seen // BATCH
        pace = rate * min(step / 20, 1) * (1 - step / (steps + 1))
        for name, gradient in network.gradients.items():
            mean, square = moments[name]
            mean += 0.1 * (gradient - mean)
            square += 0.005 * (gradient * gradient - square)
            weights[name] *= 1 - pace * (WORD_DECAY if name == "words" else DECAY)
            weights[name] -= pace * math.sqrt(1 - 0.995**step) * mean / (np.sqrt(square) + 1e-4)
            mean[np.abs(mean) < 1e-20] = 0  # subnormal numbers are slow
            gradient[:] = 0


def loss(odds: Matrix, grams: Grams, example: Example) -> tuple[float, Matrix]:
    """The cross-entropy of "a reference holds this gram more than k times", and its gradient in `odds`."""
    levels = np.minimum(grams.counts, REPEATS)
    starts = levels.cumsum() - levels
    gram = np.repeat(np.arange(len(levels)), levels)
    held = np.arange(len(gram)) - starts[gram]
    falls = np.exp(np.minimum(odds[:, 1], 3))[gram] * np.log1p(held, dtype=np.float32)
    total, errors = 0.0, np.zeros(len(gram), np.float32)
    for reference in example.references:
        echoes = number_grams(example.text, reference).echoes.ravel()
        truth = np.bincount(echoes + 1, minlength=len(levels) + 1)[1:][gram] > held
        logits = np.clip(odds[:, 0][gram] - falls + math.log(len(reference) / 100), -30, 30)
        chances = 1 / (1 + np.exp(-logits))
        # Each reference counts about the same, however long it is.
        weight = (50 / max(len(reference), 30)) ** 0.5 / len(example.references)
        total += weight * float((logits * ~truth - np.log(chances)).sum())
        errors += weight * (chances - truth)
    return total, np.add.reduceat(np.stack((errors, -errors * falls), 1), starts)


class Differentiated(Network):
    """Notes each operation on a tape, and plays it backwards to add to `gradients`."""

    def __init__(self, weights: Weights) -> None:
        super().__init__(weights)
        self.gradients = {name: np.zeros_like(each) for name, each in weights.items()}
        self._tape: list[tuple[Matrix, Sequence[Matrix], Callable[[Matrix], Sequence[Matrix]]]] = []

    def backward(self, outputs: Sequence[Matrix], slopes: Sequence[Matrix]) -> None:
        known = {id(output): slope for output, slope in zip(outputs, slopes, strict=True)}
        for result, inputs, derive in reversed(self._tape):
            for each, slope in zip(inputs, derive(known.pop(id(result))), strict=True):
                known[id(each)] = known[id(each)] + slope if id(each) in known else slope
        self.gradients["words"] += known[id(self.weights["words"])]
        self._tape.clear()

    def _note(self, result: Matrix, inputs: Sequence[Matrix], derive: Callable[[Matrix], Sequence[Matrix]]) -> Matrix:
        self._tape.append((result, inputs, derive))
        return result

    def layer(self, name: str, *parts: Matrix) -> Matrix:
        def derive(slope: Matrix) -> list[Matrix]:
            self.gradients[name][-1] += np.ones(len(slope), np.float32) @ slope
            slopes, start = [], 0
            for part in parts:
                rows = slice(start, start := start + part.shape[1])
                self.gradients[name][rows] += part.T @ slope
                slopes.append(slope @ self.weights[name][rows].T)
            return slopes

        return self._note(super().layer(name, *parts), parts, derive)

    def rectify(self, values: Matrix) -> Matrix:
        return self._note(super().rectify(values), [values], lambda slope: [slope * (values > 0)])

    def squash(self, values: Matrix) -> Matrix:
        return self._note(super().squash(values), [values], lambda slope: [slope / (1 + np.abs(values)) ** 2])

    def add(self, first: Matrix, second: Matrix, third: Matrix) -> Matrix:
        return self._note(super().add(first, second, third), [first, second, third], lambda slope: [slope] * 3)

    def pick(self, values: Matrix, rows: Indices) -> Matrix:
        return self.pool(values, rows, np.arange(len(rows), dtype=np.int32), len(rows))

    def pool(self, values: Matrix, rows: Indices, targets: Indices, count: int) -> Matrix:
        pool = super().pool
        return self._note(
            pool(values, rows, targets, count), [values], lambda slope: [pool(slope, targets, rows, len(values))]
        )
