"""Filling a DEAP toolbox with the plugins that an algorithm's settings name."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from deap.base import Toolbox

from evosum.errors import ConfigError, unknown
from evosum.evolution.guards import guarded
from evosum.evolution.parameters import checked
from evosum.hookspecs import SLOTS
from evosum.registry import Entry, Registry

COMMON_SLOTS = ("preprocess", "fitness", "order")


def assemble(settings: Mapping[str, Any], registry: Registry) -> tuple[Toolbox, dict[str, Entry]]:
    """The toolbox, and the plugin in each of its slots. A wrong name, value or pairing is refused."""
    # An algorithm either evolves, or has a method that takes the loop's place.
    needed = [*COMMON_SLOTS, "method"] if "method" in settings else [slot for slot in SLOTS if slot != "method"]
    if idle := [slot for slot in SLOTS if slot in settings and slot not in needed]:
        raise ConfigError(f"algo.{idle[0]} has no effect, because this algorithm has a method and does not evolve")
    toolbox, entries = Toolbox(), {}
    for slot in needed:
        node = settings.get(slot)
        if not isinstance(node, Mapping) or "name" not in node:
            names = ", ".join(entry.name for entry in registry.entries(SLOTS[slot]))
            raise ConfigError(f"choose algo/{slot}=NAME, with a slash; valid choices: {names}")
        entry = entries[slot] = registry.get(SLOTS[slot], node["name"])
        function = partial(entry.function, **_arguments(entry, slot, node))
        toolbox.register(slot, function if entry.trusted else guarded(entry.kind, entry.name, function))
    if "encoding" in entries:
        _check_pairings(entries, registry)
    return toolbox, entries


def _arguments(entry: Entry, slot: str, node: Mapping[str, Any]) -> dict[str, Any]:
    arguments = {}
    for key, value in node.items():
        if key == "name":
            continue
        if key not in entry.parameters:
            raise unknown(f"parameter of algo/{slot}={entry.name}:", key, entry.parameters)
        arguments[key] = checked(f"algo.{slot}.{key}", value, entry.annotation(key))
    return arguments


def _check_pairings(entries: dict[str, Entry], registry: Registry) -> None:
    encoding = entries["encoding"].name
    for slot, entry in entries.items():
        if entry.encodings and encoding not in entry.encodings:
            fitting = [e.name for e in registry.entries(entry.kind) if not e.encodings or encoding in e.encodings]
            raise ConfigError(
                f"algo/{slot}={entry.name} fits the {' or '.join(entry.encodings)} encoding, not {encoding}; "
                f"valid choices: {', '.join(sorted(fitting))}"
            )
