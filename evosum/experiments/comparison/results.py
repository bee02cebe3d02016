"""A comparison's figures, as the plain values that `--format json` prints. Scores run from 0 to 1."""

from collections.abc import Sequence
from itertools import combinations
from statistics import fmean
from typing import Any

from evosum.errors import ConfigError, unknown
from evosum.experiments.comparison import published
from evosum.experiments.comparison.grouping import Group
from evosum.experiments.comparison.statistics import advance, holm, improvement, paired_test, unified_rank
from evosum.rouge import Score, bootstrap

FORMAT = 1
Plain = dict[str, Any]


def results(groups: Sequence[Group], metrics: list[str], measure: str, method: str | None, all_pairs: bool) -> Plain:
    tables = [_table(group, metrics, measure) for group in groups]
    ranking = _ranking(tables, metrics)
    names = [each["name"] for each in ranking]
    if method is not None and method not in names:
        raise unknown("method", method, names)
    kinds = {run.name: run.kind for run in groups[0].runs}
    focus = method or min(names, key=lambda name: kinds[name] in ("topline", "random"))
    every_pair = list(combinations(sorted(names, key=lambda name: name != focus), 2))
    pairs = [pair for pair in every_pair if all_pairs or pair[0] == focus]
    # A method that was picked for its scores might have been any, so every pair counts as tested.
    family = len(pairs if method else every_pair) * len(metrics)
    for group, table in zip(groups, tables, strict=True):
        table["pairs"] = _pairs(group, table["rows"], pairs, measure, family)
    return {
        "format": FORMAT,
        "measure": measure,
        "metrics": metrics,
        "method": focus,
        "holm_family": family,
        "tables": tables,
        "unified_rank": ranking,
        "published": [],
    }


def beside_papers(groups: Sequence[Group], metrics: Sequence[str], method: str) -> list[Plain]:
    """Each paper's rows with the measured ones, always in the measure that the paper reports."""
    metrics = [metric for metric in published.METRICS if metric in metrics]
    if not metrics:
        raise ConfigError(f"the papers report only {' and '.join(published.METRICS)}")
    reasons = [published.departure(group.runs[0]) for group in groups]
    if all(reasons):
        raise ConfigError(f"the papers' figures do not apply to {groups[0].runs[0].path}: {reasons[0]}")
    fitting = [group for group, reason in zip(groups, reasons, strict=True) if not reason]
    found = []
    for paper in published.PAPERS:
        tables = [_beside(paper, group, metrics, method) for group in fitting]
        found.append(
            {
                "paper": paper.name,
                "measure": paper.measure,
                "metrics": metrics,
                "caveat": paper.caveat,
                "tables": tables,
                "unified_rank": _ranking(tables, metrics) if paper.complete else [],
            }
        )
    return found


def _table(group: Group, metrics: list[str], measure: str) -> Plain:
    part, rows = Score._fields.index(measure), []
    for run in group.runs:
        scores = group.scores(run, metrics)
        intervals = bootstrap([dict(zip(metrics, each, strict=True)) for each in scores.tolist()])
        rows.append(
            {
                "name": run.name,
                "kind": run.kind,
                "path": str(run.path),
                "scores": dict(zip(metrics, scores[:, :, part].mean(axis=0).tolist(), strict=True)),
                "intervals": {metric: [each.low[part], each.high[part]] for metric, each in intervals.items()},
            }
        )
    totals = group.runs[0].totals
    return {
        "name": group.name,
        "dataset": totals["dataset"],
        "documents": len(group.keys),
        "budget": totals["budget"],
        "rouge": group.runs[0].scoring,
        "notes": group.notes,
        "scale": _add_advances(rows, metrics),
        "rows": _best_first(rows, metrics[0]),
    }


def _add_advances(rows: list[Plain], metrics: Sequence[str]) -> Plain:
    """Give each row its `advance`, and return the ends: the mean of the random rows, and the best topline."""
    randoms, toplines = ([row for row in rows if row["kind"] == kind] for kind in ("random", "topline"))
    scale = {}
    for row in rows:
        row["advance"] = dict.fromkeys(metrics)
    for metric in metrics if randoms and toplines else ():
        low = fmean(row["scores"][metric] for row in randoms)
        high, best = max((row["scores"][metric], row["name"]) for row in toplines)
        scale[metric] = {"random": low, "topline": high, "topline_name": best}
        for row in rows:
            if row["scores"][metric] is not None:
                row["advance"][metric] = advance(row["scores"][metric], low, high)
    return scale


def _pairs(group: Group, rows: list[Plain], pairs: list[tuple[str, str]], measure: str, family: int) -> list[Plain]:
    named, metrics = {row["name"]: row for row in rows}, list(rows[0]["scores"])
    scores = {run.name: group.scores(run, metrics)[:, :, Score._fields.index(measure)] for run in group.runs}
    found = []
    for one, other in pairs:
        for column, metric in enumerate(metrics):
            wins, losses, p = paired_test(scores[one][:, column], scores[other][:, column])
            gain, advance_gain = (
                improvement(named[one][key][metric], named[other][key][metric]) for key in ("scores", "advance")
            )
            found.append(
                {
                    "method": one,
                    "other": other,
                    "metric": metric,
                    "improvement": gain,
                    "advance_improvement": advance_gain,
                    "wins": wins,
                    "losses": losses,
                    "p": p,
                }
            )
    adjusted = holm([each["p"] for each in found], family) if found else []
    return [each | {"p_holm": p} for each, p in zip(found, adjusted, strict=True)]


def _beside(paper: published.Paper, group: Group, metrics: list[str], method: str) -> Plain:
    kinds = {published.RANDOM: "random", published.TOPLINE: "topline"}
    rows: list[Plain] = []
    for name, figures in paper.scores[group.runs[0].totals["dataset"]].items():
        source = "derived" if name in paper.derived else "published"
        scores = {
            metric: figure and round(figure / 100, 5)
            for metric, figure in zip(published.METRICS, figures, strict=True)
            if metric in metrics
        }
        rows.append(
            {"name": f"{name} ({source})", "source": source, "kind": kinds.get(name, "method"), "scores": scores}
        )
    # The paper's random baseline is well below ours, so its scale is for its own rows alone.
    scale = _add_advances(rows, metrics)
    own = {}
    for run in group.runs:
        own[run.name] = {metric: float(group.column(run, metric, paper.measure).mean()) for metric in metrics}
        measured: Plain = {"name": run.name, "source": "measured", "kind": run.kind, "scores": own[run.name]}
        rows.append(measured | {"advance": dict.fromkeys(metrics)})
    for row in rows:
        row["improvement"] = {each: improvement(own[method][each], row["scores"][each]) for each in metrics}
    return {"name": group.name, "notes": group.notes, "scale": scale, "rows": _best_first(rows, metrics[0])}


def _ranking(tables: list[Plain], metrics: Sequence[str]) -> list[Plain]:
    scores: dict[str, list[float]] = {}
    for table in tables:
        for row in table["rows"]:
            scores.setdefault(row["name"], []).extend(row["scores"][metric] for metric in metrics)
    return [{"name": name, "places": places, "total": total} for name, (places, total) in unified_rank(scores).items()]


def _best_first(rows: list[Plain], metric: str) -> list[Plain]:
    return sorted(rows, key=lambda row: -(row["scores"][metric] or 0))
