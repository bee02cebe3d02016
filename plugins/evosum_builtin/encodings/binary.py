"""Bit vectors (Mendoza et al. 2014, section 4.2): a bit for each sentence of the pool."""

import numpy as np

from evosum import (
    Context,
    Encoding,
    Extracts,
    Genomes,
    Indices,
    Probability,
    Registry,
    State,
    below,
    fits,
    kernel,
    uniform,
)


def binary() -> Encoding:
    """A set bit chooses a sentence. The summary is in document order."""
    return Encoding(_random, _decode, _encode, _repair, lambda genomes: bool((genomes <= 1).all()), ordered=False)


def one_point(fathers: Genomes, mothers: Genomes, context: Context) -> Genomes:
    """Eq. 21: the parents swap everything after a random point."""
    children = np.empty((2 * len(fathers), fathers.shape[1]), fathers.dtype)
    _swap_tails(fathers, mothers, context.state, children)
    return children


def multi_bit(genomes: Genomes, context: Context, *, rate: Probability = 0.4, bit_rate: Probability = 0.3) -> Genomes:
    """Eq. 9 and 22: an agent mutates with `rate`, and then each clear bit is set with `bit_rate`, if it fits."""
    _set_bits(genomes, context.pool.costs, context.budget.most, context.budget.cut, rate, bit_rate, context.state)
    return genomes


def _random(count: int, context: Context) -> Genomes:
    """Eq. 15 and 16: sentences are drawn until no more fit."""
    return _bring_within(np.zeros((count, len(context.pool)), np.uint8), context.budget.most, context)


def _repair(genomes: Genomes, context: Context) -> Genomes:
    return _bring_within(genomes, context.budget.least, context)


def _bring_within(genomes: Genomes, least: int, context: Context) -> Genomes:
    budget, places = context.budget, np.empty(genomes.shape[1], np.int32)
    _drop_and_add(genomes, context.pool.costs, least, budget.most, budget.cut, context.state, places)
    return genomes


def _decode(genomes: Genomes, context: Context) -> Extracts:
    extracts = np.empty((len(genomes), context.pool.width), np.int32)
    _list_bits(genomes, context.pool.sentences, extracts)
    return extracts


def _encode(extracts: Extracts, context: Context) -> Genomes:
    genomes = np.zeros((len(extracts), len(context.pool)), np.uint8)
    _mark_bits(extracts, context.pool.places, genomes)
    return genomes


@kernel
def _list_bits(genomes: Genomes, sentences: Indices, extracts: Extracts) -> None:
    for row in range(len(genomes)):
        size = 0
        for place in range(len(sentences)):
            if genomes[row, place] and size < extracts.shape[1]:
                extracts[row, size] = sentences[place]
                size += 1
        for column in range(size, extracts.shape[1]):
            extracts[row, column] = -1


@kernel
def _mark_bits(extracts: Extracts, places: Indices, genomes: Genomes) -> None:
    for row in range(len(extracts)):
        for column in range(extracts.shape[1]):
            if extracts[row, column] >= 0:
                genomes[row, places[extracts[row, column]]] = 1


@kernel
def _drop_and_add(
    genomes: Genomes, costs: Indices, least: int, most: int, cut: bool, state: State, places: Indices
) -> None:
    """Drop random sentences until the rest fit (section 4.6), then add random ones until `least` is reached."""
    for row in range(len(genomes)):
        # `places` lists the set bits from its start, and the clear ones from its end.
        size, clear, total, last = 0, len(costs), 0, 0
        for place in range(len(costs)):
            if genomes[row, place]:
                places[size] = last = place
                size += 1
                total += costs[place]
            else:
                clear -= 1
                places[clear] = place
        while not fits(total, costs[last], most, cut):
            drawn = below(state, size)
            size -= 1
            places[drawn], places[size] = places[size], places[drawn]
            genomes[row, places[size]] = 0
            total -= costs[places[size]]
            while last and not genomes[row, last]:
                last -= 1
        while total < least and size < len(costs):
            drawn = size + below(state, len(costs) - size)
            place, places[drawn] = places[drawn], places[size]
            size += 1
            if fits(total + costs[place], costs[max(last, place)], most, cut):
                genomes[row, place] = 1
                total += costs[place]
                last = max(last, place)


@kernel
def _swap_tails(fathers: Genomes, mothers: Genomes, state: State, children: Genomes) -> None:
    for pair in range(len(fathers)):
        point = below(state, fathers.shape[1])
        for place in range(fathers.shape[1]):
            swapped = int(place > point)
            children[2 * pair + swapped, place] = fathers[pair, place]
            children[2 * pair + 1 - swapped, place] = mothers[pair, place]


@kernel
def _set_bits(
    genomes: Genomes, costs: Indices, most: int, cut: bool, rate: float, bit_rate: float, state: State
) -> None:
    for row in range(len(genomes)):
        if uniform(state) >= rate:
            continue
        total = last = 0
        for place in range(len(costs)):
            if genomes[row, place]:
                total, last = total + costs[place], place
        for place in range(len(costs)):
            wanted = not genomes[row, place] and uniform(state) < bit_rate
            if wanted and fits(total + costs[place], costs[max(last, place)], most, cut):
                genomes[row, place] = 1
                total, last = total + costs[place], max(last, place)


def register(registry: Registry) -> None:
    registry.add("encoding", "binary", binary, trusted=True)
    registry.add("crossover", "one_point", one_point, encodings=["binary"], trusted=True)
    registry.add("mutation", "multi_bit", multi_bit, encodings=["binary"], trusted=True)
