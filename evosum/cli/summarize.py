"""`evosum summarize`: files, folders or standard input, to summaries on standard output."""

import argparse
import gc
import json
import re
import sys
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import TYPE_CHECKING

from evosum.cli import Parser, complain
from evosum.errors import InputError

if TYPE_CHECKING:
    from evosum.datasets import Unreadable
    from evosum.summaries.summary import Summary
    from evosum.text import Record

TERMINAL_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def _parser() -> argparse.ArgumentParser:
    parser = Parser(prog="evosum summarize", description="Summarize text, Markdown, HTML, PDF, DOCX or a corpus.")
    add = parser.add_argument
    add("inputs", nargs="*", metavar="FILE", help="files or folders; - or nothing reads standard input")
    length = parser.add_mutually_exclusive_group().add_argument
    length("-w", "--words", type=int, metavar="N", help="at most N words (default: 100)")
    length("-s", "--sentences", type=int, metavar="N", help="exactly N sentences")
    length("-r", "--ratio", type=float, metavar="R", help="this share of the sentences, rounded up")
    add("-q", "--query", help="focus the summary on this question")
    add("--combine", action="store_true", help="one summary of all the inputs, with each sentence's source")
    add("--format", type=str.lower, choices=["text", "json", "html"], default="text")
    add("--title", help="the title, in place of the file's own")
    add("--language", metavar="CODE", help="such as en, de or zh (default: detected)")
    add("--algo", default="salience", metavar="NAME", help="a name from `evosum plugins`, or a YAML file")
    add("--set", action="append", default=[], metavar="KEY=VALUE", help="such as algo.mutation.rate=0.3")
    add(
        "--column",
        action="append",
        default=[],
        metavar="FIELD=NAME",
        help="a corpus's column, such as text=body",
    )
    add("--seed", type=int, default=0, metavar="N")
    add("--jobs", type=int, default=1, metavar="N", help="worker processes; -1 for one on each core")
    return parser


def main(arguments: list[str]) -> int:
    parser = _parser()
    end = arguments.index("--") if "--" in arguments else len(arguments)  # an intermixed parse ignores this mark
    options = parser.parse_intermixed_args(arguments[:end])
    options.inputs += arguments[end + 1 :]
    if not options.inputs and sys.stdin.isatty():
        parser.error("name a file or folder, or pipe text in")
    columns = {field: name for field, _, name in (each.partition("=") for each in options.column)}

    from evosum.datasets.rows import USUAL_NAMES
    from evosum.evolution.budget import Length
    from evosum.parallel import checked_jobs, ordered_map
    from evosum.summaries.api import make_summarizer
    from evosum.summaries.inputs import combined, described
    from evosum.text import Record

    if not set(columns) <= set(USUAL_NAMES) or not all(columns.values()):
        parser.error(f"--column takes FIELD=NAME, where FIELD is one of {', '.join(USUAL_NAMES)}")
    about = options.title, options.query, options.language
    length = Length(options.words, options.sentences, options.ratio)
    summarizer = make_summarizer(length, options.algo, options.set, options.seed, *about)
    failures = 0

    def successes(results: Iterable["Summary | InputError"]) -> Iterator["Summary"]:
        nonlocal failures
        for result in results:
            if isinstance(result, InputError):
                failures += 1
                complain(str(result))
            else:
                yield result

    records = _read(options.inputs or ["-"], columns)
    if options.combine:
        everything = list(records)
        readable = [each for each in everything if isinstance(each, Record)]
        records = chain(
            (each for each in everything if not isinstance(each, Record)), readable and [combined(readable)]
        )
    records = (described(each, *about) if isinstance(each, Record) else each for each in records)
    ahead = list(islice(records, 2))
    several = len(ahead) > 1 and not options.combine
    if several:
        gc.enable()  # `run_as_program` expects one document
    jobs = checked_jobs(options.jobs)
    results = ordered_map(summarizer.attempt, chain(ahead, records), jobs if several else 1)
    if several and not sys.stdout.isatty():  # on a terminal, the summaries themselves show the progress
        from evosum.progress import with_progress

        results = with_progress(results)
    sys.stdout.writelines(_render(successes(results), options.format, several))
    if not ahead:
        raise InputError("found nothing to summarize")
    return 1 if failures else 0


def _read(inputs: list[str], columns: dict[str, str]) -> Iterator["Record | Unreadable"]:
    from evosum.datasets import read_paths, read_stream
    from evosum.registry import default_registry
    from evosum.text import MAX_BYTES

    for name in inputs:
        if name == "-":
            yield from read_stream(sys.stdin.buffer.read(MAX_BYTES + 1), "stdin", default_registry(), columns)
        else:
            yield from read_paths([name], default_registry(), columns)


def _render(summaries: Iterator["Summary"], form: str, several: bool) -> Iterator[str]:
    if form == "html":
        from evosum.summaries.page import page

        yield from page(summaries)
        return
    for number, summary in enumerate(summaries):
        if form == "json":
            yield json.dumps(summary.to_dict(), ensure_ascii=False) + "\n"
            continue
        lines = [""] * (number > 0) + [f"==> {summary.id} <=="] * several
        for sentence in summary.sentences:
            lines.append(
                f"{sentence} [{summary.sources[sentence.source].name}]" if len(summary.sources) > 1 else sentence
            )
        text = "\n".join(lines) + "\n"
        # A document must not be able to send commands to the terminal.
        yield TERMINAL_CONTROLS.sub("\ufffd", text) if sys.stdout.isatty() else text
