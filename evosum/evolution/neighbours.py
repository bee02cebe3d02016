"""The moves that a local search samples. They work on extracts, so they suit any encoding."""

import numpy as np

from evosum.evolution.arrays import Extracts, Indices
from evosum.evolution.budget import fits
from evosum.evolution.context import Context
from evosum.evolution.copying import copy_row
from evosum.evolution.randomness import State, below, uniform
from evosum.jit import kernel

SWAP_SHARE = 0.6  # of the moves that bring a sentence in; the others take one out only to make room
REDRAWS = 2  # of a sentence that is already in: dropping or shifting one helps less often than a new one
EXTRA_DRAWS = 3  # at most, to fill the room that a move leaves once the summary is long enough
NEEDED_DRAWS = 12  # at most, to make it long enough


def neighbours(extracts: Extracts, tries: int, context: Context, focus: float = 0.0) -> Extracts:
    """`tries` rows for each extract, each a small random change to it that keeps the budget.

    A move adds, swaps or drops a sentence, or shifts one if the encoding has an order. `focus` runs from 0,
    where every sentence of the pool is as likely to be drawn, to 1, where the promising ones are favoured.
    """
    if context.check_moves:
        extracts, tries, focus = context.check_moves(extracts, tries, focus)
    moves = np.empty((len(extracts) * tries, extracts.shape[1]), np.int32)
    pool, ordered = context.pool, context.encoding.ordered
    _sample(
        extracts,
        pool.ranked if focus else pool.sentences,
        focus,
        *context.budget,
        ordered,
        context.state,
        moves,
    )
    return moves


@kernel
def _sample(
    extracts: Extracts,
    sentences: Indices,
    focus: float,
    costs: Indices,
    least: int,
    most: int,
    cut: bool,
    ordered: bool,
    state: State,
    moves: Extracts,
) -> None:
    tries = len(moves) // len(extracts)
    for agent in range(len(extracts)):
        first_size = first_total = 0
        while extracts[agent, first_size] >= 0:
            first_total += costs[extracts[agent, first_size]]
            first_size += 1
        for row in range(agent * tries, (agent + 1) * tries):
            copy_row(extracts, agent, moves, row)
            size, total = first_size, first_total

            drawn = _draw(sentences, focus, state)
            place = _find(moves, row, size, drawn)
            for _ in range(REDRAWS):
                if place < size:
                    drawn = _draw(sentences, focus, state)
                    place = _find(moves, row, size, drawn)
            leaves = place < size and (not ordered or uniform(state) < 0.3)
            if place == size:
                swaps = size > 0 and uniform(state) < SWAP_SHARE
                place = target = below(state, size + 1 - swaps)
            else:
                swaps, target = True, below(state, size)
            if swaps:
                total -= costs[_remove(moves, row, size, place)]
                size -= 1
            if not leaves:
                _insert(moves, row, size, target if ordered else -1, drawn)
                size, total = size + 1, total + costs[drawn]
            while size and not fits(total, costs[moves[row, size - 1]], most, cut):
                place = below(state, size - 1)
                place += place >= _find(moves, row, size, drawn)  # any but the newcomer
                total -= costs[_remove(moves, row, size, place)]
                size -= 1

            extra, failures = below(state, EXTRA_DRAWS + 1), 0
            # In document order, there may be room before a last sentence that runs over.
            while (total < most or (cut and not ordered)) and failures < (NEEDED_DRAWS if total < least else extra):
                filler = _draw(sentences, focus, state)
                last = filler if ordered or not size else max(filler, moves[row, size - 1])
                if fits(total + costs[filler], costs[last], most, cut) and _find(moves, row, size, filler) == size:
                    _insert(moves, row, size, size if ordered else -1, filler)
                    size, total = size + 1, total + costs[filler]
                else:
                    failures += 1
            if total < min(least, first_total):  # too short: stay put
                copy_row(extracts, agent, moves, row)


@kernel
def _draw(sentences: Indices, focus: float, state: State) -> int:
    share = uniform(state)
    return sentences[int(share * (1 - focus + focus * share * share) * len(sentences))]


@kernel
def _find(moves: Extracts, row: int, size: int, sentence: int) -> int:
    """The sentence's place in the row, or `size`."""
    found = size
    for place in range(size):
        found = place if moves[row, place] == sentence else found
    return found


@kernel
def _remove(moves: Extracts, row: int, size: int, place: int) -> int:
    sentence = moves[row, place]
    while place < size - 1:
        moves[row, place] = moves[row, place + 1]
        place += 1
    moves[row, place] = -1
    return sentence


@kernel
def _insert(moves: Extracts, row: int, size: int, place: int, sentence: int) -> None:
    """At `place`, or in document order if that is -1."""
    while size > max(place, 0) and (place >= 0 or moves[row, size - 1] > sentence):
        moves[row, size] = moves[row, size - 1]
        size -= 1
    moves[row, size] = sentence
