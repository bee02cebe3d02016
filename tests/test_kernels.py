"""The cache of compiled code: kept, never stale, and never a reason to fail."""

import os
import subprocess
import sys

import pytest

HELPER = "from evosum import kernel\n@kernel\ndef step(): return {}\n"
CALLER = "from evosum import kernel\nfrom helper import step\n@kernel\ndef twice(): return 2 * step()\nprint(twice())\n"


@pytest.fixture
def start(tmp_path):
    (tmp_path / "helper.py").write_text(HELPER.format(1))
    (tmp_path / "caller.py").write_text(CALLER)

    def start(cache="cache"):
        environment = os.environ | {"EVOSUM_CACHE": str(tmp_path / cache), "PYTHONDONTWRITEBYTECODE": "1"}
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        return subprocess.Popen([sys.executable, "caller.py"], cwd=tmp_path, env=environment, **pipes)

    return start


def test_a_kernel_compiles_once_and_again_when_what_it_calls_changes(start, tmp_path):
    together = [process.communicate() for process in [start(), start()]]
    assert [output for output, _ in together] == ["2\n", "2\n"]
    assert any("compiling" in errors for _, errors in together)
    assert start().communicate() == ("2\n", "")
    (tmp_path / "helper.py").write_text(HELPER.format(5))
    assert start().communicate()[0] == "10\n"
    assert not (tmp_path / "__pycache__").exists()  # the install may be read-only


def test_a_kernel_compiles_again_when_a_number_that_it_imports_changes(start, tmp_path):
    (tmp_path / "caller.py").write_text(CALLER.replace("step()", "step"))
    for value in (1, 5):
        (tmp_path / "helper.py").write_text(f"step = {value}")
        assert start().communicate()[0] == f"{2 * value}\n"


def test_it_runs_where_no_cache_can_be_written(start):
    output, errors = start(cache="caller.py/below").communicate()
    assert output == "2\n"
    assert "EVOSUM_CACHE" in errors
