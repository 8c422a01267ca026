"""The short summary that `grade` prints."""

import statistics
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from twentyone.report.copies import copies_lines
from twentyone.report.text.style import Style
from twentyone.report.wording import VERDICTS
from twentyone.result import ClassSummary, Verdict
from twentyone.text import clip, count, one_line

MOST_LISTED = 8


class Standing(NamedTuple):
    """What the summary needs of one submission."""

    label: str
    verdict: Verdict
    score: float | None
    why_ungraded: str
    flags: Sequence[str]
    codes: Sequence[str]  # of its findings


def _listed(
    title: str, lines: Sequence[str], style: Style, most: int = MOST_LISTED
) -> Iterator[str]:
    if lines:
        yield ""
        yield style.paint(title, "bold")
        yield from (f"  {one_line(line)}" for line in lines[:most])
        if len(lines) > most:
            yield f"  and {len(lines) - most} more, in the report"


def format_warnings(summary: ClassSummary, style: Style) -> Iterator[str]:
    for warning in summary["warnings"]:
        yield f"{style.paint('WARNING:', 'bold red')} {one_line(warning)}"
        yield ""


def format_class(
    summary: ClassSummary, standings: Mapping[str, Standing], changed_now: bool, style: Style
) -> Iterator[str]:
    everybody = standings.values()
    verdicts = Counter(each.verdict for each in everybody)
    yield ", ".join(
        f"{verdicts[name]} {words}" for name, words in VERDICTS.items() if verdicts[name]
    )
    if scores := [each.score for each in everybody if each.score is not None]:
        yield f"Median score {statistics.median(scores):g}, mean {statistics.mean(scores):.1f}"
    with_programs = (each for each in everybody if each.verdict != "no-program")
    # One mistake may be charged to several rules, and is still one cause.
    makers = Counter(code for each in with_programs for code in set(each.codes))
    causes = []
    for code, number in sorted(makers.items(), key=lambda item: (-item[1], item[0])):
        rules = ", ".join(cause["rule"] for cause in summary["causes"] if cause["code"] == code)
        causes.append(f"{number:>4}  {code} ({rules})")
    yield from _listed("Commonest mistakes", causes, style)
    yield from _listed("Policy", summary["policy"], style)
    if changed_now:
        changes = [
            clip(
                f"{standings[c['id']].label}: {c['was']} to {c['now']}. {' '.join(c['reasons'])}",
                240,
            )
            for c in summary["changes"]
        ]
        yield from _listed(f"{count(len(changes), 'grade')} changed", changes, style)
    elif summary["changes"]:
        yield ""
        yield "No grade changed. The report lists the earlier changes."
    # Those that may have been a person's come first, and none of them is cut off.
    not_ours = sum(not line.endswith("we wrote.") for line in summary["replaced"])
    yield from _listed("Grades replaced", summary["replaced"], style, max(not_ours, MOST_LISTED))
    ungraded = [f"{each.label}: {each.why_ungraded}" for each in everybody if each.score is None]
    yield from _listed("Left for you to grade", summary["left_for_instructor"] or ungraded, style)
    yield from _listed("Unmatched", summary["unmatched"], style)
    flags = Counter(flag for each in everybody for flag in set(each.flags))
    looks = [f"{number:>4}  {flag}" for flag, number in flags.most_common()]
    yield from _listed("Needs a look", looks, style, len(looks))
    yield from _listed("Possible copies", copies_lines(summary), style)
