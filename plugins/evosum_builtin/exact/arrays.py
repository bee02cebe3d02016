"""The arrays that the kernels share. A sentence is numbered by its place in the tree's list of them."""

from typing import NamedTuple

from evosum import Floats, Indices

IMPOSSIBLE = -1e18  # the worth of a choice that the budget forbids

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
    # A link is a bigram that joins a sentence to the one before it, if that one has the link's head.
    heads: Indices  # by sentence: a number for its last token; 0 if no link begins with that
    links: Indices  # rows of a head and a gram
    link_spans: Indices  # by sentence: the start and end of its rows in `links`


class Node(NamedTuple):
    """Scratch space for the node in hand. Its items are the sentences that are not out."""

    # By gram.
    held: Indices  # how often the taken sentences hold it
    supply: Indices  # how often it can be added, at most
    holders: Indices  # how many items and links can add it
    used: Indices  # a count, left at zero between uses

    # By contested gram: one whose price matters.
    contested: Indices
    wanted: Floats  # how many times it earns more than its price
    direction: Floats  # where its price is moving
    best_prices: Floats

    # By item.
    items: Indices
    starts: Indices  # in `grams`, `caps` and `words`
    link_starts: Indices  # in `links`
    values: Floats  # its worth when whole, at the current prices
    onward: Indices  # where `table` has the row that applies after it
    shares: Floats  # how many of the recent best extracts held it whole
    path: Indices  # the sentences that the best extract adds at the current prices

    # What can still earn, as in `Text`.
    grams: Indices
    caps: Floats  # what each gram would earn if its item alone were added
    words: Indices
    links: Indices
    part_values: Floats  # laid out as `Text.lengths`

    # Rows, each with a column for every amount of room that is left.
    table: Floats  # the most that an item and those after it are worth; then the same after a head
    by_head: Floats  # the most for extracts that have this head, or a link from it
    in_use: Indices  # by head: whether its row holds anything
    spare: Floats  # three rows
    nothing: Floats  # a row of impossible values
