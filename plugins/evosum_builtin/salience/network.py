"""The network. It reads each sentence, then each unigram in the light of its sentences, then each bigram."""

import numpy as np

from evosum import Indices, kernel
from evosum_builtin.salience.features import Features
from evosum_builtin.salience.gram_features import GRAM_FEATURES, Matrix
from evosum_builtin.salience.sentence_features import SENTENCE_FEATURES

Weights = dict[str, Matrix]

WORD, CONTEXT, UNIGRAM, BIGRAM = 8, 8, 32, 16  # the widths of the vectors that stand for each
# The inputs and outputs of each layer. Its weights have one more row, the bias.
LAYERS = {
    "sentence": (SENTENCE_FEATURES + 2 * WORD, 48),
    "context": (48, CONTEXT),
    "unigram": (GRAM_FEATURES + WORD + CONTEXT, UNIGRAM),
    "unigram_2": (UNIGRAM, BIGRAM),
    "unigram_odds": (BIGRAM, 2),
    "as_first": (BIGRAM, BIGRAM),
    "as_second": (BIGRAM, BIGRAM),
    "bigram": (GRAM_FEATURES + CONTEXT, BIGRAM),
    "bigram_odds": (BIGRAM, 2),
}


class Network:
    """`forward` is made of a few operations, which training overrides to learn their gradients."""

    def __init__(self, weights: Weights) -> None:
        self.weights = weights

    def forward(self, features: Features, entries: Indices) -> tuple[Matrix, Matrix]:
        """For unigrams and for bigrams: the log odds of being in a summary, and how fast they fall with repeats.

        `entries` are the unigrams' rows among the word vectors.
        """
        (at, counts, firsts, unigrams, _), of_grams, of_sentences, sentence_of, openers = features
        words = self.pick(self.weights["words"], entries)
        bag = self.squash(self.pool(words, at[0], sentence_of, len(openers)))
        sentences = self.rectify(self.layer("sentence", of_sentences, bag, self.pick(words, openers)))
        contexts = self.rectify(self.layer("context", sentences))

        around = self.squash(self.pool(contexts, sentence_of, at[0], unigrams))
        hidden = self.rectify(self.layer("unigram", of_grams[:unigrams], words, around))
        hidden = self.rectify(self.layer("unigram_2", hidden))

        around = self.squash(self.pool(contexts, sentence_of, at[1] - unigrams, len(counts) - unigrams))
        ends = firsts[unigrams:]
        pairs = self.add(
            self.layer("bigram", of_grams[unigrams:], around),
            self.pick(self.layer("as_first", hidden), at[0].take(ends - 1)),
            self.pick(self.layer("as_second", hidden), at[0].take(ends)),
        )
        return self.layer("unigram_odds", hidden), self.layer("bigram_odds", self.rectify(pairs))

    def layer(self, name: str, *parts: Matrix) -> Matrix:
        """The parts stand side by side as its inputs. On matrices this narrow, joining them costs as much as `@`."""
        weights, start = self.weights[name], parts[0].shape[1]
        values = parts[0] @ weights[:start]
        for part in parts[1:]:
            values += part @ weights[start : (start := start + part.shape[1])]
        _add_bias(values, weights)
        return values

    def rectify(self, values: Matrix) -> Matrix:
        _rectify(values.ravel())
        return values

    def squash(self, values: Matrix) -> Matrix:
        return values / (1 + np.abs(values))

    def add(self, first: Matrix, second: Matrix, third: Matrix) -> Matrix:
        return first + second + third

    def pick(self, values: Matrix, rows: Indices) -> Matrix:
        return values.take(rows, 0)

    def pool(self, values: Matrix, rows: Indices, targets: Indices, count: int) -> Matrix:
        """`count` sums: each of `rows` is added to its target, unless either is negative."""
        sums = np.zeros((count, values.shape[1]), np.float32)
        _add_rows(values, rows, targets, sums)
        return sums


@kernel
def _add_bias(values: Matrix, weights: Matrix) -> None:
    bias = weights[-1]
    for row in range(len(values)):
        for column in range(len(bias)):
            values[row, column] += bias[column]


@kernel
def _rectify(values: Matrix) -> None:
    for place in range(len(values)):
        values[place] = values[place] if values[place] > 0 else 0


@kernel
def _add_rows(values: Matrix, rows: Indices, targets: Indices, sums: Matrix) -> None:
    for place in range(len(rows)):
        if rows[place] >= 0 and targets[place] >= 0:
            row, target = np.uint32(rows[place]), np.uint32(targets[place])
            for column in range(values.shape[1]):
                sums[target, column] += values[row, column]
