"""What the readers of formats with a structure share: from typed parts to a Record."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from evosum.text import Article, BlockKind, Record

TITLE = 0  # the level of a heading that the file itself calls its title


class Part(NamedTuple):
    kind: BlockKind
    text: str
    level: int = 1  # of a heading: the lower, the more important


def build_record(path: Path, parts: Iterable[Part], stated_title: str = "") -> Record:
    """The record of a file. A heading above all prose is its title, and failing that the `stated_title` is."""
    kept = [part._replace(text=text) for part in parts if (text := _tidy(part))]
    title = _title_position(kept, bool(stated_title))
    name = kept.pop(title).text if title is not None else " ".join(stated_title.split())
    if not any(part.kind == "paragraph" for part in kept) and title is not None:
        kept.insert(title, Part("heading", name))  # it may be all the text there is
    return Record(str(path), (Article.from_blocks(((part.kind, part.text) for part in kept), name, str(path)),))


def _tidy(part: Part) -> str:
    text = part.text.replace("\xad", "")  # soft hyphens
    return text.strip() if part.kind == "other" else " ".join(text.split())


def _title_position(parts: list[Part], is_stated: bool) -> int | None:
    headings = [(part.level, position) for position, part in enumerate(parts) if part.kind == "heading"]
    if not headings:
        return None
    level, position = min(headings)
    if level == TITLE:
        return position
    words_above = sum(len(part.text.split()) for part in parts[:position] if part.kind == "paragraph")
    if sum(other == level for other, _ in headings) == 1:
        # A line such as a date may stand above a title, but an opening paragraph may not.
        return position if words_above <= 12 and (level == 1 or not is_stated) else None
    # Among equals, the first is a title only if it opens no section of its own.
    return position if position == 0 and not is_stated and (level == 1 or parts[1].kind == "heading") else None
