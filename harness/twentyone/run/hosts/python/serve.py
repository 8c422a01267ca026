"""Compiles a Python submission, and forks a process for each run of it.

This process never runs the student's code and never sees an input, so it has nothing to pass from
one run to the next. Without fork it makes the runs itself: see in_place.py.

Arguments: the frame token, the folder of staged files, and "fork", "in-place" or "once".
"""

from __future__ import annotations

import _sitebuiltins
import _thread
import builtins
import gc
import os
import sys

from . import chance, compiler, ending, home, imports, run
from .run import Run
from .wire import UNITS, failure, frame, hexed, read_line, real_exit, send, stack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any

UNCOMPILABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
LARGEST_PROBED = 200_000
start_thread = _thread.start_new_thread  # Ours is no tripwire.
RESERVE = [bytes(2**21)]  # Freed to report running out of memory.


class Program:
    """See `_manifest` in languages/python/hosting.py."""

    def __init__(self, folder: str) -> None:
        self.manifest: dict[str, Any] = eval(home.read(os.path.join(folder, "program")))
        self.trust: dict[str, Any] | None = self.manifest["trust"]
        self.folder = (
            self.trust["folder"] if self.trust and self.trust["in_place"] else home.PROJECT
        )
        self.calls_main = False
        self.sources = {self.path(name): text for name, text in self.manifest["sources"].items()}
        self.entry = next(iter(self.sources))
        self.probed: dict[str, CodeType] | None = None
        self.plain: dict[str, CodeType] = {}
        for unit, (path, source) in enumerate(self.sources.items()):
            UNITS[path] = unit
            try:
                self.plain[path] = compiler.plain(source, path, self.manifest["excused"][unit])
            except UNCOMPILABLE as error:
                summary = f"{type(error).__name__}: {getattr(error, 'msg', error)}"
                line, column = getattr(error, "lineno", 0) or 0, getattr(error, "offset", 0) or 0
                send(frame(f"B{unit} {line} {column} {hexed(summary)}") + frame("K"))
                real_exit(0)
        for name, source in self.manifest["provided"].items():
            path = os.path.join(os.path.dirname(self.entry), f"{name}.py")
            imports.PROVIDED[name] = compiler.plain(source, path, ())

    def path(self, name: str) -> str:
        return os.path.normpath(os.path.join(self.folder, name))

    def with_probes(self) -> dict[str, CodeType]:
        if self.probed is None:
            self.probed, prober = self.plain, compiler.Prober()
            try:
                if sum(map(len, self.sources.values())) <= LARGEST_PROBED:
                    self.probed = {
                        path: prober.compile(source, path, self.manifest["excused"][UNITS[path]])
                        for path, source in self.sources.items()
                    }
            except UNCOMPILABLE:
                self.probed = self.plain  # It is too deeply nested to be probed.
        return self.probed


def prepare(program: Program, copy: home.PrivateCopy) -> None:
    """Make this interpreter look like one that `python file.py` has just started."""
    chance.Chance.course_seed = program.manifest["random_seed"]
    Run.current, chance.Chance.current = Run(0, 0, None), chance.Chance(0, 0)
    del sys.path[0]
    for name in list(sys.modules):
        if name.partition(".")[0] in (__package__, "termios"):
            del sys.modules[name]  # So the interpreter leaves ours whole as it shuts down.
    home.install_user()
    home.install_files(copy)
    run.install()
    chance.install()
    imports.install()
    ending.install()
    for name in program.manifest["preloaded"]:
        try:  # noqa: SIM105  (contextlib is slow to import)
            __import__(name)
        except Exception:
            pass  # The program will meet that itself.
    leave = _sitebuiltins.Quitter  # What the slower `site` would install.
    vars(builtins).update(exit=leave("exit", "Ctrl-D"), quit=leave("quit", "Ctrl-D"))
    vars(builtins).update(help=_sitebuiltins._Helper())
    first, last = ([*map(program.path, program.manifest[part])] for part in ("first", "last"))
    sys.path[:] = [*first, *sys.path, *last]
    sys.argv = [program.entry]
    sys.setrecursionlimit(sys.getrecursionlimit() + 10)  # Our own frames are not the student's.


def prepare_reference(program: Program, trust: dict[str, Any], reference: Any) -> None:
    entry = program.entry
    tree = compiler.parse(program.sources[entry], entry, program.manifest["excused"][0])
    program.calls_main = reference.leaves_main_to_us(tree)
    tree = reference.with_reading(tree, trust["reading"])
    program.plain[entry] = compile(tree, entry, "exec", dont_inherit=True)
    sys.path += [path for path in trust["packages"] if path not in sys.path]
    reference.swap_imports(trust["swaps"])


def fork_runs(copy: home.PrivateCopy, terminal_settings: Any) -> None:
    """Returns in each child. Ending instead makes the harness start another host."""
    settings = terminal_settings(0)
    Run.usual_streams = run.Streams(holds_back=True, trace=0)
    while True:
        gc.freeze()  # Or each child's collections would copy every page.
        child = os.fork()
        if child == 0:
            return
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        send(frame(f"Y{status}"))
        try:
            os.waitpid(-1, os.WNOHANG)
        except ChildProcessError:  # Every sandbox makes us the parent of orphans: there are none.
            if terminal_settings(0) == settings and os.get_blocking(0):
                copy.restore()
                continue
        real_exit(0)


def leave_log() -> None:
    """The harness's log would outlast the run."""
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 2)
    os.close(nowhere)


def report_position(run: Run, main_thread: int) -> None:
    """Keep saying where the program is, so that a hang has a line."""
    frames = sys._current_frames
    while not run.over:
        chance.real_sleep(0.005)
        send(frame(f"W{stack(frames().get(main_thread))}"))
    run.sampler.release()


def execute(code: CodeType, calls_main: bool, package: str | None) -> int:
    """Run the program as `python` would, and return its exit status."""
    del sys.modules["__main__"]
    main = sys.modules["__main__"] = type(sys)("__main__")
    vars(main).update(__file__=code.co_filename, __cached__=None, __builtins__=builtins)
    main.__package__ = package
    try:
        exec(code, vars(main))
        if calls_main and not Run.current.turn and callable(vars(main).get("main")):
            main.main()
    except SystemExit as leaving:
        return exit_status(leaving)
    except BaseException as error:
        if Run.current.over:
            return 0
        RESERVE.clear()
        vars(sys).update(last_value=error)
        if sys.excepthook is not sys.__excepthook__:
            try:
                sys.excepthook(type(error), error, error.__traceback__)
            except SystemExit as leaving:
                return exit_status(leaving)
            except Exception:
                pass
        Run.current.conclude(failure(error))
        return 1
    return 0


def exit_status(leaving: SystemExit) -> int:
    if leaving.code is None or isinstance(leaving.code, int):
        return (leaving.code or 0) % 256
    run.Errors().write(f"{leaving.code}\n".encode("utf-8", "replace"))
    return 1


def play(program: Program) -> int:
    send(frame("K") + run.NOT_HELD)
    order, *script = read_line()[:-1].split(b"\x1f")
    try:
        draws, trace, sample, reuse, ahead, probe, start, _ = map(int, order.split())
    except ValueError:
        os.abort()  # An input that the last run left unread. The harness plays this one again.
    Run.current = Run(draws, trace, script if ahead else None, reuse)
    chance.Chance.current = chance.Chance(draws, start, own_threads=sample)
    if "random" in sys.modules:
        sys.modules["random"].seed()
    codes = program.with_probes() if probe else program.plain
    for path, source in program.sources.items():
        imports.COMPILED[path] = (source.encode(), codes[path])
    os.chdir(os.path.dirname(program.entry))
    Run.current.open_streams()
    if sample:
        Run.current.sampler.acquire()
        start_thread(report_position, (Run.current, _thread.get_ident()))
    status = execute(codes[program.entry], program.calls_main, program.manifest["package"])
    vars(sys)["last_word"] = ending.LastWord(status)
    return status


def before_fork() -> None:
    """A second process would copy what is held back. This asks for a run that holds none."""
    if Run.current.held is not None:
        send(b"\n")


def is_playing() -> bool:
    return bool(Run.current.streams) and not Run.current.over


def main() -> None:
    folder, way = sys.argv[2:4]
    program = Program(folder)
    copy = home.PrivateCopy(os.path.join(folder, "files"))
    copy.restore()
    if way == "fork":
        from termios import tcgetattr
    elif way == "in-place":
        from . import in_place, tripwires

        tripwires.install()  # Before anything else takes hold of a function.
    if trust := program.trust:
        from . import reference
    elif way != "once" and not program.manifest["is_edit"]:
        program.with_probes()
    prepare(program, copy)
    if trust:
        prepare_reference(program, trust, reference)
    if way == "fork":
        fork_runs(copy, tcgetattr)
    if trust:
        own = os.path.dirname(folder)
        reference.log_paths(trust["log"], program.folder, trust["folder"], own, is_playing)
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(before=before_fork)
    leave_log()
    if way == "in-place":
        tripwires.install()
        in_place.serve(lambda: play(program), copy)
    status = play(program)
    ending.at_once_if_nothing_is_left()
    raise SystemExit(status)
