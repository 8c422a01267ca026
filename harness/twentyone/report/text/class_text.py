"""The short summary that `grade` prints."""

from collections import Counter
from collections.abc import Iterator, Sequence

from twentyone.report.text.style import Style
from twentyone.report.wording import VERDICTS
from twentyone.result import ClassSummary, Verdict
from twentyone.text import clip, count, one_line

MOST_LISTED = 8


def _listed(title: str, lines: Sequence[str], style: Style) -> Iterator[str]:
    if lines:
        yield ""
        yield style.paint(title, "bold")
        yield from (f"  {one_line(line)}" for line in lines[:MOST_LISTED])
        if len(lines) > MOST_LISTED:
            yield f"  and {len(lines) - MOST_LISTED} more, in the report"


def _score(score: float | None) -> str:
    return "no score" if score is None else f"{score:g}"


def format_class(
    summary: ClassSummary,
    marks: Sequence[tuple[str, Verdict, float | None]],
    flags: Sequence[str],
    style: Style,
) -> Iterator[str]:
    """`marks` has each submission's id, verdict and score; `flags` each reason to look at one."""
    verdicts = Counter(verdict for _, verdict, _ in marks)
    yield ", ".join(
        f"{verdicts[name]} {words}" for name, words in VERDICTS.items() if verdicts[name]
    )
    scores = sorted(score for _, _, score in marks if score is not None)
    if scores:
        median = (scores[len(scores) // 2] + scores[(len(scores) - 1) // 2]) / 2
        yield f"Median score {median:g}, mean {sum(scores) / len(scores):.1f}"
    causes = [f"{c['count']:>4}  {c['code']} ({c['rule']})" for c in summary["causes"]]
    yield from _listed("Commonest mistakes", causes, style)
    yield from _listed("Policy", summary["policy"], style)
    changes = [
        clip(
            f"{c['id']}: {_score(c['before'])} to {_score(c['after'])}. {' '.join(c['reasons'])}",
            200,
        )
        for c in summary["changes"]
    ]
    yield from _listed(f"{count(len(changes), 'grade')} changed", changes, style)
    ungraded = [f"{name}: {VERDICTS[v]}" for name, v, s in marks if s is None]
    yield from _listed("Left for you to grade", summary["left_for_instructor"] or ungraded, style)
    yield from _listed("Unmatched", summary["unmatched"], style)
    looks = [f"{number:>4}  {flag}" for flag, number in Counter(flags).most_common()]
    yield from _listed("Needs a look", looks, style)
