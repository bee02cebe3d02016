"""Extractive summarization by evolutionary search."""

from evosum.version import __version__

__all__ = ["__version__"]
