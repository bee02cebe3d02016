"""What an operator is given besides its individuals."""

import hashlib
import sys
from collections.abc import Callable
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from evosum.evolution.arrays import Extracts, Floats, Genomes, Population
from evosum.evolution.pool import Pool
from evosum.evolution.problem import Objective, Problem


class Encoding(NamedTuple):
    """How genomes stand for extracts. Each function takes a batch and the context."""

    random: Callable[[int, "Context"], Genomes]
    decode: Callable[[Genomes, "Context"], Extracts]  # gives rows of `context.pool.width`
    encode: Callable[[Extracts, "Context"], Genomes]
    repair: Callable[[Genomes, "Context"], Genomes]  # brings genomes within the budget; may work in place
    valid: Callable[[Genomes], bool]  # whether these are genomes of this kind at all
    ordered: bool  # False: an extract is always in document order


class Context:
    """One run on one problem: its random numbers, its count of evaluations and its best extract so far."""

    encoding: Encoding
    spawn: Callable[[int, "Context"], Population]  # the loop's way to make `new_population`
    check_moves: Callable[..., Any] | None = None  # vets the arguments of `neighbours`, for a plugin not trusted

    def __init__(self, problem: Problem, objective: Objective, pool: Pool, seed: int, run: int) -> None:
        self.problem, self.objective, self.pool, self.budget = problem, objective, pool, problem.budget
        # Drawn from the text alone, so that neither the file's name and format nor its neighbours matter.
        digest = hashlib.blake2b(f"{seed} {run} ".encode(), digest_size=16)
        digest.update(problem.document.tokens.terms.tobytes())
        self._entropy = np.frombuffer(digest.digest(), np.uint64)
        self.state = self._entropy[:1].copy()  # for `uniform` and `below` in kernels
        self.memory: dict[str, Any] = {}  # whatever an operator keeps from one generation to the next
        self.generation = 0
        self.evaluations = 0
        self.evaluation_limit = sys.maxsize
        self.best_fitness = -np.inf
        self.best_extract = pool.sentences[:1]

    @cached_property
    def rng(self) -> np.random.Generator:
        """Random numbers for operators in plain Python or NumPy."""
        return np.random.default_rng(self._entropy)

    @property
    def evaluations_left(self) -> int:
        return self.evaluation_limit - self.evaluations

    def new_population(self, count: int) -> Population:
        """Initialised, evaluated and improved, as at the start of the run."""
        return self.spawn(count, self)

    def evaluate(self, extracts: Extracts) -> Floats:
        """The fitness of each row. Rows past the run's limit are not evaluated, and get minus infinity."""
        left = self.evaluation_limit - self.evaluations
        if len(extracts) > left:
            fitness = np.full(len(extracts), -np.inf)
            if left:
                fitness[:left] = self.evaluate(extracts[:left])
            return fitness
        fitness = self.objective.evaluate(extracts)
        self.evaluations += len(fitness)
        best = fitness.argmax()
        if fitness[best] > self.best_fitness:
            self.best_fitness, self.best_extract = float(fitness[best]), extracts[best].copy()
        return fitness
