"""From the lines of plain text to blocks: which line breaks only wrap, and which lines are code or tables."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from evosum.text.abbreviations import word_set
from evosum.text.record import Block, BlockKind
from evosum.text.sentences import CLOSERS, TERMINALS, Span
from evosum.text.words import HAN_AND_KANA, SOUTHEAST_ASIAN

BULLETS = "-*+•◦▪‣●○■·"
# English words on which neither a sentence nor a heading ends.
DANGLING_WORDS = word_set("a an the of to and or but by with from at as in for that is are was were")

_OTHER_BREAKS = "\r\v\f\x1c\x1d\x1e\x85\u2028\u2029"  # where `str.splitlines` splits, besides "\n"
_BLANK_LINES = re.compile(r"\n[^\S\n]*+\n\s*+")
_FENCE = re.compile(r"^ {0,3}(```|~~~)[^`~\n]{0,30}\n", re.MULTILINE)
_UNUSUAL_START = re.compile(r"\n(?:[^\w\"“‘']|\w{1,3}[.)]\s|\w+(?: \w+)?:\s|\d\d?:)")
_ENDINGS = TERMINALS + ":;：；"
_UNSPACED = re.compile(f"[{HAN_AND_KANA}{SOUTHEAST_ASIAN}、-】！-？]")
_SUSPENDED = re.compile(r"(?:and|or|to|und|oder|bzw\.|als|bis|sowie|en|och|og|ja|и|или)(?:\s|$)")  # "pre- and post-war"
_ITEM = re.compile(rf"(?:[{BULLETS}]|\d{{1,3}}[.)]|\[\d{{1,3}}\]|[`“\"]{{0,2}}(?:\(\w{{1,4}}\))+|[a-z]\))\s")
_ITEM_ENDINGS = ("--", "—", "; and", "; or", ", and", ", or")
SPEAKER = re.compile(r"(?:\[?\d\d?:\d\d\S*\s+)?(?:<\w+>|\w+(?: \w+)?:)\s")
_INNER_STOP = re.compile(r"[^\WA-Z]{4}[.!?][\"”’)]? +\w|。.")

_RULE = re.compile(r"[-=_*~+|:#─━ ]{3,}")
_UNDERLINE = re.compile(r"={3,}|-{3,}|~{3,}")
_HASH_HEADING = re.compile(r"#{1,6} +(?=\w)")
_CELL_GAP = re.compile(r" *[|\t│][ \t]*| {2,}")
_CODE = re.compile(
    r"""(?: >>>\ | \$\ [a-z./] | \#include\b | \#!/ | //\ | /\* | </?[a-z]+>$ | [{}\])]+[;,]?$
      | (?:def|function|func|fn)\ \w+\( | class\ \w+[(:] | import\ [\w.]+(?:\ as\ \w+)?;?$
      | from\ [\w.]+\ import\b
      | (?:(?:var|let|const|int)\ )?[A-Za-z_][\w.\[\]]*\ [-+*/:]?=\ (?!.*[a-z]+\ [a-z]+\ [a-z]+)
      | [A-Za-z_][\w.]*\(.*\);?$ | for\ [\w,\ ]{1,30}\ in\ \S+:$
      | (?:if|elif|while)\ .{0,60}(?:==|[<>(]).{0,60}:$
      | (?:else|try|finally):$ | .*\ \{$ )""",
    re.VERBOSE,
)
_LONGEST_ROW = 200  # characters; a longer line is neither code nor part of a table


def unwrap(text: str) -> str:
    """`text` on one line. A break becomes a space, except after a hyphen and in scripts without spaces."""
    lines = text.splitlines()
    if len(lines) == 1:
        return lines[0]
    lines = list(filter(None, map(str.strip, lines)))
    if text.isascii() and "-" not in text:
        return " ".join(lines)
    joined = [line if _joins_directly(line, following) else line + " " for line, following in pairwise(lines)]
    return "".join(joined + lines[-1:])


def unwrap_all(text: str, spans: list[Span]) -> list[str]:
    parts = [text[start:end] for start, end in spans]
    is_wrapped = any(map("".join(parts).__contains__, "\n" + _OTHER_BREAKS))
    return list(map(unwrap, parts)) if is_wrapped else parts


def _joins_directly(line: str, following: str) -> bool:
    if line[-1] == "-":
        return line[-2:-1].isalnum() and following[0].isalnum() and not _SUSPENDED.match(following)
    return line[-1] >= "\u0e00" and bool(_UNSPACED.match(line[-1]) and _UNSPACED.match(following))


class _Line(NamedTuple):
    text: str  # without the whitespace around it
    start: int
    indent: int


class _Habits(NamedTuple):
    """How the writer of a text uses line breaks."""

    width: float  # a line was wrapped if its next word would pass this column; infinite if none is
    sentence_per_line: bool  # with blank lines between paragraphs


def find_blocks(text: str) -> list[Block]:
    """The blocks of plain text. Only what is marked as a heading is one yet; `layout` finds the others."""
    text = _with_newlines(text)
    habits, lone_lines = None, 0
    blocks: list[Block] = []
    for low, high, is_fenced in _fenced_and_not(text):
        if is_fenced:
            blocks.append(Block("other", low, high))
            continue
        for start, end in _runs(text, low, high):
            if text.find("\n", start, end) < 0:
                is_paragraph = text[end - 1] in '."”' and text[start] not in "#>$"
            else:
                habits = habits or _habits(text)
                is_paragraph = _is_evenly_wrapped(text[start:end], habits.width)
            if is_paragraph:
                blocks.append(Block("paragraph", start, end))
            else:
                _divide(_lines(text, start, end), habits or _Habits(float("inf"), False), blocks)
                lone_lines += 1
    if habits is None and lone_lines > max(2, len(blocks) // 2):  # perhaps wrapped, and then double-spaced
        single_spaced = text.replace("\n \n", "  \n").replace("\n\n", " \n")
        if single_spaced != text and _habits(single_spaced).width < _LONGEST_ROW:
            return find_blocks(single_spaced)
    return blocks


def _with_newlines(text: str) -> str:
    """The text with every kind of line end as a newline, and every character at its offset."""
    if "\r" in text:
        text = text.replace("\r\r\n", "  \n").replace("\r\n", " \n")  # the first was converted twice
    for line_end in _OTHER_BREAKS:
        text = text.replace(line_end, "\n")
    return text.replace("\ufeff", " ")


def _fenced_and_not(text: str) -> Iterator[tuple[int, int, bool]]:
    done = 0
    has_fences = ("`" in text and "```" in text) or ("~" in text and "~~~" in text)
    unclosed = set()
    for opening in _FENCE.finditer(text) if has_fences else ():
        if opening.start() >= done and opening[1] not in unclosed:
            closing = text.find(opening[1], opening.end())
            if closing < 0:
                unclosed.add(opening[1])
                continue
            yield done, opening.start(), False
            done = closing + 3
            yield opening.start(1), done, True
    yield done, len(text), False


def _runs(text: str, low: int, high: int) -> list[Span]:
    """The runs of lines between blank lines, without the whitespace around them."""
    runs = []
    start = high - len(text[low:high].lstrip())
    for end, resume in [*map(re.Match.span, _BLANK_LINES.finditer(text, start, high)), (high, high)]:
        if start < end:
            runs.append((start, start + len(text[start:end].rstrip()) if text[end - 1].isspace() else end))
        start = resume
    return runs


def _lines(text: str, start: int, end: int) -> list[_Line]:
    margin = text[max(0, start - 40) : start].rpartition("\n")[2]
    start -= len(margin) if margin.isspace() else 0
    lines = []
    for raw in text[start:end].split("\n"):
        line = raw.strip()
        indent = raw.find(line[0])
        lines.append(_Line(line, start + indent, indent))
        start += len(raw) + 1
    return lines


def _is_evenly_wrapped(run: str, width: float) -> bool:
    """Whether a run is plainly one paragraph: each line is full, and none starts or ends anything."""
    lines = run.split("\n")
    return (
        run[0].isalpha()
        and run[-1] in '."”'
        and max(map(len, lines)) < 1.2 * width
        and all(len(line.rstrip()) + _next_word_room(below) > width for line, below in pairwise(lines))
        and not _UNUSUAL_START.search(run)
    )


def _habits(text: str) -> _Habits:
    """A long text is judged by stretches from all through it."""
    step = len(text) // 8
    sample = text if step < 1500 else "\n\n".join(text[at : at + 1500] for at in range(0, 8 * step, step))
    lines = [line.rstrip() for line in sample.split("\n")]
    widths, reaches = [], []  # of the lines that stop in mid-sentence: as they are, and with the next word
    others = []  # the remaining lines that have a line below them
    pairs = [pair for pair in pairwise(lines) if pair[0] and pair[1]]
    for line, following in pairs[:: len(pairs) // 40 + 1]:
        following = following.lstrip()
        if len(line) >= 12 and _stops_midway(line, following):
            widths.append(len(line))
            reaches.append(len(line) + _next_word_room(following))
        else:
            others.append(line)
    width = _wrap_width(sorted(widths), reaches)
    if sum(len(line) > 0.8 * width for line in others) > 4 * len(widths):
        width = float("inf")
    single = sum(line.rstrip(CLOSERS)[-1:] in TERMINALS and not _INNER_STOP.search(line) for line in others)
    return _Habits(width, single > 0.7 * (len(others) + len(widths)) and bool(_BLANK_LINES.search(text.strip())))


def _wrap_width(widths: list[int], reaches: list[int]) -> float:
    if widths and widths[-1] >= 20:
        widest = widths[len(widths) * 97 // 100]
        if sum(reach > widest for reach in reaches) >= 0.9 * len(widths):
            return widest
        # Lines that were set in a proportional font, or broken by eye, are only roughly even.
        median = widths[len(widths) // 2]
        if median >= 30 and sum(0.7 * median < width < 1.3 * median for width in widths) >= 0.75 * len(widths):
            return 0.85 * median
    return float("inf")


def _next_word_room(line: str) -> int:
    if line[0] >= "\u0e00" and _UNSPACED.match(line):
        return 4
    return line.find(" ") + 1 or len(line) + 1


def _is_closed(line: str) -> bool:
    return line.rstrip(CLOSERS)[-1:] in _ENDINGS


def _stops_midway(line: str, following: str) -> bool:
    if line[-1] in _ENDINGS or (line[-1] in CLOSERS and _is_closed(line)):
        return False
    if following[0].isalpha() and not following[0].isupper():
        return True
    if _ITEM.match(following):
        return False
    return line[-1] == "," or line.rpartition(" ")[2] in DANGLING_WORDS or (line + following).isupper()


def _divide(group: list[_Line], habits: _Habits, blocks: list[Block]) -> None:
    """Append the blocks of a run of lines."""
    kinds = _kinds(group)
    ends_closed = _is_closed(group[-1].text)
    # One line that starts with "(4)" or "2." may owe that to the wrapping.
    has_list = sum(not line.text[:2].isalpha() and bool(_ITEM.match(line.text)) for line in group) > 1
    first = 0
    for index, kind in enumerate(kinds):
        line = group[index]
        is_same_kind = kind != "heading" and kinds[index + 1 : index + 2] == [kind]
        if is_same_kind and (
            kind == "other" or _continues(group[first], line, group[index + 1], habits, ends_closed, has_list)
        ):
            continue
        marks = _HASH_HEADING.match(line.text) if kind == "heading" else None
        blocks.append(Block(kind, group[first].start + (marks.end() if marks else 0), line.start + len(line.text)))
        first = index + 1


def _continues(
    opening: _Line, line: _Line, following: _Line, habits: _Habits, ends_closed: bool, has_list: bool
) -> bool:
    """Whether `following` belongs to the paragraph that runs from `opening` to `line`."""
    text, below = line.text, following.text
    column = line.indent + len(text)
    is_full = column + _next_word_room(below) > habits.width and column < 2 * habits.width
    is_closed = _is_closed(text)
    if _ITEM.match(below):
        if is_full and not has_list and following.indent == line.indent and below[0] not in BULLETS:
            return True
        is_sibling = following.indent == opening.indent and _same_marker(opening.text, below)
        return is_full and not (is_closed or is_sibling or text.endswith(_ITEM_ENDINGS))
    if ":" in below and SPEAKER.match(below) and SPEAKER.match(opening.text):
        return False
    if is_closed:
        is_indented = following.indent > line.indent and not _ITEM.match(text)
        if is_full or habits.sentence_per_line:
            return not is_indented
        return text[-1] == "." and below[0].islower() and not text.islower() and habits.width < column * 2
    return is_full or (ends_closed and _stops_midway(text, below) and not _is_short_label(text, below))


def _is_short_label(line: str, following: str) -> bool:
    """A few words above a far longer line are a heading, even in a script without capitals."""
    return not following[0].islower() and line[-1] != "," and len(following) > 2 * len(line)


def _same_marker(item: str, other: str) -> bool:
    return bool(_ITEM.match(item)) and (item[0] == other[0] != "(" or (item[0] + other[0]).isdigit())


def _kinds(group: list[_Line]) -> list[BlockKind]:
    """What each line of a run is part of."""
    kinds: list[BlockKind] = ["paragraph"] * len(group)
    code, rows = [], []
    for index, (line, _, _) in enumerate(group):
        if len(line) > _LONGEST_ROW:
            continue
        if not line[0].isalnum():
            if _RULE.fullmatch(line):
                kinds[index] = "other"
                rows.append(index)
                if index == 1 and _UNDERLINE.fullmatch(line) and not _is_row(group[0].text):
                    kinds[0] = "heading"
                continue
            if _HASH_HEADING.match(line) and (index == 0 or _is_closed(group[index - 1].text)):
                kinds[index] = "heading"
        if ("  " in line or "|" in line or "\t" in line or "│" in line) and _is_row(line):
            rows.append(index)
        elif line[-1] != "." and _CODE.match(line):
            code.append(index)
    for above, below in pairwise(rows):
        if below == above + 1:
            kinds[above] = kinds[below] = "other"
    if 2 * len(code) >= len(group) and not any(line.text[-1] == "." for line in group):
        return ["other"] * len(group)
    for above, below in pairwise(code):
        if below <= above + 2:
            kinds[above : below + 1] = ["other"] * (below + 1 - above)
    return kinds


def _is_row(line: str) -> bool:
    """Whether a line has columns. Two spaces alone may be justified prose, or a typist's habit."""
    if line[0] == line[-1] and line[0] in "|│":
        return True
    cells = _CELL_GAP.split(line)
    if len(cells) < 2 or line[-1] in TERMINALS or _ITEM.match(line) or SPEAKER.match(line):
        return False
    has_columns = "   " in line or "\t" in line or "|" in line or cells[-1].strip("$€£%")[-1:].isdigit()
    return has_columns and all(cell.count(" ") < 5 for cell in cells)
