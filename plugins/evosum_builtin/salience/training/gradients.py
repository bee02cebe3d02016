"""Backpropagation through the network's few operations."""

from collections.abc import Callable, Sequence

import numpy as np

from evosum import Indices
from evosum_builtin.salience.gram_features import Matrix
from evosum_builtin.salience.network import Network, Weights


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
