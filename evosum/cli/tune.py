"""`evosum tune`: tune an algorithm on one corpus, write it as YAML, and report on another."""

import argparse
import json
import shlex
import sys
from pathlib import Path

from evosum.cli import Parser

DEFAULT_ALGORITHM = "ma_singledoc"
KEYS = f"""\
keys, besides an experiment's others (budget.words=50, runs=3, algo.pool=40):
  algo=NAME|FILE       what to tune (default: {DEFAULT_ALGORITHM})
  dataset=NAME|PATH    the corpus to tune on (default: sample); dataset.KEY=VALUE sets it up
  report=NAME|PATH     the corpus to report on (default: a part held out); report.KEY=VALUE sets it up
  returns=METRIC.PART  the score to maximise (default: rouge-1.f)

examples:
  evosum tune -o tuned.yaml
  evosum tune -o tuned.yaml --method weights dataset=duc01 report=duc02
  evosum tune -o tuned.yaml dataset=mine.jsonl --range algo.mutation.rate=0:1
"""


def _parser() -> argparse.ArgumentParser:
    parser = Parser(
        prog="evosum tune",
        description="Tune an algorithm on one corpus, write it as YAML, and report on another.",
        epilog=KEYS,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("overrides", nargs="*", metavar="KEY=VALUE", help="see below")
    add("-o", "--output", required=True, metavar="FILE", help="the YAML file to write")
    add("--force", action="store_true", help="replace the output if it exists")
    add(
        "--method",
        type=str.lower,
        choices=["parameters", "weights"],
        default="parameters",
        help="harmony search over parameters (the default), or the two-stage GA over feature weights",
    )
    add(
        "--range",
        action="append",
        default=[],
        metavar="KEY=RANGE",
        help="tune only the keys so given, each over LOW:HIGH or A,B,C",
    )
    add("--trials", type=int, default=100, metavar="N", help="passes over the tuning corpus (default: 100)")
    add("--seed", type=int, metavar="N")
    add("--jobs", type=int, metavar="N", help="worker processes; -1 for one on each core")
    return parser


def main(arguments: list[str]) -> int:
    parser = _parser()
    options = parser.parse_intermixed_args(arguments)
    if options.trials < 1:
        parser.error("--trials must be at least 1")
    if options.range and options.method == "weights":
        parser.error("--range goes with --method parameters; the weights' ranges are found by the search")

    from evosum.cli.corpora import experiments
    from evosum.config.composition import compose
    from evosum.experiments.held_out import corpora, report
    from evosum.experiments.held_out.output import check_output
    from evosum.experiments.tuning import space, stored, tuner

    ((for_tuning, tuning), *more), other = experiments(parser, options, DEFAULT_ALGORITHM)
    if more:
        parser.error("give one dataset= to tune on")
    algo, target = space.pinned(tuning.settings["algo"]), ".".join(tuning.target)
    if options.range:
        ranges = space.given_space(algo, options.range, lambda each: compose("experiment", [*for_tuning, each])["algo"])
    elif options.method == "parameters":
        ranges = space.default_space(algo)
    tuning.warm_up()
    output = Path(options.output).expanduser()
    check_output(output, (".yaml", ".yml"), options.force)
    apart, name = corpora.kept_apart(tuning, other), corpora.corpus_name(tuning)

    search = tuner.Tuner(tuning, apart.fitting, options.trials)
    tuned = search.weights() if options.method == "weights" else search.parameters(ranges)
    try:
        stored.write(output, tuned.algo, shlex.join(["evosum", "tune", *arguments]), options.force)
        print(f"written to {output}", file=sys.stderr)
    finally:  # the values are worth having even if the file could not be written
        print(
            f"Tuned {algo['name']} on {name}: {len(apart.fitting)} documents "
            f"({apart.shared} shared with the report removed), {options.trials} trials, seed {tuning.seed}"
        )
        for key, value in tuned.values.items():
            print(f"  {key:<34} {json.dumps(space.value_at(algo, key))} -> {json.dumps(value)}")
        print(f"  {target + ' % while tuning':<34} {100 * tuned.untuned_score:.2f} -> {100 * tuned.score:.2f}\n")
    name = corpora.report_name(tuning, other)
    print(report.report(other or tuning, tuned.algo, ("untuned", "tuned"), apart.report, name))
    return 0
