"""The one generation loop, after Figure 1 of Mendoza et al. (2014)."""

from collections.abc import Callable

from deap.base import Toolbox

from evosum.evolution.arrays import Genomes, Population
from evosum.evolution.context import Context

Observer = Callable[[Population, Context], None]


def evolve(toolbox: Toolbox, context: Context, size: int, elite: int, observe: Observer | None = None) -> None:
    """Run until the stop condition holds. The answer is `context.best_extract`."""
    repair, births = context.encoding.repair, size - elite
    pairs = (births + 1) // 2
    context.spawn = lambda count, context: _develop(toolbox.initialisation(count, context), toolbox, context)

    finished = toolbox.stop(context)
    population = context.new_population(size)
    while True:
        if observe:
            observe(population, context)
        if finished() or not context.evaluations_left:
            return
        fathers = population.genomes.take(toolbox.father(population, pairs, context), 0)
        mothers = population.genomes.take(toolbox.mother(population, pairs, context), 0)
        children = repair(toolbox.crossover(fathers, mothers, context)[:births], context)
        children = repair(toolbox.mutation(children, context), context)
        population = toolbox.replacement(population, _develop(children, toolbox, context), context)
        population = toolbox.restart(population, context)
        context.generation += 1


def _develop(genomes: Genomes, toolbox: Toolbox, context: Context) -> Population:
    """Evaluate newborns, and write what local search finds back into their genomes."""
    encoding = context.encoding
    extracts = encoding.decode(genomes, context)
    fitness = context.evaluate(extracts)
    improved = toolbox.local_search(extracts, fitness, context)
    if improved is None:
        return Population(genomes, fitness)
    extracts, fitness = improved
    genomes = encoding.encode(extracts, context)
    if encoding.ordered:  # a permutation may decode to more than it was given
        decoded = encoding.decode(genomes, context)
        if (changed := (decoded != extracts).any(axis=1)).any():
            fitness[changed] = context.evaluate(decoded[changed])
    return Population(genomes, fitness)
