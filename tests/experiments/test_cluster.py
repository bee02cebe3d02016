import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest


def isolation():
    """The command that makes a network namespace with loopback only, if this machine allows one."""
    for command in (["unshare", "--net"], ["unshare", "--map-root-user", "--net"]):
        if shutil.which("unshare") and shutil.which("ip") and not subprocess.run([*command, "true"]).returncode:
            return command
    assert not os.environ.get("CI"), "CI must be able to make a network namespace"
    pytest.skip("needs Linux's unshare and ip")


def test_a_cluster_that_loses_a_worker_gives_the_same_run(tmp_path, article):
    rows = ({"text": f"{article} Reading {number} was taken.", "references": [article[:300]]} for number in range(120))
    (tmp_path / "corpus.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    scenario = Path(__file__).with_name("cluster_scenario.py")
    finished = subprocess.run([*isolation(), sys.executable, scenario], cwd=tmp_path, capture_output=True, timeout=240)
    assert finished.returncode == 0, finished.stderr.decode()[-3000:]
    assert int((tmp_path / "killed_at").read_text()) < 600
    assert (tmp_path / "cluster/summaries.jsonl").read_bytes() == (tmp_path / "local/summaries.jsonl").read_bytes()
