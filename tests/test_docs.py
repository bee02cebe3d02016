"""Every `bash` and `python` block in the manual runs, page by page, and so does every example."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# Python blocks share one namespace, as in a notebook.
DRIVER = """
import subprocess
for language, code in {blocks!r}:
    if language == "python":
        exec(compile(code, code, "exec"))
    else:
        subprocess.run(["bash", "-euo", "pipefail", "-c", code], check=True)
"""


def run(folder, *arguments):
    environment = os.environ | {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        # What a page installs goes into its own folder, with the build tools at hand (pip reads "0" as "no").
        "PIP_TARGET": str(folder / "site"),
        "PYTHONPATH": str(folder / "site"),
        "PIP_NO_BUILD_ISOLATION": "0",
    }
    finished = subprocess.run([sys.executable, *arguments], cwd=folder, env=environment, capture_output=True, text=True)
    assert finished.returncode == 0, finished.stdout[-2000:] + finished.stderr[-4000:]
    return finished.stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_snippets_run_and_its_links_lead_somewhere(page, tmp_path):
    text = page.read_text(encoding="utf-8")
    for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", text):
        assert (page.parent / target).exists(), target
    blocks = re.findall(r"^```(bash|python)\n(.*?)^```$", text, re.MULTILINE | re.DOTALL)
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    shutil.copy(ROOT / "examples/article.txt", tmp_path)
    # The commands that set up an environment are the ones that run these tests; .ci/run takes them from the page.
    run(tmp_path, "-c", DRIVER.format(blocks=[block for block in blocks if "-m venv" not in block[1]]))


@pytest.mark.parametrize("script", sorted((ROOT / "examples").glob("*.py")), ids=lambda script: script.name)
def test_an_example_runs(script, tmp_path):
    assert run(tmp_path, script).strip()
