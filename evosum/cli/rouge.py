"""`evosum rouge`: score any system's summaries against references."""

import argparse
import json
from collections import defaultdict
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING, Any

from evosum.cli import Parser

if TYPE_CHECKING:
    from evosum.rouge import Score

INPUTS = """\
inputs:
  text file     a summary on each line, paired by line; <q>, <n> and <t> separate sentences
  JSON Lines    a summary in each record, paired by id, or in order without ids; also JSON and CSV
  folder        a summary in each file and a sentence on each line; a.txt pairs with a.txt, a.1.txt, a.2.txt
  run folder    as candidates, its summaries.jsonl

examples:
  evosum rouge predictions.txt references.txt
  evosum rouge summary.txt reference.txt --whole
  evosum rouge outputs/RUN data/duc2002 --dataset duc02 --words 100
"""


def main(arguments: list[str]) -> int:
    options = _parser().parse_intermixed_args(arguments)

    from evosum.datasets.summary_files import Layout, read_pairs
    from evosum.rouge import Score, Scorer, bootstrap

    scorer = Scorer(
        metrics=[name for names in options.metrics or [] for name in names.replace(",", " ").split()] or Scorer.metrics,
        stem=options.stem,
        limit_words=options.words,
        limit_bytes=options.bytes,
        stop_words=options.stop_words,
        reference=options.reference,
        alpha=options.alpha,
        tokens=options.tokens,
    )
    layout = Layout(options.whole, options.dataset, options.candidate_column, options.reference_column)
    ids, candidates, references = zip(*read_pairs(options.candidates, options.references, layout), strict=True)

    # Several runs on one document are not independent items, so they count as one.
    runs = defaultdict(list)
    for name, scores in zip(ids, scorer.score_many(candidates, references), strict=True):
        runs[name].append(scores)
    items = {name: _mean(scores) for name, scores in runs.items()}
    if options.each:
        _print_each(items, options.format, scorer.signature)
        return 0

    intervals = bootstrap(list(items.values()), options.samples, options.confidence)
    averages = _mean(list(items.values()))
    if options.average == "bootstrap":
        averages = {metric: interval.average for metric, interval in intervals.items()}
    report = {
        "documents": len(items),
        "scores": _plain(averages),
        "intervals": {
            metric: dict(zip(Score._fields, zip(low, high, strict=True), strict=True))
            for metric, (_, low, high) in intervals.items()
        },
        "signature": f"average:{options.average}|confidence:{options.confidence:g}|samples:{options.samples}"
        f"|{scorer.signature}",
    }
    print(json.dumps(report) if options.format == "json" else _table(report))
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = Parser(
        prog="evosum rouge",
        description="Score summaries as ROUGE-1.5.5 does. The script's flags are given in brackets.",
        epilog=INPUTS,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("candidates", metavar="CANDIDATES", type=Path, help="a file, a folder, or - for standard input")
    add("references", metavar="REFERENCES", type=Path, nargs="+", help="each adds references to every item")

    add = parser.add_argument_group("reading").add_argument
    add("--whole", action="store_true", help="each text file is one summary, with a sentence on each line")
    add("--dataset", metavar="NAME", help="read REFERENCES as an experiment's dataset: duc02, folder, ...")
    add("--candidate-column", metavar="NAME", help="the field of a record that holds the summary")
    add("--reference-column", metavar="NAME", help="the field of a record that holds the references")

    add = parser.add_argument_group("scoring").add_argument
    add(
        "--metrics",
        action="append",
        metavar="A,B",
        help="default: rouge-1,rouge-2,rouge-l; also rouge-3, rouge-w-1.2, rouge-s4, rouge-su4, ...",
    )
    add("--stem", action=argparse.BooleanOptionalAction, default=True, help="English stems, by default [-m]")
    add("--words", type=int, metavar="N", help="cut candidates and references to N words [-l]")
    add("--bytes", type=int, metavar="N", help="cut them to N bytes [-b]")
    add("--stop-words", type=Path, metavar="FILE", help="drop the words in FILE, one on each line [-s]")
    add("--reference", choices=("pooled", "best"), default="pooled", help="default: pooled [-f A, -f B]")
    add("--alpha", type=float, default=0.5, help="F is precision at 1 and recall at 0; default: 0.5 [-p]")
    add("--tokens", choices=("unicode", "perl"), default="unicode", help="perl ignores all but ASCII")

    add = parser.add_argument_group("output").add_argument
    add("--format", choices=("text", "json"), default="text")
    add("--each", action="store_true", help="a line for each item, in place of the averages [-d]")
    add("--average", choices=("mean", "bootstrap"), default="mean", help="the script prints bootstrap")
    add("--samples", type=int, default=1000, metavar="N", help="resamples; default: 1000 [-r]")
    add("--confidence", type=float, default=95, metavar="PERCENT", help="of the intervals; default: 95 [-c]")
    return parser


def _mean(rows: list[dict[str, "Score"]]) -> dict[str, "Score"]:
    if len(rows) == 1:
        return rows[0]
    return {
        metric: type(score)(*(round(fmean(row[metric][part] for row in rows), 5) for part in range(3)))
        for metric, score in rows[0].items()
    }


def _plain(scores: dict[str, "Score"]) -> dict[str, dict[str, float]]:
    return {metric: score._asdict() for metric, score in scores.items()}


def _print_each(items: dict[str, dict[str, "Score"]], style: str, signature: str) -> None:
    if style == "text":
        print(f"# {signature}\nid\tmetric\trecall\tprecision\tf")
    for name, scores in items.items():
        if style == "json":
            print(json.dumps({"id": name, "scores": _plain(scores), "signature": signature}))
            continue
        shown = name if name.isprintable() else ascii(name)
        for metric, score in scores.items():
            print(shown, metric, *(f"{value:.5f}" for value in score), sep="\t")


def _table(report: dict[str, Any]) -> str:
    rows = [["", "recall", "precision", "f"]]
    for metric, score in report["scores"].items():
        bounds = report["intervals"][metric]
        rows.append([metric, *("{:.5f} [{:.5f}, {:.5f}]".format(score[key], *bounds[key]) for key in score)])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["   ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    return "\n".join([*lines, f"documents: {report['documents']}", f"signature: {report['signature']}"])
