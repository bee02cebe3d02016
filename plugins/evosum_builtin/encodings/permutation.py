"""Permutations (Rojas-Simón et al. 2018): the summary is the first sentences that the budget admits."""

from functools import partial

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
    copy_items,
    copy_row,
    kernel,
    uniform,
)


def permutation(*, end_marker: bool = False) -> Encoding:
    """An order of the pool's sentences. With `end_marker`, one more gene can end the summary early."""
    return Encoding(
        random=lambda count, context: _encode(np.empty((count, 0), np.int32), context, end_marker),
        decode=_decode,
        encode=partial(_encode, end_marker=end_marker),
        repair=lambda genomes, context: genomes,
        valid=lambda genomes: bool((np.sort(genomes) == np.arange(genomes.shape[1])).all()),
        ordered=True,
    )


def cycle(fathers: Genomes, mothers: Genomes, context: Context, *, rate: Probability = 0.85) -> Genomes:
    """Cycle crossover: the parents swap the cycle of genes through a random place."""
    children = np.empty((2 * len(fathers), fathers.shape[1]), np.int32)
    _swap_cycles(fathers, mothers, rate, context.state, np.empty(fathers.shape[1], np.uint32), children)
    return children


def insertion(genomes: Genomes, context: Context, *, rate: Probability = 1.0) -> Genomes:
    """Insertion mutation: with `rate`, one random gene moves to a random place."""
    _move_genes(genomes, rate, context.state)
    return genomes


def _decode(genomes: Genomes, context: Context) -> Extracts:
    pool, (_, least, most, cut) = context.pool, context.budget
    extracts = np.empty((len(genomes), pool.width), np.int32)
    extracts.fill(-1)
    _take_first(genomes, pool.sentences, pool.costs, least, most, 1 if cut else pool.cheapest, cut, extracts)
    return extracts


def _encode(extracts: Extracts, context: Context, end_marker: bool) -> Genomes:
    genomes = np.empty((len(extracts), len(context.pool) + end_marker), np.int32)
    where = np.empty(genomes.shape[1], np.int32)
    _lead_with(extracts, context.pool.places, end_marker, context.state, where, genomes)
    return genomes


@kernel
def _take_first(
    genomes: Genomes,
    sentences: Indices,
    costs: Indices,
    least: int,
    most: int,
    smallest_room: int,
    cut: bool,
    extracts: Extracts,
) -> None:
    for row in range(len(genomes)):
        size = total = 0
        for place in range(genomes.shape[1]):
            gene = np.uint32(genomes[row, place])  # unsigned, to spare the check for a negative index
            if gene == len(sentences):  # the end marker
                if total >= least:
                    break
            elif cut or total + costs[gene] <= most:
                extracts[row, size] = sentences[gene]
                size += 1
                total += costs[gene]
                if most - total < smallest_room:
                    break


@kernel
def _lead_with(
    extracts: Extracts, places: Indices, end_marker: bool, state: State, where: Indices, genomes: Genomes
) -> None:
    """Each genome becomes its extract, then the end marker, then the other genes in random order."""
    length = genomes.shape[1]
    for row in range(len(genomes)):
        for place in range(length):
            genomes[row, place] = where[place] = place
        size = 0
        while size < extracts.shape[1] and extracts[row, size] >= 0:
            size += 1
        for place in range(length - 1):
            if place < size:
                source = where[places[extracts[row, place]]]
            elif end_marker and place == size > 0:
                source = where[length - 1]
            else:
                source = place + below(state, length - place)
            displaced = genomes[row, place]
            genomes[row, place], genomes[row, source] = genomes[row, source], displaced
            where[displaced] = source


@kernel
def _swap_cycles(
    fathers: Genomes, mothers: Genomes, rate: float, state: State, where: Indices, children: Genomes
) -> None:
    for pair in range(len(fathers)):
        son, daughter = 2 * pair, 2 * pair + 1
        copy_row(fathers, pair, children, son)
        copy_row(mothers, pair, children, daughter)
        if uniform(state) >= rate:
            continue
        place = start = np.uint32(below(state, len(where)))
        if fathers[pair, start] == mothers[pair, start]:  # a cycle of one
            continue
        for each in range(len(where)):
            where[np.uint32(fathers[pair, each])] = each
        while True:
            children[son, place], children[daughter, place] = mothers[pair, place], fathers[pair, place]
            place = where[np.uint32(mothers[pair, place])]
            if place == start:
                break


@kernel
def _move_genes(genomes: Genomes, rate: float, state: State) -> None:
    for row in range(len(genomes)):
        if uniform(state) < rate:
            source, target = below(state, genomes.shape[1]), below(state, genomes.shape[1])
            gene, first = genomes[row, source], row * genomes.shape[1] + min(source, target)
            copy_items(genomes, first + (source < target), genomes, first + (source > target), abs(source - target))
            genomes[row, target] = gene


def register(registry: Registry) -> None:
    registry.add("encoding", "permutation", permutation, trusted=True)
    registry.add("crossover", "cycle", cycle, encodings=["permutation"], trusted=True)
    registry.add("mutation", "insertion", insertion, encodings=["permutation"], trusted=True)
