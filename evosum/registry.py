"""The plugins that a run can name."""

import inspect
import re
import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any, get_type_hints

import pluggy

from evosum import hookspecs
from evosum.errors import PluginError, unknown

BUILTIN = "evosum"  # the distribution whose plugins load first
SCRIPT = "script"  # stands for the package of a plugin that has none


@dataclass(frozen=True)
class Entry:
    """A registered plugin. `Registry.add` explains the fields."""

    kind: str
    name: str
    function: Callable[..., Any]
    package: str
    encodings: tuple[str, ...] | None
    needs_references: bool
    suffixes: tuple[str, ...]
    trusted: bool

    @cached_property
    def parameters(self) -> dict[str, inspect.Parameter]:
        """The function's parameters besides those that its kind is called with. They are its config keys."""
        signature, call = inspect.signature(self.function), hookspecs.KINDS[self.kind].partition(" -> ")[0]
        try:
            given = signature.bind_partial(*re.findall(r"\w+", call)).arguments
        except TypeError:
            raise PluginError(f"the {self.kind} '{self.name}' must take {call}, not {signature}") from None
        return {
            name: each
            for name, each in signature.parameters.items()
            if name not in given and each.kind in (each.KEYWORD_ONLY, each.POSITIONAL_OR_KEYWORD)
        }

    @property
    def defaults(self) -> dict[str, Any]:
        return {name: each.default for name, each in self.parameters.items()}

    def annotation(self, key: str) -> Any:
        """The type that a parameter's values must have."""
        parameter = self.parameters[key]
        if parameter.annotation is inspect.Parameter.empty:
            return float if type(parameter.default) is float else Any
        if not isinstance(parameter.annotation, str):
            return parameter.annotation
        try:
            return get_type_hints(self.function, include_extras=True)[key]
        except NameError:  # it names a type that the plugin imports only for its type checker
            return Any


class Registry:
    """Plugins by kind and name, and the config folders that came with them."""

    def __init__(self) -> None:
        self._entries: dict[str, dict[str, Entry]] = {kind: {} for kind in hookspecs.KINDS}
        self._package: str | None = None  # the distribution that is registering now
        self.config_folders: dict[Path, str] = {}  # to their packages
        self.broken: dict[str, str] = {}  # the plugins that failed to load, and why
        self.revision = 0  # rises with each change, for those who cache what they build from it

    def add(
        self,
        kind: str,
        name: str,
        function: Callable[..., Any],
        *,
        encodings: Iterable[str] | None = None,
        needs_references: bool = False,
        suffixes: Iterable[str] = (),
        trusted: bool = False,
    ) -> None:
        """Make `function` available under `name`. `evosum.hookspecs` gives each kind's signature.

        `encodings` are those that an operator fits (None: all). Only a fitness or method with
        `needs_references`, a topline, is shown the references. `suffixes` are a reader's file endings.
        What a plugin returns is checked at every call, unless it is `trusted`, which is faster.
        """
        if kind not in self._entries:
            raise PluginError(str(unknown("kind of plugin", kind, self._entries)))
        if not (callable(function) and name.isascii() and name.replace("-", "_").isidentifier()):
            raise PluginError(f"the {kind} {name!r} must be a function, named with letters, digits and _")
        fits = (encodings,) if isinstance(encodings, str) else tuple(encodings or ())
        suffixes = (suffixes,) if isinstance(suffixes, str) else suffixes
        package = self._package or SCRIPT
        entry = Entry(kind, name, function, package, fits or None, needs_references, tuple(suffixes), trusted)
        for key, default in entry.defaults.items():
            if default is inspect.Parameter.empty or key == "name":
                raise PluginError(
                    f"the {kind} '{name}' is called as {hookspecs.KINDS[kind]}; a further parameter, here '{key}', "
                    "needs a default and may not be 'name'"
                )
        taken = self._entries[kind].get(name)
        if taken and (taken.package, package) != (SCRIPT, SCRIPT):  # a notebook's cell may run again
            raise NameClash(f"{taken.package} and {package} both register the {kind} '{name}'; rename one")
        self.restore(entry)

    def restore(self, entry: Entry) -> None:
        """Put in an entry as it stands. A worker process gets a script's plugins this way."""
        self._entries[entry.kind][entry.name] = entry
        self.revision += 1

    def get(self, kind: str, name: str) -> Entry:
        if not isinstance(name, str) or name not in self._entries[kind]:
            raise unknown(kind.replace("_", " "), name, self._entries[kind])
        return self._entries[kind][name]

    def entries(self, kind: str | None = None) -> list[Entry]:
        """The plugins of one kind, or of all, in the order of registration."""
        kinds = [kind] if kind else self._entries
        return [entry for each in kinds for entry in self._entries[each].values()]

    def load(self, plugin: object, package: str) -> None:
        """Call the hooks of one module. If they fail, nothing of it stays."""
        manager = pluggy.PluginManager("evosum")
        manager.add_hookspecs(hookspecs)
        manager.register(plugin)
        manager.check_pending()  # a misspelt hook would otherwise pass in silence
        before = {kind: dict(entries) for kind, entries in self._entries.items()}
        self._package = package
        try:
            manager.hook.evosum_register(registry=self)
            folders = [Path(folder).resolve(strict=True) for folder in manager.hook.evosum_config_folder()]
        except Exception:
            self._entries = before
            raise
        finally:
            self._package = None
        self.config_folders.update(dict.fromkeys(folders, package))

    def load_installed(self) -> None:
        """Load the entry point group `evosum`. A broken plugin is named, and the rest go on."""
        found = [(point.dist.name if point.dist else point.name, point) for point in entry_points(group="evosum")]
        for package, point in sorted(found, key=lambda each: (each[0] != BUILTIN, each[0], each[1].name)):
            try:
                self.load(point.load(), package)
            except (Exception, SystemExit) as error:
                if package == BUILTIN or isinstance(error, NameClash):
                    raise
                self.broken[package] = f"{type(error).__name__}: {error}"
                warnings.warn(f"skipped the plugin {package} ({self.broken[package]})", stacklevel=2)


class NameClash(PluginError):
    """Two packages claim one name, so a config that uses it would be ambiguous."""


@cache
def default_registry() -> Registry:
    """The installed plugins, and those that this process adds with `register`."""
    registry = Registry()
    registry.load_installed()
    return registry


def register(kind: str, name: str, function: Callable[..., Any], **options: Any) -> None:
    """Add a plugin from a script or notebook. The arguments are those of `Registry.add`."""
    default_registry().add(kind, name, function, **options)
