"""The features of Mendoza et al. (2014), Eq. 3 to 7. A zero denominator gives 0."""

from collections.abc import Callable

import numpy as np

from evosum import Extracts, Floats, Problem, Registry, Sums
from evosum_builtin.fitness.vectors import pairs, sentence_vectors

OfExtracts = Callable[[Extracts], Floats]


def position(problem: Problem) -> Floats:
    """Eq. 3: early sentences count most."""
    return 1 / np.sqrt(np.array(problem.document.positions) + 1)


def title(problem: Problem) -> Sums:
    """Eq. 4: similarity to the title, as a share of the most that so many sentences could have."""
    similarities = sentence_vectors(problem).to_title
    ceilings = np.concatenate(([0], np.sort(similarities)[::-1].cumsum()))
    return Sums(similarities[None], 1 / np.where(ceilings, ceilings, 1)[None])


def length(problem: Problem) -> Floats:
    """Eq. 5 with the sign of Eq. 30, and the document's mean and deviation: long sentences count most.

    A sentence's words are those that section 5.2's preprocessing leaves, so stop words do not count.
    """
    return _against_mean(sentence_vectors(problem).sizes)


def length_with_stop_words(problem: Problem) -> Floats:
    """As `length`, but over all the words, as the budget counts them."""
    return _against_mean(problem.document.tokens.lengths)


def length_within_summary(problem: Problem) -> OfExtracts:
    """Eq. 5 with the sign of Eq. 30, and the summary's own mean and deviation, as the paper's text has it."""

    def feature(extracts: Extracts) -> Floats:
        words = np.ma.masked_where(extracts < 0, sentence_vectors(problem).sizes[extracts])
        offsets = (words - words.mean(axis=1, keepdims=True)).filled(0)
        return _sigmoid(offsets, words.std(axis=1, keepdims=True).filled(0)).sum(axis=1)

    return feature


def length_as_printed(problem: Problem) -> Floats:
    """Eq. 5 with its misprinted sign, which makes every sentence worth nearly 1."""
    words = sentence_vectors(problem).sizes
    return _sigmoid(words + words.mean(), words.std())


def cohesion(problem: Problem) -> OfExtracts:
    """Eq. 6: the mean cosine over all pairs in the summary, against the document's highest."""
    return _against_highest(sentence_vectors(problem).mean_cosines, problem)


def cohesion_nonzero(problem: Problem) -> OfExtracts:
    """Eq. 6 as the paper's text has it: the mean is over the pairs that share a term."""

    def mean(extracts: Extracts) -> Floats:
        cosines = sentence_vectors(problem).mean_cosines(pairs(extracts)).reshape(len(extracts), -1)
        return cosines.sum(axis=1) / np.maximum(np.count_nonzero(cosines, axis=1), 1)

    return _against_highest(mean, problem)


def _against_highest(mean: OfExtracts, problem: Problem) -> OfExtracts:
    highest = sentence_vectors(problem).cosine_table.max(initial=0)
    scale = 1 / np.log1p(9 * highest) if highest else 0
    return lambda extracts: np.log1p(9 * mean(extracts)) * scale


def coverage(problem: Problem) -> Sums:
    """Eq. 7: similarity to the whole document, counted once for each pair that a sentence is in."""
    similarities = sentence_vectors(problem).to_document
    return Sums(similarities[None], np.arange(-1.0, len(similarities))[None])


def _against_mean(words: Floats) -> Floats:
    return _sigmoid(words - words.mean(), words.std())


def _sigmoid(offsets: Floats, deviation: Floats | float) -> Floats:
    """(1 - e^-x) / (1 + e^-x), which is tanh(x / 2), for x = offsets / deviation."""
    return np.tanh(offsets / np.where(deviation, 2 * deviation, np.inf))


def register(registry: Registry) -> None:
    paper = (position, title, length, cohesion, coverage)
    for feature in (*paper, length_with_stop_words, length_within_summary, length_as_printed, cohesion_nonzero):
        registry.add("feature", feature.__name__, feature, trusted=True)
