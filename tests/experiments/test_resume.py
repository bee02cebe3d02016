import errno
import json
import os
from pathlib import Path

import pytest

import evosum
from evosum.experiments import folder

SETTINGS = ["algo=ma_singledoc", "algo.stop.limit=100", "runs=3"]


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    path = tmp_path_factory.mktemp("unbroken")
    return evosum.run_experiment(SETTINGS, path), (path / "summaries.jsonl").read_bytes()


def assert_same(metrics, path, unbroken):
    assert {**metrics, "seconds": 0} == {**unbroken[0], "seconds": 0}
    assert (path / "summaries.jsonl").read_bytes() == unbroken[1]


@pytest.mark.parametrize("share", [0, 0.01, 0.37, 0.9999, 1])
def test_a_run_killed_at_any_byte_resumes_to_the_same_files(tmp_path, unbroken, share):
    evosum.run_experiment(SETTINGS, tmp_path)
    (tmp_path / "metrics.json").unlink()
    os.truncate(tmp_path / "summaries.jsonl", int(share * len(unbroken[1])))
    assert_same(evosum.run_experiment([*SETTINGS, "resume=true"], tmp_path), tmp_path, unbroken)


def test_a_full_disk_says_how_to_go_on(tmp_path, unbroken, monkeypatch):
    encode, written = folder._encoded, []

    def until_full(line):
        written.append(line)
        if len(written) > 10:
            raise OSError(errno.ENOSPC, "No space left on device")
        return encode(line)

    with monkeypatch.context() as patch, pytest.raises(evosum.EvosumError, match=r"No space left.*resume=true"):
        patch.setattr(folder, "_encoded", until_full)
        evosum.run_experiment(SETTINGS, tmp_path)
    assert_same(evosum.run_experiment([*SETTINGS, "resume=true"], tmp_path), tmp_path, unbroken)


def test_a_dead_worker_loses_nothing(tmp_path, fresh_registry):
    parent, fuse = os.getpid(), tmp_path / "fuse"

    def fatal(extract, objective):
        if os.getpid() != parent and fuse.exists():
            os._exit(1)
        return sorted(extract)

    evosum.register("order", "fatal", fatal)
    settings = ["algo=random", "algo/order=fatal", "jobs=2"]
    expected = evosum.run_experiment([*settings, "jobs=1"])
    fuse.touch()
    with pytest.raises(evosum.EvosumError, match=r"worker process died.*resume=true"):
        evosum.run_experiment(settings, tmp_path / "run")
    fuse.unlink()
    assert evosum.run_experiment([*settings, "resume=true"], tmp_path / "run")["scores"] == expected["scores"]


def test_a_finished_run_is_left_as_it_is(command):
    def contents():
        return {path: path.read_bytes() for path in Path("run").rglob("*") if path.is_file()}

    command("algo=lead", "hydra.run.dir=run")
    before = contents()
    assert "holds a run" in command("algo=random", "hydra.run.dir=run")[2]
    assert "seed=0, not 1" in command("algo=lead", "hydra.run.dir=run", "resume=true", "seed=1")[2]
    assert command("algo=lead", "hydra.run.dir=run", "resume=true", "jobs=2")[0] == 0
    assert contents() == before


def test_changed_data_is_not_resumed(tmp_path):
    corpus = tmp_path / "corpus.jsonl"
    settings = ["algo=lead", "dataset=jsonl", f"dataset.path={corpus}", "resume=true"]
    corpus.write_text(json.dumps({"id": "a", "text": "Otters swim.", "references": ["Otters."]}))
    evosum.run_experiment(settings, tmp_path / "run")
    corpus.write_text(json.dumps({"id": "a", "text": "Otters swim.", "references": ["Herons."]}))
    with pytest.raises(evosum.InputError, match="document a has changed"):
        evosum.run_experiment(settings, tmp_path / "run")


def test_two_runs_cannot_share_a_folder(tmp_path):
    with folder.RunFolder(tmp_path).locked(), pytest.raises(evosum.ConfigError, match="another run"):
        evosum.run_experiment(["algo=lead"], tmp_path)
