"""`evosum train`: fit an algorithm's model to corpora, and report on documents that it has not seen."""

import argparse
import shlex
import sys
from pathlib import Path

from evosum.cli import Parser

KEYS = """\
keys, besides an experiment's others (budget.words=50):
  dataset=NAME|PATH        a corpus with references (default: sample); may be repeated; dataset.KEY=VALUE sets all up
  report=NAME|PATH         the corpus to report on (default: a part of each is held out); report.KEY=VALUE sets it up
  algo.fitness.model=FILE  the model to start from and compare with (default: the shipped one)

examples:
  evosum train -o mine.npz dataset=mine.jsonl budget.words=50
  evosum summarize article.txt --set algo.fitness.model=mine.npz
"""


def _parser() -> argparse.ArgumentParser:
    parser = Parser(
        prog="evosum train",
        description="Fit a salience model to your own summaries, and report on documents that it has not seen.",
        epilog=KEYS,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("overrides", nargs="*", metavar="KEY=VALUE", help="see below")
    add("-o", "--output", required=True, metavar="FILE", help="the .npz file to write")
    add("--force", action="store_true", help="replace the output if it exists")
    add("--from-scratch", action="store_true", help="start from random weights; for thousands of documents")
    add("--passes", type=int, default=6, metavar="N", help="over the corpora (default: 6)")
    add("--no-report", action="store_true", help="train on every document, and hold none out")
    add("--seed", type=int, metavar="N")
    add("--jobs", type=int, metavar="N", help="worker processes for the report; -1 for one on each core")
    return parser


def main(arguments: list[str]) -> int:
    parser = _parser()
    options = parser.parse_intermixed_args(arguments)
    if not 1 <= options.passes <= 1000:
        parser.error("--passes must be from 1 to 1000")

    from evosum.cli.corpora import experiments
    from evosum.config.algorithms import DEFAULT_ALGORITHM
    from evosum.config.overrides import quoted
    from evosum.datasets import fingerprints, without_shared
    from evosum.experiments.held_out.corpora import corpus_name, kept_apart, report_name, scorable
    from evosum.experiments.held_out.output import check_output, write_output
    from evosum.experiments.held_out.report import report
    from evosum.experiments.training import find_trainer, train

    given, other = experiments(parser, options, DEFAULT_ALGORITHM)
    if other and options.no_report:
        parser.error("give report= or --no-report, not both")
    trainings = [experiment for _, experiment in given]
    first, output = trainings[0], Path(options.output).expanduser()
    trainer, algo = find_trainer(first), first.settings["algo"]
    check_output(output, (".npz",), options.force)
    if (start := algo["fitness"].get("model")) and Path(start).expanduser().resolve() == output.resolve():
        parser.error("the output must not be the model to start from, which the report compares it with")
    if options.no_report:
        corpora, reports = list(map(scorable, trainings)), []
    else:
        apart = [kept_apart(each, other) for each in trainings]
        held = fingerprints(record for each in apart for record in each.report)  # the corpora may overlap
        corpora = [list(without_shared(each.fitting, held)) for each in apart]
        reported = trainings[:1] if other else trainings  # `report=` is one corpus for them all
        reports = [(each, part.report) for each, part in zip(reported, apart, strict=False)]
        first.warm_up()

    model = train(trainer, first, corpora, options.from_scratch, options.passes)
    for each, corpus in zip(trainings, corpora, strict=True):
        print(f"Trained on {corpus_name(each)}: {len(corpus)} documents, {options.passes} passes, seed {first.seed}")
    write_output(output, model, options.force)
    usage = shlex.quote(f"algo.fitness.model={quoted(str(output))}")
    print(f"written to {output}; use it with --set {usage}", file=sys.stderr)
    trained = algo | {"fitness": algo["fitness"] | {"model": str(output.absolute())}}
    labels = "given" if start else "shipped", "trained"
    for each, records in reports:
        print(f"\n{report(other or each, trained, labels, records, report_name(each, other))}")
    return 0
