"""What a save changed, from the results before and after it."""

from collections.abc import Sequence

from twentyone.report.recorded import was_played
from twentyone.report.text.style import Style
from twentyone.report.text.terminal import is_partial, mistakes_in
from twentyone.result import Finding, Result
from twentyone.text import clip, listing, one_line

STOPPED = ("crash", "timeout", "output-limit", "memory-limit")


def format_changes(before: Result, after: Result, style: Style) -> list[str]:
    """A line for each kind of change. A mistake that has only gone out of sight is not fixed."""
    gone, come = _without(before, after), _without(after, before)
    fixed = [each for each in gone if _is_seen_fixed(each, come, after)]
    broken = [each for each in come if _had_worked(each, before)]
    found = [each for each in come if each not in broken]
    written = _newly_written(before, after)

    def line(label: str, words: str, look: str, more: int = 0) -> str:
        end = f" (and {more} more)" if more else ""
        room = max(style.width - len(label + end) - 1, 10)
        return f"{style.paint(label, look)} {clip(one_line(words), room)}{end}"

    lines = [
        line(label, findings[0]["message"], look, len(findings) - 1)
        for label, findings, look in (
            ("Your last save broke:", broken, "bold red"),
            ("Your last save fixed:", fixed, "bold green"),
            ("Now in sight:", [] if broken else found, "yellow"),
        )
        if findings
    ]
    if written:
        lines.insert(0, line("Your last save added:", listing(written), "bold green"))
    scores = before["score"], after["score"]
    if not lines and None not in scores and scores[0] != scores[1] and not is_partial(after):
        return [f"Your last save took the score from {scores[0]:g} to {scores[1]:g}."]
    return lines or [style.paint("Your last save fixed nothing and broke nothing.", "dim")]


def _newly_written(before: Result, after: Result) -> list[str]:
    """The titles of those parts."""
    unwritten = [part["title"] for part in before["parts"] if not part["written"]]
    if after["parts"]:
        written = (part["title"] for part in after["parts"] if part["written"])
        return [title for title in written if title in unwritten]
    # A program that stops short may have no list of parts, finished or not.
    return unwritten if was_played(after) and after["verdict"] not in STOPPED else []


def _without(result: Result, other: Result) -> list[Finding]:
    """The mistakes of one that the other lacks. Lines move, and a message's example may change."""
    if result["verdict"] == "no-program":
        return []
    own, theirs = mistakes_in(result), mistakes_in(other)
    for is_exact in (True, False):
        for finding in list(own):
            if twin := next((each for each in theirs if _alike(finding, each, is_exact)), None):
                own.remove(finding)
                theirs.remove(twin)
    return own


def _alike(one: Finding, other: Finding, is_exact: bool) -> bool:
    if (one["code"], one["rule"]) != (other["code"], other["rule"]):
        return False
    return one["message"] == other["message"] or not (is_exact or one["rule"] == "build")


def _status(rule: str, result: Result) -> str | None:
    return next((entry["status"] for entry in result["rubric"] if entry["rule"] == rule), None)


def _is_seen_fixed(finding: Finding, come: Sequence[Finding], after: Result) -> bool:
    if not was_played(after):
        return False
    if finding["rule"] == "build" or after["verdict"] == "pass":
        return True
    is_replaced = any(each["rule"] == finding["rule"] for each in come)
    may_be_hidden = after["verdict"] in STOPPED and bool(come)
    status = _status(finding["rule"], after)
    return status == "held" or not (status == "not-seen" or is_replaced or may_be_hidden)


def _had_worked(finding: Finding, before: Result) -> bool:
    if not was_played(before):
        return False
    is_fatal = finding["rule"] == "build" or (finding["code"] == "crash" and not finding["inputs"])
    if is_fatal and before["verdict"] not in STOPPED:
        return True
    return before["verdict"] == "pass" or _status(finding["rule"], before) == "held"
