"""Each fitness against its definition, worked out again in plain Python."""

import math
import statistics
from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import evosum
from evosum import Length, Problem, Scorer, as_extracts
from evosum.datasets import load_dataset
from evosum.text import Article, Record, build_document
from evosum_builtin.fitness import baselines, features, vectors
from evosum_builtin.fitness.rouge import rouge
from evosum_builtin.fitness.weighted import weighted

TITLE = "otter river"
SENTENCES = [
    "otter otter swim river",
    "heron fish river bank mud",
    "otter catch fish",
    "storm flood valley town bridge road",
    "heron nest bank",
    "town rebuild bridge",
]


def problem_of(sentences, length=Length(), title="", references=(), scorer=None):  # noqa: B008
    article = Article.from_blocks([("sentence", each) for each in sentences], title)
    document = build_document(Record("test", (article,), language="en"))
    return Problem(document, length.budget(document), references, scorer)


def cosine(one, other, idf=lambda rarity: math.log(rarity)):
    def vector(text):
        counts = Counter(text.split())
        holders = {term: sum(term in each.split() for each in SENTENCES) for term in counts}
        return {term: count / max(counts.values()) * idf(6 / (1 + holders[term])) for term, count in counts.items()}

    a, b = vector(one), vector(other)
    return sum(a[term] * b.get(term, 0) for term in a) / math.hypot(*a.values()) / math.hypot(*b.values())


def by_the_paper(extract):
    chosen, whole = [SENTENCES[index] for index in extract], " ".join(SENTENCES)
    pairs = [cosine(*pair) for pair in combinations(chosen, 2)]
    highest = max(cosine(*pair) for pair in combinations(SENTENCES, 2))
    best_titles = sorted((cosine(each, TITLE) for each in SENTENCES), reverse=True)[: len(chosen)]

    def length(among, sign=1):
        sizes = [len(each.split()) for each in among]
        mean, deviation = statistics.mean(sizes), statistics.pstdev(sizes) or math.inf
        powers = [math.exp(-(len(each.split()) - sign * mean) / deviation) for each in chosen]
        return sum((1 - power) / (1 + power) for power in powers)

    def cohesion(count):
        return math.log(sum(pairs) / max(count, 1) * 9 + 1) / math.log(highest * 9 + 1)

    return {
        "position": sum(math.sqrt(1 / (index + 1)) for index in extract),
        "title": statistics.mean(cosine(each, TITLE) for each in chosen) / statistics.mean(best_titles),
        "length": length(SENTENCES),
        "length_within_summary": length(chosen),
        "length_as_printed": length(SENTENCES, sign=-1),
        "cohesion": cohesion(len(pairs)),
        "cohesion_nonzero": cohesion(sum(map(bool, pairs))),
        "coverage": sum(cosine(whole, a) + cosine(whole, b) for a, b in combinations(chosen, 2)),
    }


@pytest.mark.parametrize("extract", [[0], [3], [1, 4], [0, 2, 3], [5, 1, 2, 0], [0, 1, 2, 3, 4, 5]])
def test_features_follow_the_equations(extract):
    problem, expected = problem_of(SENTENCES, title=TITLE), by_the_paper(extract)
    for name, value in expected.items():
        assert weighted(problem, weights={name: 3}).evaluate(as_extracts(extract)) == pytest.approx([value]), name
    weights = {"position": 0.35, "title": 0.35, "length": 0.29, "cohesion": 0.005, "coverage": 0.005}
    total = sum(weight * expected[name] for name, weight in weights.items())
    assert weighted(problem).evaluate(as_extracts(extract)) == pytest.approx([total])


def test_stop_words_add_no_length():
    problem = problem_of(["otter of the river", "heron fish mud"])
    assert features.length(problem) == pytest.approx(np.tanh([-0.5, 0.5]))
    assert features.length_with_stop_words(problem) == pytest.approx(np.tanh([0.5, -0.5]))


def test_equation_30():
    extract, whole = [0, 2, 4], " ".join(SENTENCES)
    expected = [
        by_the_paper([index])["position"]
        + cosine(SENTENCES[index], TITLE)
        + by_the_paper([index])["length"]
        + sum(
            cosine(SENTENCES[index], SENTENCES[other])
            + cosine(whole, SENTENCES[index])
            + cosine(whole, SENTENCES[other])
            for other in extract
            if other != index
        )
        for index in extract
    ]
    assert weighted(problem_of(SENTENCES, title=TITLE)).ratings(extract) == pytest.approx(expected)


def test_position_and_title_are_those_of_each_source():
    articles = (
        Article("Otters swim. Herons wade.", "Herons"),
        Article("Herons nest. Storms pass. Mud dries.", "Storms"),
    )
    document = build_document(Record("test", articles, language="en"))
    problem = Problem(document, Length().budget(document))
    assert features.position(problem) ** -2 == pytest.approx([1, 2, 1, 2, 3])
    assert (weighted(problem, weights={"title": 1}).alone(range(5)) > 0).tolist() == [False, True, False, True, False]


def pagerank(matrix):
    matrix = np.array(matrix)
    return np.linalg.solve(np.eye(6) - 0.85 * matrix / matrix.sum(axis=0), np.full(6, 0.15))


def test_textrank_equals_pagerank_on_the_full_graph():
    words = [each.split() for each in SENTENCES]
    graph = [[(a != b) * len({*a} & {*b}) / (math.log(len(a)) + math.log(len(b))) for a in words] for b in words]
    assert baselines.textrank(problem_of(SENTENCES)).alone(range(6)) == pytest.approx(pagerank(graph), abs=1e-4)


def test_lexrank_equals_pagerank_on_the_full_graph():
    graph = [[cosine(a, b, math.log1p) for a in SENTENCES] for b in SENTENCES]
    assert baselines.lexrank(problem_of(SENTENCES)).alone(range(6)) == pytest.approx(pagerank(graph), abs=1e-4)


lines = st.lists(st.sampled_from(["a", "b", "c", "cats", "cat", "a-b", "--", "the", "é"]), min_size=1, max_size=6).map(
    " ".join
)


@settings(max_examples=300)
@given(
    sentences=st.lists(lines, min_size=1, max_size=6),
    references=st.lists(st.lists(lines, min_size=1, max_size=3).map("\n".join), min_size=1, max_size=3),
    metrics=st.sampled_from([["rouge-1"], ["rouge-2"], ["rouge-1", "rouge-2"]]),
    limit=st.none() | st.integers(1, 12),
    stop_words=st.sampled_from([(), ("the", "b")]),
    alpha=st.sampled_from([0.5, 0.0, 0.8, 1.0]),
    data=st.data(),
)
def test_rouge_fitness_is_the_scorers_f(sentences, references, metrics, limit, stop_words, alpha, data):
    sentences = [*sentences, "c a"]
    scorer = Scorer(metrics, limit_words=limit, stop_words=stop_words, alpha=alpha)
    length = Length(limit, overflow="cut") if limit else Length()
    problem = problem_of(sentences, length, references=tuple(references), scorer=scorer)
    extract = data.draw(st.lists(st.integers(0, len(problem.document) - 1), unique=True, min_size=1))
    scores = scorer.score("\n".join(problem.document.sentences[index] for index in extract), references)
    expected = statistics.mean(score.f for score in scores.values())
    assert rouge(problem, metrics=metrics).evaluate(as_extracts(extract)) == pytest.approx([expected], abs=1e-4)


@pytest.mark.parametrize(
    ("algo", "expected"),
    [("topline_greedy", 0.8), ("topline_quick", 1.0), ("topline_memetic", 1.0), ("topline_exact", 1.0)],
)
def test_search_escapes_the_greedy_trap(algo, expected):
    # Greedy takes the third sentence, and then no other fits.
    article = Article.from_blocks(("sentence", each) for each in ("p q r", "s t u", "q r s t"))
    summary = evosum.topline(Record("trap", (article,), language="en"), "p q r s t u", 6, algo=algo)
    assert summary.fitness == pytest.approx(expected)


def test_a_long_document_gives_the_same_cosines(monkeypatch):
    extracts = np.array([[0, 2, 4, -1], [1, -1, -1, -1], [5, 3, 1, 4]], np.int32)
    from_table = vectors.sentence_vectors(problem_of(SENTENCES)).mean_cosines(extracts)
    monkeypatch.setattr(vectors, "PAIRED_SENTENCES", 3)
    assert vectors.sentence_vectors(problem_of(SENTENCES)).mean_cosines(extracts) == pytest.approx(from_table)


@pytest.mark.parametrize("limit", [None, 50, 130])
def test_rouge_fitness_counts_sentences_longer_than_a_block(limit):
    words = [f"w{number}" for number in range(400)]
    sentences = [" ".join(words[start : start + 45] * 2) for start in range(0, 400, 20)]
    references, scorer = (" ".join(words),), Scorer(["rouge-1"], limit_words=limit)
    problem = problem_of(sentences, Length(limit, overflow="cut") if limit else Length(), "", references, scorer)
    objective = rouge(problem)
    for extract in ([0, 1, 2], [19], [19, 18], [2, 0]):
        expected = scorer.score("\n".join(sentences[index] for index in extract), references)["rouge-1"].f
        assert objective.evaluate(as_extracts(extract)) == pytest.approx([expected], abs=1e-4)


@pytest.mark.parametrize("length", [{"words": 30}, {"words": 60, "overflow": "cut"}, {"sentences": 4}])
def test_the_default_topline_is_never_behind_greedy(length):
    for record in load_dataset(evosum.default_registry(), "sample"):
        references = record.references[0].splitlines()[:1]  # so short that fewer sentences would score higher
        quick = evosum.topline(record, references, **length)
        assert quick.fitness >= evosum.topline(record, references, **length, algo="topline_greedy").fitness
        assert len(quick.indices) == length.get("sentences", len(quick.indices))


def test_rouge_fitness_counts_a_word_hundreds_of_times():
    problem = problem_of(["otter " * 40] * 10, Length(1000), references=("otter " * 300,))
    assert rouge(problem).evaluate(as_extracts(range(10))) == pytest.approx([2 * 300 / (400 + 300)])
