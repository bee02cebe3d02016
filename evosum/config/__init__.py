"""From Hydra's configs to plain values. Nothing past this package sees a DictConfig."""

from evosum.config.algorithms import load_algorithm

__all__ = ["load_algorithm"]
