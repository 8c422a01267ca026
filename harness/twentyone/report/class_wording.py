"""The words that the pages, the annotated source and the comment columns share."""

from twentyone.report.recorded import grade_text, is_overridden, recorded_score, unmarked
from twentyone.report.wording import score_text
from twentyone.result import Adjustment, ClassResult, Finding, SourcePlace
from twentyone.text import listing, one_line

PROOFS = {
    "mended": "The grader tried a small change at this line, and the mistake went away.",
    "traced": "This line is the likeliest cause, but the grader could not prove it.",
}
COMPLETE = "With these mended the program passes, so the list is complete."


def about_the_score(result: ClassResult) -> str:
    """For the student: why there is none, or why it is not what the rubric adds up to."""
    book, score = result.get("gradebook"), recorded_score(result)
    if book and book["entered"]:
        own = "" if score is None else f" The grader's own score is {score_text(result)}."
        return f"Your instructor entered this grade in the gradebook.{own}"
    if items := unmarked(result):
        return f"There is no score yet, since a person has still to mark {listing(items)}."
    if score is None:
        return (
            "The grader could not work out a score. That is not a zero: your instructor will "
            "decide it."
        )
    sentences = []
    if is_overridden(result):
        sentences.append("Your instructor set this score, whatever the grader found below.")
    elif mended := once_mended(result):
        sentences.append(mended)
    if grade_text(result) != score_text(result):
        sentences.append(f"{score_text(result)} counts as {grade_text(result)} in the gradebook.")
    return " ".join(sentences)


def once_mended(result: ClassResult) -> str:
    if (score := result.get("mended_score")) is None:
        return ""
    return f"The program cannot start. With that mended, it would have earned {score:g} points."


def line_comments(result: ClassResult) -> list[str]:
    return [f"{c['file']}:{c['line']}: {c['text']}" for c in result.get("line_comments", ())]


def adjustment_text(adjustment: Adjustment, result: ClassResult) -> str:
    points, reason = adjustment["points"], adjustment["reason"]
    if adjustment["kind"] == "override":
        # Without a score to replace, its points count from nothing.
        had_score = result["verdict"] not in ("error", "no-program") and not any(
            mark["earned"] is None for mark in result.get("manual", ())
        )
        before = round((result["score"] or 0) - points, 2)
        replaced = f", in place of {before:g}" if had_score and points else ""
        return f"Set to {score_text(result)}{replaced}. {reason}"
    amount = f"{abs(points):g} point{'' if abs(points) == 1 else 's'}"
    if adjustment["kind"] == "waiver":
        return f"{amount} not taken. {reason}"
    return f"{amount} {'added' if points > 0 else 'off'}. {reason}" if points else reason


def evidence(finding: Finding) -> str:
    """Where else the mistake is, where it shows, and how sure its line is."""

    def place(where: SourcePlace) -> str:
        is_here = where["file"] == finding["file"]
        return f"line {where['line']}" if is_here else f"{one_line(where['file'])}:{where['line']}"

    sentences = []
    if also := finding.get("also"):
        sentences.append(f"The same mistake is at {listing(map(place, also))}.")
    shown_at = finding.get("shown_at")
    if shown_at and (shown_at["file"], shown_at["line"]) != (finding["file"], finding["line"]):
        sentences.append(f"It shows at {place(shown_at)}.")
    if finding["line"] and (proof := finding.get("proof")):
        sentences.append(PROOFS[proof])
    return " ".join(sentences)
