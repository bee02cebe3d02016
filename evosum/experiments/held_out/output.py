"""The file that a long job ends by writing."""

import os
import tempfile
from pathlib import Path

from evosum.errors import InputError


def check_output(path: Path, suffixes: tuple[str, ...], overwrite: bool) -> None:
    """Refuse now whatever writing would fail on after the long work. Makes the file's folder."""
    if path.suffix not in suffixes or path.is_dir():
        raise InputError(f"{path}: the output must be a file whose name ends in {suffixes[0]}")
    if os.path.lexists(path) and not overwrite:
        raise InputError(f"{path} exists; choose another --output, or replace it with --force")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=path.resolve().parent).close()
        if path.exists():  # a rename would pass over its being read-only
            path.open("ab").close()
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error


def write_output(path: Path, content: bytes, overwrite: bool) -> None:
    """All or nothing, so that a full disk does not cost the file that was there."""
    path = path.resolve()  # a link is written through, not replaced
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, path.name)
        draft.write_bytes(content)
        path.touch(exist_ok=overwrite)
        draft.replace(path)
