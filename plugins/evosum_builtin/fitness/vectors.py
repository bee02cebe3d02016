"""Sentences as sparse vectors of term weights (Mendoza et al. 2014, Eq. 1 and 2)."""

from functools import cached_property
from typing import Literal

import numpy as np

from evosum import Document, Extracts, Floats, Indices, Problem, kernel

Idf = Literal["paper", "smoothed"]
PAIRED_SENTENCES = 500  # all pairs of a book are too many


class SentenceVectors:
    """Entry `i` gives the term `columns[i]` a weight in the sentence `rows[i]`. Each vector has length 1.

    A cosine ignores a vector's scale, so Eq. 1's division by the highest frequency is left out.
    """

    def __init__(self, document: Document, idf: Idf) -> None:
        self.document, self.count, tokens = document, len(document), document.tokens
        content = ~tokens.stop
        self.terms, columns = np.unique(tokens.terms[content], return_inverse=True)
        rows = np.repeat(np.arange(self.count), np.diff(tokens.bounds))[content]
        cells, counts = np.unique(rows * len(self.terms) + columns, return_counts=True)
        self.frequencies = counts.astype(float)
        self.rows, self.columns = np.divmod(cells, max(len(self.terms), 1))
        self.starts = self.rows.searchsorted(np.arange(self.count + 1))
        rarity = self.count / (1 + np.bincount(self.columns))
        # As printed, a term in every sentence weighs less than nothing, but in both vectors: cosines stay >= 0.
        self.idf = np.log(rarity) if idf == "paper" else np.log1p(rarity)
        weights = self.frequencies * self.idf[self.columns]
        norms = np.sqrt(self.per_sentence(weights**2))
        self.weights = weights / np.where(norms, norms, 1)[self.rows]
        # Unsigned, to spare numba's check for a negative index; the last is scratch space.
        self._for_kernel = self.starts.view(np.uint64), self.columns.view(np.uint64), self.weights, self.idf * 0

    def per_sentence(self, entries: Floats) -> Floats:
        return np.bincount(self.rows, entries, self.count).astype(float, copy=False)

    def per_term(self, entries: Floats) -> Floats:
        return np.bincount(self.columns, entries, len(self.terms)).astype(float, copy=False)

    def cosines(self, counts: Floats, entries: slice = slice(None)) -> Floats:
        """Between each sentence (of the given entries) and a text with these counts of the terms."""
        vector = counts * self.idf
        products = self.weights[entries] * vector[self.columns[entries]] / (np.sqrt(vector @ vector) or 1)
        return np.bincount(self.rows[entries], products, self.count).astype(float, copy=False)

    @cached_property
    def sizes(self) -> Floats:
        """Each sentence's count of words that are not stop words."""
        return self.per_sentence(self.frequencies)

    @cached_property
    def to_document(self) -> Floats:
        return self.cosines(self.per_term(self.frequencies))

    @cached_property
    def to_title(self) -> Floats:
        """Each sentence's cosine with the title of its own source, or with the query if there is one."""
        document, similarities = self.document, np.zeros(self.count)
        titles = document.tokenize([document.query or source.title for source in document.sources])
        edges = self.starts[np.searchsorted(document.source_of, np.arange(len(document.sources) + 1))]
        for source in range(len(document.sources) if len(self.terms) else 0):
            tokens = slice(*titles.bounds[source : source + 2])
            terms = titles.terms[tokens][~titles.stop[tokens]]
            columns = self.terms.searchsorted(terms).clip(max=len(self.terms) - 1)
            counts = np.bincount(columns, self.terms[columns] == terms, len(self.terms))
            similarities += self.cosines(counts.astype(float), slice(*edges[source : source + 2]))
        return similarities

    @cached_property
    def cosine_table(self) -> Floats:
        """The cosine of each two of the first `PAIRED_SENTENCES`, with zeros on the diagonal."""
        count = min(self.count, PAIRED_SENTENCES)
        table, both = np.zeros((count, count)), pairs(np.arange(count)[None])
        table[both[:, 0], both[:, 1]] = self._from_vectors(both)
        return table + table.T

    def mean_cosines(self, extracts: Extracts) -> Floats:
        """For each extract, the mean cosine over its pairs of sentences, or 0 if it has none."""
        if self.count > PAIRED_SENTENCES:
            return self._from_vectors(extracts)
        means = np.empty(len(extracts))
        _average_entries(extracts, self.cosine_table, means)
        return means

    def _from_vectors(self, extracts: Extracts) -> Floats:
        means = np.empty(len(extracts))
        _average_pairs(extracts, *self._for_kernel, means)
        return means


def pairs(rows: Indices) -> Extracts:
    """Every pair from each row, as an extract of two sentences."""
    return np.ascontiguousarray(rows[:, np.transpose(np.triu_indices(rows.shape[1], 1))].reshape(-1, 2), np.int32)


def sentence_vectors(problem: Problem, idf: Idf = "paper") -> SentenceVectors:
    """Built once for a problem, with the `idf` of the first caller, which is the fitness."""
    if "vectors" not in problem.shared:
        problem.shared["vectors"] = SentenceVectors(problem.document, idf)
    return problem.shared["vectors"]


@kernel
def _average_entries(extracts: Extracts, table: Floats, means: Floats) -> None:
    for row in range(len(extracts)):
        total, size = 0.0, 0
        while size < extracts.shape[1] and extracts[row, size] >= 0:
            for place in range(size):
                total += table[np.uint32(extracts[row, size]), np.uint32(extracts[row, place])]
            size += 1
        means[row] = total / max(size * (size - 1) // 2, 1)


@kernel
def _average_pairs(
    extracts: Extracts, starts: Indices, columns: Indices, weights: Floats, sums: Floats, means: Floats
) -> None:
    """Each sentence is multiplied by the sum of those before it, so the cost is linear in the extract."""
    for row in range(len(extracts)):
        total, size = 0.0, 0
        while size < extracts.shape[1] and extracts[row, size] >= 0:
            for entry in range(starts[extracts[row, size]], starts[extracts[row, size] + 1]):
                total += weights[entry] * sums[columns[entry]]
                sums[columns[entry]] += weights[entry]
            size += 1
        for place in range(size):
            for entry in range(starts[extracts[row, place]], starts[extracts[row, place] + 1]):
                sums[columns[entry]] = 0
        means[row] = total / max(size * (size - 1) // 2, 1)
