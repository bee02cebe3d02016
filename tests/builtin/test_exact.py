"""The exact topline against enumeration."""

import random
import runpy
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest

import evosum
from evosum import ConfigError, InputError, Length, Scorer, load_algorithm
from evosum.datasets import load_dataset
from evosum.text import Article, Record
from evosum_builtin.exact import incumbent, tree

METRICS = ["rouge-1", "rouge-2", "rouge-1,rouge-2"]
RULES = ["forbid", "cut", "sentences"]
WORDS = ["otter", "heron", "river", "bank", "fish", "nest", "storm", "town", "road", "mud", "reed", "weir"]


def prepared(sentences, references, length, metrics="rouge-1", scorer=None, overrides=(), algo="topline_exact"):
    algorithm = load_algorithm(algo, [f"algo.fitness.metrics=[{metrics}]", *overrides])
    record = Record("test", (Article.from_blocks([("sentence", each) for each in sentences]),), language="en")
    return algorithm.prepare(algorithm.read(record), length, tuple(references), scorer)


def random_case(seed, rule, size=9, most=16):
    """Few distinct words, so that grams repeat and cross sentence ends."""
    rng = random.Random(seed)
    words = [*WORDS[: rng.randint(2, len(WORDS))], "the", "otter-heron", "--"]  # of no token to two

    def text(longest):
        return " ".join(rng.choices(words, k=rng.randint(1, longest)))

    sentences = ["otter"]
    for _ in range(rng.randint(size // 2, size - 1)):
        sentences.append(rng.choice([text(7), text(7), text(3), text(7), rng.choice(sentences), "the", "* *"]))
    rng.shuffle(sentences)
    references = [text(most + 4) + " otter" for _ in range(rng.randint(1, 3))]
    length = Length(sentences=rng.randint(1, 5)) if rule == "sentences" else Length(rng.randint(1, most), overflow=rule)
    settings = {"stop_words": rng.choice([(), ("the",)]), "alpha": rng.choice([0.5, 0.5, 0.5, 0, 0.2, 1])}
    return sentences, references, length, settings


def extracts_within(sentences, length):
    for size in range(1, len(sentences) + 1):
        for extract in combinations(range(len(sentences)), size):
            words = [len(sentences[index].split()) for index in extract]
            if length.sentences:
                allowed = size == min(length.sentences, len(sentences))
            else:
                allowed = sum(words[:-1]) < length.words if length.cut_at else sum(words) <= length.words
            if allowed:
                yield extract


def enumerated(sentences, references, length, metrics, settings):
    """Every allowed extract's F, by the scorer."""
    extracts = list(extracts_within(sentences, length))
    texts = ["\n".join(sentences[index] for index in extract) for extract in extracts]
    scores = evosum.score_many(
        texts, [references] * len(texts), metrics.split(","), limit_words=length.cut_at, **settings
    )
    return {
        extract: np.mean([f for _, _, f in score.values()]) for extract, score in zip(extracts, scores, strict=True)
    }


@pytest.fixture
def no_local_search(monkeypatch):
    """Local search alone solves most small cases, which would hide a bound that is too low."""
    monkeypatch.setattr(incumbent.Incumbent, "_climb", lambda self, extract, fitness: (extract, fitness))


@pytest.mark.parametrize("metrics", METRICS)
@pytest.mark.parametrize("rule", RULES)
def test_it_finds_the_best_of_all_extracts(rule, metrics, no_local_search):
    for seed in range(120):
        sentences, references, length, settings = random_case(seed, rule)
        scores = enumerated(sentences, references, length, metrics, settings)
        scorer = Scorer(limit_words=length.cut_at, **settings)
        solution = prepared(sentences, references, length, metrics, scorer).run()
        best = pytest.approx(max(scores.values()), abs=2e-5)  # the scorer rounds
        assert scores[tuple(solution.indices)] == best, seed
        assert solution.optimal
        assert solution.bound == solution.fitness == best
        assert solution.evaluations > 0


@pytest.mark.parametrize("metrics", METRICS)
@pytest.mark.parametrize("rule", RULES)
def test_the_bound_holds_when_it_stops_early(rule, metrics, monkeypatch, no_local_search):
    monkeypatch.setattr(tree, "SLICE", 1)
    stopped = 0
    for seed in range(30):
        sentences, references, length, settings = random_case(seed, rule, size=11, most=24)
        best = max(enumerated(sentences, references, length, metrics, settings).values())
        scorer = Scorer(limit_words=length.cut_at, **settings)
        solution = prepared(sentences, references, length, metrics, scorer, ["algo.method.time_limit=0"]).run()
        assert solution.fitness - 2e-5 <= best <= solution.bound + 2e-5, seed
        assert solution.optimal == (solution.bound == solution.fitness)
        stopped += not solution.optimal
    assert stopped


def long_case(size=400):
    rng = random.Random(0)
    words, weights = [f"w{rank}" for rank in range(300)], [1 / (rank + 1) for rank in range(300)]
    texts = [" ".join(rng.choices(words, weights, k=rng.randint(4, 20))) for _ in range(size + 60)]
    return texts[:size], [" ".join(texts[start : start + 20]) for start in range(size, size + 60, 20)]


def test_with_no_time_it_still_beats_greedy_and_bounds_closely():
    case = *long_case(), Length(200)
    solution = prepared(*case, overrides=["algo.method.time_limit=0"]).run()
    assert not solution.optimal
    assert prepared(*case, algo="topline_greedy").run().fitness < solution.fitness < solution.bound
    assert solution.bound < 1.2 * solution.fitness


def test_a_proof_repeats_and_ignores_the_seed_and_the_pool():
    case = *long_case(60), Length(50, overflow="cut"), "rouge-1,rouge-2"
    one, other = prepared(*case).run(seed=1), prepared(*case).run(seed=2)
    assert one.optimal
    assert (one.indices, one.evaluations) == (other.indices, other.evaluations)
    assert prepared(*case, overrides=["+algo.pool=2"]).run().fitness == one.fitness


def test_it_escapes_the_greedy_trap():
    text, reference = "Ant bee cat.\n\nDog eel fox.\n\nBee cat dog eel.", "ant bee cat dog eel fox"
    exact = evosum.topline(text, reference, words=6, algo="topline_exact")
    assert (exact.indices, exact.fitness) == ([0, 1], 1.0)
    assert evosum.topline(text, reference, words=6, algo="topline_greedy").fitness == pytest.approx(0.8)


@pytest.mark.parametrize("metrics", METRICS)
@pytest.mark.parametrize("reference", ["zebra crossing", "zebra", "..."])
def test_references_that_share_nothing_give_a_proven_zero(reference, metrics):
    solution = prepared(long_case()[0], [reference], Length(100), metrics).run()
    assert solution.indices
    assert (solution.fitness, solution.bound, solution.optimal) == (0, 0, True)


def test_a_budget_beyond_the_document_is_no_burden():
    solution = prepared(["otter river", "storm", "heron"], ["otter river heron"], Length(10**15)).run()
    assert (solution.indices, solution.optimal) == ([0, 2], True)


def test_too_large_a_problem_is_refused():
    with pytest.raises(InputError, match="topline_memetic"):
        prepared(*long_case(2000), Length(6000)).run()


def test_another_fitness_is_refused():
    text = " ".join(f"The {word} is here." for word in WORDS)
    with pytest.raises(ConfigError, match="fitness rouge"):
        evosum.topline(text, "The otter.", 8, algo="topline_exact", overrides=["algo/fitness=lexrank"])


def test_the_example_labels_the_sample(capsys):
    runpy.run_path(str(Path(__file__).parents[2] / "examples" / "oracle_labels.py"), run_name="__main__")
    assert capsys.readouterr().out.count('"labels": [') == 10


@pytest.mark.parametrize(("metric", "floor"), [("rouge-1", 0.62056), ("rouge-2", 0.37476)])
def test_all_of_duc_2002_is_proven(metric, floor, data_folder):
    algorithm = load_algorithm("topline_exact", [f"algo.fitness.metrics=[{metric}]"])
    solutions = [
        algorithm.prepare(algorithm.read(record), Length(100, overflow="cut"), record.references).run()
        for record in load_dataset(evosum.default_registry(), "duc02", data_folder / "duc2002")
    ]
    assert sum(solution.optimal for solution in solutions) == 567
    # The floors are an independent solver's optima, on sentences that still hold their wire markers.
    assert floor <= np.mean([solution.fitness for solution in solutions]) < floor + 3e-4
