"""The proven best extract in document order, for the `rouge` fitness.

`incumbent` keeps the best extract so far, `relaxation` bounds what a set of extracts can score, `branching`
walks the tree of such sets, and `tree` holds their arrays. This module shares the time between them.
"""

import math
from time import perf_counter
from typing import TYPE_CHECKING

from evosum import ConfigError, Context, NonNegative, Registry, Solution
from evosum_builtin.fitness.rouge import RougeObjective

if TYPE_CHECKING:
    from evosum_builtin.exact.incumbent import Incumbent
    from evosum_builtin.exact.tree import Tree

# When each stage ends, as a share of the time limit. What remains lowers the bound.
LOCAL_SHARE = 0.25
PROOF_SHARE = 0.75
GRACE = 1.0  # seconds that local search may take, however short the limit
CLOSE_ENOUGH = 1e-4  # a gap in F that is not worth narrowing by steps


def branch_and_bound(context: Context, *, time_limit: NonNegative | None = 10.0) -> Solution:
    """The optimum, or after `time_limit` seconds the best extract found and a bound on all others."""
    from evosum_builtin.exact.incumbent import Incumbent
    from evosum_builtin.exact.tree import Tree

    if not isinstance(context.objective, RougeObjective):
        raise ConfigError("the method branch_and_bound works only with the fitness rouge")
    tree = Tree(context.objective.tables, context.problem.affordable, context.problem.document.id)
    best = Incumbent(context)
    started, seconds = perf_counter(), math.inf if time_limit is None else time_limit
    best.start(started + max(LOCAL_SHARE * seconds, GRACE))
    proven = tree.search(best, 0.0, started + PROOF_SHARE * seconds)
    bound = best.fitness if proven else _lowest_bound(tree, best, started + seconds)
    return Solution(best.extract, best.fitness, best.evaluations, bound <= best.fitness, bound)


def _lowest_bound(tree: "Tree", best: "Incumbent", deadline: float) -> float:
    """Rule out ever lower scores in what is left of the tree. A high one takes far fewer nodes than a proof."""
    bound = 1.0
    for step, until in ((1 / 2, 0.0), (1 / 4, 0.0), (1 / 8, deadline)):  # long steps, while they are instant
        while bound > best.fitness:
            gap = bound - best.fitness
            target = bound - step * gap if gap > CLOSE_ENOUGH else best.fitness
            if not tree.copy().search(best, target, until):
                break
            bound = target
    return max(bound, best.fitness)


def register(registry: Registry) -> None:
    registry.add("method", "branch_and_bound", branch_and_bound, needs_references=True, trusted=True)
