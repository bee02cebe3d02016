"""`evosum.compare`."""

import json
import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from evosum.datasets.summary_files import Layout, read_candidates
from evosum.errors import ConfigError, InputError, unknown
from evosum.experiments.comparison.formats import STYLES
from evosum.experiments.comparison.grouping import Group, choose_documents, choose_metrics, group_runs
from evosum.experiments.comparison.loading import load_runs, score_outside
from evosum.experiments.comparison.results import Plain, beside_papers, results
from evosum.experiments.comparison.tables import MEASURES, tables


class Comparison:
    """`results` has every figure as plain values. Printed, it gives the tables as text."""

    def __init__(self, groups: list[Group], results: Plain) -> None:
        self._groups, self.results = groups, results

    def format(self, style: str = "text") -> str:
        """The tables as "text", "markdown" or "latex", or the results as "json"."""
        if style == "json":
            return json.dumps(self.results)
        if style not in STYLES:
            raise unknown("format", style, [*STYLES, "json"])
        return "\n\n".join(map(STYLES[style], tables(self.results)))

    def html(self, versus: str | None = None) -> str:
        """A self-contained report. It shows the documents where the method and `versus` differ most."""
        from evosum.experiments.comparison.report import report

        return report(self._groups, self.results, versus)

    def __repr__(self) -> str:
        return self.format()


def compare(
    folders: str | Path | Iterable[str | Path],
    *,
    measure: str = "f",
    metrics: Sequence[str] = (),
    method: str | None = None,
    all_pairs: bool = False,
    systems: Mapping[str, str | Path] | None = None,
    candidate_column: str | None = None,
    published: bool = False,
    common: bool = False,
) -> Comparison:
    """Compare the runs in these folders and below them, as `evosum compare` does.

    `method` names the row that is set against the others; by default it is the best that is no topline.
    `systems` gives outside systems' summaries by name. `published` adds the papers' rows.
    Runs that have different documents are refused, or with `common`, compared on those that all have.
    """
    if measure not in MEASURES:
        raise unknown("measure", measure, MEASURES)
    runs = load_runs([folders] if isinstance(folders, str | os.PathLike) else folders)
    groups = group_runs(runs)
    chosen = choose_metrics(runs, [metrics] if isinstance(metrics, str) else metrics)
    for name, path in (systems or {}).items():
        _add_system(groups, name, Path(path).expanduser(), Layout(candidate_column=candidate_column))
    for group in groups:
        choose_documents(group, common)
        group.notes += _overlong(group)
        if not metrics and (unshared := {each for run in group.runs for each in run.metrics} - set(chosen)):
            group.notes.append(f"Left out, since not every run has it: {', '.join(sorted(unshared))}.")
        for note in group.notes:  # a table that goes to a file is not read at once
            warnings.warn(f"{group.name}: {note}", stacklevel=2)
    found = results(groups, chosen, measure, method, all_pairs)
    if published:
        found["published"] = beside_papers(groups, chosen, found["method"])
    return Comparison(groups, found)


def _add_system(groups: list[Group], name: str, path: Path, layout: Layout) -> None:
    if any(run.name == name for run in groups[0].runs):
        raise ConfigError(f"a run is already named {name}; give the system another name, as NAME={path}")
    summaries = read_candidates(path, layout)
    if summaries[0].id is None and len({group.runs[0].totals["digest"] for group in groups}) > 1:
        raise InputError(f"{path}: with several datasets, each summary needs its document's id")
    for group in groups:
        group.runs.append(score_outside(name, path, summaries, group.runs[0]))


def _overlong(group: Group) -> Iterable[str]:
    """Where the scorer does not cut, an outside system gains recall by ignoring the budget."""
    first = group.runs[0]
    budget = first.settings["budget"]
    for run in group.runs:
        if run.kind != "outside" or "words" in first.scoring:
            continue
        if budget["sentences"] or budget["ratio"]:
            yield f"The summaries of {run.name} are scored whole, and their length is not checked."
        elif count := sum(len(run.documents[key].summary.split()) > budget["words"] for key in group.keys):
            yield f"Summaries of {run.name} that are over the budget, and are scored whole: {count}."
