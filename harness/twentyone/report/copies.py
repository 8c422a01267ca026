"""The programs that may be copies, for the instructor only: copies.html and a short summary."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from twentyone.result import ClassSummary, Compared, Copies, SimilarPair
from twentyone.text import clip, count, listing

MOST_NAMED = 4  # of a group, in one line
MOST_LINES = 1500  # of one program
LONGEST_LINE = 2000
KINDS = {"mistake": "Mistake", "wording": "Wording", "comment": "Comment"}
VERDICTS = {"copied": "copied", "not-copied": "not copied"}


class Line(NamedTuple):
    number: int  # 0 for a file's name
    text: str
    matches: bool = False


class Row(NamedTuple):
    left: list[Line]
    right: list[Line]
    jumps: bool = False  # The right program's lines do not go on from the row above.


class Group(NamedTuple):
    members: list[Compared]
    pairs: list[SimilarPair]  # closest first


def copies_lines(summary: ClassSummary) -> list[str]:
    """A line for each group."""
    lines = []
    for members, pairs in _groups(summary):
        names = [clip(label(member), 60) for member in members]
        if len(names) > MOST_NAMED + 1:
            names[MOST_NAMED:] = [f"{len(names) - MOST_NAMED} others"]
        verdicts = dict.fromkeys(VERDICTS[p["settled"]["verdict"]] for p in pairs if "settled" in p)
        settled = f" (settled: {listing(verdicts)})" if verdicts else ""
        lines.append(f"{percent(pairs[0]['score']):>4}  {listing(names)}{settled}")
    return lines


def copies_headline(summary: ClassSummary) -> str:
    copies = summary["copies"]
    if not copies["compared"]:
        return "nothing was compared"
    among = count(copies["compared"], "program")
    if copies["earlier"]:
        among += f" and {copies['earlier']} earlier"
    if not summary["similar"]:
        return f"no pair flagged among {among}"
    pairs, groups = count(len(summary["similar"]), "pair"), count(len(copies["groups"]), "group")
    return f"{pairs} flagged, in {groups}, among {among}"


def copies_page(summary: ClassSummary) -> Iterator[str]:
    from twentyone.report.html.pages import template

    return template("copies.html").generate(
        title=summary["assignment"],
        headline=copies_headline(summary),
        copies=summary["copies"],
        groups=_groups(summary),
        **for_pairs(summary["copies"]),
    )


def for_pairs(copies: Copies) -> dict[str, object]:
    """What the template pair.html needs."""
    programs = {each["id"]: each for each in copies["programs"]}

    def rows(pair: SimilarPair) -> list[Row]:
        return side_by_side(pair, *(programs[id]["sources"] for id in pair["ids"]))

    return {
        "programs": programs,
        "rows": rows,
        "label": label,
        "percent": percent,
        "kinds": KINDS,
        "verdicts": VERDICTS,
    }


def label(program: Compared) -> str:
    return f"{program['name']} ({program['id']})" if program["name"] else program["id"]


def percent(score: float) -> str:
    """Rounded down, so that nothing under the bar seems to reach it."""
    return f"{round(score * 1000) // 10}%"


def _groups(summary: ClassSummary) -> list[Group]:
    if "copies" not in summary:
        return []
    programs = {each["id"]: each for each in summary["copies"]["programs"]}
    groups = [Group([programs[id] for id in ids], []) for ids in summary["copies"]["groups"]]
    group_of = {member["id"]: group for group in groups for member in group.members}
    for pair in summary["similar"]:
        group_of[pair["ids"][0]].pairs.append(pair)
    return groups


def side_by_side(pair: SimilarPair, *sources: Mapping[str, str]) -> list[Row]:
    """Both programs whole, in the first one's order, with matching statements level."""
    matched = [(p["files"], lines) for p in pair["passages"] for lines in p["lines"]]
    ours = [(files[0], lines[0], lines[1]) for files, lines in matched]
    theirs = [(files[1], lines[2], lines[3]) for files, lines in matched]
    (left, left_rest), (right, right_rest) = _cut(sources[0], ours), _cut(sources[1], theirs)
    rows: list[Row] = []
    in_order = sorted(theirs)
    follows = dict(zip(in_order[1:], in_order, strict=False))
    for number, span in enumerate(theirs):
        jumps = number > 0 and follows.get(span) != theirs[number - 1]
        if rows and not jumps and not (left[number] and right[number]):
            # One side has this statement on the same line as the last.
            rows[-1].left.extend(left[number])
            rows[-1].right.extend(right[number])
        else:
            rows.append(Row(left[number], right[number], jumps))
    return [row for row in (*rows, Row(left_rest, right_rest)) if row.left or row.right]


def _cut(
    sources: Mapping[str, str], spans: Sequence[tuple[str, int, int]]
) -> tuple[list[list[Line]], list[Line]]:
    """Each span's lines, after the unmatched ones that lead up to it; and the lines left over."""
    owners: dict[tuple[str, int], int] = {}
    for index, (file, first, last) in enumerate(spans):
        for number in range(first, last + 1):
            owners.setdefault((file, number), index)
    pieces: list[list[Line]] = [[] for _ in spans]
    rest: list[Line] = []
    room = MOST_LINES
    for file, source in sources.items():
        waiting = [Line(0, file)]
        lines = source.rstrip().split("\n")
        for number, text in enumerate(lines[:room], 1):
            owner = owners.get((file, number))
            if text.strip():
                shown = clip(text.rstrip().expandtabs(4), LONGEST_LINE)
                waiting.append(Line(number, shown, owner is not None))
            if owner is not None:
                pieces[owner] += waiting
                waiting = []
        if len(lines) > room:
            waiting.append(Line(0, f"{count(len(lines) - room, 'more line')} not shown"))
        room = max(room - len(lines), 0)
        rest += waiting
    return pieces, rest
