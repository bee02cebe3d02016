"""Inputs, timers and tables for the benchmarks. Corpora are found under $EVOSUM_DATA."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import evosum
from evosum.datasets import load_dataset
from evosum.text import Record

DATA = Path(os.environ.get("EVOSUM_DATA", "data")).resolve()
EVOSUM = [sys.executable, "-m", "evosum"]


def corpus(name, limit=None, **keys):
    """A built-in dataset, or NAME.jsonl.gz. Without the data, the packaged sample stands in, and that is said."""
    kind, path = (name, None) if name.startswith("duc") else ("jsonl", DATA / f"{name}.jsonl.gz")
    try:
        records = load_dataset(evosum.default_registry(), kind, path, limit, **keys)
    except evosum.EvosumError:
        print(f"({name} is not under $EVOSUM_DATA, so the packaged sample stands in for it)")
        records = load_dataset(evosum.default_registry(), "sample")
    return [record for record in records if isinstance(record, Record)]


def raw_text(record):
    return "\n\n".join(article.text for article in record.articles)


def book(sentences):
    """One text of that many sentences, from news stories in a row, in paragraphs of four."""
    lead, lines, records = evosum.load_algorithm("lead"), [], corpus("cnn-train", sentences // 15)
    while len(lines) < sentences:
        lines += (sentence for record in records for sentence in lead.read(record).sentences)
    return "\n\n".join(" ".join(lines[start : start + 4]) for start in range(0, sentences, 4))


def fastest(*jobs, repeats=5):
    """Each job's best time in seconds. They take turns, so that a busy spell hits all alike."""
    times = [[] for _ in jobs]
    for _ in range(repeats):
        for job, own in zip(jobs, times, strict=True):
            if sum(own) < 8:  # a slow peer is not worth waiting for again
                started = time.perf_counter()
                job()
                own.append(time.perf_counter() - started)
    return [min(own) for own in times]


def process(*arguments, **environment):
    """Run a command in a scratch folder. Returns its wall time in seconds and its peak memory in MB."""
    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", **environment}
    # A child's peak memory includes its parent's at the fork, so a small Python stands between.
    measure = (
        "import resource, subprocess, sys, time; started = time.perf_counter();"
        "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True);"
        "print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)"
    )
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-S", "-c", measure, *map(str, arguments)]
        finished = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    if finished.returncode:
        raise SystemExit(finished.stderr)
    return tuple(map(float, finished.stdout.split()))


def table(title, *columns):
    """Print a Markdown table's head, and return the function that prints its rows."""

    def row(*cells):
        print("|", " | ".join(map(str, cells)), "|", flush=True)

    print(f"\n{title}\n")
    row(*columns)
    print("|---" * len(columns) + "|")
    return row


def duration(seconds):
    unit, scale = ("s", 1) if seconds >= 0.1 else ("ms", 1e3) if seconds >= 1e-4 else ("µs", 1e6)
    return f"{float(f'{seconds * scale:.3g}'):g} {unit}"


def run_sections(sections):
    """Run the sections named on the command line, or all."""
    by_name = {section.__name__: section for section in sections}
    if wrong := set(sys.argv[1:]) - set(by_name):
        raise SystemExit(f"unknown section {', '.join(wrong)}; valid choices: {', '.join(by_name)}")
    for name in sys.argv[1:] or by_name:
        by_name[name]()
