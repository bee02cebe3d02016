"""Expected ROUGE: what a summary is likely to share with the one that a person would write."""

import math
from functools import partial

import numpy as np

from evosum import Document, Extracts, Floats, Indices, Objective, Problem, kernel
from evosum_builtin.fitness.grams import GramTable
from evosum_builtin.salience.coherence import PRICES, charge, find_flaws
from evosum_builtin.salience.features import describe
from evosum_builtin.salience.gram_features import Matrix
from evosum_builtin.salience.greedy import construct
from evosum_builtin.salience.model import REPEATS, STEEPEST, USUAL_LENGTH, Model
from evosum_builtin.salience.text import read_text

# The weight of precision in F. A word budget already bounds the length; under a count of sentences, nothing else does.
ALPHA_FOR_WORDS, ALPHA_FOR_SENTENCES = 0.25, 0.5
LONGEST = 400  # words; a longer summary is rated as one of this length, as few training summaries are longer
NAMED_WORDS = 4  # in an explanation


def expected_rouge(problem: Problem, model: Model, coherence: float) -> Objective:
    """The mean of the expected ROUGE-1 and ROUGE-2 F, less `coherence` times the price of the extract's flaws."""
    document, budget = problem.document, problem.budget
    tokens, text = document.tokens, read_text(document)
    # Each first extract takes sentences by gain / (words + overhead). If sentences are counted, a slot is a cost too.
    if budget.costs is tokens.lengths:
        length, alpha, overheads = float(budget.most), ALPHA_FOR_WORDS, np.array([0.0, 4, 12])
    else:
        usual = max(len(tokens.terms) / len(document), 1)
        length, alpha, overheads = budget.most * usual, ALPHA_FOR_SENTENCES, usual * np.array([1, 0.5, 2])

    features = describe(text, length)
    grams, odds = features.grams, model.predict(text, features)
    gains = np.zeros((len(grams.counts), REPEATS + 1))
    _fill_gains(odds, grams.counts, math.log(min(length, LONGEST) / USUAL_LENGTH), gains)
    table = GramTable(grams.at, gains, tokens.bounds, tokens.words, budget, 2 * (1 - alpha) * length, 2 * alpha)
    penalties = find_flaws(document, text) @ PRICES * coherence

    def evaluate(extracts: Extracts) -> Floats:
        fitness = table.evaluate(extracts)
        charge(extracts, penalties, 0.5 / length, fitness)
        return fitness

    build = partial(construct, table, penalties, overheads)
    return Objective(evaluate, build, Objective(table.evaluate).alone, partial(_explain, document, table))


@kernel
def _fill_gains(odds: Matrix, counts: Indices, offset: float, gains: Floats) -> None:
    """`gains[g, k]` is the chance that a person's summary holds gram g more than k times."""
    for gram in range(len(counts)):
        gains[gram, 0] = 1 / (1 + math.exp(-odds[gram, 0] - offset))
        if counts[gram] > 1:
            fall = math.exp(min(odds[gram, 1], STEEPEST))
            for held in range(1, min(counts[gram], REPEATS)):
                gains[gram, held] = 1 / (1 + math.exp(fall * math.log(held + 1) - odds[gram, 0] - offset))


def _explain(document: Document, table: GramTable, extract: list[int]) -> list[str]:
    """For each sentence, the likeliest words that no earlier one has brought."""
    tokens, brought, reasons = document.tokens, set(), []
    for sentence in extract:
        fresh = []
        for token in range(tokens.bounds[sentence], tokens.bounds[sentence + 1]):
            word = document.spaced[sentence][tokens.starts[token] : tokens.ends[token]]
            is_telling = not tokens.stop[token] and not (word.isdigit() and len(word) < 4)  # "3.4" is two tokens
            if is_telling and (gram := table.grams[0, token]) not in brought:
                brought.add(gram)
                fresh.append((table.gains[gram, 0], word))
        words = ", ".join(f"{word} ({chance:.0%})" for chance, word in sorted(fresh, reverse=True)[:NAMED_WORDS])
        reasons.append(f"adds words likely to be in a person's summary: {words}" if words else "fills the length")
    return reasons
