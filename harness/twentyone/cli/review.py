"""twentyone review"""

import argparse
import contextlib
import signal
import threading
import time
import webbrowser
from pathlib import Path

from twentyone import output_names
from twentyone.assignment.bundled import for_instructors
from twentyone.course.review.background import UPDATING, stop_workers
from twentyone.text import one_line


def run(chosen: argparse.Namespace) -> int:
    for_instructors("Reviewing a class")
    from twentyone.course.review.server import serve  # The build for students has no Flask.

    out = Path(chosen.out)
    address, rewriter = serve(out, chosen.port)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with contextlib.suppress(KeyboardInterrupt):
            print(f"Review {one_line(str(out))} at this address, and keep it to yourself:\n")
            print(f"    {address}\n")
            log = one_line(str(out / output_names.DECISIONS))
            print(f"Each decision is saved at once, in {log}. Ctrl-C stops.", flush=True)
            if not chosen.no_browser:  # Some browsers return only once they are closed.
                threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
            while True:
                time.sleep(3600)
        if rewriter.status() is UPDATING:
            print(
                f"\n{UPDATING.message} If you stop that too, run `twentyone regrade`.", flush=True
            )
        status = rewriter.settled()
    finally:
        stop_workers()
    print(f"\nStopped. {one_line(status.message)}")
    return 2 if status.state == "trouble" else 0
