"""Focusing any algorithm on a question, by narrowing the sentences that it may choose."""

import re

import numpy as np

from evosum.evolution.arrays import Floats, Indices
from evosum.evolution.budget import Budget
from evosum.text import Document

# An answer often runs on without repeating the question's words, so neighbours inherit some relevance.
INHERITED = {1: 0.3, 2: 0.1, -1: 0.1}
STRONG = 0.6  # of the best match
CHOICE = 1.3  # budgets' worth of sentences that the algorithm is left with, at least


def query_relevance(document: Document) -> Floats | None:
    """The share of the query's terms that each sentence holds, rare terms counting most."""
    query, tokens, count = document.tokenize([_with_short_forms(document)]), document.tokens, len(document)
    sentence_of = np.repeat(np.arange(count), np.diff(tokens.bounds))
    matched = np.zeros(count)
    # A stop list holds words that can be the point of a question ("second", "value"), so they count a little.
    for term, stop in dict(zip(query.terms.tolist(), query.stop.tolist(), strict=True)).items():
        holders = np.unique(sentence_of[tokens.terms == term])
        matched[holders] += np.log1p(count / max(len(holders), 1)) * (0.05 if stop else 1)
    if not np.isin(query.terms if query.stop.all() else query.terms[~query.stop], tokens.terms).any():
        return None
    relevance, sections = matched.copy(), np.array(document.section_of)
    for step, share in INHERITED.items():
        heirs = np.arange(max(step, 0), count + min(step, 0))
        inherited = share * matched[heirs - step] * (sections[heirs] == sections[heirs - step])
        relevance[heirs] = np.maximum(relevance[heirs], inherited)
    return relevance / relevance.max()


def _with_short_forms(document: Document) -> str:
    """ROUGE's English stemmer leaves words of three letters alone, so "pay" would not find "pays" ("pai")."""
    words = re.findall(r"\b([a-z]{2}[ye])s?\b", document.query.lower()) if document.language.code == "en" else []
    stops = document.language.lexicon.stop_words
    return " ".join([document.query, *(f"{word} {word}s" for word in words if word not in stops)])


def most_relevant(sentences: Indices, relevance: Floats, budget: Budget) -> Indices:
    """The strong matches, and as many of the next best as it takes to leave a choice."""
    ranked = sentences[np.argsort(-relevance[sentences], kind="stable")]
    totals = np.cumsum(budget.costs[ranked])
    matching = np.count_nonzero(relevance[ranked])
    needed = np.searchsorted(totals, budget.least) + 1
    roomy = min(np.searchsorted(totals, CHOICE * budget.most, "right"), matching)
    return np.sort(ranked[: max(needed, roomy, np.count_nonzero(relevance[ranked] >= STRONG))])
