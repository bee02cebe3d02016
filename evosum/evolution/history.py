"""Convergence and diversity over a run."""

import numpy as np
from deap.tools import Logbook

from evosum.evolution.arrays import Population
from evosum.evolution.context import Context

SAMPLE = 32  # individuals that diversity is measured on


class History:
    """An observer of the loop. It notes generations 0, 1, 2, 4, 8 and so on, and the last, to stay cheap."""

    def __init__(self) -> None:
        self._noted: list[tuple[int, int, float, Population]] = []
        self._context: Context | None = None

    def __call__(self, population: Population, context: Context) -> None:
        generation, self._context = context.generation, context
        if self._noted and (last := self._noted[-1][0]) & (last - 1):
            self._noted.pop()
        self._noted.append((generation, context.evaluations, context.best_fitness, population))

    def logbook(self) -> Logbook:
        logbook = Logbook()
        for generation, evaluations, best, population in self._noted:
            evaluated = population.fitness[np.isfinite(population.fitness)]
            logbook.record(
                generation=generation,
                evaluations=evaluations,
                best=best,
                mean=float(evaluated.mean()) if len(evaluated) else best,
                diversity=self._diversity(population),
            )
        return logbook

    def _diversity(self, population: Population) -> float:
        """The share of one individual's sentences that another lacks, on average: 0 when all agree."""
        assert self._context
        extracts = self._context.encoding.decode(population.genomes[-SAMPLE:], self._context)
        holders = np.bincount(extracts[extracts >= 0])
        return 1 - float(holders @ (holders - 1)) / max(int(holders.sum()) * (len(extracts) - 1), 1)
