"""What the worker processes of `grade` and of `review` have in common."""

import contextlib
import os
import signal
import threading
from collections.abc import Callable


def leave_with_parent(wait_for_parent: Callable[[], object]) -> None:
    """End this process once that call ends, and not on Ctrl-C: the parent decides when to stop."""
    signal.signal(signal.SIGINT, lambda *_: None)

    def leave() -> None:
        with contextlib.suppress(EOFError, OSError):
            wait_for_parent()
        os._exit(1)

    threading.Thread(target=leave, daemon=True).start()
