import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "repeatable", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("repeatable")


@pytest.fixture(scope="session")
def data_folder():
    """The folder of corpora, which cannot ship with the project."""
    if not os.environ.get("EVOSUM_DATA"):
        pytest.skip("set EVOSUM_DATA to a folder of corpora to run this test")
    return Path(os.environ["EVOSUM_DATA"])


@pytest.fixture(scope="session")
def article():
    return (Path(__file__).parents[1] / "examples" / "article.txt").read_text(encoding="utf-8")


@pytest.fixture
def command(capsys, tmp_path, monkeypatch):
    """Runs `evosum` in this process, in an empty folder. Returns the status, standard output and standard error."""
    from evosum.cli import main

    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        try:
            status = main([str(each) for each in arguments])
        except SystemExit as exit:
            status = exit.code
        output, errors = capsys.readouterr()
        return status, output, "".join(line for line in errors.splitlines(True) if "compiling kernels" not in line)

    return run


@pytest.fixture
def fresh_registry():
    """For a test that registers plugins: they are gone afterwards."""
    from evosum.config.algorithms import _load
    from evosum.registry import default_registry

    default_registry.cache_clear()
    _load.cache_clear()
    yield
    default_registry.cache_clear()
    _load.cache_clear()
