"""A run's folder. It is written as results come, and can be read at any point after a crash."""

import json
import platform
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Any

import filelock
import yaml

from evosum.config.overrides import escaped
from evosum.errors import ConfigError, InputError
from evosum.experiments.experiment import Outcome
from evosum.registry import SCRIPT, default_registry

FORMAT = 1
LIBRARIES = (
    "deap",
    "hydra-core",
    "nltk",
    "numba",
    "numpy",
    "pystemmer",
    "sentencex",
)  # that results depend on
EXECUTION_KEYS = ("jobs", "scheduler", "resume", "returns")  # that results do not depend on


class RunFolder:
    def __init__(self, path: str | Path) -> None:
        self.path = Path(path)
        self._summaries = self.path / "summaries.jsonl"

    @property
    def begun(self) -> bool:
        return any((self.path / name).exists() for name in ("run.json", "summaries.jsonl", "metrics.json"))

    @property
    def finished(self) -> bool:
        return (self.path / "metrics.json").is_file()

    def settings(self) -> dict[str, Any]:
        return self._read("run.json")["settings"]

    def metrics(self) -> dict[str, Any]:
        return self._read("metrics.json")

    def lines(self) -> Iterator[dict[str, Any]]:
        """The whole lines of `summaries.jsonl`."""
        return (line for line, _ in self._lines_and_ends())

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep a second run out. The system lets go of the lock if this one is killed."""
        self.path.mkdir(parents=True, exist_ok=True)
        try:
            lock = filelock.FileLock(self.path / ".lock", blocking=False).acquire()
        except filelock.Timeout:
            raise ConfigError(f"another run is writing to {self.path}; choose another hydra.run.dir") from None
        with lock:
            yield

    def begin(self, settings: Mapping[str, Any]) -> None:
        packages = {entry.package for entry in default_registry().entries()} - {SCRIPT}
        versions = {name: version(name) for name in (*sorted(packages), *LIBRARIES)}
        config = yaml.safe_dump(escaped({**settings, "resume": False}), sort_keys=False, allow_unicode=True)
        if (own := self.path / "config.yaml").exists() and own.read_bytes() != config.encode():
            raise ConfigError(f"the run would overwrite {own}; choose another hydra.run.dir")
        self._write("config.yaml", config)
        run = {
            "format": FORMAT,
            "settings": settings,
            "versions": versions | {"python": platform.python_version()},
        }
        self._write("run.json", json.dumps(run, indent=2) + "\n")

    def recover(self, settings: Mapping[str, Any]) -> Iterator[Outcome]:
        """The documents whose runs were all written. Whatever follows the last of them is then cut off."""
        before, now = flattened(self.settings()), flattened(settings)
        for key in sorted(before.keys() | now.keys()):
            if key not in EXECUTION_KEYS and before.get(key) != now.get(key):
                raise ConfigError(f"cannot resume {self.path}: it has {key}={before.get(key)}, not {now.get(key)}")
        lines, sound = [], 0
        for line, end in self._lines_and_ends():
            lines.append(line)
            if len(lines) == settings["runs"]:
                yield Outcome(line["id"], lines)
                lines, sound = [], end
        with self._summaries.open("ab") as file:
            file.truncate(sound)

    @contextmanager
    def appending(self) -> Iterator[Callable[[Outcome], None]]:
        failures = self.path / "failures.jsonl"
        failures.unlink(missing_ok=True)  # a resumed run tries those documents again

        def append(outcome: Outcome) -> None:
            if outcome.error is None:
                summaries.write(b"".join(map(_encoded, outcome.lines)))
                summaries.flush()
            else:
                with failures.open("ab") as file:
                    file.write(_encoded({"id": outcome.id, "error": outcome.error}))

        with self._summaries.open("ab") as summaries:
            yield append

    def finish(self, metrics: Mapping[str, Any]) -> None:
        self._write("metrics.json", json.dumps(metrics, indent=2) + "\n")

    def _lines_and_ends(self) -> Iterator[tuple[dict[str, Any], int]]:
        if not self._summaries.exists():
            return
        with self._summaries.open("rb") as file:
            for number, line in enumerate(iter(file.readline, b""), 1):
                try:
                    if line.endswith(b"\n"):  # or else the writer was stopped within it
                        yield json.loads(line), file.tell()
                except ValueError as error:
                    raise InputError(f"{self._summaries}, line {number}: damaged ({error})") from None

    def _read(self, name: str) -> dict[str, Any]:
        try:
            content = json.loads((self.path / name).read_bytes())
            written_in = int(content["format"])
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise InputError(f"{self.path} has no readable {name} ({error})") from None
        if written_in > FORMAT:
            raise InputError(f"{self.path} was written by a later evosum (format {written_in}); upgrade to read it")
        return content

    def _write(self, name: str, text: str) -> None:
        """Whole or not at all."""
        draft = self.path / f".{name}.part"
        draft.write_bytes(text.encode())
        draft.replace(self.path / name)


def flattened(settings: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    """Nested settings under dotted keys."""
    flat: dict[str, Any] = {}
    for key, value in settings.items():
        flat |= flattened(value, f"{prefix}{key}.") if isinstance(value, Mapping) else {prefix + key: value}
    return flat


def _encoded(line: Mapping[str, Any]) -> bytes:
    # In ASCII, since some readers end a line at a raw U+2028.
    return json.dumps(line).encode() + b"\n"
