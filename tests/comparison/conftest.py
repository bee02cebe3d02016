import json

import pytest

import evosum
from evosum.cli import main


@pytest.fixture(scope="session")
def sweep(tmp_path_factory):
    """Four algorithms on the sample, one of them with two mutation rates."""
    folder = tmp_path_factory.mktemp("sweep")
    jobs = [
        "algo=lead",
        "algo=random runs=3",
        "algo=ma_singledoc algo.mutation.rate=0.1",
        "algo=ma_singledoc algo.mutation.rate=0.9",
        "algo=topline_greedy",
    ]
    for number, job in enumerate(jobs):
        evosum.run_experiment(job, folder / str(number))
    return folder


@pytest.fixture
def runs(tmp_path, monkeypatch):
    """Run experiments into the folders runs/0, runs/1, ... of a scratch working folder."""
    monkeypatch.chdir(tmp_path)

    def run(*jobs):
        for job in jobs:
            evosum.run_experiment(job, f"runs/{len(list(tmp_path.glob('runs/*')))}")
        return "runs"

    return run


@pytest.fixture
def corpus(tmp_path):
    """Write a small corpus, and return the overrides that read it. Keywords replace a document's fields."""

    def write(name="corpus.jsonl", **changes):
        lines = []
        for animal in ("cats", "dogs", "owls"):
            text = f"The {animal} sleep all day. Nobody knows why. At night the {animal} hunt mice."
            record = {"id": animal, "text": text, "references": [f"The {animal} hunt at night."]}
            lines.append(json.dumps(record | changes.get(animal, {})))
        (tmp_path / name).write_text("\n".join(lines))
        return f"dataset=jsonl dataset.path={name} budget.words=8"

    return write


@pytest.fixture
def command(capsys):
    def run(*arguments):
        try:
            status = main(["compare", *map(str, arguments)])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run
