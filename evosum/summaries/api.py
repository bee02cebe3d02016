"""The Python interface."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, Literal

from evosum.config.algorithms import DEFAULT_ALGORITHM, load_algorithm
from evosum.datasets import Unreadable
from evosum.errors import ConfigError, InputError
from evosum.evolution.budget import Length, Overflow
from evosum.evolution.parameters import checked
from evosum.parallel import checked_jobs, ordered_map
from evosum.summaries.inputs import Source, as_record, described
from evosum.summaries.summarizer import Summarizer
from evosum.summaries.summary import Summary
from evosum.text import Record, get_language

Algo = str | os.PathLike[str]


def summarize(
    text: Source,
    words: int | None = None,
    *,
    sentences: int | None = None,
    ratio: float | None = None,
    title: str | None = None,
    query: str | None = None,
    language: str | None = None,
    algo: Algo = DEFAULT_ALGORITHM,
    seed: int = 0,
    overrides: Iterable[str] = (),
) -> Summary:
    """Summarize a string, a file given as a Path, or a list of those together.

    The length is `words` (100 by default), `sentences` or a `ratio` of the sentences. `query` focuses the summary
    on a question. `algo` is a name or a YAML file, and `overrides` change it: `["algo.mutation.rate=0.3"]`.
    """
    summarizer = make_summarizer(Length(words, sentences, ratio), algo, overrides, seed, title, query, language)
    return summarizer.summarize(described(as_record(text), title, query, language))


def summarize_many(
    texts: Iterable[Source],
    words: int | None = None,
    *,
    sentences: int | None = None,
    ratio: float | None = None,
    title: str | None = None,
    query: str | None = None,
    language: str | None = None,
    algo: Algo = DEFAULT_ALGORITHM,
    seed: int = 0,
    overrides: Iterable[str] = (),
    jobs: int = 1,
    errors: Literal["raise", "yield"] = "raise",
) -> Iterator[Any]:
    """A Summary for each text, lazily and in order, in `jobs` processes.

    With `errors="yield"`, a text that cannot be summarized gives its InputError, and the rest go on.
    """
    if isinstance(texts, str | bytes | os.PathLike):
        raise InputError("summarize_many takes a list or other iterable of texts; for one, call summarize")
    summarizer = make_summarizer(Length(words, sentences, ratio), algo, overrides, seed, title, query, language)
    checked("errors", errors, Literal["raise", "yield"])

    def records() -> Iterator[Record | Unreadable]:
        for number, text in enumerate(texts):
            try:
                yield described(as_record(text, f"text {number}"), title, query, language)
            except InputError as error:
                yield Unreadable(f"text {number}", str(error))

    def raising(results: Iterator[Summary | InputError]) -> Iterator[Summary]:
        for result in results:
            if isinstance(result, InputError):
                raise result
            yield result

    results = ordered_map(summarizer.attempt, records(), checked_jobs(jobs))
    return raising(results) if errors == "raise" else results


def topline(
    text: Source,
    references: str | Sequence[str],
    words: int | None = None,
    *,
    sentences: int | None = None,
    ratio: float | None = None,
    overflow: Overflow = "forbid",
    metrics: Sequence[str] | str | None = None,
    title: str | None = None,
    language: str | None = None,
    algo: Algo = "topline_quick",
    seed: int = 0,
    overrides: Iterable[str] = (),
) -> Summary:
    """An extract that scores high against the references. Its `fitness` is its ROUGE F (ROUGE-1 by default).

    The default search is quick. `algo="topline_memetic"` searches longer, and `"topline_exact"` proves its optimum.
    """
    references = (
        tuple(references) if isinstance(references, Iterable) and not isinstance(references, str) else (references,)
    )
    if not all(isinstance(each, str) for each in references) or not any(map(str.strip, references)):
        raise InputError("references must be a string or a list of strings, and not all empty")
    overrides = [overrides] if isinstance(overrides, str) else list(overrides)
    if metrics is not None:
        overrides.append(f"algo.fitness.metrics=[{metrics if isinstance(metrics, str) else ','.join(metrics)}]")
    summarizer = make_summarizer(
        Length(words, sentences, ratio, overflow), algo, overrides, seed, title, None, language
    )
    if not summarizer.algorithm.is_topline:
        raise ConfigError(f"{algo} is not a topline; call summarize, or choose one such as topline_exact")
    record = described(as_record(text), title, None, language)
    return summarizer.summarize(replace(record, references=references))


def make_summarizer(
    length: Length, algo: Algo, overrides: Iterable[str], seed: int, title: Any, query: Any, language: Any
) -> Summarizer:
    """Check every argument before any text is read."""
    _check_description(title, query, language)
    return Summarizer(load_algorithm(algo, overrides), length, checked("seed", seed, int))


def _check_description(title: Any, query: Any, language: Any) -> None:
    for name, value in (("title", title), ("query", query), ("language", language)):
        if value is not None:
            checked(name, value, str)
    if language:
        get_language(language)
