"""Titles, headings, paragraphs and what is not prose. The sample texts are model-written."""

import textwrap

import pytest

from evosum.text import Article, Record, build_document

TITLE = "Island ferry returns after a winter in dock"
PARAGRAPHS = [
    [
        "The ferry to Skarra sailed again on Monday, months after Capt. Iona Reid reported a cracked shaft.",
        "Islanders had relied on a twelve-seat launch run by the North Sound Trust since November.",
    ],
    [
        "Repairs cost 1.4 million pounds - twice the first estimate - and were agreed in 2019.",
        "“We found rust everywhere,” the yard's foreman said.",
    ],
    ["Figure 2 shows that summer bookings are already ahead of last year's.", "Fares will not rise."],
]
SENTENCES = [sentence for paragraph in PARAGRAPHS for sentence in paragraph]
FIRST, SECOND, THIRD = map(" ".join, PARAGRAPHS)
PARTS = [TITLE, FIRST, "What the repairs cost", SECOND, "Figure 2: Bookings by month.", THIRD]
PARTS += ["References", "Reid, I. (2020). Shafts and seals. Skarra Press.", "Moss T, Hale J. Ferries. 2018."]


def build(text, title=""):
    return build_document(Record("test", (Article(text, title),)))


def check(document):
    assert document.title == TITLE
    assert document.sentences == SENTENCES
    assert document.section_of == [0, 0, 1, 1, 1, 1]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n", "\u2028", " \n"])
@pytest.mark.parametrize("gap", ["\n", "\n\n", "\n \n\n"])
def test_any_line_ends(line_end, gap):
    document = build(gap.join(PARTS).replace("\n", line_end))
    check(document)
    assert document.paragraph_of == [0, 0, 1, 1, 2, 2]


@pytest.mark.parametrize("indent", ["", "    "])
@pytest.mark.parametrize("width", range(30, 121, 3))
def test_hard_wrapped(width, indent):
    document = build("\n\n".join(textwrap.indent(textwrap.fill(part, width), indent) for part in PARTS))
    check(document)
    assert document.paragraph_of == [0, 0, 1, 1, 2, 2]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_wrapped_and_double_spaced(line_end):
    check(build("\n\n".join(textwrap.fill(part, 50) for part in PARTS).replace("\n", 2 * line_end)))


def test_wrapped_paragraphs_marked_only_by_indents():
    document = build("\n".join(textwrap.fill(each, 60, initial_indent="   ") for each in (FIRST, SECOND, THIRD)))
    assert (document.sentences, document.paragraph_of) == (SENTENCES, [0, 0, 1, 1, 2, 2])


def test_a_title_directly_above_wrapped_text():
    document = build(f"{TITLE}\n{textwrap.fill(FIRST + ' ' + SECOND, 60)}")
    assert (document.title, document.sentences) == (TITLE, SENTENCES[:4])


def test_a_sentence_per_line():
    document = build("\n\n".join(map("\n".join, PARAGRAPHS)))
    assert (document.sentences, document.paragraph_of) == (SENTENCES, [0, 0, 1, 1, 2, 2])


@pytest.mark.parametrize("headings", [(), (0,), (0, 2, 6)])
def test_blocks_from_a_reader_follow_the_same_rules(headings):
    parts = [("heading" if index in headings else "paragraph", part) for index, part in enumerate(PARTS)]
    check(build_document(Record("test", (Article.from_blocks(parts),))))


@pytest.mark.parametrize("top", ["# The Ferry\n", "The Ferry\n=========\n", "\ufeff\n\n  The Ferry\n\nBy Ann Moss\n\n"])
def test_marked_titles(top):
    document = build(top + FIRST)
    assert (document.title, document.sentences) == ("The Ferry", PARAGRAPHS[0])


@pytest.mark.parametrize("top", ["Introduction", "1. Aims", "SECTION 1. SHORT TITLE."])
def test_the_first_section_heading_is_no_title(top):
    document = build(f"{top}\n\n{FIRST}")
    assert (document.title, document.sentences) == ("", PARAGRAPHS[0])


@pytest.mark.parametrize("top", ["The ferry is back.\n\n", "THE FERRY IS BACK!\n", "the ferry is back\n"])
def test_a_given_title_is_not_repeated_as_a_sentence(top):
    assert build(top + "it sailed on monday.", "The ferry is back").sentences == ["it sailed on monday."]


@pytest.mark.parametrize(
    "inset",
    [
        "```python\nx = 1\n\nprint('It works. Really.')\n```",
        "    def fare(age):\n        if age < 5:\n            return 0\n        return 12",
        "for (i = 0; i < n; i++) {\n  total += fare[i];\n}",
        "$ ferry --list",
        "| Month | Trips |\n|---|---|\n| May | 40 |",
        "Month     Trips   Fare\nMay       40      12\nJune      55      12",
        "Month\tTrips\nMay\t40\nJune\t55",
        "Table 1. Trips by month. Counts are rounded.",
        "Fig. 3 Bookings since May",
        "* * *",
        "2.1 Costs",
        "WHAT COMES NEXT",
    ],
)
def test_what_is_not_prose_is_left_out(inset):
    assert build(f"{FIRST}\n\n{inset}\n\n{SECOND}").sentences == SENTENCES[:4]


@pytest.mark.parametrize(
    "text",
    [
        "The gulls go out\nThe boats come in\nA bell rings twice\nAnd night begins",
        "Ann: are you there\nBob: Yes\nAnn: Good news\nBob: Tell me all of it.\nAnn: We sail today",
        "10:01\tAnn\thello there\n10:02\tBob\thello again",
        "hey\nare you coming\nthe boat leaves at nine\nok",
        f"{FIRST}\n\nBring these:\n\nWarm socks\n\nA torch\n\n{SECOND}",
        f"{FIRST}\n\nThe gulls go out\nThe boats come in\nA bell rings twice\n\n{SECOND}",
        f"{FIRST}\n\nThe mate wrote in her log that the cause was\n\n{SECOND}",
        "Table 4 lists the fares. They are low.\n\nTable manners matter at sea.",
        "Justified  text  has  gaps  between  its\nwords  and  yet  it  is  no  table  at\nall.",
        "Let x = 3 and suppose that the ferry\nimport rules stay as they are (for now).",
        "Use ``` to open a block.\n\n```\n\nThis fence is never closed.",
    ],
)
def test_prose_is_never_dropped(text):
    assert " ".join(build(text).sentences).split() == text.replace("\n```\n", "").split()


def test_prose_under_a_heading_named_references_stays():
    assert build(f"{FIRST}\n\nReferences\n\n{THIRD}").sentences == PARAGRAPHS[0] + PARAGRAPHS[2]


def test_a_section_after_the_references_stays():
    assert build("\n\n".join([*PARTS, "Appendix", FIRST])).sentences == SENTENCES + PARAGRAPHS[0]


@pytest.mark.parametrize("markers", [("-", "-"), ("•", "•"), ("1.", "2.")])
def test_list_items_are_sentences_without_their_markers(markers):
    text = f"{FIRST}\n\n{markers[0]} Warm socks\n{markers[1]} A torch\n\n{SECOND}"
    assert build(text).sentences == [*PARAGRAPHS[0], "Warm socks", "A torch", *PARAGRAPHS[1]]


def test_a_wrapped_bill():
    text = """SEC. 2. FERRY GRANTS.

    (a) Grants.--
            (1) In general.--The Secretary may make grants under
        section 5 to the owner of any ferry described in paragraph
        (2) of that section.
            (2) Limit.--No grant shall exceed the cost of the
        repairs.
"""
    assert build(text).sentences == [
        "(1) In general.--The Secretary may make grants under section 5 to the owner of any ferry"
        " described in paragraph (2) of that section.",
        "(2) Limit.--No grant shall exceed the cost of the repairs.",
    ]


def test_wrapping_at_a_hyphen_or_before_a_number():
    lines = [
        "The crew laid a new ship-",
        "to-shore cable for pre-",
        "and post-season use (Fig.",
        "4) along the old quay.",
    ]
    assert build("\n".join(lines)).sentences == [
        "The crew laid a new ship-to-shore cable for pre- and post-season use (Fig. 4) along the old quay."
    ]


def test_wrapped_chinese_gains_no_spaces():
    sentences = [
        "渡轮星期一恢复了航行。",
        "岛上的居民整个冬天都只能乘坐小船出行。",
        "今年夏天的票价不会上涨。",
    ] * 3
    document = build("渡轮恢复航行\n\n" + textwrap.fill("".join(sentences), 24))
    assert (document.title, document.sentences) == ("渡轮恢复航行", sentences)


@pytest.mark.parametrize("text", ["Harbour", "# Harbour", "```\nx = 1\n```", "Table 1: Fares", "a | 1\nb | 2"])
def test_text_without_prose_still_has_a_sentence(text):
    assert build(text, title="Harbour").sentences


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_an_email_is_its_own_message(line_end):
    header = f"From: Iona <iona@example.org>\nTo: Tom,\n  Jo\nSubject: Re: {TITLE}\nDate: 3 May 2021"
    ending = "Best wishes,\nIona Reid\n\n-- \nSkarra Ferries.\n\nOn 2 May, Tom wrote:\n> Is it back? I\n> hope so."
    body = [textwrap.fill(each, 60) for each in (FIRST, SECOND, THIRD)]
    text = "\n\n".join([header, "Hi all,", *body, ending]).replace("\n", line_end)
    document = build(text)
    assert (document.title, document.sentences) == (TITLE, SENTENCES)
    assert [text[start:end].split() for start, end in document.spans] == [each.split() for each in SENTENCES]


def test_a_quotation_does_not_make_an_email():
    assert "Fares will not rise." in build(f"{FIRST}\n\nThe captain wrote:\n\n> Fares will not rise.").sentences[-1]


def test_a_byline_and_a_date_below_a_marked_title_are_not_sentences():
    parts = [("heading", TITLE), *(("paragraph", each) for each in ("By Iona Reid", "3 May 2021", FIRST))]
    assert build_document(Record("test", (Article.from_blocks(parts),))).sentences == PARAGRAPHS[0]
