"""Which keys of an algorithm are tuned, and over what. Keys are written as in overrides."""

from collections.abc import Callable, Iterable, Mapping
from copy import deepcopy
from functools import reduce
from typing import Any

from evosum.config.folders import plugin_options
from evosum.errors import ConfigError
from evosum.evolution.algorithm import MAX_POPULATION, Algorithm
from evosum.evolution.parameters import Between, checked
from evosum.experiments.tuning.harmony import Choice, Space, Span, Values
from evosum.hookspecs import SLOTS
from evosum.registry import default_registry

Settings = dict[str, Any]  # of an algorithm

WEIGHTS = "algo.fitness.weights"
REACH = 3  # a parameter with no upper limit is tried from a third of its value to three times it


def pinned(algo: Mapping[str, Any]) -> Settings:
    """The settings with every default spelt out, and each value in its parameter's type."""
    settings, defaults = {**algo, "pool": algo.get("pool")}, plugin_options(default_registry())
    for slot in SLOTS.keys() & algo.keys():
        node = defaults[f"algo/{slot}/{algo[slot]['name']}"] | algo[slot]
        settings[slot] = {key: checked(key, value, _type_of(slot, node, key)) for key, value in node.items()}
    return settings


def value_at(algo: Settings, key: str) -> Any:
    return reduce(dict.__getitem__, _path(key), algo)


def with_values(algo: Settings, values: Values) -> Settings:
    algo = deepcopy(algo)
    for key, value in values.items():
        *parents, last = _path(key)
        reduce(dict.__getitem__, parents, algo)[last] = value
    return algo


def default_space(algo: Settings) -> Space:
    """Each number that declares a range. The stop condition stays, so that trials get the same effort."""
    space = {}
    if "population" in algo:
        space["algo.population"] = _around(int(algo["population"]), Between(2, MAX_POPULATION))
        space["algo.elite"] = _around(int(algo["elite"]), Between(0, algo["population"] - 1))
    for slot in (slot for slot in SLOTS if slot in algo and slot != "stop"):
        for key, value in algo[slot].items():
            for limits in getattr(_type_of(slot, algo[slot], key), "__metadata__", ()):
                if isinstance(limits, Between) and type(value) in (int, float):
                    is_open = limits.high >= 2**62
                    span = _around(value, limits) if is_open else Span(*limits, type(value) is int)
                    space[f"algo.{slot}.{key}"] = span
    if not space:
        raise ConfigError(f"{algo['name']} has no parameter with a range; give one with --range KEY=LOW:HIGH")
    return space


def given_space(algo: Settings, ranges: Iterable[str], composed: Callable[[str], Settings]) -> Space:
    """From `KEY=LOW:HIGH` and `KEY=A,B,C`. `composed` gives the algorithm under one more override."""
    space: dict[str, Span | Choice] = {}
    for text in ranges:
        key, _, spread = text.partition("=")
        is_span = ":" in spread and "," not in spread
        ends = spread.split(":" if is_span else ",")
        if not key.startswith(("algo.", "algo/")) or len(ends) < 2 or not all(ends):
            raise ConfigError(f"--range takes algo.KEY=LOW:HIGH, algo.KEY=A,B or algo/SLOT=A,B, not {text!r}")
        for other in space:
            if all(mine == theirs for mine, theirs in zip(_path(key), _path(other), strict=False)):
                raise ConfigError(f"--range cannot tune both {other} and {key}")
        # Hydra reads each value and the algorithm checks it, as they would in an experiment.
        values = [value_at(pinned(Algorithm(composed(f"{key}={end}")).settings), key) for end in ends]
        if not is_span:
            space[key] = Choice(values)
        elif len(values) == 2 and all(type(each) in (int, float) for each in values) and values[0] < values[1]:
            whole = not any(isinstance(each, float) for each in (*values, value_at(algo, key)))
            space[key] = Span(values[0], values[1], whole)
        else:
            raise ConfigError(f"--range {text}: LOW:HIGH takes two numbers, the lower one first")
    return space


def feature_weights(algo: Settings) -> dict[str, float]:
    weights = algo["fitness"].get("weights")
    if not isinstance(weights, dict) or len(weights) < 2:
        raise ConfigError(f"tuning weights needs two features or more in {WEIGHTS}, which {algo['name']} lacks")
    return weights


def _around(value: float, limits: Between) -> Span:
    whole = isinstance(value, int)
    low, high = sorted((value // REACH if whole else value / REACH, (value or 1) * REACH))
    return Span(max(low, limits.low), min(high, limits.high), whole)


def _type_of(slot: str, node: Mapping[str, Any], key: str) -> Any:
    return str if key == "name" else default_registry().get(SLOTS[slot], node["name"]).annotation(key)


def _path(key: str) -> list[str]:
    return key.replace("/", ".").split(".")[1:]
