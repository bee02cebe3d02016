"""Every job through each interface, beside its best peer in the same run.

pip install ".[benchmark]"
python benchmarks/speed.py [summaries stages rouge loops labels commands]
"""

import json
import os
import statistics
import sys
import tempfile
from collections import Counter
from functools import cache, partial
from pathlib import Path
from time import perf_counter

import peers
from common import EVOSUM, book, corpus, duration, fastest, process, raw_text, run_sections, table

import evosum
from evosum.datasets import read_paths


@cache
def inputs():
    return {
        "news": [raw_text(record) for record in corpus("cnn-validation", 400)],
        "papers": [raw_text(record) for record in corpus("plos-test", 12)],
        "book": [book(10_000)],
    }


def each(function, *columns):
    return lambda: list(map(function, *columns))


def summaries():
    row = table("Raw text to a summary of 100 words, in Python", "Input", "evosum", "lede", "summa", "sumy")
    for name, texts in inputs().items():
        # The slow peers get a part of the corpus, and not the book, which takes them minutes.
        part = texts[: len(texts) // 4]
        jobs = [each(evosum.summarize, texts), each(peers.lede, texts), each(peers.summa, part), each(peers.sumy, part)]
        ours, *theirs = fastest(*jobs, each(evosum.summarize, part))
        cells = [f"{duration(theirs[0] / len(texts))} ({theirs[0] / ours:.1f}×)"]
        cells += [f"{duration(time / len(part))} ({time / theirs[3]:.0f}×)" if part else "" for time in theirs[1:3]]
        row(name, duration(ours / len(texts)), *cells)


def stages():
    names = ("read", "split", "terms", "features and model", "search", "score", "write")
    row, algorithm = table("The default summary, stage by stage", "Input", *names), evosum.load_algorithm()

    def timed(file, spent):
        def stage(name, work):
            started = perf_counter()
            result = work()
            spent[name] += perf_counter() - started
            return result

        (record,) = stage("read", lambda: list(read_paths([file], evosum.default_registry())))
        document = stage("split", lambda: algorithm.read(record))
        stage("terms", lambda: document.tokens)
        search = stage("features and model", lambda: algorithm.prepare(document, evosum.Length()))
        sentences = [document.sentences[index] for index in stage("search", search.run).indices]
        stage("score", lambda: evosum.score("\n".join(sentences), document.sentences[0]))
        stage("write", lambda: json.dumps(sentences))

    for name, texts in inputs().items():
        with tempfile.TemporaryDirectory() as folder:
            files = [Path(folder, f"{number}.txt") for number in range(len(texts))]
            for file, text in zip(files, texts, strict=True):
                file.write_text(text, encoding="utf-8")
            passes = [Counter() for _ in range(4)]
            for spent in passes:
                for file in files:
                    timed(file, spent)
        row(name, *(duration(min(spent[stage] for spent in passes) / len(texts)) for stage in names))


def rouge():
    from rouge_score_rs import RougeScorer

    row = table("ROUGE with stemming, from strings, for each pair", "Metrics", "Input", "evosum", "rouge-score-rs")
    for metrics, their_names in ((["rouge-1", "rouge-2"], ["rouge1", "rouge2"]), (["rouge-l"], ["rougeLsum"])):
        peer = RougeScorer(their_names, use_stemmer=True)
        for name, records, words in (("news", corpus("duc02"), 100), ("papers", corpus("plos-test"), 250)):
            candidates = [evosum.summarize(record, words, algo="lead").text for record in records]
            references = [record.references[0] for record in records]
            pairs = {
                name: (
                    partial(evosum.score_many, candidates, references, metrics),
                    partial(peer.score_batch, references, candidates),
                )
            }
            if name == "news":
                one = partial(evosum.score, metrics=metrics)
                pairs["news, a call each"] = each(one, candidates, references), each(peer.score, references, candidates)
            for label, jobs in pairs.items():
                ours, theirs = (time / len(records) for time in fastest(*jobs, repeats=9))
                row(", ".join(metrics), label, duration(ours), f"{duration(theirs)} ({theirs / ours:.1f}×)")


def loops():
    row = table("Evaluations a second over the whole loop", "Algorithm", "evosum", "eaSimple, with a free fitness")
    for name in ("topline_ga", "topline_memetic", "ma_singledoc"):
        algorithm, length = evosum.load_algorithm(name), evosum.Length(overflow="cut")
        searches = [algorithm.prepare(algorithm.read(each), length, each.references) for each in corpus("duc02")[::4]]
        run = each(lambda search: search.run(), searches)
        counts = sum(solution.evaluations for solution in run()), peers.ea_simple()
        ours, theirs = (count / time for count, time in zip(counts, fastest(run, peers.ea_simple), strict=True))
        row(name, f"{ours / 1e6:.2f} million", f"{theirs:,.0f} ({ours / theirs:.0f}×)")


def labels():
    row = table("Oracle labels from raw text, DUC 2002", "Method", "A document", "ROUGE-1 F", "ROUGE-2 F")
    records = corpus("duc02", sentence_breaks=False)
    texts, references = list(map(raw_text, records)), [record.references for record in records]
    lead = evosum.load_algorithm("lead")
    split = [lead.read(record).sentences for record in records]  # the peer is spared the splitting

    def topline(algo):
        one = partial(evosum.topline, overflow="cut", algo=algo)
        return each(lambda text, given: one(text, given).sentences, texts, references)

    methods = {
        "the usual greedy oracle": each(peers.greedy_oracle, split, ["\n".join(each) for each in references]),
        "`topline_greedy`": topline("topline_greedy"),
        "`topline_quick`, the default": topline("topline_quick"),
    }
    times = fastest(*methods.values())
    for (name, job), time in zip(methods.items(), times, strict=True):
        scores = evosum.score_many(map("\n".join, job()), references, limit_words=100)
        means = (f"{100 * statistics.mean(each[metric].f for each in scores):.2f}" for metric in ("rouge-1", "rouge-2"))
        row(name, duration(time / len(texts)) + f" ({times[0] / time:.1f}×)" * (time != times[0]), *means)


def commands():
    row = table("Whole processes", "Command", "evosum", "Peer")

    def best(*arguments, repeats=7):
        return min(process(*arguments)[0] for _ in range(repeats))

    row("`import evosum`", duration(best(sys.executable, "-c", "import evosum")), "")
    row("`evosum --help`", duration(best(*EVOSUM, "--help")), "")
    with tempfile.TemporaryDirectory() as folder:
        for name, texts in inputs().items():
            (file := Path(folder, f"{name}.txt")).write_text(texts[0], encoding="utf-8")
            ours = best(*EVOSUM, "summarize", file)
            theirs = best(sys.executable, Path(peers.__file__).resolve(), file, repeats=3) if name != "book" else 0
            row(
                f"`evosum summarize`, {name}",
                duration(ours),
                f"sumy {duration(theirs)} ({theirs / ours:.1f}×)" * bool(theirs),
            )
        first = process(*EVOSUM, "summarize", Path(folder, "news.txt"), EVOSUM_CACHE=folder)[0]
        row("the first `evosum summarize`, which compiles", duration(first), "")
        pairs = Path(folder, "pairs.txt")
        pairs.write_text("".join(" ".join(text.split()[:100]) + "\n" for text in inputs()["news"]), encoding="utf-8")
        row(f"`evosum rouge`, {len(inputs()['news'])} pairs", duration(best(*EVOSUM, "rouge", pairs, pairs)), "")
    dataset = "dataset=duc02" if len(corpus("duc02")) > 100 else "dataset=sample"
    for algo in ("salience", "ma_singledoc", "topline_ga", "topline_memetic"):
        row(f"`evosum algo={algo} {dataset}`", duration(best(*EVOSUM, f"algo={algo}", dataset, repeats=2)), "")


if __name__ == "__main__":
    if hasattr(os, "sched_setaffinity"):  # one core for all, since rouge-score-rs would use every one
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    run_sections([summaries, stages, rouge, loops, labels, commands])
