"""What tuning or training gives on documents that it has not seen."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from evosum.config import load_algorithm
from evosum.evolution.arrays import Floats
from evosum.experiments.experiment import Experiment
from evosum.experiments.held_out.scoring import outcomes, table_of, variant
from evosum.progress import with_progress
from evosum.rouge import Score, bootstrap
from evosum.text import Record

BASELINE = "lead"
ENOUGH_DOCUMENTS = 20  # with fewer, a bootstrap's interval is too narrow to trust


def report(
    experiment: Experiment, fitted: Mapping[str, Any], labels: tuple[str, str], records: Sequence[Record], name: str
) -> str:
    """A table of the baseline, the experiment's algorithm and `fitted`, with paired differences and a verdict."""
    old, new = labels
    algos = {BASELINE: load_algorithm(BASELINE).settings, old: experiment.settings["algo"], new: fitted}
    tables = {}
    for label, algo in algos.items():
        run = variant(experiment, algo=algo)
        tables[label] = np.nan_to_num(table_of(run, with_progress(outcomes(run, records), len(records))))
    differences = {f"{new} - {other}": tables[new] - tables[other] for other in (old, BASELINE)}

    metrics, (metric, part) = experiment.scorer.metrics, experiment.target
    lines = [
        f"Report on {name}: {len(records)} documents, {experiment.length}",
        _row(f"{part.capitalize()} %, [95% CI]", [each.upper() for each in metrics]),
    ]
    estimates = {label: _estimates(table, metrics, part) for label, table in (tables | differences).items()}
    for label, row in estimates.items():
        style = "+.2f" if label in differences else ".2f"
        cells = [f"{mean:{style}} [{low:{style}}, {high:{style}}]" for mean, low, high in row.values()]
        lines.append(_row(label, cells))
    _, low, high = estimates[f"{new} - {old}"][metric]
    if len(records) < ENOUGH_DOCUMENTS:
        verdict = f"these documents are too few to tell {new} from {old}"
    elif low <= 0 <= high:
        verdict = f"the difference between {new} and {old} is within the noise"
    else:
        verdict = f"{new} is {'better' if low > 0 else 'worse'} than {old}"
    return "\n".join([*lines, f"On {metric}.{part}, {verdict}.", experiment.scorer.signature])


def _estimates(table: Floats, metrics: Sequence[str], part: str) -> dict[str, tuple[float, float, float]]:
    """Each metric's mean and the ends of its interval, in percent."""
    column = Score._fields.index(part)
    intervals = bootstrap([dict(zip(metrics, rows, strict=True)) for rows in table])
    return {
        metric: (100 * mean, 100 * intervals[metric].low[column], 100 * intervals[metric].high[column])
        for metric, mean in zip(metrics, table[:, :, column].mean(axis=0), strict=True)
    }


def _row(label: str, cells: Sequence[str]) -> str:
    return f"{label:<23}{''.join(cell.ljust(25) for cell in cells)}".rstrip()
