"""twentyone check"""

import argparse
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

import twentyone
from twentyone.cli.arguments import options_from
from twentyone.errors import InputError, TwentyoneError
from twentyone.report.publish import publish
from twentyone.report.text.style import Style
from twentyone.result import Note, Result
from twentyone.text import listing, printable, shell_word

# These platforms take any other status for a failure of the grader.
FORMATS_THAT_EXIT_ZERO = ("gradescope", "classroom50")
PROMPT_ROWS = 2  # The shell's next prompt needs room too, and so does the line of --watch.


def run(chosen: argparse.Namespace) -> int:
    output = Path(chosen.output) if chosen.output else None
    if output and (output.is_dir() or not output.parent.is_dir()):
        remedy = "Give --output a file name in a folder that exists"
        raise InputError.at(output, None, "the report cannot be written here", remedy)
    if chosen.log and not output:
        raise InputError("--log prints a second report. Send the first to a file with --output.")
    return _watch(chosen, output) if chosen.watch else _report(_check(chosen), chosen, output)


def _check(chosen: argparse.Namespace) -> Result:
    result = twentyone.check(
        chosen.path, options_from(chosen), entry=chosen.entry, show_hidden=chosen.show_hidden
    )
    if chosen.format == "text" and not chosen.output:
        result["notes"] = [*result["notes"], *_starter_notes(result, chosen)]
    return result


def _starter_notes(result: Result, chosen: argparse.Namespace) -> list[Note]:
    """The check brings its own provided files, but the student's own runs need them too."""
    from twentyone.assignment.bundled import bundled_assignment
    from twentyone.assignment.config import load_assignment
    from twentyone.submission.paths import is_archive

    path = Path(chosen.path)
    has_pasted = any(note["code"] == "pasted-file" for note in result["notes"])
    if has_pasted or is_archive(path.name) or not (result["entry"] or result["parts"]):
        return []
    folder = (path / (result["entry"] or "-") if path.is_dir() else path).parent
    languages = load_assignment(Path(chosen.assignment or bundled_assignment())).languages
    wanted = [languages[result["language"]]] if result["language"] else languages.values()
    missing = [[f.name for f in each.provided if not (folder / f.name).exists()] for each in wanted]
    if not all(missing):
        return []
    words = ["twentyone", "init", "starter", *([str(folder)] if folder != Path() else [])]
    words += ["--assignment", chosen.assignment] if chosen.assignment else []
    names = listing(map(listing, missing), "or")
    command = " ".join(map(shell_word, words))
    message = f"To run it yourself you need {names}. Get it with: {command}"
    return [Note(code="generator-missing", message=message)]


def _report(
    result: Result, chosen: argparse.Namespace, output: Path | None, news: Sequence[str] = ()
) -> int:
    wants_all = chosen.all or chosen.show_hidden or chosen.format != "text" or output
    if sys.stdout.isatty() and not wants_all:
        from twentyone.report.text.screen import format_screen

        height = shutil.get_terminal_size().lines - PROMPT_ROWS
        print(*format_screen(result, Style.of(sys.stdout), height, news), sep="\n", flush=True)
    else:
        if chosen.log:
            publish(result, chosen.log, Path(chosen.path))
        publish(result, chosen.format, Path(chosen.path), output)
        for line in news:
            print(line, file=sys.stderr)
    if chosen.format in FORMATS_THAT_EXIT_ZERO:
        return 3 if result["score"] is None else 0
    return {"pass": 0, "error": 3}.get(result["verdict"], 1)


def _watch(chosen: argparse.Namespace, output: Path | None) -> int:
    from rich.console import Console

    from twentyone.cli.saves import each_save
    from twentyone.report.text.changes import format_changes

    watched = [Path(path) for path in (chosen.path, chosen.policy, *(chosen.cases or ())) if path]
    is_terminal = sys.stdout.isatty()
    status = 0
    shown: Result | str | None = None
    last: Result | None = None
    for is_work in each_save(watched):
        if is_terminal and is_work and shown is not None:
            print("\rChecking...".ljust(45), end="", file=sys.stderr, flush=True)
        try:
            outcome: Result | str = _check(chosen)
        except TwentyoneError as error:
            if shown is None:  # A mistake in the command, which no save will mend.
                raise
            outcome = str(error)
        if outcome == shown and not is_work:  # The file that changed may be this very report.
            continue
        if is_terminal:
            if shown is not None:
                print(file=sys.stderr, flush=True)  # for a terminal that cannot be cleared
            Console().clear()
        shown = outcome
        if isinstance(outcome, str):
            print(f"twentyone: {printable(outcome)}", file=sys.stderr)
        else:
            news = format_changes(last, outcome, Style.of(sys.stdout)) if last else []
            status, last = _report(outcome, chosen, output, news), outcome
        waiting = "\nWatching for the next save. Ctrl-C stops."
        print(waiting, end=" " if is_terminal else "\n", file=sys.stderr, flush=True)
    return status
