"""The geometry of a small line chart. `templates/chart.html` draws it as SVG."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

LEFT, RIGHT, TOP, BOTTOM = 56, 400, 10, 210  # of the plotting area


class Series(NamedTuple):
    name: str
    x: Sequence[float]
    y: Sequence[float]
    dots: bool = False  # in place of a line
    colour: int = 0


def chart(
    title: str, x_label: str, series: Sequence[Series], *, log: bool = False, categories: Sequence[str] = ()
) -> dict[str, Any]:
    """With `categories`, x counts them from 0."""
    xs, ys = [x for each in series for x in each.x], [y for each in series for y in each.y]
    if categories:
        x_ticks = {float(at): name for at, name in enumerate(categories)}
        x_range = [-0.5, len(categories) - 0.5]
    elif log:
        powers = range(math.floor(math.log10(min(xs))), math.floor(math.log10(max(xs))) + 1)
        marks = [digit * 10.0**power for power in powers for digit in ((1, 2, 5) if len(powers) < 4 else (1,))]
        x_range = [math.log(min(xs) / 1.1), math.log(max(xs) * 1.1)]
        x_ticks = {math.log(x): f"{x:,.10g}" for x in marks if x_range[0] <= math.log(x) <= x_range[1]}
    else:
        x_ticks = _ticks(xs)
        x_range = [min(x_ticks), max(x_ticks)]
    y_ticks = _ticks(ys)

    def across(values: Any) -> list[float]:
        return np.interp(values, x_range, [LEFT, RIGHT]).round(1).tolist()

    def down(values: Any) -> list[float]:
        return np.interp(values, [min(y_ticks), max(y_ticks)], [BOTTOM, TOP]).round(1).tolist()

    return {
        "title": title,
        "x_label": x_label,
        "area": (LEFT, RIGHT, TOP, BOTTOM),
        "x_ticks": list(zip(across(list(x_ticks)), x_ticks.values(), strict=True)),
        "y_ticks": list(zip(down(list(y_ticks)), y_ticks.values(), strict=True)),
        "series": [
            (each, list(zip(across(np.log(each.x) if log else each.x), down(each.y), strict=True))) for each in series
        ],
    }


def _ticks(values: Sequence[float]) -> dict[float, str]:
    """Round numbers that enclose the values."""
    low, high = min(values), max(values)
    if math.isclose(low, high, rel_tol=1e-6):
        margin = abs(low) / 10 or 1
        low, high = low - margin, high + margin
    power = 10.0 ** math.floor(math.log10((high - low) / 5))
    step = next(digit * power for digit in (1, 2, 5, 10, 20) if 5 * digit * power >= high - low)
    return {at * step: f"{at * step:.7g}" for at in range(math.floor(low / step), math.ceil(high / step) + 1)}
