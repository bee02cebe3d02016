"""Imports point one way, and the built-in plugins know no more than a stranger's could."""

import ast
from importlib import import_module
from pathlib import Path

ROOT = Path(__file__).parents[1]
LAYERS = ["text", "rouge", "datasets", "evolution", "config", "summaries", "experiments", "cli"]


def imports(folder):
    for file in (ROOT / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom):
                yield from ((file, node.module, alias.name) for alias in node.names)


def test_no_package_imports_a_later_one():
    for level, layer in enumerate(LAYERS):
        later = ("evosum_builtin", *(f"evosum.{each}" for each in LAYERS[level + 1 :]))
        assert [(file, module) for file, module, _ in imports(f"evosum/{layer}") if module.startswith(later)] == []


def test_builtins_import_only_public_names():
    used = [each for each in imports("plugins") if each[1].partition(".")[0] == "evosum"]
    assert used
    assert [each for each in used if each[2] not in getattr(import_module(each[1]), "__all__", ())] == []
