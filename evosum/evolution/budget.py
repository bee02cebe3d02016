"""How long a summary may be."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, NamedTuple

import numpy as np

from evosum.errors import ConfigError
from evosum.evolution.arrays import Indices
from evosum.evolution.parameters import Count, Probability, checked
from evosum.jit import kernel
from evosum.text import Document

DEFAULT_WORDS = 100
Overflow = Literal["forbid", "cut"]


class Budget(NamedTuple):
    """Every length rule in one form. Under a count of sentences, each costs 1 and `least` is `most`."""

    costs: Indices  # of each sentence of the document
    least: int
    most: int
    cut: bool  # the last sentence may run over; whoever reads the summary stops at `most`

    def allows(self, extract: list[int]) -> bool:
        costs = self.costs.take(extract).tolist() or [0]
        return fits(sum(costs), costs[-1], self.most, self.cut)


@kernel
def fits(total: int, last: int, most: int, cut: bool) -> bool:
    """Whether an extract that costs `total`, of which its last sentence costs `last`, is within budget."""
    return total - last < most if cut else total <= most


@dataclass(frozen=True)
class Length:
    """The length asked for: words, sentences or a ratio of the sentences. With none, it is 100 words."""

    words: int | None = None
    sentences: int | None = None
    ratio: float | None = None
    overflow: Overflow = "forbid"

    def __post_init__(self) -> None:
        given = [unit for unit in ("words", "sentences", "ratio") if getattr(self, unit) is not None]
        if len(given) > 1:
            raise ConfigError(f"give the length in one way, not as {' and '.join(given)}")
        unit = given[0] if given else "words"
        value = getattr(self, unit) if given else DEFAULT_WORDS
        object.__setattr__(self, unit, checked(unit, value, Probability if unit == "ratio" else Count))
        checked("overflow", self.overflow, Overflow)
        if self.ratio == 0:
            raise ConfigError("ratio must be above 0 and at most 1")

    def __str__(self) -> str:
        if self.words:
            return f"{self.words} words ({self.overflow})"
        return f"{self.sentences} sentences" if self.sentences else f"ratio {self.ratio}"

    @property
    def cut_at(self) -> int | None:
        """The scorer's word limit."""
        return self.words if self.overflow == "cut" else None

    def budget(self, document: Document, *, fill: bool = True) -> Budget:
        """With `fill`, a summary must use 80% of a word budget. A topline is free to stop sooner."""
        if self.words:
            least = -(-4 * self.words // 5) if fill else 1
            return Budget(document.tokens.lengths, least, self.words, self.overflow == "cut")
        # As a float, 0.07 * 100 is a little over 7, and would round up to 8.
        count = self.sentences or math.ceil(Fraction(self.ratio or 0).limit_denominator(10**9) * len(document))
        count = max(1, min(count, len(document)))
        return Budget(np.ones(len(document), np.int64), count, count, False)
