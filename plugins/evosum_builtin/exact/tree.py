"""A search that can be paused and copied, and the arrays that it is built from."""

import copy
from time import perf_counter

import numpy as np

from evosum import Indices, InputError
from evosum_builtin.exact.arrays import IMPOSSIBLE, PART, WHOLE, Node, Text
from evosum_builtin.exact.branching import explore
from evosum_builtin.exact.incumbent import Incumbent
from evosum_builtin.fitness.grams import GramTable

MAX_CELLS = 10_000_000  # sentences times budget: the knapsack's table then takes up to 160 MB
SLICE = 1_000_000  # steps between returns to Python, some milliseconds; steps, not time, so that runs repeat
ROWS = 16  # of promising extracts, handed to the fitness together


class Tree:
    """The extracts of `sentences` that have not been ruled out yet."""

    def __init__(self, tables: list[GramTable], sentences: Indices, name: str) -> None:
        # A sentence with no token only takes up room, and bigrams reach over it. So those are moved to the front.
        has_tokens = np.diff(tables[0].bounds).take(sentences) > 0
        sentences = sentences[has_tokens.argsort(kind="stable")]
        self._text = text = _text(tables, sentences)
        if len(sentences) * text.most > MAX_CELLS:
            raise InputError(
                f"{name}: {len(sentences):,} sentences times a budget of {text.most:,} is past the exact "
                f"topline's limit of {MAX_CELLS:,}; ask for a shorter summary, or use topline_memetic"
            )
        self._node = _node(text)
        self._numbers = np.append(sentences, -1).astype(np.int32)
        longest = int(np.sort(text.costs).cumsum().searchsorted(text.most, "right")) + 1
        self._found = np.empty((ROWS, longest), np.int32)
        # A row for each node from the root to the one in hand.
        self._depth = 0
        self._statuses = np.empty((longest, len(sentences)), np.int8)
        self._prices = np.empty((longest, len(text.gains)))
        self._statuses[0] = WHOLE | PART if tables[0].budget.cut else WHOLE
        self._prices[0] = text.gains[:, 0] / 2
        self._explore(0.0, 0.0, 0)  # compiles the kernels before any clock starts

    def copy(self) -> "Tree":
        twin = copy.copy(self)
        twin._statuses, twin._prices = self._statuses.copy(), self._prices.copy()
        return twin

    def search(self, best: Incumbent, target: float, deadline: float) -> bool:
        """Whether it was shown in time that nothing here beats both `best` and `target`. Runs at least a slice."""
        while True:
            rows, tried = self._explore(best.fitness, max(best.fitness, target), SLICE)
            best.evaluations += tried
            if rows:
                best.offer(self._numbers[self._found[:rows]])
            if self._depth < 0 or perf_counter() >= deadline:
                return self._depth < 0

    def _explore(self, best: float, target: float, work: int) -> tuple[int, int]:
        stack = self._statuses, self._prices, self._depth
        self._depth, rows, tried = explore(self._text, self._node, *stack, best, target, work, self._found)
        return rows, tried


def _text(tables: list[GramTable], sentences: Indices) -> Text:
    bounds, words, budget = tables[0].bounds, tables[0].words, tables[0].budget
    costs = budget.costs.take(sentences).astype(np.int64)

    # The metrics' grams are numbered in one series.
    firsts = np.cumsum([0, *(len(table.gains) for table in tables)])
    gains = np.zeros((firsts[-1], max(table.gains.shape[1] for table in tables)))
    for table, first in zip(tables, firsts, strict=False):
        gains[first : first + len(table.gains), : table.gains.shape[1]] = table.gains
    places = np.full(len(budget.costs), -1)
    places[sentences] = np.arange(len(sentences))
    owners = places.repeat(np.diff(bounds))
    tokens = np.flatnonzero(owners >= 0)
    owners = owners[tokens]
    words = np.minimum(words[tokens], costs[owners] - 1)  # under a count, a sentence is one word
    grams = np.stack([table.grams[0, tokens] for table in tables], axis=1)
    ends, metrics = np.nonzero(grams >= 0)

    offsets = np.append(0, (costs + 1).cumsum())
    lengths = np.bincount(offsets[owners] + words + 1, minlength=offsets[-1]).cumsum()
    lengths -= lengths[offsets[:-1]].repeat(costs + 1)
    return Text(
        costs,
        int(budget.least),
        int(min(budget.most, costs.sum())),
        *_denominator(tables),
        gains,
        owners[ends].searchsorted(np.arange(len(sentences) + 1)),
        (grams[ends, metrics] + firsts[metrics]).astype(np.uint32),
        words[ends].astype(np.uint32),
        offsets,
        lengths.astype(float),
        *_links(tables[-1], firsts[-2], sentences),
    )


def _denominator(tables: list[GramTable]) -> tuple[float, float]:
    """The base and slope of a line that, divided into all the hits, gives at least the mean F.

    ROUGE-2 has no more hits than ROUGE-1 and the smaller denominator, so the harmonic mean of the two
    denominators will do. That mean rises with the tokens at least as fast as they do.
    """
    bases = [table.base - table.slope * (table.order - 1) for table in tables]
    base = len(bases) / sum(1 / each for each in bases) if min(bases) > 0 else min(bases)
    return len(tables) * base, len(tables) * tables[0].slope


def _links(table: GramTable, first: int, sentences: Indices) -> tuple[Indices, Indices, Indices]:
    """The table's crossings, as `Text` holds them. `first` is the number of its first gram."""
    starts, ends = table.bounds[sentences], table.bounds[sentences + 1]
    tails, lasts = np.nonzero(table.crossings.T >= 0)
    useful = np.unique(lasts)
    links = np.stack((useful.searchsorted(lasts) + 1, table.crossings[lasts, tails] + first), axis=1)
    heads, spans = np.zeros(len(sentences), np.int64), np.zeros((len(sentences), 2), np.int64)
    if len(links):
        numbers, filled = np.zeros(len(table.crossings), np.int64), ends > starts
        numbers[useful] = np.arange(len(useful)) + 1
        heads[filled] = numbers[table.heads[ends[filled] - 1]]
        spans[filled] = tails.searchsorted(table.tails[starts[filled], None] + np.array([0, 1]))
    return heads, links, spans


def _node(text: Text) -> Node:
    grams, items, entries, width = len(text.gains), len(text.costs) + 1, len(text.grams), text.most + 1
    heads = text.links[:, 0].max(initial=0) + 1
    # Unsigned indices spare numba's check for negative ones.
    return Node(
        held=np.zeros(grams, np.uint32),
        supply=np.zeros(grams, np.uint32),
        holders=np.zeros(grams, np.uint32),
        used=np.zeros(grams, np.uint32),
        contested=np.zeros(grams, np.uint32),
        wanted=np.zeros(grams),
        direction=np.zeros(grams),
        best_prices=np.zeros(grams),
        items=np.zeros(items, np.uint32),
        starts=np.zeros(items, np.uint32),
        link_starts=np.zeros(items, np.uint32),
        values=np.zeros(items),
        onward=np.zeros(items, np.int64),
        shares=np.zeros(items),
        path=np.zeros(items, np.int64),
        grams=np.zeros(entries, np.uint32),
        caps=np.zeros(entries),
        words=np.zeros(entries, np.uint32),
        links=np.empty((np.diff(text.link_spans).sum(), 2), np.uint32),
        part_values=np.zeros(len(text.lengths)),
        table=np.empty(2 * items * width),
        by_head=np.empty((heads, width)),
        in_use=np.zeros(heads, np.int8),
        spare=np.empty((3, width)),
        nothing=np.full(width, IMPOSSIBLE),
    )
