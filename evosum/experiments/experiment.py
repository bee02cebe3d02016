"""An experiment's checked settings, and the work that it does on one document."""

import hashlib
import json
import warnings
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from time import perf_counter
from typing import Annotated, Any

from evosum.datasets import Unreadable, load_dataset
from evosum.errors import ConfigError, EvosumError, InputError, unknown
from evosum.evolution.algorithm import Algorithm, Search
from evosum.evolution.budget import Length
from evosum.evolution.parameters import Between, checked
from evosum.evolution.solution import Solution
from evosum.parallel import checked_jobs
from evosum.registry import default_registry
from evosum.rouge import Score, Scorer
from evosum.summaries.summarizer import shown
from evosum.text import Document, Record

KEYS = ("algo", "dataset", "budget", "rouge", "seed", "runs", "jobs", "scheduler", "resume", "returns")
STAGES = ("prepare", "search", "score")
HISTORY_DOCUMENTS = 100  # whose first run is traced; enough for a smooth mean curve
KEPT_CHARACTERS = 200_000_000  # of documents that a sweep holds in each process

_warm: set[str] = set()  # the algorithms whose kernels this process has loaded


class _Shelf(dict[tuple[str, str], Document]):
    """Documents by their record's digest and their preprocessing, for the later jobs of a sweep."""

    characters = 0


_shelf = _Shelf()


@dataclass
class Outcome:
    """A document's lines of `summaries.jsonl`, or why it has none."""

    id: str
    lines: list[dict[str, Any]] = field(default_factory=list)
    error: str | None = None
    seconds: tuple[float, ...] = (0, 0, 0)  # in each of STAGES


class Experiment:
    """Built from the plain values of `conf/experiment.yaml`. With `keep`, documents are prepared only once."""

    def __init__(self, settings: Mapping[str, Any], keep: bool = False) -> None:
        if missing := [key for key in KEYS if key not in settings]:
            raise ConfigError(f"the config needs '{missing[0]}'")
        for key in settings.keys() - set(KEYS):  # not refused, since other keys may interpolate it
            warnings.warn(f"evosum ignores the {unknown('key', key, KEYS)}", stacklevel=2)
        self.settings, self.keep = settings, keep
        self.algorithm = Algorithm(settings["algo"])
        budget = _only(settings["budget"], "budget", ("words", "sentences", "ratio", "overflow"))
        if budget.get("sentences") is not None or budget.get("ratio") is not None:
            budget["words"] = None
        self.length = Length(**budget)
        rouge = _only(settings["rouge"], "rouge", ("metrics", "stem", "stop_words", "reference", "alpha", "tokens"))
        self.scorer = Scorer(**rouge, limit_words=self.length.cut_at)
        self.seed = checked("seed", settings["seed"], int)
        self.runs = checked("runs", settings["runs"], Annotated[int, Between(1, 10_000)])
        self.jobs = checked_jobs(settings["jobs"])
        self.scheduler = checked("scheduler", settings["scheduler"], str | None)
        self.resume = checked("resume", settings["resume"], bool)
        choices = [f"{metric}.{part}" for metric in self.scorer.metrics for part in Score._fields]
        returns = settings["returns"] or f"{self.scorer.metrics[0]}.f"
        if returns not in choices:
            raise unknown("value of returns:", returns, choices)
        self.target: tuple[str, str] = returns.rpartition(".")[::2]  # the metric and its part that a sweep optimises

    def records(self) -> Iterator[Record | Unreadable]:
        return load_dataset(default_registry(), **self.settings["dataset"])

    def warm_up(self) -> None:
        """Run on a sample, to load the kernels outside the timings and to meet any mistake before the run."""
        key = json.dumps([self.settings["algo"], self.scorer.signature], default=repr)
        if key not in _warm:
            (record,) = load_dataset(default_registry(), "sample", limit=1)
            assert isinstance(record, Record)
            search = self.algorithm.prepare(self.algorithm.read(record), Length(25), record.references, self.scorer)
            self._lines(record, "", search, [search.run(history=True)])
            _warm.add(key)

    def work(self, numbered: tuple[int, Record | Unreadable]) -> Outcome:
        """Summarize and score a record, given with its place in the corpus. A bad one does not raise."""
        number, record = numbered
        if isinstance(record, Unreadable):
            return Outcome(record.id, error=record.message)
        self.warm_up()
        try:
            started, fingerprint = perf_counter(), digest(record)
            search = self.algorithm.prepare(
                self._read(record, fingerprint), self.length, record.references, self.scorer
            )
            traced = number < HISTORY_DOCUMENTS
            solutions = [search.run(self.seed, run, history=traced and not run) for run in range(self.runs)]
            solved, searching = perf_counter(), sum(each.seconds for each in solutions)
            lines = self._lines(record, fingerprint, search, solutions)
            return Outcome(record.id, lines, None, (solved - started - searching, searching, perf_counter() - solved))
        except InputError as error:
            return Outcome(record.id, error=str(error))
        except EvosumError:  # the settings or a plugin are at fault, whatever the document
            raise
        except Exception as error:
            return Outcome(record.id, error=f"{record.id}: {type(error).__name__}: {error}")

    def _read(self, record: Record, fingerprint: str) -> Document:
        if not self.keep:
            return self.algorithm.read(record)
        key = (record.id + fingerprint, repr(self.settings["algo"]["preprocess"]))
        if key in _shelf:
            return _shelf[key]
        document = self.algorithm.read(record)
        if _shelf.characters < KEPT_CHARACTERS:
            _shelf[key] = document
            _shelf.characters += sum(len(article.text) for article in record.articles)
        return document

    def _lines(
        self, record: Record, fingerprint: str, search: Search, solutions: list[Solution]
    ) -> list[dict[str, Any]]:
        document, scores = search.problem.document, {}
        texts = {tuple(each.indices): [shown(search, index)[0] for index in each.indices] for each in solutions}
        if record.references:  # runs often agree, so each distinct summary is scored once
            # Spaced, so that the scorer's word limit counts the same words as the budget.
            summaries = ["\n".join(document.language.space_words(each)) for each in texts.values()]
            scored = self.scorer.score_many(summaries, [record.references] * len(texts))
            scores = dict(zip(texts, map(as_plain, scored), strict=True))
        lines = []
        for run, solution in enumerate(solutions):
            line = {
                "id": record.id,
                "run": run,
                "indices": solution.indices,
                "sentences": texts[tuple(solution.indices)],
                "fitness": solution.fitness,
                "evaluations": solution.evaluations,
                "scores": scores.get(tuple(solution.indices), {}),
                "digest": fingerprint,
            }
            if solution.optimal is not None:
                line |= {"optimal": solution.optimal, "bound": solution.bound}
            if history := solution.history:
                line["history"] = {key: [round(value, 6) for value in history.select(key)] for key in history[0]}
            lines.append(line)
        return lines


def digest(record: Record) -> str:
    """Identifies a record's text and references, so that runs on different data are not mixed."""
    parts = [
        record.query,
        *record.references,
        *(part for each in record.articles for part in (each.title, each.text)),
    ]
    return hashlib.sha1("\0".join(parts).encode(errors="replace"), usedforsecurity=False).hexdigest()[:16]


def as_plain(scores: Mapping[str, Score]) -> dict[str, dict[str, float]]:
    return {metric: score._asdict() for metric, score in scores.items()}


def _only(node: Any, name: str, keys: tuple[str, ...]) -> dict[str, Any]:
    if not isinstance(node, Mapping):
        raise ConfigError(f"set one of {', '.join(f'{name}.{key}' for key in keys)}, not {name} itself")
    for key in node.keys() - set(keys):
        raise unknown(f"key of {name}:", key, keys)
    return dict(node)
