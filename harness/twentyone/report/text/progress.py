"""How far a grading has got, and how long it has to go."""

import contextlib
import time
from collections.abc import Callable, Iterator
from typing import TextIO

LOG_EVERY_SECONDS = 10


@contextlib.contextmanager
def progress_bar(stream: TextIO) -> Iterator[Callable[[int, int], None]]:
    """A bar on a terminal, and a line now and then in a log."""
    started = shown = time.monotonic()
    if not stream.isatty():

        def log(done: int, total: int) -> None:
            nonlocal shown
            if done and (now := time.monotonic()) - shown >= LOG_EVERY_SECONDS:
                shown, left = now, (now - started) / done * (total - done)
                print(f"{done}/{total} graded, about {left:.0f} s left", file=stream, flush=True)

        yield log
        return
    from rich import progress
    from rich.console import Console

    columns = ("Grading", progress.BarColumn(), progress.MofNCompleteColumn())
    # No refreshing thread, since the workers are forked while the bar is up.
    with progress.Progress(
        *columns,
        progress.TimeRemainingColumn(),
        "left",
        console=Console(file=stream),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    ) as bar:
        task = bar.add_task("", total=None)

        def draw(done: int, total: int) -> None:
            nonlocal shown
            due = not done or time.monotonic() - shown > 0.1
            bar.update(task, completed=done, total=total, refresh=due)
            shown = time.monotonic() if due else shown

        yield draw
