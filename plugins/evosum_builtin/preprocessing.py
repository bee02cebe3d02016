"""Choices of sentence splitter, stemmer and stop words."""

from evosum import Registry
from evosum.text import Language


def standard(language: Language) -> Language:
    """evosum's own splitter, with the language's stemmer and stop words."""
    return language


def register(registry: Registry) -> None:
    registry.add("preprocess", "standard", standard)
