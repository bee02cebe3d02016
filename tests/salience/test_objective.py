"""Expected ROUGE and its penalties, against values worked out without the kernels."""

import math
from collections import Counter
from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import evosum
from evosum.text import Article, Record
from evosum_builtin.salience import coherence
from evosum_builtin.salience.features import describe
from evosum_builtin.salience.model import load_model
from evosum_builtin.salience.numbering import number_grams
from evosum_builtin.salience.text import read_text


def document_of(*sentences, language="en"):
    article = Article.from_blocks(("sentence", each) for each in sentences)
    return evosum.load_algorithm().read(Record("test", (article,), language=language))


def search_of(document, words=30, weight=1):
    algorithm = evosum.load_algorithm("salience", [f"algo.fitness.coherence={weight}"])
    return algorithm.prepare(document, evosum.Length(words))


def fitness(search, *extract):
    return search.objective.evaluate(evosum.as_extracts(list(extract)))[0]


@settings(max_examples=60)
@given(st.lists(st.lists(st.sampled_from(["ox", "elk", "yak", "emu"]), min_size=1, max_size=7), min_size=1, max_size=5))
def test_grams_are_counted_within_sentences(lines):
    grams = number_grams(read_text(document_of(*map(" ".join, lines))), np.empty(0, np.int64))
    unigrams = Counter(word for line in lines for word in line)
    bigrams = Counter(pair for line in lines for pair in pairwise(line))
    assert grams.counts.tolist() == [*unigrams.values(), *bigrams.values()]
    assert grams.unigrams == len(unigrams)


def test_the_fitness_is_the_expected_f():
    lines = ["red fox red fox red", "red fox ran far away", "owl sat very still there"]
    document = document_of(*lines)
    text = read_text(document)
    odds = load_model().predict(text, describe(text, 30))
    words = [line.split() for line in lines]
    known = list(dict.fromkeys([*(word for each in words for word in each), *(p for w in words for p in pairwise(w))]))
    for extract in ([0], [0, 1], [1, 2], [0, 1, 2]):
        held, matches = Counter(gram for index in extract for gram in [*words[index], *pairwise(words[index])]), 0
        for gram, count in held.items():
            level, fall = odds[known.index(gram)]
            matches += sum(1 / (1 + k ** math.exp(fall) / 0.3 / math.exp(level)) for k in range(1, count + 1))
        expected = matches / 2 / (0.75 * 30 + 0.25 * 5 * len(extract))
        assert fitness(search_of(document, weight=0), *extract) == pytest.approx(expected, rel=1e-4)


@pytest.mark.parametrize(
    ("sentence", "flaws"),
    [
        ("The bridge will open again in May.", []),
        ("He said that the bridge would open.", ["REFERS"]),
        ("However, the bridge will stay shut.", ["CONTINUES"]),
        ('"The bridge will open in May," she said.', ["REFERS"]),
        ("Okonedo said that she would open it.", []),
        ('"He was right about the bridge," Okonedo said.', []),
        ("This paper measures the load on the bridge.", []),
        ("This leaves the town without a bridge.", ["REFERS"]),
        ('Okonedo said, "The bridge will open in May.', ["QUOTE_AFTER"]),
        ("What the council will do next", ["FRAGMENT"]),
        ("Not so.", ["FRAGMENT"]),
        ("to open the bridge again in May.", ["FRAGMENT"]),
        ("Will the bridge ever open again?", ["QUESTION"]),
        ("Ann Reed contributed to this report.", ["ASIDE"]),
        ("Two cracks were reported by the engineers.", []),
    ],
)
def test_flaws(sentence, flaws):
    document = document_of("It rained on the town all week.", "The river rose by two metres.", sentence)
    found = coherence.find_flaws(document, read_text(document))
    assert not found[:2].any()
    assert np.flatnonzero(found[2]).tolist() == [getattr(coherence, name) for name in flaws]


def test_links_are_known_in_other_languages():
    sentences = "Der Fluss stieg um zwei Meter.", "Trotzdem blieb die alte Brücke offen."
    document = document_of(*sentences, language="de")
    assert coherence.find_flaws(document, read_text(document))[:, coherence.CONTINUES].tolist() == [0, 1]


def test_a_sentence_pays_only_when_parted_from_what_it_leans_on():
    document = document_of(
        "The river rose by two metres.",
        "Okonedo closed the old iron bridge.",
        "She will open it again in May.",
        'Reed said, "The ribs of the bridge are cracked.',
        'Nobody should walk on them now."',
    )
    free, charged = search_of(document, weight=0), search_of(document)
    paid = {(1, 2): 0, (0, 2): 1.5, (2,): 7.5, (0, 3, 4): 0, (0, 3): 4, (0, 4): 4}
    for extract, matches in paid.items():
        assert fitness(free, *extract) - fitness(charged, *extract) == pytest.approx(matches / 2 / 30)


def test_the_short_search_comes_near_the_optimum():
    algorithm, shares = evosum.load_algorithm(), []
    for record in evosum.datasets.load_dataset(evosum.default_registry(), "sample"):
        search = search_of(document_of(*algorithm.read(record).sentences[:12]), words=60)
        costs = search.problem.budget.costs
        options = (each for size in range(1, 6) for each in combinations(range(len(costs)), size))
        best = max(fitness(search, *each) for each in options if 48 <= costs[list(each)].sum() <= 60)
        shares.append(search.run().fitness / best)
    assert 0.99 < np.mean(shares) <= 1 + 1e-9


def test_it_beats_lead_on_the_sample():
    ours, lead = (evosum.run_experiment([f"algo={algo}", "budget.words=60"]) for algo in ("salience", "lead"))
    assert ours["scores"]["rouge-1"]["f"] > lead["scores"]["rouge-1"]["f"]


def test_each_choice_is_explained_by_its_own_words(article):
    document = evosum.load_algorithm().read(Record("test", (Article(article),)))
    search = search_of(document, words=60)
    extract = search.run().indices
    for index, reason in zip(extract, search.objective.explain(extract), strict=True):
        words = [each.split()[0] for each in reason.partition(": ")[2].split(", ")]
        assert words
        assert all(word in document.sentences[index] for word in words)
