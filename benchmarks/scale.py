"""Long documents, long corpora and several workers.

python benchmarks/scale.py [length convergence streaming workers]
"""

import json
import pickle
import statistics
import tempfile
from itertools import cycle, islice
from pathlib import Path

from common import EVOSUM, book, corpus, duration, process, raw_text, run_sections, table

import evosum

ALGORITHMS = ("salience", "ma_singledoc")
# No pool, so that every sentence may be chosen, and far more evaluations.
LONG_RUN = ["algo/stop=evaluations", "algo.stop.limit=1000000", "algo.pool=null", "algo.population=100"]


def length():
    row = table("`evosum summarize` on one long text", "Algorithm", "Length", "5,000 sentences", "50,000 sentences")
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"{size}.txt") for size in (5_000, 50_000)]
        for file in files:
            file.write_text(book(int(file.stem)), encoding="utf-8")
        for algo in ALGORITHMS:
            for budget in ("--words=100", "--ratio=0.1"):
                runs = [
                    min(process(*EVOSUM, "summarize", file, "--algo", algo, budget) for _ in "ab") for file in files
                ]
                row(algo, f"`{budget}`", *(f"{duration(time)}, {memory:.0f} MB" for time, memory in runs))


def convergence():
    row = table("Fitness, as a share of a run of a million evaluations with no pool", "Algorithm", "Papers", "Book")
    inputs = [raw_text(record) for record in corpus("plos-test", 10)], [book(50_000)]
    for algo in ALGORITHMS:

        def share(text, algo=algo):
            usual, long = (evosum.summarize(text, algo=algo, overrides=each).fitness for each in ((), LONG_RUN))
            return usual / long

        row(algo, *(f"{statistics.mean(map(share, texts)):.1%}" for texts in inputs))


def _write_corpus(file, count):
    rows = ({"text": raw_text(each), "references": each.references} for each in cycle(corpus("cnn-train", count)))
    file.write_text("".join(json.dumps(row) + "\n" for row in islice(rows, count)))
    return file


def streaming():
    row = table("Peak memory over a corpus", "Command", "1,000 documents", "10,000 documents")
    with tempfile.TemporaryDirectory() as folder:
        files = [_write_corpus(Path(folder, f"{count}.jsonl"), count) for count in (1_000, 10_000)]
        for name, before in (
            ("`evosum summarize`", ["summarize", ""]),
            ("an experiment", ["dataset=jsonl", "dataset.path="]),
        ):
            row(name, *(f"{process(*EVOSUM, before[0], before[1] + str(file))[1]:.0f} MB" for file in files))


def workers():
    row = table("An experiment on 10,000 news stories, whole process", "Algorithm", "`jobs=1`", "`jobs=2`", "Speed-up")
    with tempfile.TemporaryDirectory() as folder:
        dataset = ["dataset=jsonl", f"dataset.path={_write_corpus(Path(folder, 'news.jsonl'), 10_000)}"]
        for algo in ALGORITHMS:
            turns = [[process(*EVOSUM, f"algo={algo}", *dataset, f"jobs={n}")[0] for n in "12"] for _ in range(3)]
            one, two = map(min, zip(*turns, strict=True))
            row(algo, duration(one), duration(two), f"{one / two:.2f}×")
    sizes = [len(pickle.dumps(record)) for record in corpus("cnn-train", 1000)]
    print(f"\nA document is {statistics.mean(sizes) / 1000:.1f} kB on its way to a worker.")


if __name__ == "__main__":
    run_sections([length, convergence, streaming, workers])
