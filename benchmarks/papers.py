"""Both papers' tables on both DUC sets, which must lie under $EVOSUM_DATA.

python benchmarks/papers.py [tables readings optimum]
"""

from itertools import islice

import numpy as np
from common import corpus, run_sections, table

import evosum

RECALL_SETS = (["dataset=duc02"], ["dataset=duc01"])
F_SETS = (["dataset=duc02"], ["dataset=duc01", "dataset.references=2"])
ENUMERATED = 200_000  # extracts, at most, for a document to count as small


def pair(metrics, part):
    return " / ".join(f"{100 * metrics['scores'][metric][part]:.2f}" for metric in ("rouge-1", "rouge-2"))


def scores(part, datasets, *overrides):
    return [pair(evosum.run_experiment([*dataset, "jobs=-1", *overrides]), part) for dataset in datasets]


def tables():
    def rows(row, part, datasets, *algorithms):
        for algo, runs in algorithms:
            row(f"`{algo}`" + f", {runs} runs" * (runs > 1), *scores(part, datasets, f"algo={algo}", f"runs={runs}"))

    row = table("ROUGE-1 / ROUGE-2 recall", "Method", "DUC 2002", "DUC 2001")
    row("As published", "48.28 / 22.84", "44.86 / 20.14")
    rows(row, "recall", RECALL_SETS, ("ma_singledoc", 30), ("lead", 1), ("random", 30), ("permutation_weighted", 1))
    row = table("ROUGE-1 / ROUGE-2 F", "Method", "DUC 2002", "DUC 2001, two references")
    row("As published", "62.37 / 35.74", "59.41 / 33.42")
    rows(row, "f", F_SETS, ("topline_ga", 1), ("lead", 1), ("random", 30), ("binary_rouge", 1))


def readings():
    def swapped(feature, other, weight):
        return f"algo.fitness.weights.{feature}=0 +algo.fitness.weights.{other}={weight}"

    row = table("Other readings of the first paper: recall, one run", "Overrides", "DUC 2002", "DUC 2001")
    for overrides in (
        "",
        "algo.fitness.idf=smoothed",
        swapped("length", "length_as_printed", 0.29),
        swapped("length", "length_within_summary", 0.29),
        swapped("length", "length_with_stop_words", 0.29),
        swapped("cohesion", "cohesion_nonzero", 0.005),
        "budget.overflow=forbid",
        "algo.local_search.penalise=highest",
        "algo.stop.limit=14400",
        "algo/order=score",
        "algo.pool=null",
    ):
        cells = scores("recall", RECALL_SETS, "algo=ma_singledoc", *overrides.split())
        row(f"`{overrides}`" if overrides else "none", *cells)


def _extracts(costs, budget, start=0, chosen=(), total=0):
    """Every extract in document order that the cut rule allows."""
    for index in range(start, len(costs)):
        longer = (*chosen, index)
        if total + costs[index] >= budget.least:
            yield longer
        if total + costs[index] < budget.most:
            yield from _extracts(costs, budget, index + 1, longer, total + costs[index])


def optimum():
    row = table(
        "How often `ma_singledoc` finds its objective's optimum", "Data", "Small documents", "Optimal", "Fitness"
    )
    algorithm = evosum.load_algorithm("ma_singledoc")
    for name in ("duc02", "duc01"):
        shares = []
        for record in corpus(name):
            search = algorithm.prepare(algorithm.read(record), evosum.Length(overflow="cut"))
            sentences, budget = search.problem.candidates, search.problem.budget
            everything = list(islice(_extracts(budget.costs[sentences].tolist(), budget), ENUMERATED + 1))
            if budget.costs.sum() > budget.most and 0 < len(everything) <= ENUMERATED:
                width = max(map(len, everything))
                places = np.array([each + (-1,) * (width - len(each)) for each in everything])
                best = search.objective.evaluate(np.append(sentences, -1).astype(np.int32)[places]).max()
                shares += [search.run(run=run).fitness / best for run in range(5)]
        row(
            name,
            len(shares) // 5,
            f"{np.mean(np.array(shares) > 1 - 1e-9):.1%} of runs",
            f"{np.mean(shares):.2%} of it",
        )


if __name__ == "__main__":
    run_sections([tables, readings, optimum])
