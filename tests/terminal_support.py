"""Runs the command on a real pty, and shows what a terminal emulator makes of its output."""

import contextlib
import os

import pexpect
import pyte

from support import COMMAND

PROMPT = "$ "


class Terminal:
    def __init__(self, *arguments, cwd, size=(24, 80), env=None, command=COMMAND):
        variables = {
            k: v for k, v in os.environ.items() if k not in ("COLUMNS", "LINES", "NO_COLOR")
        }
        self.child = pexpect.spawn(
            str(command[0]),
            [*map(str, (*command[1:], *arguments))],
            cwd=cwd,
            env={**variables, "TERM": "xterm", **(env or {})},
            dimensions=size,
            timeout=300,
        )
        self.screen = pyte.HistoryScreen(size[1], size[0], history=1000)
        self._stream = pyte.ByteStream(self.screen)
        self._stream.feed(f"{PROMPT}twentyone\r\n".encode())

    def until(self, text):
        self.child.expect_exact(text)
        self._stream.feed(self.child.before + self.child.after)
        return self

    def finish(self):
        """To the shell's next prompt."""
        self._stream.feed(self.child.read() + PROMPT.encode())
        self.child.close()
        self.status = self.child.exitstatus
        return self

    @property
    def rows(self):
        return [row.rstrip() for row in self.screen.display]

    @property
    def words(self):
        """All that is in sight, however it is wrapped."""
        return " ".join(" ".join(self.rows).split())

    @property
    def has_scrolled(self):
        return bool(self.screen.history.top)


def on_terminal(*arguments, **options):
    return Terminal(*arguments, **options).finish()


@contextlib.contextmanager
def watching(*arguments, **options):
    terminal = Terminal("check", "--watch", *arguments, **options)
    try:
        yield terminal.until("stops.")
    finally:
        terminal.child.sendintr()  # Its hosts end with it, however busy the machine is.
        terminal.child.read()
        terminal.child.close()
