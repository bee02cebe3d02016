import random
from collections import Counter

import numpy as np
import pytest

import evosum
from evosum import Population
from evosum.testing import sample_context
from evosum_builtin import selection, survival
from evosum_builtin.encodings import binary, permutation
from evosum_builtin.local_search import guided, hill_climbing

DRAWS = 40_000


def population(*fitness):
    return Population(np.arange(len(fitness))[:, None], np.array(fitness, float))


def shares(select, fitness, **parameters):
    rows = select(population(*fitness), DRAWS, sample_context(), **parameters)
    return np.bincount(rows, minlength=len(fitness)) / DRAWS


@pytest.mark.parametrize(
    ("select", "fitness", "parameters", "expected"),
    [
        # Eq. 17 with s = 1.5 and three agents gives 1.5, 1 and 0.5, over 3.
        (selection.rank, (2, 90, 3), {"pressure": 1.5}, (1 / 6, 1 / 2, 1 / 3)),
        (selection.roulette, (1, 3, 4), {}, (1 / 8, 3 / 8, 4 / 8)),
        (selection.roulette, (-1, 0, 2), {}, (0, 1 / 4, 3 / 4)),
        (selection.roulette, (0, 0), {}, (1 / 2, 1 / 2)),
        (selection.roulette, (-2, -2), {}, (1 / 2, 1 / 2)),
        # The k-th worst of n wins a contest of two with (k^2 - (k - 1)^2) / n^2.
        (selection.tournament, (5, 1, 9), {"size": 2}, (3 / 9, 1 / 9, 5 / 9)),
    ],
)
def test_selection_has_the_right_odds(select, fitness, parameters, expected):
    assert shares(select, fitness, **parameters) == pytest.approx(expected, abs=0.01)


def test_one_point_crossover_swaps_tails():
    fathers, mothers = np.ones((300, 6), np.uint8), np.zeros((300, 6), np.uint8)
    children = binary.one_point(fathers, mothers, sample_context())
    assert {"".join(map(str, son)) for son in children[::2]} == {"1" * k + "0" * (6 - k) for k in range(1, 7)}
    assert (children[::2] + children[1::2] == 1).all()


def test_multi_bit_mutation_only_sets_bits_that_fit():
    context = sample_context(words=60)
    before = np.eye(len(context.pool), dtype=np.uint8)
    after = binary.multi_bit(before.copy(), context, rate=1.0, bit_rate=1.0)
    assert (after >= before).all()
    for genome in after:
        room = 60 - genome @ context.pool.costs
        assert 0 <= room < context.pool.costs[genome == 0].min()
    assert (binary.multi_bit(before.copy(), context, rate=0.0, bit_rate=1.0) == before).all()


def test_cycle_crossover_swaps_one_cycle():
    # The cycles of places are {0, 1, 2}, {3} and {4, 5}.
    fathers, mothers = (np.array([row] * 200, np.int32) for row in ([0, 1, 2, 3, 4, 5], [1, 2, 0, 3, 5, 4]))
    children = permutation.cycle(fathers, mothers, sample_context(), rate=1.0).reshape(200, 12)
    assert set(map(tuple, children.tolist())) == {
        (1, 2, 0, 3, 4, 5, 0, 1, 2, 3, 5, 4),
        (0, 1, 2, 3, 4, 5, 1, 2, 0, 3, 5, 4),
        (0, 1, 2, 3, 5, 4, 1, 2, 0, 3, 4, 5),
    }


def test_insertion_moves_one_gene():
    expected = set()
    for source in range(5):
        for target in range(5):
            genes = list(range(5))
            genes.insert(target, genes.pop(source))
            expected.add(tuple(genes))
    mutants = permutation.insertion(np.array([range(5)] * 1000, np.int32), sample_context())
    assert set(map(tuple, mutants.tolist())) == expected


def test_random_permutations_are_uniform():
    context = sample_context("permutation")
    firsts = Counter(context.encoding.random(DRAWS, context)[:, 0].tolist())
    assert len(firsts) == len(context.pool)
    assert max(firsts.values()) < 1.15 * min(firsts.values())


def test_a_permutation_skips_what_does_not_fit():
    context = sample_context("permutation", words=60)
    genomes = context.encoding.random(50, context)
    for genome, extract in zip(genomes, context.encoding.decode(genomes, context), strict=True):
        expected, room = [], 60
        for gene in genome:
            if context.pool.costs[gene] <= room:
                expected.append(context.pool.sentences[gene])
                room -= context.pool.costs[gene]
        assert extract[extract >= 0].tolist() == expected


@pytest.mark.parametrize("encoding", ["binary", "permutation"])
def test_encode_undoes_decode(encoding):
    context = sample_context(encoding)
    extracts = context.encoding.decode(context.encoding.random(50, context), context)
    assert (context.encoding.decode(context.encoding.encode(extracts, context), context) == extracts).all()


def test_restricted_competition_keeps_the_elite_and_refuses_the_unfit():
    old, children = population(5, 9, 7, 6), Population(np.array([[10], [11], [12]]), np.array([1.0, 8.0, 5.5]))
    new = survival.restricted_competition(old, children, sample_context(), group=200)
    assert new.fitness.tolist() == [9, 5, 8, 5.5]
    assert new.genomes.ravel().tolist() == [1, 0, 11, 12]


@pytest.mark.parametrize(("outliers", "restarts"), [(1, True), (2, False)])
def test_restart_needs_nine_in_ten_near_the_mean(outliers, restarts):
    context = sample_context()
    context.spawn = lambda count, _: population(*[0] * count)
    old = population(*[110] * outliers, *[100] * (10 - outliers))
    new = survival.on_convergence(old, context)
    assert new.fitness.tolist() == ([110] + [0] * 9 if restarts else old.fitness.tolist())


@pytest.mark.parametrize("encoding", ["binary", "permutation"])
@pytest.mark.parametrize("search", [hill_climbing, guided])
def test_local_search_improves_and_reports_true_fitness(search, encoding):
    context = sample_context(encoding)
    extracts = context.encoding.decode(context.encoding.random(20, context), context)
    before = context.evaluate(extracts)
    extracts, after = search(extracts, before.copy(), context, steps=5, tries=3)
    assert context.evaluations == 20 + 20 * 5 * 3
    assert (after >= before).all()
    assert after.mean() > before.mean()
    assert after == pytest.approx(context.objective.evaluate(extracts))


def test_penalties_push_guided_search_off_a_local_optimum():
    def extracts_tried(regularisation):
        context, seen = sample_context(), set()
        start = context.encoding.decode(context.encoding.random(1, context), context)
        start, fitness = hill_climbing(start, context.evaluate(start), context, steps=100)
        evaluate = context.objective.evaluate
        context.objective.evaluate = lambda moves: seen.update(map(bytes, moves)) or evaluate(moves)
        guided(start, fitness, context, steps=300, regularisation=regularisation)
        return len(seen)

    assert extracts_tried(0.5) > 1.5 * extracts_tried(0.0)


def test_stock_deap_operator_repeats_and_leaves_the_global_generators(article):
    def run(global_seed):
        random.seed(global_seed)
        np.random.seed(global_seed)
        overrides = ["algo/mutation=mutShuffleIndexes", "algo.mutation.indpb=0.3", "algo/crossover=cxOrdered"]
        overrides += ["algo.population=6", "algo.stop.limit=2"]
        summary = evosum.summarize(article, 50, algo="permutation_weighted", overrides=overrides)
        assert random.random() == random.Random(global_seed).random()
        assert np.random.random() == np.random.RandomState(global_seed).random()
        return summary

    evosum.summarize(article, algo="ma_singledoc")  # a library that NLTK imports draws a number as it loads
    assert run(1) == run(2)
