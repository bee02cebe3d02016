"""Files, folders and corpora, read as a stream of Records."""

from evosum.datasets.catalog import DATASETS, load_dataset
from evosum.datasets.overlap import fingerprints, without_shared
from evosum.datasets.reading import Columns, Unreadable, read_paths, read_stream
from evosum.datasets.rows import find_columns, record_from_row

__all__ = [
    "DATASETS",
    "Columns",
    "Unreadable",
    "find_columns",
    "fingerprints",
    "load_dataset",
    "read_paths",
    "read_stream",
    "record_from_row",
    "without_shared",
]
