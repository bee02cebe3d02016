"""Short names for runs: the algo, and only the settings that tell its runs apart."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from evosum.experiments.comparison.loading import Run
from evosum.experiments.folder import EXECUTION_KEYS

_NOT_THE_METHOD = ("dataset", "budget", "rouge", *EXECUTION_KEYS)


def varying(runs: Sequence[Run]) -> dict[Run, dict[str, Any]]:
    """For each run, the settings in which another run of its algo differs, under short keys."""
    flats = {run: run.flat for run in runs}
    found: dict[Run, dict[str, Any]] = {run: {} for run in runs}
    for run, flat in flats.items():
        peers = [other for other in flats.values() if other["algo.name"] == flat["algo.name"]]
        for key, value in flat.items():
            # Another operator has other parameters, which its name already tells.
            operator = ".".join([*key.split(".")[:2], "name"])
            alike = [each for each in peers if key == operator or each.get(operator) == flat.get(operator)]
            if key.split(".")[0] not in _NOT_THE_METHOD and any(each.get(key) != value for each in alike):
                found[run][key.removeprefix("algo.").removesuffix(".name")] = value
    return found


def label(settings: Mapping[str, Any]) -> str:
    return " ".join(f"{key}={written(value)}" for key, value in settings.items())


def written(value: Any) -> str:
    """A value as the command line takes it. A sweeper's long decimals are shortened."""
    if isinstance(value, list):
        return f"[{','.join(map(written, value))}]"
    if isinstance(value, float):
        return f"{value:.6g}"
    return value if isinstance(value, str) else json.dumps(value)
