"""Subtitles and meeting transcripts: SubRip and WebVTT."""

import html
import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from evosum.datasets import Columns
from evosum.text import Record, read_text
from evosum_builtin.readers.parts import Part, build_record

# A line of times, and the lines below it.
CUE = re.compile(r"^[ \t]*[\d:.,]+ *--> *[\d:.,]+.*((?:\n.+)*)", re.MULTILINE)
VOICE = re.compile(r"<v(?:\.\S+)? ([^<>]+)>")
STYLING = re.compile(r"</?\w[^<>]*>|\{\\[^{}]*\}")


def read_subtitles(path: Path, columns: Columns) -> Iterator[Record]:
    """What is said, without numbers and times. A sentence may run over several cues, but not into another voice."""
    # A line of spaces may stand within a cue, but above the next cue's number it is a blank line.
    source = re.sub(r"\n[ \t]+\n(?=\d+[ \t]*\n)", "\n\n", "\n".join(read_text(path).splitlines()))
    turns: list[list[str]] = [[]]
    speaker = None
    for cue in CUE.findall(source):
        if (voice := VOICE.search(cue)) and voice[1] != speaker:
            speaker = voice[1]
            turns.append([f"{speaker}:"])
        turns[-1] += filter(None, map(str.strip, html.unescape(STYLING.sub("", cue)).splitlines()))
    # Captions that roll upwards show each line again in the next cue.
    yield build_record(path, (Part("paragraph", " ".join(line for line, _ in groupby(turn))) for turn in turns))
