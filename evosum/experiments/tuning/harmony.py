"""Global-best harmony search, over numbers and choices."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from numpy.random import Generator

Values = dict[str, Any]
Trial = tuple[float, Values]  # a score, and what earned it

MEMORY = 10
RECALL_RATE = 0.9  # of a value coming from the memory, and not from its whole range
ADJUST_RATE = 0.3  # of a recalled value giving way to one near the best harmony's
BANDWIDTH = 0.1  # how near, as a share of the range


class Span(NamedTuple):
    """The numbers from `low` to `high`, ends included."""

    low: float
    high: float
    whole: bool = False

    def any(self, rng: Generator) -> float:
        if self.whole:
            return int(rng.integers(int(self.low), int(self.high), endpoint=True))
        return self._within(rng.uniform(self.low, self.high))

    def near(self, value: float, rng: Generator) -> float:
        # A whole number must be able to reach its neighbours, however short the range.
        return self._within(rng.normal(value, max(BANDWIDTH * (self.high - self.low), self.whole)))

    def holds(self, value: Any) -> bool:
        return isinstance(value, int | float) and self.low <= value <= self.high

    def _within(self, value: float) -> float:
        value = min(max(round(value) if self.whole else float(f"{value:.4g}"), self.low), self.high)
        return int(value) if self.whole else float(value)


class Choice(NamedTuple):
    options: Sequence[Any]

    def any(self, rng: Generator) -> Any:
        return self.options[int(rng.integers(len(self.options)))]

    def near(self, value: Any, rng: Generator) -> Any:
        return value

    def holds(self, value: Any) -> bool:
        return value in self.options


Space = Mapping[str, Span | Choice]


def harmony_search(
    score: Callable[[Values], float], space: Space, start: Values, trials: int, rng: Generator
) -> Iterator[Trial]:
    """Yields each trial. The first is `start`, as far as it lies in the space."""
    memory: list[Trial] = []  # best first

    def improvised(key: str) -> Any:
        if not memory and space[key].holds(start[key]):
            return start[key]
        if len(memory) < MEMORY or rng.random() >= RECALL_RATE:
            return space[key].any(rng)
        if rng.random() < ADJUST_RATE:
            return space[key].near(memory[0][1][key], rng)
        return memory[rng.integers(MEMORY)][1][key]

    for _ in range(trials):
        values = {key: improvised(key) for key in space}
        trial = score(values), values
        yield trial
        if trial not in memory or len(memory) < MEMORY:  # copies would crowd the others out
            memory = sorted([*memory, trial], key=lambda each: -each[0])[:MEMORY]
