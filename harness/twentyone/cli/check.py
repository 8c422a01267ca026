"""twentyone check"""

import argparse
import sys
from pathlib import Path

import twentyone
from twentyone.cli.arguments import options_from
from twentyone.errors import InputError, TwentyoneError
from twentyone.report.publish import publish
from twentyone.report.text.style import Style
from twentyone.result import Result
from twentyone.text import printable

# These platforms take any other status for a failure of the grader.
FORMATS_THAT_EXIT_ZERO = ("gradescope", "classroom50")


def run(chosen: argparse.Namespace) -> int:
    output = Path(chosen.output) if chosen.output else None
    if output and (output.is_dir() or not output.parent.is_dir()):
        remedy = "Give --output a file name in a folder that exists"
        raise InputError.at(output, None, "the report cannot be written here", remedy)
    if chosen.log and not output:
        raise InputError("--log prints a second report. Send the first to a file with --output.")
    return _watch(chosen, output) if chosen.watch else _report(_check(chosen), chosen, output)


def _check(chosen: argparse.Namespace) -> Result:
    return twentyone.check(
        chosen.path, options_from(chosen), entry=chosen.entry, show_hidden=chosen.show_hidden
    )


def _report(result: Result, chosen: argparse.Namespace, output: Path | None) -> int:
    if chosen.log:
        publish(result, chosen.log, Path(chosen.path))
    publish(result, chosen.format, Path(chosen.path), output)
    if chosen.format in FORMATS_THAT_EXIT_ZERO:
        return 3 if result["score"] is None else 0
    return {"pass": 0, "error": 3}.get(result["verdict"], 1)


def _watch(chosen: argparse.Namespace, output: Path | None) -> int:
    from rich.console import Console

    from twentyone.cli.saves import each_save

    watched = [Path(path) for path in (chosen.path, chosen.policy, *(chosen.cases or ())) if path]
    status = 0
    shown: Result | str | None = None
    for is_work in each_save(watched):
        try:
            outcome: Result | str = _check(chosen)
        except TwentyoneError as error:
            if shown is None:  # A mistake in the command, which no save will mend.
                raise
            outcome = str(error)
        if outcome == shown and not is_work:  # The file that changed may be this very report.
            continue
        if shown is not None and Style.of(sys.stdout).colour:
            Console().clear()
        shown = outcome
        if isinstance(outcome, str):
            print(f"twentyone: {printable(outcome)}", file=sys.stderr)
        else:
            status = _report(outcome, chosen, output)
        print("\nWatching for the next save. Ctrl-C stops.", file=sys.stderr, flush=True)
    return status
