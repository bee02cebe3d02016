"""Comparing runs: folders -> `loading` -> `grouping` -> `results` -> `tables` -> `formats` or `report`."""

from evosum.experiments.comparison.api import Comparison, compare

__all__ = ["Comparison", "compare"]
