"""Run folders, and outside systems' summaries, as a score for each document."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np

from evosum.datasets import load_dataset
from evosum.datasets.summary_files import Entry, by_document
from evosum.errors import InputError
from evosum.experiments.experiment import digest
from evosum.experiments.folder import RunFolder, flattened
from evosum.registry import default_registry
from evosum.rouge import Score, Scorer
from evosum.text import Record
from evosum.text.languages import detect_language, get_language

# A document is known by its content, since its id may hold the name of a file. Repeats are numbered.
Key = tuple[str, int]
Kind = Literal["method", "random", "topline", "outside"]
_parts = itemgetter(*Score._fields)


class Scored(NamedTuple):
    id: str
    scores: np.ndarray  # by metric and by part of a Score: the mean over the runs on the document
    summary: str  # of the first of those runs


@dataclass(eq=False)
class Run:
    name: str
    kind: Kind
    path: Path
    metrics: list[str]
    documents: dict[Key, Scored]  # those that have references
    settings: dict[str, Any] = field(default_factory=dict)
    totals: dict[str, Any] = field(default_factory=dict)  # metrics.json
    histories: list[dict[str, list[float]]] = field(default_factory=list)

    @property
    def flat(self) -> dict[str, Any]:
        return flattened(self.settings)

    @property
    def scoring(self) -> dict[str, str]:
        return _scoring(self.totals["rouge"])


def load_runs(paths: Iterable[str | Path]) -> list[Run]:
    """The runs in these folders and below them, each once."""
    folders: dict[Path, RunFolder] = {}
    for path in map(Path, paths):
        if not path.is_dir():
            hint = "give a run's or a sweep's folder, and an outside system's summaries with --system"
            raise InputError(f"{path} is not a folder; {hint}" if path.exists() else f"{path}: no such folder")
        if not (found := list(_run_folders(path))):
            raise InputError(f"{path} holds no run: there is no run.json in it or below it")
        folders |= {each.path.resolve(): each for each in found}
    if not folders:
        raise InputError("give the folder of at least one run")
    if unfinished := [str(each.path) for each in folders.values() if not each.finished]:
        raise InputError(
            f"unfinished: {', '.join(unfinished)}; finish with resume=true, or name only the other folders"
        )
    return [_load(folder) for folder in folders.values()]


def _run_folders(path: Path) -> Iterator[RunFolder]:
    if (path / "run.json").is_file():
        yield RunFolder(path)
        return
    children = [each for each in path.iterdir() if each.is_dir() and not each.name.startswith(".")]
    # A sweep numbers its jobs, and 2 comes before 10.
    for child in sorted(children, key=lambda each: each.name.zfill(9) if each.name.isdigit() else each.name):
        if not child.is_symlink() or (child / "run.json").is_file():  # any other link might be a loop
            yield from _run_folders(child)


def _load(folder: RunFolder) -> Run:
    try:
        settings, totals = folder.settings(), folder.metrics()
        metrics = list(totals["scores"])
        names = [metric.lower() for metric in metrics]
        run = Run(totals["algo"], _kind(settings["algo"]), folder.path, names, {}, settings, totals)
        seen: Counter[str] = Counter()
        count = 0
        for _, numbered in groupby(enumerate(folder.lines()), lambda each: each[0] // totals["runs"]):
            lines = [line for _, line in numbered]
            first, count = lines[0], count + len(lines)
            if first["scores"]:
                scores = np.array([[_parts(line["scores"][each]) for each in metrics] for line in lines])
                summary = "\n".join(first["sentences"])
                run.documents[_key(first["digest"], seen)] = Scored(first["id"], scores.mean(axis=0), summary)
            if "history" in first:
                run.histories.append(first["history"])
        expected = totals["documents"] * totals["runs"]
    except (KeyError, TypeError) as error:
        raise InputError(f"{folder.path} is damaged ({type(error).__name__}: {error})") from None
    if count != expected:
        raise InputError(f"{folder.path} is damaged: summaries.jsonl has {count} lines, not {expected}")
    if not run.documents:
        raise InputError(f"{folder.path} has no scores, since its documents have no references")
    return run


def _kind(algo: Mapping[str, Any]) -> Kind:
    """Any algorithm that is shown the references is a topline."""
    operators = {(slot, each.get("name")) for slot, each in algo.items() if isinstance(each, Mapping)}
    if any(each.needs_references and (each.kind, each.name) in operators for each in default_registry().entries()):
        return "topline"
    return "random" if algo["name"] == "random" else "method"


def score_outside(name: str, path: Path, summaries: list[Entry], like: Run) -> Run:
    """An outside system's summaries, scored against the references and with the settings of a run."""
    cut_at = like.scoring.get("words")
    scorer = Scorer(**like.settings["rouge"], limit_words=int(cut_at) if cut_at else None)
    if _scoring(scorer.signature) != like.scoring:
        raise InputError(f"cannot score {name}: the file of stop words has changed since {like.path} was run")
    try:
        records = list(load_dataset(default_registry(), **like.settings["dataset"]))
    except InputError as error:
        raise InputError(f"cannot score {name} without the dataset of {like.path}: {error}") from None
    texts = by_document(summaries, [each.id for each in records], path)
    seen: Counter[str] = Counter()
    known = {_key(digest(each), seen): each for each in records if isinstance(each, Record) and each.references}
    run = Run(name, "outside", path, like.metrics, {})
    for key, document in like.documents.items():
        if key not in known:
            raise InputError(f"cannot score {name}: {document.id} has changed since {like.path} was run")
        record = known[key]
        if own := [_spaced(text, record) for text in texts.get(record.id, ())]:
            scored = scorer.score_many(own, [record.references] * len(own))
            scores = np.array([list(each.values()) for each in scored])
            run.documents[key] = Scored(record.id, scores.mean(axis=0), own[0])
    return run


def _spaced(summary: str, record: Record) -> str:
    """As in a run, so that a word limit counts the same words in Chinese or Japanese."""
    if summary.isascii():
        return summary
    language = get_language(record.language) if record.language else detect_language(record.articles)
    return "\n".join(language.space_words(summary.split("\n")))


def _key(fingerprint: str, seen: Counter[str]) -> Key:
    seen[fingerprint] += 1
    return fingerprint, seen[fingerprint]


def _scoring(signature: str) -> dict[str, str]:
    """The settings that change a metric's value. The signature has the stop words' digest, not their path."""
    parts = (part.partition(":") for part in signature.split("|"))
    return {key: value for key, _, value in parts if key not in ("metrics", "evosum")}
