"""A text as the network sees it. A change here needs a new model format."""

from typing import NamedTuple

import numpy as np

from evosum import Indices
from evosum_builtin.salience.gram_features import GRAM_FEATURES, Matrix, describe_grams
from evosum_builtin.salience.numbering import Grams, number_grams
from evosum_builtin.salience.sentence_features import MEMORY, SENTENCE_FEATURES, describe_sentences
from evosum_builtin.salience.text import Text

# A summary of up to TERSE words reads like a few headlines, and one of ROOMY or more has whole sentences.
TERSE, ROOMY = 50, 90


class Features(NamedTuple):
    grams: Grams
    of_grams: Matrix
    of_sentences: Matrix
    sentence_of: Indices  # each token
    openers: Indices  # the first unigram of each sentence


def describe(text: Text, length: float) -> Features:
    """`length` is that of the summary, in words."""
    terms, stop, shapes, sizes, marks, bounds, endings, positions, title, _ = text
    at, counts, firsts, unigrams, echoes = grams = number_grams(text, title)
    roominess = min(max((length - TERSE) / (ROOMY - TERSE), 0.0), 1.0)

    of_grams, sentence_of = np.zeros((len(counts), GRAM_FEATURES), np.float32), np.empty(len(terms), np.int32)
    describe_grams(
        stop, shapes, sizes, marks, bounds, positions, at, counts, firsts, echoes, roominess, sentence_of, of_grams
    )
    of_sentences = np.zeros((len(positions), SENTENCE_FEATURES), np.float32)
    memory, openers = np.zeros((MEMORY, unigrams), np.float32), np.empty(len(positions), np.int32)
    describe_sentences(
        stop, shapes, marks, bounds, endings, positions, at, counts, of_grams, memory, openers, of_sentences
    )
    return Features(grams, of_grams, of_sentences, sentence_of, openers)
