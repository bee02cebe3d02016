"""E-mail, as it is pasted or saved as plain text."""

import re

from evosum.text.lines import find_blocks
from evosum.text.record import Block

_FIELD = r"(?:From|To|Cc|Bcc|Date|Sent|Subject|Reply-To|Importance|Attachments):[ \t].*(?:\n[ \t]+\S.*)*\n"
_HEADER = rf"^(?:-{{3}}.*-\s*?\n)?(?:{_FIELD}){{3,}}"
_REPLY = r"^(?=On[ ]|.{0,200}@).{0,200}\swrote:\s+(?=>)"
_IS_MAIL = re.compile(f"{_HEADER}|{_REPLY}", re.MULTILINE)
_SHORT_LINE = r"[^\s>][^\n]{0,40}(?<![.!?\s])[ \r]*(?:\n|\Z)"
_NOT_MESSAGE = re.compile(
    rf"""(?P<header>{_HEADER})
      | (?:{_REPLY})? (?:^>.*\n?)+  # an earlier message
      | ^--[ ]?\r?\n (?:.*\S.*\n?)*  # a signature
      | ^\w+(?:[ ][\w.]+){{0,3}},[ \r]*\n (?:{_SHORT_LINE}){{0,6}} (?=[ \r]*(?:\n|\Z))  # a greeting, or a closing
    """,
    re.MULTILINE | re.VERBOSE,
)
_SUBJECT = re.compile(r"^Subject:[ \t]+(?:(?:re|fwd?):[ \t]*)*(.*\S)", re.MULTILINE | re.IGNORECASE)


def mail_blocks(text: str) -> list[Block] | None:
    """The blocks of an e-mail, whose subject is its heading. None for any other text."""
    if not (("Subject:" in text or "wrote:" in text) and _IS_MAIL.search(text)):
        return None
    apart = []

    def blanked(match: re.Match[str]) -> str:
        if not match["header"]:
            apart.append(Block("other", match.start(), match.start() + len(match[0].rstrip())))
        elif subject := _SUBJECT.search(text, *match.span()):
            apart.append(Block("heading", *subject.span(1)))
        return "\n" * len(match[0])

    message = find_blocks(_NOT_MESSAGE.sub(blanked, text))
    return sorted(message + apart, key=lambda block: block.start)
