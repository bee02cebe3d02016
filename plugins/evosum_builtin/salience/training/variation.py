"""Varying the training examples, so that a model also serves texts unlike those of its corpora."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy import sparse

from evosum import Floats, Indices
from evosum.text import DIGIT
from evosum_builtin.salience.features import ROOMY, TERSE
from evosum_builtin.salience.numbering import number_grams
from evosum_builtin.salience.text import Text
from evosum_builtin.salience.training.examples import Example

# The share of the examples that each variation is applied to.
LOWER_CASED = 0.1
FOREIGN = 0.15  # read without the vocabulary
WITHOUT_STOP_WORDS = 0.1  # of the foreign ones, as some languages have no list
UNTITLED = 0.5  # of those that have a title
TITLED = 0.4  # of those that have none
CLUSTERED = 0.02
LENGTHENED = 0.5  # of those with a terse summary
TITLE_FROM_REFERENCE = 0.15  # of the invented titles; the others come from the first sentence
CLUSTER_TOKENS = 8000


def varied(
    corpora: Sequence[Sequence[Example]], shares: Floats, count: int, rng: np.random.Generator
) -> Iterator[Example]:
    """`count` examples, of which each corpus gives its share."""
    queues: list[list[int]] = [[] for _ in corpora]
    topics = [_topics(corpus) for corpus in corpora]
    for which in rng.choice(len(corpora), count, p=shares):
        corpus = corpora[which]
        queues[which] = queues[which] or rng.permutation(len(corpus)).tolist()
        members = [queues[which].pop()]
        if rng.random() < CLUSTERED:
            likeness = topics[which] @ topics[which][members].toarray()[0]
            nearest = np.argsort(-likeness, kind="stable")[: rng.integers(2, 12)]
            sizes = np.cumsum([len(corpus[each].text.terms) for each in nearest])
            members = rng.permutation(nearest[sizes <= CLUSTER_TOKENS]).tolist() or members
        examples = [corpus[each] for each in members]
        if examples[0].length < (TERSE + ROOMY) / 2 and rng.random() < LENGTHENED:
            examples = list(map(_lengthened, examples))
        text, references, length = _joined(examples, rng)
        if rng.random() < LOWER_CASED:
            text = text._replace(shapes=text.shapes & DIGIT)
        if rng.random() < FOREIGN:
            text = text._replace(language="", stop=text.stop & (rng.random() >= WITHOUT_STOP_WORDS))
        yield Example(text, references, length)


def _lengthened(example: Example) -> Example:
    """A stand-in for a roomy summary: the terse one, and beside it the sentences that it was drawn from.

    People who have more room copy more of each sentence that they use.
    """
    text, reference = example.text, example.references[0]
    grams, sizes = number_grams(text, reference), np.diff(text.bounds)
    sentence_of = np.repeat(np.arange(len(sizes)), sizes)
    unmatched = np.zeros(len(grams.counts) + 1)  # the last place stands for no gram
    unmatched[grams.echoes], unmatched[-1] = 1, 0
    unmatched[grams.at[0, text.stop]] *= 0.1
    drawn = np.zeros(len(sizes), bool)
    while sizes @ drawn < 1.6 * len(reference):
        matches = np.bincount(sentence_of, unmatched[grams.at].sum(axis=0), len(sizes)) / np.sqrt(sizes + 5)
        if matches[best := matches.argmax()] < 0.4:  # about two words of an average sentence
            break
        drawn[best], unmatched[grams.at[:, sentence_of == best]] = True, 0
    return Example(text, [reference, text.terms[drawn[sentence_of]]], ROOMY) if drawn.any() else example


def _joined(members: list[Example], rng: np.random.Generator) -> Example:
    """Related examples as the sources of one, which all their references summarize. Titles come and go."""
    texts, chance = [member.text for member in members], rng.random()
    if len(texts[0].title):
        titles = [text.title if chance >= UNTITLED else text.title[:0] for text in texts]
    else:
        titles = [_invented_title(each, rng) if chance < TITLED else each.text.title for each in members]
    if len(members) == 1:
        return members[0]._replace(text=texts[0]._replace(title=titles[0]))
    parts = {name: np.concatenate([getattr(text, name) for text in texts]) for name in Text._fields[:-1]}
    parts["bounds"] = np.concatenate([[0], *(np.diff(text.bounds) for text in texts)]).cumsum()
    parts["title"] = np.concatenate(titles)
    references = [reference for member in members for reference in member.references]
    return Example(Text(**parts, language=texts[0].language), references, members[0].length)


def _invented_title(example: Example, rng: np.random.Generator) -> Indices:
    """Like a headline, it holds some words of the main point, and leaves out most stop words."""
    text = example.text
    if rng.random() < TITLE_FROM_REFERENCE:
        terms = example.references[0][: rng.integers(6, 14)]
    else:
        terms = text.terms[: text.bounds[1]]
    chances = np.where((terms[:, None] == text.terms[text.stop][:200]).any(axis=1), 0.25, 0.8)
    return terms[rng.random(len(terms)) < chances * min(7 / max(chances.sum(), 1), 1)]


def _topics(corpus: Sequence[Example]) -> sparse.csr_array:
    """A tf-idf vector of unit length for the opening of each example."""
    openings = [example.text.terms[:200] for example in corpus]
    rows = np.repeat(np.arange(len(corpus)), [len(opening) for opening in openings])
    columns = np.unique(np.concatenate(openings), return_inverse=True)[1]
    vectors = sparse.csr_array((np.ones(len(rows)), (rows, columns)))
    rarity = np.log((len(corpus) + 1) / np.bincount(vectors.indices))
    vectors.data = np.sqrt(vectors.data) * rarity[vectors.indices] ** 2
    return sparse.csr_array(vectors / np.sqrt(vectors.power(2).sum(axis=1))[:, None].clip(1e-9))
