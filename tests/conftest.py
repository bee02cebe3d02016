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
