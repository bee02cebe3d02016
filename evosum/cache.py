"""Where evosum keeps what it can rebuild: compiled kernels and composed configs."""

import os
import tempfile
from functools import cache
from pathlib import Path

import platformdirs

from evosum.version import __version__


@cache
def cache_folder() -> Path | None:
    """This release's cache folder, or None where it cannot be written."""
    root = os.environ.get("EVOSUM_CACHE") or os.environ.get("NUMBA_CACHE_DIR")
    folder = Path(root or platformdirs.user_cache_dir("evosum")) / __version__
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return folder
