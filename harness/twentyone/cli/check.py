"""twentyone check"""

import argparse
import sys
from pathlib import Path

import twentyone
from twentyone.cli.arguments import options_from
from twentyone.errors import InputError, TwentyoneError
from twentyone.report.publish import publish
from twentyone.report.text.style import Style
from twentyone.text import printable

# These platforms take any other status for a failure of the grader.
FORMATS_THAT_EXIT_ZERO = ("gradescope", "classroom50")
CLEAR_SCREEN = "\x1b[H\x1b[2J"


def run(chosen: argparse.Namespace) -> int:
    output = Path(chosen.output) if chosen.output else None
    if output and (output.is_dir() or not output.parent.is_dir()):
        remedy = "Give --output a file name in a folder that exists"
        raise InputError.at(output, None, "the report cannot be written here", remedy)
    if chosen.log and not output:
        raise InputError("--log prints a second report. Send the first to a file with --output.")
    return _watch(chosen, output) if chosen.watch else _check(chosen, output)


def _check(chosen: argparse.Namespace, output: Path | None) -> int:
    result = twentyone.check(
        chosen.path, options_from(chosen), entry=chosen.entry, show_hidden=chosen.show_hidden
    )
    if chosen.log:
        publish(result, chosen.log, Path(chosen.path))
    publish(result, chosen.format, Path(chosen.path), output)
    if chosen.format in FORMATS_THAT_EXIT_ZERO:
        return 3 if result["score"] is None else 0
    return {"pass": 0, "error": 3}.get(result["verdict"], 1)


def _watch(chosen: argparse.Namespace, output: Path | None) -> int:
    from twentyone.cli.saves import each_save

    watched = [Path(path) for path in (chosen.path, chosen.policy, *(chosen.cases or ())) if path]
    status = 0
    for again, _ in enumerate(each_save(watched)):
        if again and Style.of(sys.stdout).colour:
            print(CLEAR_SCREEN, end="", flush=True)
        try:
            status = _check(chosen, output)
        except TwentyoneError as error:
            if not again:  # A mistake in the command, which no save will mend.
                raise
            print(f"twentyone: {printable(str(error))}", file=sys.stderr)
        print("\nWatching for the next save. Ctrl-C stops.", file=sys.stderr, flush=True)
    return status
