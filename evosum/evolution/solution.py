"""What an algorithm finds."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from deap.tools import Logbook


@dataclass
class Solution:
    indices: list[int]  # in output order
    fitness: float = 0.0
    evaluations: int = 0
    optimal: bool | None = None  # None where the method proves nothing
    bound: float | None = None  # no extract that the method allows has a higher fitness
    history: "Logbook | None" = None
    seconds: float = 0.0  # in the search alone
