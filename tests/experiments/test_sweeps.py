import json
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

import evosum
from evosum.evolution import algorithm


def sweep(folder, *arguments):
    command = [sys.executable, "-m", "evosum", "-m", "hydra.sweep.dir=sweep", "dataset.limit=3", *arguments]
    finished = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert finished.returncode == 0, finished.stderr
    return [json.loads(path.read_text()) for path in sorted(Path(folder).glob("sweep/*/metrics.json"))]


@pytest.mark.parametrize(
    "launcher", [["hydra/launcher=joblib", "hydra.launcher.n_jobs=2"], ["hydra/launcher=submitit_local"]]
)
def test_launchers_give_the_scores_of_single_runs(tmp_path, launcher):
    expected = [evosum.run_experiment([f"algo={algo}", "dataset.limit=3"])["scores"] for algo in ("lead", "random")]
    assert [each["scores"] for each in sweep(tmp_path, "+algo=lead,random", *launcher)] == expected


def test_optuna_finds_the_best_of_its_trials(tmp_path):
    examples = Path(__file__).parents[2] / "examples" / "sweep"
    trials = sweep(tmp_path, "--config-dir", examples, "+search=optuna", "hydra.sweeper.n_trials=4")
    best = yaml.safe_load((tmp_path / "sweep" / "optimization_results.yaml").read_text())["best_value"]
    assert len(trials) == 4
    assert best == max(each["scores"]["rouge-2"]["recall"] for each in trials)


def test_a_sweep_prepares_each_document_once(command, monkeypatch):
    Path("c.jsonl").write_text(json.dumps({"id": "once", "text": "Otters swim. Herons wade.", "references": ["x"]}))
    build, built = algorithm.build_document, []
    monkeypatch.setattr(algorithm, "build_document", lambda record, how: built.append(record.id) or build(record, how))
    assert command("-m", "algo=lead,random", "seed=1,2", "dataset=jsonl", "dataset.path=c.jsonl")[0] == 0
    assert (len(list(Path().rglob("metrics.json"))), built.count("once")) == (4, 1)


def test_a_sweep_prints_only_its_tables_each_under_its_overrides(command):
    status, output, errors = command("-m", "algo=lead", "dataset.limit=1", "seed=4,5")
    assert (status, "HYDRA" in output, "HYDRA" in errors) == (0, False, True)
    headings = [line for line in output.splitlines() if line.startswith("#")]
    assert headings == ["#0 algo=lead dataset.limit=1 seed=4", "#1 algo=lead dataset.limit=1 seed=5"]
