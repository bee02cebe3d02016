"""Extractive summarization by evolutionary search.

Each name is imported on first use, so that `import evosum` costs nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from evosum.version import __version__

if TYPE_CHECKING:
    from evosum.config.algorithms import load_algorithm
    from evosum.errors import ConfigError, EvosumError, InputError, PluginError, import_extra
    from evosum.evolution.adapters import per_individual
    from evosum.evolution.algorithm import Algorithm
    from evosum.evolution.arrays import (
        Extracts,
        Floats,
        Genomes,
        Indices,
        Population,
        Sums,
        as_extracts,
        count_sentences,
        sum_over,
    )
    from evosum.evolution.budget import Budget, Length, fits
    from evosum.evolution.context import Context, Encoding
    from evosum.evolution.copying import copy_items, copy_row
    from evosum.evolution.neighbours import neighbours
    from evosum.evolution.parameters import Between, Count, NonNegative, Probability
    from evosum.evolution.problem import Objective, Problem
    from evosum.evolution.promises import take_while_room
    from evosum.evolution.randomness import State, below, uniform
    from evosum.evolution.solution import Solution
    from evosum.experiments.comparison import Comparison, compare
    from evosum.experiments.runner import run_experiment
    from evosum.hookspecs import hookimpl
    from evosum.jit import kernel
    from evosum.progress import with_progress
    from evosum.registry import Entry, Registry, default_registry, register
    from evosum.rouge import Score, Scorer, score, score_many
    from evosum.summaries.api import summarize, summarize_many, topline
    from evosum.summaries.summary import Sentence, Summary
    from evosum.text import Document

_EXPORTS = {
    "config.algorithms": "load_algorithm",
    "errors": "ConfigError EvosumError InputError PluginError import_extra",
    "evolution.adapters": "per_individual",
    "evolution.algorithm": "Algorithm",
    "evolution.arrays": "Extracts Floats Genomes Indices Population Sums as_extracts count_sentences sum_over",
    "evolution.budget": "Budget Length fits",
    "evolution.context": "Context Encoding",
    "evolution.copying": "copy_items copy_row",
    "evolution.neighbours": "neighbours",
    "evolution.parameters": "Between Count NonNegative Probability",
    "evolution.problem": "Objective Problem",
    "evolution.promises": "take_while_room",
    "evolution.randomness": "State below uniform",
    "evolution.solution": "Solution",
    "experiments.comparison": "Comparison compare",
    "experiments.runner": "run_experiment",
    "hookspecs": "hookimpl",
    "jit": "kernel",
    "progress": "with_progress",
    "registry": "Entry Registry default_registry register",
    "rouge": "Score Scorer score score_many",
    "summaries.api": "summarize summarize_many topline",
    "summaries.summary": "Sentence Summary",
    "text": "Document",
}
_MODULE_OF = {name: module for module, names in _EXPORTS.items() for name in names.split()}

__all__ = ["__version__", *_MODULE_OF]


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'evosum' has no attribute '{name}'")
    value = globals()[name] = getattr(import_module(f"evosum.{_MODULE_OF[name]}"), name)
    return value


def __dir__() -> list[str]:
    return __all__
