"""The best extract so far. Every score here comes from the fitness itself, never from the relaxation."""

from time import perf_counter

import numpy as np

from evosum import Context, Extracts, as_extracts, sum_over, take_while_room


class Incumbent:
    """An extract within the budget, and its fitness. At first it is the best sentences that fit."""

    def __init__(self, context: Context) -> None:
        self._objective, self._budget, self._deadline = context.objective, context.budget, 0.0
        self._costs = self._budget.costs.astype(float)
        self._additions = np.append(context.problem.affordable, -1).astype(np.int32)
        self.evaluations = 0
        ranked = context.pool.ranked.tolist()
        whole = take_while_room(ranked, self._budget._replace(cut=False))
        self.extract, self.fitness = self._best_of(as_extracts(whole or ranked[:1]))

    def start(self, deadline: float) -> None:
        """Until `deadline`, the present extract and every new best are improved by local search."""
        self._deadline = deadline
        self._keep(*self._climb(self.extract, self.fitness))

    def offer(self, extracts: Extracts) -> None:
        """Take the best of these rows if it is better. They need not be in order or within the budget."""
        extract, fitness = self._best_of(extracts)
        if fitness > self.fitness:
            self._keep(*self._climb(extract, fitness))

    def _keep(self, extract: list[int], fitness: float) -> None:
        if fitness > self.fitness:
            self.extract, self.fitness = extract, fitness

    def _climb(self, extract: list[int], fitness: float) -> tuple[list[int], float]:
        """Add, drop or swap a sentence until no such move helps."""
        place = failures = 0
        while failures <= len(extract) and perf_counter() < self._deadline:
            place = (place + 1) % (len(extract) + 1)
            rest = extract[:place] + extract[place + 1 :]
            moved, outcome = self._best_of(self._extended(rest))
            failures += 1
            if outcome > fitness:
                extract, fitness, failures = moved, outcome, 0
        return extract, fitness

    def _extended(self, extract: list[int]) -> Extracts:
        """The extract with each other sentence in turn, and lastly with none."""
        additions = np.delete(self._additions, self._additions[:-1].searchsorted(extract))
        rows = np.empty((len(additions), len(extract) + 1), np.int32)
        rows[:, :-1], rows[:, -1] = extract, additions
        return rows

    def _best_of(self, extracts: Extracts) -> tuple[list[int], float]:
        totals = sum_over(self._costs, extracts)
        _, least, most, cut = self._budget
        extracts = extracts[(totals >= least) & (cut | (totals <= most))]
        if not len(extracts):
            return [], -np.inf
        extracts.view(np.uint32).sort()  # unsigned, so that the padding stays last
        fitness = self._objective.evaluate(extracts)
        self.evaluations += len(extracts)
        best = extracts[fitness.argmax()]
        # The fitness ignores sentences that begin after the cut.
        return take_while_room(best[best >= 0].tolist(), self._budget), float(fitness.max())
