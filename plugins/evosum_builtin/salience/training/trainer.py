"""From corpora to a model: the starting weights, the vocabulary, and how much of each corpus is seen."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from evosum import Indices, InputError, with_progress
from evosum_builtin.salience.model import FOREIGN, RARE, SLOTS, Model
from evosum_builtin.salience.network import LAYERS, WORD
from evosum_builtin.salience.training.examples import Corpus, Example, read_examples
from evosum_builtin.salience.training.learning import BATCH, fit
from evosum_builtin.salience.training.variation import varied

VOCABULARY = 2000  # the most words that one training adds
COMMON = 10  # a word must be in this many documents, so that a model tells nothing of any one
FIRST_RATE, LATER_RATE = 0.01, 0.002  # of learning, from scratch and from a trained model
# A corpus's share is its size to this power. A small one gets more passes, but too many make it be learnt by heart.
BALANCE = 0.8


def train(corpora: Sequence[Corpus], start: Model | None, passes: int, seed: int) -> Model:
    sets = [examples for corpus in corpora if (examples := read_examples(corpus))]
    if not sets:
        raise InputError("no document has words in both its text and a reference summary")
    rng, everything = np.random.default_rng(seed), [example for examples in sets for example in examples]
    language = Counter(example.text.language for example in everything).most_common(1)[0][0]
    model = _with_words(start or _untrained(rng), _common_terms(everything, language), language)
    shares = np.array([len(examples) for examples in sets]) ** BALANCE
    count = -(-passes * len(everything) // BATCH) * BATCH
    stream = with_progress(varied(sets, shares / shares.sum(), count, rng), count, " examples")
    fit(model, stream, count, LATER_RATE if start else FIRST_RATE)
    return model


def _untrained(rng: np.random.Generator) -> Model:
    weights = {"words": np.zeros((RARE + 1, WORD), np.float32)}
    for name, (inputs, outputs) in LAYERS.items():
        weights[name] = rng.normal(0, inputs**-0.5, (inputs + 1, outputs)).astype(np.float32)
        weights[name][-1] = (-2.5, 0.7) if name.endswith("odds") else 0.1  # most grams are not in a summary
    weights["context"] *= 0.3  # it is summed over all of a gram's occurrences
    return Model(weights, np.empty(0, np.int64), "")


def _common_terms(examples: Sequence[Example], language: str) -> Indices:
    """The commonest first."""
    held = [np.unique(example.text.terms) for example in examples if example.text.language == language]
    terms, counts = np.unique(np.concatenate(held), return_counts=True)
    ranked = np.argsort(-counts, kind="stable")[:VOCABULARY]
    return terms[ranked[counts[ranked] >= COMMON]]


def _with_words(model: Model, terms: Indices, language: str) -> Model:
    """A copy that also knows `terms`, and until it is trained predicts for `language` just what `model` does."""
    words = model.weights["words"]
    if language == model.language:
        terms = np.concatenate((model.vocabulary, terms))
    else:
        words = words[[FOREIGN, FOREIGN]]
    vocabulary = terms[np.sort(np.unique(terms % SLOTS, return_index=True)[1])]
    words = np.concatenate((words, words[[RARE] * (RARE + 1 + len(vocabulary) - len(words))]))
    return Model({name: each.copy() for name, each in model.weights.items()} | {"words": words}, vocabulary, language)
