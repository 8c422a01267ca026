"""twentyone grade"""

import argparse
import functools
import sys
import time
from collections.abc import Callable
from pathlib import Path

from twentyone import output_names
from twentyone.cli.arguments import options_from
from twentyone.course.batch import Graded, Progress, Request, grade
from twentyone.report.copies import copies_headline
from twentyone.report.text.class_text import Standing, format_class, format_warnings
from twentyone.report.text.progress import progress_bar
from twentyone.report.text.style import Style
from twentyone.text import count, one_line, shell_word


def run(chosen: argparse.Namespace) -> int:
    given = {name: getattr(chosen, name) for name in Request._fields}
    request = Request(**{name: value for name, value in given.items() if value is not None})
    return run_and_report(functools.partial(grade, request, options_from(chosen)), Path(chosen.out))


def run_and_report(grading: Callable[[Progress], Graded], out: Path) -> int:
    started = time.monotonic()
    with progress_bar(sys.stderr) as progress:
        graded = grading(progress)
    style, synopses, summary = Style.of(sys.stdout), graded.synopses, graded.summary
    for line in format_warnings(summary, style):
        print(line)
    headline = f"Graded {count(len(synopses), 'submission')} in {time.monotonic() - started:.1f} s"
    print(style.paint(headline, "bold"), f"({summary['layout']} layout, sandbox: {graded.sandbox})")
    standings = {
        each["id"]: Standing(
            each["label"],
            each["verdict"],
            each["score"] if each["graded"] else None,
            each["why_ungraded"],
            each["review"],
            [code for code, _, _ in each["findings"]],
        )
        for each in synopses
    }
    print(*format_class(summary, standings, graded.changed_now, style), sep="\n")
    print(f"\nReport:    {one_line(str(out / output_names.REPORT))}")
    print(f"Review:    twentyone review {one_line(shell_word(str(out)))}")
    print(f"Grades:    {one_line(str(out / output_names.GRADES))}")
    print(f"Copies:    {one_line(str(out / output_names.COPIES))} ({copies_headline(summary)})")
    print(f"Feedback:  {one_line(str(out / output_names.FEEDBACK))}")
    if graded.gradebook:
        print(f"Gradebook: {one_line(str(out / graded.gradebook))} ({graded.gradebook_note})")
    if summary["uploads"]:
        print(style.paint(f"\nTo upload, from {one_line(str(out))}", "bold"))
        print(*(f"  {one_line(sentence)}" for sentence in summary["uploads"]), sep="\n")
    if all(each["verdict"] != "error" for each in synopses):
        return 0
    notes = (note for result in graded.results() for note in result["notes"])
    faults = {note["message"] for note in notes if note["code"] == "harness-error"}
    for message in sorted(faults)[:3]:
        print(f"twentyone: {one_line(message)}", file=sys.stderr)
    print("twentyone: Mend that and run the same command; finished work is kept.", file=sys.stderr)
    return 3
