"""The arrays that the kernels share. A sentence is numbered by its place among the affordable ones."""

from typing import NamedTuple

from evosum import Floats, Indices

# What a node still allows of a sentence, as bits. With none, it is out.
WHOLE = 1  # it may be taken whole
PART = 2  # it may come last, and be cut
TAKEN = 4  # it is taken whole


class Text(NamedTuple):
    """The problem. An extract's fitness is at most hits / (base + slope * tokens), with all metrics' hits."""

    costs: Indices
    least: int
    most: int
    base: float
    slope: float
    gains: Floats  # as in GramTable
    starts: Indices  # of each sentence in `grams` and `words`
    grams: Indices  # those that a reference holds, in the order of the text
    words: Indices  # the word of its sentence at which each gram ends
    offsets: Indices  # of each sentence in `lengths`
    lengths: Floats  # lengths[offsets[s] + w] is the number of tokens in the first w words of sentence s
    crossings: Indices  # crossings[tails[b], heads[a]] is the gram that joins sentence a to b, or -1
    heads: Indices
    tails: Indices  # -1 for a sentence with no token


class Node(NamedTuple):
    """Scratch space for the node in hand. Its items are the sentences that are still undecided."""

    held: Indices  # by gram: how often the taken sentences hold it
    supply: Indices  # by gram: how often the items hold it
    holders: Indices  # by gram: how many items hold it
    used: Indices  # by gram: a count, left at zero between uses
    contested: Indices  # the grams whose price matters
    direction: Floats  # by contested gram: where its price is moving
    wanted: Floats  # by contested gram: how many times it earns more than its price
    best_prices: Floats  # by contested gram
    joins: Floats  # by head: the most that a bigram into the next sentence can earn
    items: Indices
    starts: Indices  # of each item in `grams`, `caps` and `words`
    grams: Indices
    caps: Floats  # what each would earn if its item alone were added
    words: Indices
    bonuses: Floats  # by item: its entry of `joins`
    values: Floats  # by item: its worth when whole, at the current prices
    part_values: Floats  # laid out as `Text.lengths`
    shares: Floats  # by item: how many of the recent best extracts held it whole
    table: Floats  # a row per item: the most that it and later items are worth, for each amount of room
    reach: Floats  # two rows: the most that earlier items are worth, for each amount of room that they leave
    path: Indices  # the items of the best extract at the current prices
