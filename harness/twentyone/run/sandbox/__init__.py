"""Chooses a sandbox by trying it, and wraps commands in it."""

import functools
import itertools
import os
import subprocess
from collections.abc import Mapping, Sequence
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from twentyone.errors import HarnessError, MachineError
from twentyone.model import Limits
from twentyone.run.channel import Launch, has_terminals
from twentyone.run.folders import new_folder, remove_folder
from twentyone.run.sandbox.cell import SYSTEM, Cell, apply_limits, resource_limits

KINDS = ("bubblewrap", "landlock")
REMEDIES = {
    "bubblewrap": "Install bubblewrap (apt-get install bubblewrap) and allow user namespaces",
    "landlock": "Use Linux 5.13 or later with Landlock enabled at boot",
    "user": "Run as root, with a Python and a JDK that every user can read",
}
TRIAL_SECONDS = 120
_serial = itertools.count()


class Sandbox(NamedTuple):
    kind: str  # one of KINDS, "user" (weaker, so never chosen by itself), or "none"
    hidden: tuple[Path, ...] = ()  # out of reach even if they lie inside a runtime's folder

    def confine(
        self,
        argv: Sequence[str],
        environment: Mapping[str, str],
        readable: tuple[Path, ...],
        scratch: Path,
        limits: Limits,
        limit_address_space: bool,
    ) -> Launch:
        launch = Launch(argv, {**_environment(scratch), **environment}, scratch)
        if not has_terminals():
            return launch
        rlimits = resource_limits(limits, limit_address_space)
        if self.kind == "none":
            from twentyone.run.sandbox.kernel import adopt_orphans

            del rlimits["nproc"]  # It would count all the user's own programs.

            def enter() -> None:
                adopt_orphans()
                apply_limits(rlimits)

            return launch._replace(before_exec=enter)
        cell = Cell((*SYSTEM, *readable), self.hidden, scratch, limits.scratch_kb, rlimits)
        launch = launch._replace(user=_unprivileged_user())
        confined: Launch = import_module(f"{__name__}.{self.kind}").confine(launch, cell)
        return confined


def _environment(scratch: Path) -> dict[str, str]:
    """All that a program sees of the grader's environment."""
    names = dict.fromkeys(("HOME", "TMPDIR", "TEMP", "TMP"), str(scratch))
    if os.name == "nt":
        root = os.environ.get("SYSTEMROOT", r"C:\Windows")
        programs = os.path.join(root, "System32")
        shell = os.path.join(programs, "cmd.exe")
        return {**names, "SYSTEMROOT": root, "PATH": programs, "COMSPEC": shell, "TZ": "UTC0"}
    return {**names, "PATH": "/usr/bin:/bin", "LANG": "C.UTF-8", "TZ": "UTC"}


def _unprivileged_user() -> int | None:
    """As root, a user that no other host has, so that they share no process limit."""
    if os.geteuid() != 0:
        return None
    number = os.getpid() * 64 + next(_serial) % 64
    # A container may map only 65,536 users, and then two hosts can rarely share one.
    return 2**30 + number if _every_user_exists() else 60000 + number % 4999


@functools.cache
def _every_user_exists() -> bool:
    mapping = Path("/proc/self/uid_map")
    return not mapping.exists() or mapping.read_text().split()[2:3] == [str(2**32 - 1)]


@functools.cache
def why_unusable(kind: str) -> str | None:
    """Run a trivial command in a sandbox. None if that works."""
    if not has_terminals():
        return "it needs Linux with ptys and /proc"
    folder = new_folder()
    launch = None
    try:
        (folder / "scratch").mkdir()
        launch = Sandbox(kind).confine(["true"], {}, (), folder / "scratch", Limits(), False)
        trial = subprocess.run(
            launch.argv,
            env=launch.environment,
            pass_fds=launch.descriptors,
            preexec_fn=launch.before_exec,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=False,
            timeout=TRIAL_SECONDS,
        )
        said = trial.stderr.decode("utf-8", "replace").strip()
        return (said or f"exit status {trial.returncode}") if trial.returncode else None
    except subprocess.TimeoutExpired:  # No reason to fall back on a weaker sandbox, or on none.
        raise HarnessError(f"the {kind} sandbox did not start in {TRIAL_SECONDS} s") from None
    except (OSError, subprocess.SubprocessError, MachineError) as error:
        return str(error)
    finally:
        for descriptor in launch.descriptors if launch else ():
            os.close(descriptor)
        remove_folder(folder)


def choose_sandbox(wanted: str, hidden: Sequence[Path] = ()) -> Sandbox:
    """`wanted` is a kind, "none", or "auto" for the best that works here."""
    if wanted == "auto":
        wanted = next((kind for kind in KINDS if why_unusable(kind) is None), "none")
    elif wanted != "none" and (reason := why_unusable(wanted)):
        raise MachineError(
            f"The {wanted} sandbox does not work here: {reason}. "
            f"{REMEDIES[wanted]}, or use --sandbox auto."
        )
    return Sandbox(wanted, tuple(path.resolve() for path in hidden))
