"""Plain text."""

from collections.abc import Iterator
from pathlib import Path

from evosum.datasets import Columns
from evosum.text import Article, Record, read_text


def read_plain(path: Path, columns: Columns) -> Iterator[Record]:
    """Plain text in any common encoding. Its title and layout are inferred later."""
    yield Record(str(path), (Article(read_text(path), name=str(path)),))
