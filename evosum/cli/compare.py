"""`evosum compare`: tables, significance tests and a report from runs."""

import sys
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from pathlib import Path

from evosum.cli import Parser

EXAMPLES = """\
examples:
  evosum compare multirun/DATE/TIME --html report.html
  evosum compare outputs/A outputs/B --measure recall --format latex
  evosum compare multirun/DATE/TIME --system sumy=sumy.jsonl --published
"""


def main(arguments: list[str]) -> int:
    parser = _parser()
    options = parser.parse_intermixed_args(arguments)
    if options.versus and not options.html:
        parser.error("--versus needs --html")
    # `--html RUN/summaries.jsonl` is one slip of the shell's completion away.
    if options.html and options.html.is_file() and options.html.suffix.lower() not in (".html", ".htm"):
        parser.error(f"--html would overwrite {options.html}, which is not an .html file")
    systems = dict(map(_named, options.system))
    if len(systems) < len(options.system):
        parser.error("two systems have the same name; give each as NAME=PATH")

    from evosum.experiments.comparison import compare

    comparison = compare(
        options.folders,
        measure=options.measure,
        metrics=[name for names in options.metrics for name in names.replace(",", " ").split()],
        method=options.method,
        all_pairs=options.all_pairs,
        systems=systems,
        candidate_column=options.candidate_column,
        published=options.published,
        common=options.common,
    )
    if options.html:
        options.html.write_text(comparison.html(options.versus), encoding="utf-8", errors="replace")
        print(f"written to {options.html}", file=sys.stderr)
    print(comparison.format(options.format))
    return 0


def _named(argument: str) -> tuple[str, str]:
    name, _, path = argument.partition("=")
    if name and path and not Path(argument).exists():
        return name, path
    return Path(argument).absolute().stem, argument


def _parser() -> ArgumentParser:
    parser = Parser(
        prog="evosum compare",
        description="Compare runs: scores, improvements, advances, ranks and significance tests.",
        epilog=EXAMPLES,
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("folders", metavar="RUN_FOLDER", nargs="+", help="a run's folder, or one that holds runs")

    add = parser.add_argument_group("what is compared").add_argument
    add("--measure", type=str.lower, choices=("recall", "precision", "f"), default="f", help="default: f")
    add("--metrics", action="append", default=[], metavar="A,B", help="default: all that the runs have")
    add("--method", metavar="NAME", help="the row to set against the others; default: the best but toplines")
    add("--all-pairs", action="store_true", help="test every pair of rows")
    add("--system", action="append", default=[], metavar="[NAME=]PATH", help="add an outside system's summaries")
    add("--candidate-column", metavar="NAME", help="the field of its records that holds the summary")
    add("--published", action="store_true", help="add tables with the two papers' rows, on duc01 and duc02")
    add("--common", action="store_true", help="if some lack documents, compare on those that all have")

    add = parser.add_argument_group("output").add_argument
    add("--format", choices=("text", "json", "markdown", "latex"), default="text")
    add("--html", type=Path, metavar="FILE", help="also write a self-contained report, with plots")
    add("--versus", metavar="NAME", help="the row whose summaries the report shows beside the method's")
    return parser
