"""Compiles a Python submission, and forks a process for each run of it.

This process never runs the student's code and never sees an input, so it has nothing to pass from
one run to the next. Without fork it makes the runs itself: see in_place.py. Either way, runs follow
each other in one process if they can leave nothing behind (sharing.py), or are taken on trust.

Arguments: the frame token, the folder of staged files, and "fork", "in-place" or "once".
"""

from __future__ import annotations

import _sitebuiltins
import _thread
import builtins
import gc
import os
import sys

from . import chance, compiler, ending, home, imports, reuse, run
from .program import Program
from .run import Run
from .wire import failure, frame, read_line, real_exit, send, stack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any

start_thread = _thread.start_new_thread  # Ours is no tripwire.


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
    entry, version = program.entry, program.original
    tree = compiler.parse(version.sources[entry], entry, version.excused[0])
    program.calls_main = reference.leaves_main_to_us(tree)
    tree = reference.with_reading(tree, trust["reading"])
    version.plain[entry] = compile(tree, entry, "exec", dont_inherit=True)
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
        reuse.RESERVE.clear()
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
    line = read_line()
    if line == run.STOP:
        real_exit(0)
    order, *script = line[:-1].split(b"\x1f")
    try:
        draws, trace, sample, again, ahead, probe, start, number, trusted = map(int, order.split())
    except ValueError:
        os.abort()  # An input that the last run left unread. The harness plays this one again.
    version = program.version(number)
    Run.current = Run(draws, trace, script if ahead else None, again)
    if again and (version.is_self_contained or trusted):
        Run.current.shares, Run.current.stop = True, reuse.unwind
    chance.Chance.current = chance.Chance(draws, start, own_threads=sample)
    if "random" in sys.modules:
        sys.modules["random"].seed()
    codes = version.with_probes() if probe else version.plain
    for path, source in version.sources.items():
        imports.COMPILED[path] = (source.encode(), codes[path])
    os.chdir(os.path.dirname(program.entry))
    Run.current.open_streams()
    if sample:
        Run.current.sampler.acquire()
        start_thread(report_position, (Run.current, _thread.get_ident()))
    return execute(codes[program.entry], program.calls_main, program.manifest["package"])


def play_until_unshared(program: Program, copy: home.PrivateCopy) -> int:
    """Returns the status of the first run that must end as `python` would end it."""
    modules = set(sys.modules)
    while True:
        status = play(program)
        if not Run.current.shares:
            vars(sys)["last_word"] = ending.LastWord(status)
            return status
        reuse.clear_up(status, modules, copy)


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
    if program.original.is_self_contained:
        send(frame("Oself-contained"))
        way = "once" if way == "in-place" else way  # Its runs need nothing put back.
    if way == "fork":
        from termios import tcgetattr
    elif way == "in-place":
        from . import in_place, tripwires

        tripwires.install()  # Before anything else takes hold of a function.
    if trust := program.trust:
        from . import reference
    elif way != "once" and not program.manifest["is_edit"]:
        program.original.with_probes()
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
        in_place.serve(lambda: play_until_unshared(program, copy), copy)
    gc.freeze()
    status = play_until_unshared(program, copy)
    ending.at_once_if_nothing_is_left()
    raise SystemExit(status)
