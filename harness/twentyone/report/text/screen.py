"""One result on one screen, for a beginner: how far they have come, and the one thing to do."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from twentyone.report.recorded import was_played
from twentyone.report.text import finding as pieces
from twentyone.report.text.difference import rows_with_legend
from twentyone.report.text.finding import INDENT, wrap
from twentyone.report.text.per_case import OUR_FAULTS
from twentyone.report.text.style import Style
from twentyone.report.text.terminal import headline, is_partial, mistakes_in
from twentyone.report.wording import place_text
from twentyone.result import Finding, Part, Result, Row
from twentyone.text import count, inputs_text, one_line

BAR = 20  # columns
# These tell how the files were taken or run, which a student need do nothing about.
QUIET_NOTES = ("no-sandbox", "provided-file", "partial-check", "several-files", "pasted-file")
STOPPED_CODES = ("crash", "hang", "output-limit", "memory-limit")
EARNED = ("held", "credited", "waived", "not-tested")


class Block(NamedTuple):
    lines: Sequence[str]
    least: int | None = None  # It may be cut to this many rows. None keeps it whole.
    worth: int = 0  # What is worth least is cut first.


def format_screen(result: Result, style: Style, height: int, news: Sequence[str] = ()) -> list[str]:
    """At most `height` rows, unless the window is too small for the next step itself."""
    top = [Block([headline(result, style), *_progress(result, style)]), Block(news, 1, 5)]
    mistake = first_mistake(result)
    part = next((part for part in result["parts"] if not part["written"]), None)
    if part and (mistake is None or result["verdict"] == "no-program"):
        step, mistake = _next_part(part, result, style), None
    else:
        step = _first_fix(mistake, result, style) if mistake else []
    blocks = [*top, *_notes(result, style), *step, Block(_the_rest(result, style))]
    *above, last = blocks = [_folded(block, style) for block in blocks]

    room = height - sum(len(block.lines) for block in blocks)
    # The difference says more than a note does, so it gets its few rows first.
    spare = sum(len(block.lines) for block in blocks if block.least == 0 and not block.worth)
    difference = _difference(mistake, style, max(room, min(room + spare, 7))) if mistake else []
    return _fitted([*above, Block(difference), last], height)


def first_mistake(result: Result) -> Finding | None:
    """The weightiest that the student can see by running their own program."""

    def obstacles(finding: Finding) -> tuple[bool, ...]:
        is_out_of_sight = finding["rule"] != "build" and not finding["replay"]
        return finding["waived"], finding["hidden"], is_out_of_sight, bool(finding["draws"])

    return min(mistakes_in(result), key=obstacles, default=None)


def _progress(result: Result, style: Style) -> list[str]:
    if is_partial(result) and was_played(result):
        return wrap("Only the inputs that you chose were tried, so there is no score.", style)
    if result["verdict"] == "error":
        return []
    if parts := result["parts"]:
        done, total, words = sum(part["written"] for part in parts), len(parts), "parts written"
    elif not was_played(result) or result["mended_score"] is not None:
        if (score := result["mended_score"]) is None or is_partial(result):
            return ["Nothing can be tried until it runs."] if result["entry"] else []
        return [f"Once it can start, it is worth {score:g}/{result['max_score']:g}."]
    elif len(rubric := result["rubric"]) > 1:
        done = sum(entry["status"] in EARNED for entry in rubric)
        total, words = len(rubric), "requirements met"
    else:
        cases = [case for case in result["cases"] if not case["advisory"]]
        done = sum(case["verdict"] == "pass" for case in cases)
        total, words = len(cases), "tests pass"
    filled = BAR * done // max(total, 1)
    bar = style.paint("#" * filled, "green") + style.paint("-" * (BAR - filled), "dim")
    return [f"[{bar}] {done} of {total} {words}"]


def _next_part(part: Part, result: Result, style: Style) -> list[Block]:
    why = place = ""
    for finding in result["findings"]:
        if result["verdict"] == "no-program":  # The rest of it is for an upload gone wrong.
            why = finding["message"].partition(". ")[0].rstrip(".") + "."
        elif finding["part"] == part["title"] and finding["proof"] == "mended":
            place = place or f" The place for it is near {place_text(finding)}."
    title = style.paint(f"Write this next: {one_line(part['title'])}", "bold cyan")
    sample = pieces.sample_lines(part, style)
    return [
        Block(wrap(why, style), 1),
        Block(["", title, *wrap(part["task"] + place, style)]),
        Block(["It prints, for example:", *sample] if sample else [], 3, 4),
    ]


def _first_fix(finding: Finding, result: Result, style: Style) -> list[Block]:
    title = "Fix this first" if len(mistakes_in(result)) > 1 else "Fix this"
    if finding["waived"]:
        title += " (it costs no points)"
    elif finding["points"] and finding["rule"] != "build" and not is_partial(result):
        title += f" ({finding['points']:g} point{'s' * (finding['points'] != 1)})"
    if finding["code"] == "hidden-case":
        rules = {entry["rule"]: entry["description"] for entry in result["rubric"]}
        about = rules.get(finding["rule"])
        message = "A test that your instructor keeps hidden fails."
        finding = {**finding, "message": f"{message} It checks this: {about}" if about else message}
    # The mark and the sentence say all that the compiler's own lines would.
    is_explained = finding["rule"] == "build" and finding["mark"]
    has_own_source = finding["code"] == "build-error" and "^" in finding["detail"]
    source = pieces.source_lines(finding, style, most=5)
    return [
        Block(["", style.paint(f"{title}:", "bold cyan"), *pieces.message_lines(finding, style)]),
        Block([] if has_own_source and not is_explained else source),
        Block([] if is_explained else list(pieces.detail_lines(finding, style)), 3, 3),
        Block(
            pieces.error_lines({**finding, "detail": ""} if is_explained else finding, style), 0, 2
        ),
        Block(pieces.other_places(finding, style), 2, 4),
        Block(pieces.advice_lines(finding, style)),
        Block(_how_to_see(finding, style), 3, 4),
    ]


def _how_to_see(finding: Finding, style: Style) -> list[str]:
    if not finding["replay"]:
        return []
    if finding["draws"]:
        sentence = "It shows only with other random numbers than your own runs get."
    elif finding["inputs"]:
        sentence = f"To see it, run your program and type: {inputs_text(finding['inputs'])}"
    else:
        sentence = "To see it, run your program."
    return ["", *wrap(sentence, style, "", INDENT)]


def _difference(finding: Finding, style: Style, room: int) -> list[str]:
    """As much as fits around the difference that the message speaks of, in the last turn."""
    rows = list(map(_unmarked_if_unlike, finding["transcript"]))
    differing = [at for at, row in enumerate(rows) if row["kind"] not in ("same", "input", "gap")]
    # After a crash everything is missing, which says nothing more.
    if not differing or not finding["replay"] or finding["code"] in STOPPED_CODES:
        return []
    typed = [at for at, row in enumerate(rows[: differing[-1]]) if row["kind"] == "input"]
    said = _words(finding["message"]) if finding["rule"] != "spacing" else set()
    first = max(
        (at for at in differing if at > max(typed, default=-1)),
        key=lambda at: len(said & (_words(rows[at]["expected"]) ^ _words(rows[at]["actual"]))),
    )
    for before, after in ((3, 4), (2, 3), (2, 2), (1, 2), (1, 1), (0, 1), (1, 0), (0, 0)):
        end = min(first + after, differing[-1] + 1)
        lines = rows_with_legend(rows[max(first - before, 0) : end + 1], style)
        if len(folded := _folded(Block(lines), style).lines) <= room:
            return list(folded)
    return []


def _unmarked_if_unlike(row: Row) -> Row:
    """Under two lines that have little in common, marks are noise."""
    marked = sum(end - start for start, end in (*row["expected_marks"], *row["actual_marks"]))
    if row["kind"] == "changed" and 2 * marked > len(f"{row['expected']}{row['actual']}"):
        return {**row, "expected_marks": [], "actual_marks": []}
    return row


def _words(text: str | None) -> set[str]:
    return set(re.findall(r"\w+(?:\.\d+)?", text or ""))


def _notes(result: Result, style: Style) -> Iterator[Block]:
    is_passing = result["verdict"] == "pass"
    for note in result["notes"]:
        if note["code"] in OUR_FAULTS:
            yield Block(["", *wrap(note["message"], style)])
        elif note["code"] == "generator-missing":
            yield Block(wrap(note["message"], style), 0, 6)
        elif note["code"] in ("entry-guessed", "entry-chosen", "left-out", "output-varies") or (
            is_passing and note["code"] not in QUIET_NOTES
        ):
            yield Block(wrap(note["message"], style, "Note: ", INDENT), 0)


def _the_rest(result: Result, style: Style) -> list[str]:
    if result["verdict"] == "pass" and not is_partial(result):
        return ["", style.paint("Every test passes.", "green")]
    if result["verdict"] in ("pass", "error", "no-program"):
        return []
    others = len(mistakes_in(result)) - 1
    is_complete = result["complete"] and not is_partial(result)
    if others > 0:
        said = f"{count(others, 'more mistake')} after this{', and no others' * is_complete}. "
    elif others == 0 and is_complete:
        said = "This is the only mistake: fixed, the program passes. "
    elif others < 0 and result["parts"]:
        said = "No mistake was found in what you have written. "
    else:
        said = ""
    lines = wrap(f"{said}Add --all to see everything.", style)
    return ["", *(style.paint(line, "dim") for line in lines)]


def _folded(block: Block, style: Style) -> Block:
    """With one line for each row that the terminal will use."""
    rows: list[str] = []
    for line in block.lines:
        if cell_len(line) <= style.width or (text := Text.from_ansi(line)).cell_len <= style.width:
            rows.append(line)
        else:
            rows += [row.plain for row in text.wrap(Console(), style.width, overflow="fold")]
    return block._replace(lines=rows)


def _fitted(blocks: Sequence[Block], height: int) -> list[str]:
    kept = [list(block.lines) for block in blocks]
    for at in sorted(range(len(blocks)), key=lambda at: (blocks[at].worth, -at)):
        least, excess = blocks[at].least, sum(map(len, kept)) - height
        if excess <= 0 or least is None or len(kept[at]) <= least:
            continue
        # Half a note is worse than none.
        rows = max(len(kept[at]) - excess, least) if least else 0
        kept[at] = [*kept[at][: rows - 1], f"{INDENT}..."] if rows > 1 else kept[at][:rows]
    return [line for lines in kept for line in lines]
