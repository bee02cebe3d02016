"""Expected ROUGE: what a summary is likely to share with the one that a person would write."""

import math

import numpy as np

from evosum import Extracts, Floats, Indices, Objective, Problem, kernel
from evosum_builtin.fitness.grams import GramTable
from evosum_builtin.salience.features import describe
from evosum_builtin.salience.gram_features import Matrix
from evosum_builtin.salience.greedy import construct
from evosum_builtin.salience.model import REPEATS, STEEPEST, USUAL_LENGTH, Model
from evosum_builtin.salience.text import read_text

BIGRAM_WEIGHT = 1.0
PRECISION_WEIGHT = 0.3
LONGEST = 400  # words; a longer summary is rated as one of this length, as no training summary is longer


class ExpectedRouge(Objective):
    def __init__(self, problem: Problem, model: Model) -> None:
        document, budget = problem.document, problem.budget
        tokens, text = document.tokens, read_text(document)
        counts_words = budget.costs is tokens.lengths
        length = budget.most if counts_words else budget.most * max(len(tokens.terms) / len(document), 1)
        features = describe(text, length)
        self.problem, self.grams = problem, features.grams
        gains = np.zeros((len(self.grams.counts), REPEATS + 1))
        odds = model.predict(text, features)
        offset = math.log(min(length, LONGEST) / USUAL_LENGTH)
        _fill_gains(odds, self.grams.counts, self.grams.unigrams, offset, BIGRAM_WEIGHT, gains)
        slope = PRECISION_WEIGHT if counts_words else 0.5
        self.table = GramTable(
            self.grams.at, gains, tokens.bounds, tokens.words, budget, 2 * (1 - slope) * length, 2 * slope
        )
        self.overheads = np.array([0.0, 4, 12]) if counts_words else length / budget.most * np.array([1, 0.5, 2])
        super().__init__(self.table.evaluate, self._construct, explain=self._explain)

    def _construct(self, sentences: Indices) -> Extracts:
        return construct(self.table, sentences, self.overheads)

    def _explain(self, extract: list[int]) -> list[str]:
        return [""] * len(extract)


@kernel
def _fill_gains(
    odds: Matrix, counts: Indices, unigrams: int, offset: float, bigram_weight: float, gains: Floats
) -> None:
    for gram in range(len(counts)):
        weight = 1.0 if gram < unigrams else bigram_weight
        gains[gram, 0] = weight / (1 + math.exp(-odds[gram, 0] - offset))
        if counts[gram] > 1:
            fall = math.exp(min(odds[gram, 1], STEEPEST))
            for held in range(1, min(counts[gram], gains.shape[1] - 1)):
                gains[gram, held] = weight / (1 + math.exp(fall * math.log(held + 1) - odds[gram, 0] - offset))
