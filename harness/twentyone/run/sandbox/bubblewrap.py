"""Confinement by namespaces: the program's world holds only its runtime and its own files."""

import functools
import os
import shutil

from twentyone.errors import MachineError
from twentyone.run.channel import Launch
from twentyone.run.sandbox import seccomp
from twentyone.run.sandbox.cell import DEVICES, Cell


@functools.cache
def _executable() -> str:
    found = shutil.which("bwrap")
    if found is None:
        raise MachineError("bwrap is not installed")
    return os.path.abspath(found)


def confine(launch: Launch, cell: Cell) -> Launch:
    argv = [_executable(), "--die-with-parent", "--cap-drop", "ALL"]
    argv += [f"--unshare-{space}" for space in ("pid", "net", "ipc", "uts", "cgroup-try")]
    argv.append("--as-pid-1")  # The host is then the parent of orphans, as in the other sandboxes.
    inner = ["prlimit", *(f"--{name}={value}" for name, value in cell.rlimits.items())]
    if launch.user is None:
        argv.append("--unshare-user")
    else:
        # Root mounts a runtime that only root can reach, and then gives everything up.
        argv += ["--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"]
        ids = [f"--reuid={launch.user}", f"--regid={launch.user}"]
        inner += ["setpriv", *ids, "--clear-groups", "--inh-caps=-all"]
    made: set[str] = set()
    for root in [*cell.roots(), cell.scratch]:
        # bwrap would give these the outer folders' modes, such as /root's 700.
        for parent in map(str, list(root.parents)[-2::-1]):
            if parent not in made:
                made.add(parent)
                argv += ["--dir", parent]
        if root == cell.scratch:
            argv += ["--perms", "0777", "--size", str(cell.scratch_kb * 1024), "--tmpfs", str(root)]
        elif root.is_symlink():
            argv += ["--symlink", os.readlink(root), str(root)]
        else:
            argv += ["--ro-bind", str(root), str(root)]
            for hole in cell.holes(root):
                if hole.is_dir():
                    argv += ["--tmpfs", str(hole), "--remount-ro", str(hole)]
                else:
                    argv += ["--ro-bind", "/dev/null", str(hole)]
    argv += ["--proc", "/proc", "--dir", "/dev", "--symlink", "/proc/self/fd", "/dev/fd"]
    for device in DEVICES:
        argv += ["--dev-bind", device, device]
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        argv += ["--symlink", f"/proc/self/fd/{number}", f"/dev/{name}"]
    rules = seccomp.program(allow_signals=True)
    reading, writing = os.pipe()
    os.write(writing, rules)
    os.close(writing)
    argv += ["--remount-ro", "/", "--chdir", str(cell.scratch), "--seccomp", str(reading)]
    return launch._replace(argv=[*argv, *inner, *launch.argv], descriptors=(reading,))
