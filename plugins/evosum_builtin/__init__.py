"""Every plugin that ships with evosum. It loads as anyone's would, and uses only evosum's public names."""

from importlib import import_module

from evosum import Registry, hookimpl

MODULES: list[str] = [
    "readers",
    "preprocessing",
    "fitness",
    "salience",
    "encodings",
    "construction",
    "exact",
    "selection",
    "local_search",
    "survival",
    "ordering",
    "stock_deap",
]


@hookimpl
def evosum_register(registry: Registry) -> None:
    for name in MODULES:
        import_module(f"{__name__}.{name}").register(registry)
