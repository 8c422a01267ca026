"""The command line: arguments and exit statuses, and nothing else."""

import gc
import importlib
import io
import logging
import os
import sys
from collections.abc import Sequence

from twentyone.errors import TwentyoneError
from twentyone.text import printable


def main(arguments: Sequence[str] | None = None) -> int:
    gc.set_threshold(400_000)  # Transcripts are many small objects, and none is part of a cycle.
    from twentyone.cli.arguments import parse

    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # No locale may turn a report into a crash.
            stream.reconfigure(
                encoding=None if stream.isatty() else "utf-8", errors="backslashreplace"
            )
    chosen = parse(arguments)
    if getattr(chosen, "verbose", False):
        logging.basicConfig(format="%(relativeCreated)6d ms  %(message)s")
        logging.getLogger("twentyone").setLevel(logging.INFO)
    try:
        status: int = importlib.import_module(f"twentyone.cli.{chosen.command}").run(chosen)
        sys.stdout.flush()
        gc.freeze()  # Spares the interpreter a last collection on its way out.
        return status
    except TwentyoneError as error:
        return _fail(str(error), error.exit_status)
    except KeyboardInterrupt:
        again = " Run the same command to carry on." if chosen.command.endswith("grade") else ""
        return _fail(f"Interrupted.{again}", 130)
    except BrokenPipeError:  # Such as `| head`.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except OSError as error:
        return _fail(
            (
                f"{error.filename or 'The system'}: {error.strerror or error}. "
                "Mend that and run it again."
            ),
            3,
        )
    except Exception as error:
        if os.environ.get("TWENTYONE_DEBUG"):
            raise
        return _fail(
            f"A fault in twentyone itself: {error!r}. Set TWENTYONE_DEBUG=1 to see where.", 3
        )


def _fail(message: str, status: int) -> int:
    print(f"twentyone: {printable(message)}", file=sys.stderr)
    return status
