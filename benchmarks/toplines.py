"""Every topline on DUC 2002, which must lie under $EVOSUM_DATA: its scores, and its time on one core.

python benchmarks/toplines.py
"""

import statistics

import peers
from common import corpus, duration, fastest, table
from papers import pair

import evosum

METRICS = ("rouge-1", "rouge-2")
# The two evolutionary searches take turns, each memetic run in about the time of the GA's run before it, or less.
TOPLINES = (
    "topline_greedy",
    "topline_quick",
    "topline_exact",
    "topline_ga algo.population=150 algo.stop.limit=20",
    "topline_memetic algo.population=10 algo.stop.limit=2500",
    "topline_ga",
    "topline_memetic algo.stop.limit=24000",
    "topline_ga algo.stop.limit=50",
    "topline_memetic",
)


def usual_oracle(records):
    """It has one objective of its own, and is scored as the others are."""
    lead, references = evosum.load_algorithm("lead"), [record.references for record in records]
    given = [(lead.read(record).sentences, "\n".join(record.references)) for record in records]

    def summaries():
        return ["\n".join(peers.greedy_oracle(*each)) for each in given]

    scores = evosum.score_many(summaries(), references, METRICS, limit_words=100)
    means = (f"{100 * statistics.mean(each[metric].f for each in scores):.2f}" for metric in METRICS)
    return " / ".join(means), duration(fastest(summaries)[0] / len(records))


def main():
    columns = ("Search", "For ROUGE-1", "Time", "For ROUGE-2", "Time")
    row = table("ROUGE-1 / ROUGE-2 F, and the search's time for a document", *columns)
    row("the usual greedy oracle", *usual_oracle(corpus("duc02")) * 2)
    for algo in TOPLINES:
        cells = []
        for metric in METRICS:
            metrics = evosum.run_experiment(f"algo={algo} dataset=duc02 algo.fitness.metrics=[{metric}]")
            cells += [pair(metrics, "f"), duration(metrics["seconds"]["search"] / metrics["documents"])]
        row(f"`{algo}`", *cells)


if __name__ == "__main__":
    main()
