"""From strings to scores."""

import hashlib
import os
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import pairwise
from numbers import Integral, Real
from pathlib import Path
from typing import Any

import numpy as np

from evosum.errors import ConfigError, InputError, unknown
from evosum.rouge.batch import Batch, cut_to_bytes, flatten, within_words
from evosum.rouge.metrics import Score, measure, parse_metric
from evosum.text.english import stem_words
from evosum.text.tokens import Lexicon, Tokens, fold, tokenize
from evosum.version import __version__

References = str | Iterable[str]

DEFAULT_METRICS = ("rouge-1", "rouge-2", "rouge-l")
_BATCH_CHARACTERS = 1 << 16  # enough to hide Python's overhead, and small enough to stay in the cache
_BLANKS = (" ", "\t", "\r", "\v", "\f")
_as_score = partial(tuple.__new__, Score)


@dataclass(frozen=True)
class Scorer:
    """ROUGE with fixed settings. In a text, a newline separates sentences."""

    metrics: Sequence[str] = DEFAULT_METRICS
    stem: bool = True
    limit_words: int | None = None  # both limits cut the references too
    limit_bytes: int | None = None
    stop_words: Collection[str] | str | Path | None = ()  # the words, or a file with one on each line
    reference: str = "pooled"  # or "best": the one of highest recall
    alpha: float = 0.5  # F is precision at 1, and recall at 0
    tokens: str = "unicode"  # or "perl": everything outside ASCII separates tokens

    def __post_init__(self) -> None:
        names = (self.metrics,) if isinstance(self.metrics, str) else self.metrics
        settle = partial(object.__setattr__, self)
        settle("metrics", tuple(dict.fromkeys(names)))
        if not [parse_metric(name) for name in self.metrics]:
            raise ConfigError("name at least one metric, such as rouge-1")
        if self.stem not in (True, False):
            raise ConfigError(f"stem must be true or false, not {self.stem!r}")
        settle("limit_words", _checked_limit("limit_words", self.limit_words))
        settle("limit_bytes", _checked_limit("limit_bytes", self.limit_bytes))
        if self.limit_words and self.limit_bytes:
            raise ConfigError("give a word limit or a byte limit, not both")
        if self.reference not in ("pooled", "best"):
            raise unknown("reference rule", self.reference, ("pooled", "best"))
        if not isinstance(self.alpha, Real) or not 0 <= self.alpha <= 1:
            raise ConfigError(f"alpha must be from 0 to 1, not {self.alpha!r}")
        settle("alpha", float(self.alpha))
        if self.tokens not in ("unicode", "perl"):
            raise unknown("token rule", self.tokens, ("unicode", "perl"))
        words = self.stop_words
        words = _read_stop_words(Path(words)) if isinstance(words, str | os.PathLike) else words
        settle("stop_words", frozenset(map(fold, () if words is None else words)))

    @property
    def signature(self) -> str:
        """One line with every setting that a score depends on."""
        stop_words = "\n".join(sorted(self.stop_words)).encode(errors="replace")  # type: ignore[arg-type]
        settings = {
            "metrics": ",".join(self.metrics).lower(),
            "stem": "yes" if self.stem else "no",
            "words": self.limit_words,
            "bytes": self.limit_bytes,
            "stop": hashlib.sha256(stop_words).hexdigest()[:8] if stop_words else "no",
            "reference": self.reference,
            "alpha": self.alpha,
            "tokens": self.tokens,
            "evosum": __version__,
        }
        return "|".join(f"{key}:{value}" for key, value in settings.items() if value is not None)

    def score(self, candidate: str, references: References) -> dict[str, Score]:
        """Score a summary against one reference or several."""
        return self._score([_item(candidate, references)])[0]

    def score_many(self, candidates: Iterable[str], references: Iterable[References]) -> list[dict[str, Score]]:
        """Score each summary against its own reference or references: much faster than a loop of `score`."""
        if isinstance(candidates, str | Mapping) or isinstance(references, str | Mapping):
            raise InputError("score_many takes two lists in the same order; for one summary, call score")
        candidates, references = list(candidates), list(references)
        if len(candidates) != len(references):
            raise InputError(
                f"{len(candidates)} candidates but {len(references)} entries of references: "
                "give each candidate one string, or one list of strings"
            )
        return [scores for items in _in_batches(candidates, references) for scores in self._score(items)]

    def tokenize(self, lines: Sequence[str]) -> Tokens:
        """The tokens of these sentences as the scorer sees them, before any limit cuts them.

        As in the script, an indented line starts with an empty word, which counts against a word limit.
        """
        joined = "".join(lines)
        for control in "\x1c\x1d\x1e\x1f":  # whitespace to Python, but not to the script
            if control in joined:
                lines = [line.replace(control, "?") for line in lines]
        tokens = self._tokenize(lines)
        indented = [index for index, line in enumerate(lines) if line.startswith(_BLANKS)]
        for index in indented:
            tokens.words[tokens.bounds[index] : tokens.bounds[index + 1]] += 1
            tokens.lengths[index] += tokens.lengths[index] > 0
        return tokens

    def reference_tokens(self, references: References) -> list[np.ndarray]:
        """Each reference's terms, cut to the limit and without stop words."""
        batch = self._batch([_item("", references)])
        return [batch.terms[start:end] for start, end in pairwise(batch.texts[1:].tolist())]

    def _tokenize(self, lines: Sequence[str]) -> Tokens:
        if self.tokens == "perl":
            lines = [line.encode("ascii", "replace").decode() for line in lines]
        return tokenize(lines, _lexicon(self.stem, self.stop_words))  # type: ignore[arg-type]

    def _batch(self, items: list[list[str]], by_sentence: bool = True, to_align: bool = False) -> Batch:
        texts, item_offsets = flatten(items)
        if by_sentence or self.limit_words or self.limit_bytes:
            split = [text.split("\n") for text in texts]
            if self.limit_bytes:
                split = [cut_to_bytes(lines, self.limit_bytes, each_line=to_align) for lines in split]
            lines, first_lines = flatten(split)
        else:
            lines, first_lines = texts, np.arange(len(texts) + 1)
        tokens = self.tokenize(lines) if self.limit_words else self._tokenize(lines)
        terms, bounds = tokens.terms, tokens.bounds
        if self.limit_words or self.stop_words:
            keep = ~tokens.stop
            if self.limit_words:
                keep &= within_words(tokens, first_lines, self.limit_words)
            kept = keep.nonzero()[0]
            terms, bounds = terms[kept], kept.searchsorted(bounds)
        return Batch(terms, bounds, first_lines, bounds[first_lines], item_offsets)

    def _score(self, items: list[list[str]]) -> list[dict[str, Score]]:
        metrics = [parse_metric(name) for name in self.metrics]
        by_sentence = any(metric.kind in ("l", "w") for metric in metrics)
        counted = aligned = self._batch(items, by_sentence)
        if self.limit_bytes and by_sentence:
            aligned = self._batch(items, to_align=True)
        results: list[dict[str, Score]] = [{} for _ in items]
        for name, metric in zip(self.metrics, metrics, strict=True):
            rows = measure(metric, counted, aligned, self.reference == "best", self.alpha).tolist()
            for result, row in zip(results, rows, strict=True):
                result[name] = _as_score(row)
        return results


def score(
    candidate: str,
    references: References,
    metrics: Sequence[str] = DEFAULT_METRICS,
    stem: bool = True,
    limit_words: int | None = None,
    **settings: Any,
) -> dict[str, Score]:
    """Score a summary against one reference or several. `settings` are the other fields of `Scorer`."""
    if settings or not isinstance(metrics, list | tuple):
        return Scorer(metrics, stem, limit_words, **settings).score(candidate, references)
    return _usual_scorer(tuple(metrics), stem, limit_words).score(candidate, references)


def score_many(
    candidates: Iterable[str],
    references: Iterable[References],
    metrics: Sequence[str] = DEFAULT_METRICS,
    stem: bool = True,
    limit_words: int | None = None,
    **settings: Any,
) -> list[dict[str, Score]]:
    """Score each summary against its own reference or references. The settings are those of `score`."""
    return Scorer(metrics, stem, limit_words, **settings).score_many(candidates, references)


_usual_scorer = lru_cache(maxsize=16, typed=True)(Scorer)  # checking the settings is a tenth of one call


@lru_cache(maxsize=4)
def _lexicon(stem: bool, stop_words: frozenset[str]) -> Lexicon:
    return Lexicon(stem_words if stem else None, stop_words)


def _checked_limit(name: str, limit: Any) -> int | None:
    """As in the script, 0 means no limit."""
    if limit is not None and (isinstance(limit, bool) or not isinstance(limit, Integral) or int(limit) < 0):
        raise ConfigError(f"{name} must be a whole number that is not negative, not {limit!r}")
    return int(limit) if limit else None


def _read_stop_words(path: Path) -> list[str]:
    from evosum.text.files import read_text

    words = [line.strip() for line in read_text(path).splitlines() if line.strip()]
    if not any(len(word.replace(",", " ").replace(";", " ").split()) == 1 for word in words):
        raise InputError(f"{path}: no stop words found; put one word on each line")
    return words


def _item(candidate: Any, references: Any) -> list[str]:
    """A candidate and then its references."""
    if type(candidate) is type(references) is str:
        return [candidate, references]
    several = not isinstance(references, str | bytes | dict) and hasattr(references, "__iter__")
    texts = [candidate, *references] if several else [candidate, references]
    if len(texts) == 1:
        raise InputError("there is no reference to score against")
    for text in texts:
        if not isinstance(text, str):
            raise InputError(
                f"a {'candidate' if text is candidate else 'reference'} must be a string, with a newline "
                f"between sentences, not {type(text).__name__}"
            )
    return texts


def _in_batches(candidates: list[str], references: list[References]) -> Iterator[list[list[str]]]:
    items, size = [], 0
    for index, pair in enumerate(zip(candidates, references, strict=True)):
        try:
            items.append(_item(*pair))
        except InputError as error:
            raise InputError(f"at index {index}: {error}") from None
        size += sum(map(len, items[-1]))
        if size >= _BATCH_CHARACTERS:
            yield items
            items, size = [], 0
    if items:
        yield items
