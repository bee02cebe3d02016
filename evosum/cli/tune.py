"""`evosum tune`: tune an algorithm on one corpus, write it as YAML, and report on another."""

import argparse
import json
import os
import shlex
import sys
from pathlib import Path

from evosum.cli import Parser
from evosum.errors import ConfigError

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
    if stray := [each for each in options.overrides if "=" not in each and not each.startswith("~")]:
        parser.error(f"expected KEY=VALUE, such as dataset=duc01, not {stray[0]!r}")

    from evosum.config.composition import compose
    from evosum.experiments.experiment import Experiment
    from evosum.experiments.tuning import corpora, report, space, stored, tuner

    flags = [f"{key}={value}" for key in ("seed", "jobs") if (value := getattr(options, key)) is not None]
    for_tuning, for_report = _by_corpus([f"algo={DEFAULT_ALGORITHM}", *options.overrides, *flags])
    tuning = Experiment(compose("experiment", for_tuning))
    try:
        other = Experiment(compose("experiment", for_report)) if for_report else None
    except ConfigError as error:  # it names the keys as Hydra was given them, not as they were typed
        raise ConfigError(str(error).replace("dataset.", "report.")) from error
    algo, target = space.pinned(tuning.settings["algo"]), ".".join(tuning.target)
    if options.range:
        ranges = space.given_space(algo, options.range, lambda more: compose("experiment", [*for_tuning, more])["algo"])
    elif options.method == "parameters":
        ranges = space.default_space(algo)
    tuning.warm_up()
    output = Path(options.output).expanduser()
    stored.check_output(output, options.force)
    apart, name = corpora.kept_apart(tuning, other), corpora.corpus_name(tuning)

    search = tuner.Tuner(tuning, apart.tuning, options.trials)
    tuned = search.weights() if options.method == "weights" else search.parameters(ranges)
    try:
        stored.write(output, tuned.algo, shlex.join(["evosum", "tune", *arguments]), options.force)
        print(f"written to {output}", file=sys.stderr)
    finally:  # the values are worth having even if the file could not be written
        print(
            f"Tuned {algo['name']} on {name}: {len(apart.tuning)} documents "
            f"({apart.shared} shared with the report removed), {options.trials} trials, seed {tuning.seed}"
        )
        for key, value in tuned.values.items():
            print(f"  {key:<34} {json.dumps(space.value_at(algo, key))} -> {json.dumps(value)}")
        print(f"  {target + ' % while tuning':<34} {100 * tuned.untuned_score:.2f} -> {100 * tuned.score:.2f}\n")
    name = corpora.corpus_name(other) if other else f"a held-out part of {name}"
    print(report.report(other or tuning, tuned.algo, apart.report, name))
    return 0


def _by_corpus(overrides: list[str]) -> tuple[list[str], list[str] | None]:
    """The overrides of the experiment that tunes, and of the one that reports if it has its own corpus."""
    common: list[str] = []
    own: dict[str, list[str]] = {"dataset": [], "report": []}
    for override in overrides:
        key, _, value = override.partition("=")
        corpus, dot, _ = key.lstrip("+~").partition(".")
        if corpus not in own:
            common.append(override)
        else:
            own[corpus] += [override.replace(corpus, "dataset", 1)] if dot else _dataset(value)
    if own["report"] and not any(each.startswith("dataset=") for each in own["report"]):
        raise ConfigError("report.KEY=VALUE sets up the corpus to report on; name it with report=NAME or report=PATH")
    return common + own["dataset"], common + own["report"] if own["report"] else None


def _dataset(name: str) -> list[str]:
    """The overrides that choose a dataset by its name, or by the path of a user's file or folder."""
    from evosum.config.overrides import quoted
    from evosum.datasets import DATASETS

    path = Path(name).expanduser()
    if name in DATASETS or not name or not (path.exists() or path.suffix or os.sep in name):
        return [f"dataset={name}"]
    return [f"dataset={'folder' if path.is_dir() else 'jsonl'}", f"dataset.path={quoted(name)}"]
