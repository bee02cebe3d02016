"""Fitting the network: the loss and the optimiser."""

import math
from collections.abc import Iterable

import numpy as np

from evosum_builtin.salience.features import describe
from evosum_builtin.salience.gram_features import Matrix
from evosum_builtin.salience.model import REPEATS, STEEPEST, USUAL_LENGTH, Model
from evosum_builtin.salience.numbering import Grams, number_grams
from evosum_builtin.salience.training.examples import Example
from evosum_builtin.salience.training.gradients import Differentiated

BATCH = 8  # examples
DECAY, WORD_DECAY = 0.05, 1.0  # word vectors are held back hard, or they learn one corpus's house style


def fit(model: Model, examples: Iterable[Example], count: int, rate: float) -> None:
    """Adam with weight decay, in place, over `count` examples. The learning rate falls from `rate` to 0."""
    weights, steps = model.weights, count // BATCH
    network = Differentiated(weights)
    moments = {name: np.zeros((2, *each.shape), np.float32) for name, each in weights.items()}
    for seen, example in enumerate(examples, 1):
        features = describe(example.text, example.length)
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
    falls = np.exp(np.minimum(odds[:, 1], STEEPEST))[gram] * np.log1p(held, dtype=np.float32)
    total, errors = 0.0, np.zeros(len(gram), np.float32)
    for reference in example.references:
        echoes = number_grams(example.text, reference).echoes.ravel()
        truth = np.bincount(echoes + 1, minlength=len(levels) + 1)[1:][gram] > held
        logits = np.clip(odds[:, 0][gram] - falls + math.log(len(reference) / USUAL_LENGTH), -30, 30)
        chances = 1 / (1 + np.exp(-logits))
        # Each reference counts about the same, however long it is.
        weight = (50 / max(len(reference), 30)) ** 0.5 / len(example.references)
        total += weight * float((logits * ~truth - np.log(chances)).sum())
        errors += weight * (chances - truth)
    return total, np.add.reduceat(np.stack((errors, -errors * falls), 1), starts)
