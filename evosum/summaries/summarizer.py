"""From a Record to its Summary."""

import re
import warnings
from dataclasses import dataclass
from functools import partial
from itertools import islice

from evosum.datasets import Unreadable
from evosum.errors import InputError
from evosum.evolution.algorithm import Algorithm, Search
from evosum.evolution.budget import Length
from evosum.summaries.summary import Sentence, Summary
from evosum.text import Document, Record

ELLIPSIS = "…"


@dataclass(frozen=True)
class Summarizer:
    algorithm: Algorithm
    length: Length
    seed: int = 0

    def summarize(self, record: Record) -> Summary:
        search = self._prepare(record)
        problem, solution = search.problem, search.run(self.seed)
        document, indices = problem.document, solution.indices
        if not self.algorithm.is_topline and self.algorithm.settings["order"]["name"] == "as_found":
            indices.sort()  # the order in which a search came upon them means nothing to a reader
        if document.query and problem.relevance is None and not self.algorithm.is_topline:
            warnings.warn(f"{record.id}: no word of the query occurs, so this is a general summary", stacklevel=3)
        sentences = []
        for index, score in zip(indices, search.objective.ratings(indices).tolist(), strict=True):
            text, end, cut = shown(search, index)
            sentence = Sentence(text)
            sentence.index, sentence.source, sentence.score = index, document.source_of[index], score
            sentence.start, sentence.end, sentence.cut = document.spans[index][0], end, cut
            sentences.append(sentence)
        reasons = partial(self._reasons, record, indices)
        about = (document.id, document.title, document.language.code)
        outcome = (solution.fitness, solution.optimal, solution.bound)
        return Summary(*about, sentences, *outcome, document.query, document.sources, reasons)

    def attempt(self, record: Record | Unreadable) -> Summary | InputError:
        """For batches: a bad input gives its error, and does not stop the rest."""
        try:
            return InputError(record.message) if isinstance(record, Unreadable) else self.summarize(record)
        except InputError as error:
            return error

    def _prepare(self, record: Record) -> Search:
        return self.algorithm.prepare(self.algorithm.read(record), self.length, record.references)

    def _reasons(self, record: Record, indices: list[int]) -> list[str]:
        search = self._prepare(record)
        explain, relevance = search.objective.explain, search.problem.relevance
        reasons = explain(indices) if explain else [""] * len(indices)
        if relevance is None:
            return reasons
        matches = [f"matches the query at {relevance[index]:.0%} of the best match" for index in indices]
        return ["; ".join(filter(None, pair)) for pair in zip(matches, reasons, strict=True)]


def shown(search: Search, index: int) -> tuple[str, int, bool]:
    """A sentence's text in a summary, the offset of its end, and whether it had to be cut to fit."""
    document, budget = search.problem.document, search.problem.budget
    if budget.cut or budget.costs[index] <= budget.most:
        return document.sentences[index], document.spans[index][1], False
    return *_first_words(document, index, budget.most), True


def _first_words(document: Document, index: int, count: int) -> tuple[str, int]:
    # The sentence, its spaced form and its span differ only in whitespace, so other characters mark the place.
    kept = len("".join(document.spaced[index].split()[:count]))
    start, end = document.spans[index]
    source = document.sources[document.source_of[index]].text

    def end_of_kept(text: str) -> int:
        return next((match.end() for match in islice(re.finditer(r"\S", text), kept - 1, None)), len(text))

    sentence = document.sentences[index]
    return sentence[: end_of_kept(sentence)] + ELLIPSIS, start + end_of_kept(source[start:end])
