"""The order of a summary's sentences."""

import numpy as np

from evosum import Objective, Registry


def document(extract: list[int], objective: Objective) -> list[int]:
    """As they stand in the document."""
    return sorted(extract)


def as_found(extract: list[int], objective: Objective) -> list[int]:
    """As the search left them."""
    return extract


def score(extract: list[int], objective: Objective) -> list[int]:
    """The best first. With the `weighted` fitness this is Eq. 30."""
    return [extract[place] for place in np.argsort(-objective.ratings(extract), kind="stable")]


def register(registry: Registry) -> None:
    for order in (document, as_found, score):
        registry.add("order", order.__name__, order, trusted=True)
