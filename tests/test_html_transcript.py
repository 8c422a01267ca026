"""Transcripts as the HTML pages show them."""

from twentyone.report.html.transcript import transcript_lines


def row(kind, expected, actual, expected_marks=(), actual_marks=()):
    marks = {"expected_marks": expected_marks, "actual_marks": actual_marks}
    return {"kind": kind, "expected": expected, "actual": actual, **marks}


def test_white_space_that_differs_is_visible():
    rows = [
        row("changed", "a b: ", " a\xa0b:\t", [[1, 2], [4, 5]], [[2, 3]]),
        row("extra", None, " "),
    ]
    assert list(transcript_lines(rows)) == [
        ("changed", ("a", "·", "b:", "·", ""), ("·a", "\\xa0", "b:\\t")),
        ("extra", None, ("·",)),
    ]


def test_only_matching_lines_are_folded_away():
    same = [row("same", "a", "a")] * 30
    lines = list(transcript_lines([*same, row("missing", "b", None)] * 2 + same))
    assert [line.expected[0] for line in lines if line.kind != "same"] == [
        "17 matching lines not shown",
        "b",
        "15 matching lines not shown",
        "b",
        "28 matching lines not shown",
    ]
    assert sum(line.kind == "same" for line in lines) == 90 - 17 - 15 - 28
