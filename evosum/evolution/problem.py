"""What is to be solved for one document."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np

from evosum.evolution.arrays import Extracts, Floats, Indices
from evosum.evolution.budget import Budget
from evosum.evolution.query import most_relevant, query_relevance
from evosum.text import Document

if TYPE_CHECKING:
    from evosum.rouge import Scorer


@dataclass(eq=False)
class Problem:
    document: Document
    budget: Budget
    references: tuple[str, ...] = ()  # empty, except for a topline
    scorer: "Scorer | None" = None  # how a topline's summary will be scored
    shared: dict[str, Any] = field(default_factory=dict)  # data that plugins prepare once per document

    @cached_property
    def distinct(self) -> Indices:
        """The sentences that have words, less those that repeat an earlier one's."""
        tokens = self.document.tokens
        terms, first = tokens.terms.tobytes(), dict[bytes, int]()
        for index, (start, end) in enumerate(pairwise((tokens.bounds * tokens.terms.itemsize).tolist())):
            if end > start:
                first.setdefault(terms[start:end], index)
        return np.array(list(first.values()) or [0], np.int32)

    @cached_property
    def affordable(self) -> Indices:
        """The sentences that a summary may hold. A topline may gain by a repeat, so it keeps those."""
        costs = self.budget.costs
        sentences = np.flatnonzero(costs).astype(np.int32) if self.references else self.distinct
        return sentences if self.budget.cut else sentences[costs.take(sentences) <= self.budget.most]

    @cached_property
    def relevance(self) -> Floats | None:
        """Each sentence's bearing on the query, from 0 to 1. None if there is no query or no match."""
        return query_relevance(self.document) if self.document.query and not self.references else None

    @cached_property
    def candidates(self) -> Indices:
        """The sentences to choose from, in document order: the affordable ones, narrowed by a query."""
        if self.relevance is None:
            return self.affordable
        return most_relevant(self.affordable, self.relevance, self.budget)


@dataclass(eq=False)
class Objective:
    """A fitness prepared for one problem. Only `evaluate` is required."""

    evaluate: Callable[[Extracts], Floats]
    # A few good extracts from the given sentences, found faster than `evaluate` would allow.
    construct: Callable[[Indices], Extracts] | None = None
    # What each sentence of an extract is worth there. By default, what it scores alone.
    rate: Callable[[list[int]], Floats] | None = None
    # For each sentence of an extract, why it is there, in a few words for the reader.
    explain: Callable[[list[int]], list[str]] | None = None

    def alone(self, sentences: Indices | list[int]) -> Floats:
        """The fitness of each sentence as a summary of its own."""
        return self.evaluate(np.array(sentences, np.int32).reshape(-1, 1))

    def ratings(self, extract: list[int]) -> Floats:
        return (self.rate or self.alone)(extract)
