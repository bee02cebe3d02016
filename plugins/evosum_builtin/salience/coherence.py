"""What ROUGE does not see: the cost to a reader of a sentence that is taken out of its place."""

import numpy as np
from numpy.typing import NDArray

from evosum import Document, Extracts, Floats, Indices, kernel
from evosum.text import CAPITALISED
from evosum_builtin.salience.cues import (
    BOILERPLATE,
    CONNECTIVE,
    LONGEST_CUE,
    PRONOUN,
    REFERENCE,
    SELF_CONTAINED,
    cue_table,
    extended,
    find_cue,
)
from evosum_builtin.salience.punctuation import ASKS, ENDS_IN_QUOTE, QUOTED, STARTS_IN_QUOTE, UNFINISHED
from evosum_builtin.salience.text import Text

# A sentence's flaws. It refers to something before it ("He"), continues from it ("But"), has half a quotation at
# either end, is a heading or a scrap, is a question, or is a byline or the like.
FLAWS = 7
REFERS, CONTINUES, QUOTE_BEFORE, QUOTE_AFTER, FRAGMENT, QUESTION, ASIDE = range(FLAWS)
FEWEST_WORDS = 5

# When each is paid for, and how much: in expected matches, of which a word brings about half.
ALWAYS, WITHOUT_PREVIOUS, WITHOUT_NEXT, AS_OPENING = range(4)
PRICES = np.zeros((FLAWS, 4))
PRICES[REFERS, [WITHOUT_PREVIOUS, AS_OPENING]] = 1.5, 6
PRICES[CONTINUES, [WITHOUT_PREVIOUS, AS_OPENING]] = 0.5, 6  # less: a stray "But" jars, but a stray "He" misleads
PRICES[QUOTE_BEFORE, WITHOUT_PREVIOUS] = PRICES[QUOTE_AFTER, WITHOUT_NEXT] = 4
PRICES[[FRAGMENT, QUESTION, ASIDE], ALWAYS] = 2.5, 2, 6


def find_flaws(document: Document, text: Text) -> Floats:
    """By sentence and flaw, 1 where it has it."""
    flaws, cues = np.zeros((len(document), FLAWS)), cue_table(text.language, document.language.lexicon)
    _find(text.terms, text.stop, text.shapes, text.marks, text.bounds, text.endings, text.positions, cues, flaws)
    return flaws


@kernel
def _find(
    terms: Indices,
    stop: NDArray[np.bool_],
    shapes: Indices,
    marks: Indices,
    bounds: Indices,
    endings: Indices,
    positions: Indices,
    cues: Indices,
    flaws: Floats,
) -> None:
    capitalised = 0
    for sentence in range(len(positions)):
        capitalised += bounds[sentence] < len(terms) and shapes[bounds[sentence]] & CAPITALISED != 0
    for sentence in range(len(positions)):
        first, last, ending = bounds[sentence], bounds[sentence + 1], endings[sentence]
        refers = named = False
        for token in range(first, last):
            key = kinds = 0
            for following in range(token, min(token + LONGEST_CUE, last)):
                key = extended(key, terms[following])
                kinds |= cues[find_cue(cues, key), 1]
            if kinds & BOILERPLATE:
                flaws[sentence, ASIDE] = 1
            if not marks[token] & QUOTED:  # what a speaker says has a context of its own
                if token == first and not kinds & SELF_CONTAINED:
                    refers = kinds & REFERENCE != 0
                    flaws[sentence, CONTINUES] = kinds & CONNECTIVE != 0 and positions[sentence] > 0
                refers |= kinds & PRONOUN != 0 and not named
                named |= shapes[token] & CAPITALISED != 0 and not stop[token]
        flaws[sentence, REFERS] = refers and positions[sentence] > 0
        flaws[sentence, QUOTE_BEFORE] = ending & STARTS_IN_QUOTE != 0
        flaws[sentence, QUOTE_AFTER] = ending & ENDS_IN_QUOTE != 0
        flaws[sentence, FRAGMENT] = (
            ending & UNFINISHED != 0
            or last - first < FEWEST_WORDS
            # It begins with a small "to" or "and", in a text that knows capitals.
            or (stop[first] and not shapes[first] and 2 * capitalised > len(positions))
        )
        flaws[sentence, QUESTION] = ending & ASKS != 0


@kernel
def charge(extracts: Extracts, penalties: Floats, scale: float, fitness: Floats) -> None:
    """Lower each extract's fitness by `scale` times what it pays of `penalties`, which is flaws @ PRICES."""
    for row in range(len(extracts)):
        total, previous = 0.0, -1
        for place in range(extracts.shape[1]):
            sentence = extracts[row, place]
            if sentence < 0:
                break
            total += penalties[sentence, ALWAYS] + penalties[sentence, WITHOUT_NEXT]
            if place and sentence == previous + 1:
                total -= penalties[previous, WITHOUT_NEXT]
            else:
                total += penalties[sentence, WITHOUT_PREVIOUS] + (place == 0) * penalties[sentence, AS_OPENING]
            previous = sentence
        fitness[row] -= scale * total
