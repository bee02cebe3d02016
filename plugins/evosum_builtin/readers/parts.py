"""What the readers of formats with a structure share: from typed parts to a Record."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from evosum.text import Article, BlockKind, Record

TITLE = 0  # the level of a heading that the file itself calls its title
_SUPERSCRIPTS = str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")


class Part(NamedTuple):
    kind: BlockKind
    text: str
    level: int = 1  # of a heading: the lower, the more important


def build_record(path: Path, parts: Iterable[Part], stated_title: str = "") -> Record:
    """The record of a file. Its title is the chief heading at its top, or else `stated_title`."""
    kept = [part._replace(text=text) for part in parts if (text := _tidy(part))]
    title = " ".join(stated_title.split())
    if (position := _title_position(kept, bool(title))) is not None:
        title = kept[position].text
        kept[:position] = [part._replace(kind="other") for part in kept[:position]]
    article = Article.from_blocks(((part.kind, part.text) for part in kept), title, str(path))
    return Record(str(path), (article,))


def credible_title(title: str, parts: list[Part]) -> str:
    """The title from a file's properties, if the text has its words. Often it is a template's."""
    words = set(re.findall(r"\w+", title.casefold()))
    known = set(re.findall(r"\w+", " ".join(part.text for part in parts[:100]).casefold()))
    return title if len(words) > 1 and 2 * len(words & known) > len(words) else ""


def raised(text: str) -> str:
    """Text that is set as a superscript. Run into its line as it stands, 10³ would become 103."""
    return text.translate(_SUPERSCRIPTS) if re.fullmatch(r"[-+−]?\d+", text) else text


def _tidy(part: Part) -> str:
    text = part.text.replace("\xad", "")  # soft hyphens
    return text.strip() if part.kind == "other" else re.sub(r"[ \t\r\n]{2,}|[\t\r\n]", " ", text).strip()


def _title_position(parts: list[Part], is_stated: bool) -> int | None:
    words_above = 0
    levels = [part.level for part in parts if part.kind == "heading"]
    top = min(levels, default=TITLE)
    if top != TITLE and (levels.count(top) > 1 or (is_stated and top > 1)):
        return None
    for position, part in enumerate(parts):
        if part.kind == "heading" and part.level == top:
            return position
        if part.kind == "paragraph":  # a line such as a date may stand above a title, but prose may not
            words_above += len(part.text.split())
            if words_above > (40 if top == TITLE else 12) or part.text.endswith((".", "。")):
                break
    return None
