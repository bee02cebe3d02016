"""The whole plugin contract: two hooks, and the signature of each kind of plugin.

A plugin's keyword-only parameters become its config keys. Each needs a default. Its annotation, such as
`int`, `Probability` or a `Literal`, is checked before the run. Operators may change their arrays in place,
and must draw their random numbers from `context.rng`, or from `context.state` in a kernel.
"""

from pathlib import Path
from typing import TYPE_CHECKING

import pluggy

if TYPE_CHECKING:
    from evosum.registry import Registry

hookspec = pluggy.HookspecMarker("evosum")
hookimpl = pluggy.HookimplMarker("evosum")

KINDS = {
    # Yields a file's records, or raises InputError. `columns` maps evosum's field names to those of a corpus.
    "reader": "(path, columns) -> Iterator[Record | Unreadable]",
    # Chooses the sentence splitter, the stemmer and the stop words.
    "preprocess": "(language) -> Language",
    # Runs once per document. Returns a function from extracts to their fitness, or an Objective around one.
    "fitness": "(problem) -> Objective",
    # A term of the `weighted` fitness: a value per sentence, summed over an extract, or a function of extracts.
    "feature": "(problem) -> Floats | Callable[[Extracts], Floats]",
    # Takes the place of the loop. Returns indices from `context.pool.sentences` that fit the budget.
    "method": "(context) -> list[int] | Solution",
    "encoding": "() -> Encoding",
    "initialisation": "(count, context) -> Genomes",
    # Returns row numbers of the population.
    "selection": "(population, count, context) -> Indices",
    # Returns two children for each pair. The encoding repairs them afterwards, as it does after mutation.
    "crossover": "(fathers, mothers, context) -> Genomes",
    "mutation": "(genomes, context) -> Genomes",
    # Scores its moves with `context.evaluate`. Returns None to leave the agents as they are.
    "local_search": "(extracts, fitness, context) -> tuple[Extracts, Floats] | None",
    # Returns the next population. The offspring are fewer than the population by the size of the elite.
    "replacement": "(population, offspring, context) -> Population",
    "restart": "(population, context) -> Population",
    # Runs once at the start, and may set `context.evaluation_limit`. Its result is asked each generation.
    "stop": "(context) -> Callable[[], bool]",
    # Puts the chosen sentences in output order.
    "order": "(extract, objective) -> list[int]",
    # For `evosum train`: fits the fitness of the same name, and returns the file that its `model` parameter will
    # name. Each corpus is an iterable of (document, references). `model` is that parameter's present value.
    "trainer": "(corpora, model, from_scratch, passes, seed) -> bytes",
}

# The slots of an algorithm, and the kind of plugin that fills each.
SLOTS = {
    "preprocess": "preprocess",
    "fitness": "fitness",
    "method": "method",
    "encoding": "encoding",
    "initialisation": "initialisation",
    "father": "selection",
    "mother": "selection",
    "crossover": "crossover",
    "mutation": "mutation",
    "local_search": "local_search",
    "replacement": "replacement",
    "restart": "restart",
    "stop": "stop",
    "order": "order",
}


@hookspec
def evosum_register(registry: "Registry") -> None:
    """Add plugins with `registry.add`. Called once in each process, workers included."""


@hookspec
def evosum_config_folder() -> str | Path | None:
    """Return a folder of Hydra configs, laid out as evosum's `conf`: `algo/NAME.yaml`, `dataset/NAME.yaml`."""
