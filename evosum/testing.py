"""Conformance checks for plugin authors. Every built-in passes them.

def test_reverse():
    evosum.testing.check_plugin("mutation", "reverse", rate=1.0)
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from evosum.config import load_algorithm
from evosum.datasets import load_dataset
from evosum.errors import unknown
from evosum.evolution.algorithm import Algorithm
from evosum.evolution.budget import Length
from evosum.evolution.context import Context
from evosum.hookspecs import SLOTS
from evosum.registry import Registry, default_registry
from evosum.text import Article, Record

LENGTHS = (Length(words=60), Length(words=60, overflow="cut"), Length(words=7), Length(sentences=1), Length(ratio=0.5))
# The host that an operator is tried in: short, and with every step of the loop in use.
_HOST = {
    "preprocess": "standard",
    "fitness": "weighted",
    "initialisation": "random",
    "father": "tournament",
    "mother": "roulette",
    "local_search": "hill_climbing",
    "replacement": "generational",
    "restart": "on_convergence",
    "order": "as_found",
}
_AWKWARD_TEXTS = (
    "Word",
    "Two short sentences stand here. Here is the second.",
    "It is so. It is so. It is so. So it is. Is it so? It is.",  # repeats, and nothing but stop words
    "A first sentence that is a good deal longer than seven words. Rain fell. " * 2 + "Nobody came.",
)


def check_plugin(kind: str, name: str, **parameters: Any) -> None:
    """Run a registered plugin with each encoding that it fits, and `check_algorithm` on the result."""
    registry = default_registry()
    entry = registry.get(kind, name)
    slot = next((slot for slot, fills in SLOTS.items() if fills == kind), None)
    if kind == "feature":
        slot, name, parameters = "fitness", "weighted", {"weights": {name: 0.9, "position": 0.1}}
    if slot is None:
        raise unknown("kind of plugin to check", kind, {*SLOTS.values(), "feature"})
    node = {slot: {"name": name, **parameters}}
    if kind == "method":
        common = {"preprocess": "standard", "fitness": "rouge" if entry.needs_references else "weighted"}
        hosts = [{each: {"name": choice} for each, choice in (common | {"order": "as_found"}).items()}]
    else:
        encodings = [name] if kind == "encoding" else entry.encodings or [e.name for e in registry.entries("encoding")]
        hosts = [_host(encoding, registry) for encoding in encodings]
    for host in hosts:
        check_algorithm(Algorithm(host | node))


def check_algorithm(algorithm: Algorithm | str) -> None:
    """Raise AssertionError or PluginError unless, on ordinary and awkward documents and under each kind of budget:

    - every plugin returns what its kind must, such as valid genomes;
    - the summary, and every extract given to `context.evaluate`, keeps the budget and repeats no sentence;
    - the same seed gives the same search.
    """
    given = load_algorithm(algorithm) if isinstance(algorithm, str) else algorithm
    suspicious = Registry()
    for entry in default_registry().entries():
        suspicious.restore(replace(entry, trusted=False))
    algorithm = Algorithm(given.settings, suspicious)
    for record in _records():
        for length in LENGTHS:
            where = f"on '{record.id}' with {length}"
            first, second = (_trace(algorithm, record, length, where) for _ in range(2))
            assert first == second, f"two runs with one seed differ {where}: draw only from context.rng"


def sample_context(encoding: str = "binary", words: int = 60, seed: int = 0) -> Context:
    """A context on a sample article, to call an operator with: `context.encoding.random(8, context)` gives genomes."""
    algorithm = Algorithm(_host(encoding, default_registry()))
    return algorithm.prepare(algorithm.read(next(_records())), Length(words)).context(seed)


def _host(encoding: str, registry: Registry) -> dict[str, Any]:
    def fitting(kind: str) -> str:
        """An operator made for this encoding, or else one that fits all."""
        entries = sorted(registry.entries(kind), key=lambda entry: entry.encodings is None)
        return next(entry.name for entry in entries if encoding in (entry.encodings or [encoding]))

    names = _HOST | {"encoding": encoding, "crossover": fitting("crossover"), "mutation": fitting("mutation")}
    settings: dict[str, Any] = {slot: {"name": name} for slot, name in names.items()}
    settings["local_search"] |= {"steps": 1, "tries": 2}
    return settings | {"stop": {"name": "evaluations", "limit": 150}, "population": 7, "elite": 2, "pool": 12}


def _records() -> Iterator[Record]:
    yield from (each for each in load_dataset(default_registry(), "sample", limit=1) if isinstance(each, Record))
    yield from (Record(text[:20], (Article(text),), ("Rain is here.",), "en") for text in _AWKWARD_TEXTS)


def _trace(algorithm: Algorithm, record: Record, length: Length, where: str) -> tuple[list[bytes], list[int]]:
    """All that a search evaluated, and what it chose."""
    search = algorithm.prepare(algorithm.read(record), length, record.references)
    evaluate, seen = search.objective.evaluate, []

    def watched(extracts: np.ndarray) -> np.ndarray:
        seen.append(extracts.tobytes())
        return evaluate(extracts)

    search.objective.evaluate = watched
    chosen = search.run().indices
    assert chosen, f"the summary is empty {where}"
    assert len(set(chosen)) == len(chosen), f"{chosen} repeats a sentence {where}"
    # A lone sentence may be too long: it is cut to fit.
    assert len(chosen) == 1 or search.problem.budget.allows(chosen), f"{chosen} is over budget {where}"
    return seen, chosen
