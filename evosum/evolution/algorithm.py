"""An algorithm, ready to run on documents."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from time import perf_counter
from typing import TYPE_CHECKING, Annotated, Any

from evosum.errors import InputError, unknown
from evosum.evolution.arrays import as_extracts
from evosum.evolution.budget import Length
from evosum.evolution.context import Context
from evosum.evolution.loop import evolve
from evosum.evolution.parameters import Between, Count, checked
from evosum.evolution.pool import Pool
from evosum.evolution.problem import Objective, Problem
from evosum.evolution.promises import filled, on_topic, take_while_room, without_choice
from evosum.evolution.solution import Solution
from evosum.evolution.toolbox import assemble
from evosum.hookspecs import SLOTS
from evosum.registry import SCRIPT, Entry, Registry, default_registry
from evosum.text import Document, Record, build_document

if TYPE_CHECKING:
    from evosum.rouge import Scorer

KEYS = (*SLOTS, "name", "format", "population", "elite", "pool")
FORMAT = 1  # of algorithm files that evosum writes
MAX_POPULATION = 100_000


class Algorithm:
    """Built from the plain values of an `algo` config, all of which are checked here."""

    def __init__(self, settings: Mapping[str, Any], registry: Registry | None = None) -> None:
        for key in settings:
            if key not in KEYS:
                raise unknown("key of algo:", key, KEYS)
        checked("algo.format (a later evosum wrote it)", settings.get("format", FORMAT), _up_to(1, FORMAT))
        self.settings = settings
        self.name: str = settings.get("name", "custom")
        self.toolbox, entries = assemble(settings, registry or default_registry())
        self.is_topline = any(entry.needs_references for entry in entries.values())
        self.pool_size = checked("algo.pool", settings.get("pool"), Count | None)
        self.evolves = "method" not in entries
        if self.evolves:
            self.size = checked("algo.population", settings.get("population"), _up_to(2, MAX_POPULATION))
            self.elite = checked("algo.elite", settings.get("elite"), _up_to(0, self.size - 1))
            self.encoding = self.toolbox.encoding()

    def __reduce__(self) -> tuple[Any, ...]:
        # A pickled kernel loses its disk cache, so a worker is sent names, and loads the plugins itself.
        unpackaged = [entry for entry in default_registry().entries() if entry.package == SCRIPT]
        return _rebuild, (dict(self.settings), unpackaged)

    def read(self, record: Record) -> Document:
        return build_document(record, self.toolbox.preprocess)

    def prepare(
        self,
        document: Document,
        length: Length,
        references: tuple[str, ...] = (),
        scorer: "Scorer | None" = None,
    ) -> "Search":
        """Do the work that all runs on a document share. Only a topline is shown the references."""
        budget = length.budget(document, fill=not self.is_topline)
        if not self.is_topline:
            problem = Problem(document, budget)
        elif references:
            problem = Problem(document, budget, references, scorer)
        else:
            raise InputError(f"{document.id}: {self.name} is a topline, which needs reference summaries")
        return Search(self, problem, self.toolbox.fitness(problem))


@dataclass(eq=False)
class Search:
    """An algorithm prepared for one document."""

    algorithm: Algorithm
    problem: Problem
    objective: Objective

    @cached_property
    def pool(self) -> Pool:
        return Pool(self.problem, self.objective, self.algorithm.pool_size)

    def context(self, seed: int = 0, run: int = 0) -> Context:
        context = Context(self.problem, self.objective, self.pool, seed, run)
        if self.algorithm.evolves:
            context.encoding = self.algorithm.encoding
        return context

    def run(self, seed: int = 0, run: int = 0, *, history: bool = False) -> Solution:
        problem, objective = self.problem, self.objective
        forced = without_choice(problem, objective)
        solution = self._search(self.context(seed, run), history) if forced is None else Solution(forced)
        extract = filled(on_topic(solution.indices, problem), problem, objective)
        extract = self.algorithm.toolbox.order(extract, objective)
        # In a new order, a sentence may begin after the cut.
        solution.indices = take_while_room(extract, problem.budget) if problem.budget.cut else extract
        solution.fitness = float(objective.evaluate(as_extracts(solution.indices))[0])
        return solution

    def _search(self, context: Context, history: bool) -> Solution:
        algorithm, observer = self.algorithm, None
        if history and algorithm.evolves:
            from evosum.evolution.history import History  # deap.tools is slow to import

            observer = History()
        started = perf_counter()
        if algorithm.evolves:
            evolve(algorithm.toolbox, context, algorithm.size, algorithm.elite, observer)
            found = [index for index in context.best_extract.tolist() if index >= 0]
        else:
            found = algorithm.toolbox.method(context)
        solution = found if isinstance(found, Solution) else Solution([int(index) for index in found])
        solution.seconds = perf_counter() - started
        solution.evaluations += context.evaluations
        solution.history = observer.logbook() if observer else None
        return solution


def _rebuild(settings: dict[str, Any], unpackaged: list[Entry]) -> Algorithm:
    for entry in unpackaged:
        default_registry().restore(entry)
    return Algorithm(settings)


def _up_to(low: int, high: int) -> Any:
    return Annotated[int, Between(low, high)]
