"""twentyone grade"""

import argparse
import sys
import time
from pathlib import Path

from twentyone.cli.arguments import options_from
from twentyone.course.batch import Request, grade
from twentyone.report.text.class_text import format_class
from twentyone.report.text.progress import progress_bar
from twentyone.report.text.style import Style
from twentyone.text import count, one_line


def run(chosen: argparse.Namespace) -> int:
    started = time.monotonic()
    request = Request(**{name: getattr(chosen, name) for name in Request._fields})
    with progress_bar(sys.stderr) as progress:
        graded = grade(request, options_from(chosen), progress)
    style, synopses, out = Style.of(sys.stdout), graded.synopses, Path(chosen.out)
    headline = f"Graded {count(len(synopses), 'submission')} in {time.monotonic() - started:.1f} s"
    print(
        style.paint(headline, "bold"),
        f"({graded.summary['layout']} layout, sandbox: {graded.sandbox})",
    )
    marks = [
        (each["id"], each["verdict"], each["score"] if each["graded"] else None)
        for each in synopses
    ]
    flags = [flag for each in synopses for flag in each["review"]]
    print(*format_class(graded.summary, marks, flags, style), sep="\n")
    print(f"\nReport:    {one_line(str(out / 'report.html'))}")
    print(f"Grades:    {one_line(str(out / 'grades.csv'))}")
    print(f"Feedback:  {one_line(str(out / 'feedback'))}")
    if graded.gradebook_note:
        print(f"Gradebook: {one_line(str(out / 'gradebook.csv'))} ({graded.gradebook_note})")
    if all(verdict != "error" for _, verdict, _ in marks):
        return 0
    notes = (note for result in graded.results() for note in result["notes"])
    faults = {note["message"] for note in notes if note["code"] == "harness-error"}
    for message in sorted(faults)[:3]:
        print(f"twentyone: {one_line(message)}", file=sys.stderr)
    print("twentyone: Mend that and run the same command; finished work is kept.", file=sys.stderr)
    return 3
