"""A warm, sandboxed javac."""

import atexit
import os
import threading

from twentyone.errors import HarnessError
from twentyone.model import Limits
from twentyone.run.folders import new_folder, remove_folder, stage
from twentyone.run.frames import Frame
from twentyone.run.host import Host
from twentyone.run.languages.java.jdk import Jdk
from twentyone.run.languages.java.kit import java_command
from twentyone.run.sandbox import Sandbox

COMPILER_MB = 256


class Compiler:
    """One javac for all that a thread checks with one JDK."""

    def __init__(self, jdk: Jdk, sandbox: Sandbox, limits: Limits) -> None:
        self.owner = (os.getpid(), sandbox, limits)
        # It never sleeps, so time without a processor is the machine's doing.
        limits = limits._replace(
            cpu_seconds=limits.compile_seconds,
            idle_seconds=limits.wall_seconds,
            memory_mb=2 * COMPILER_MB,
        )
        self._folder = new_folder()
        flags = [f"-Xmx{COMPILER_MB}m", "-Xmn32m", "-Xss16m"]
        command = java_command(jdk, "Compiler", flags, [self._folder / "code" / "request"])
        self._host = Host(command, self._folder, sandbox, limits)
        self.used = False

    def compile(self, request: bytes) -> list[Frame] | str:
        """The compiler's frames, or how it was stopped."""
        if not self.used:
            self._host.await_start("the Java compiler")
        self.used = True
        path = stage(self._folder, "request", request)
        self._host.send("")
        answer = self._host.until_ready(self._host.watch())
        path.unlink()
        return answer

    def close(self) -> None:
        if self.owner[0] == os.getpid():
            self._host.close()
            remove_folder(self._folder)


_compilers: dict[tuple[int, Jdk], Compiler] = {}  # by thread and JDK


@atexit.register
def stop_compilers() -> None:
    while _compilers:
        _compilers.popitem()[1].close()


def start_compiler(jdk: Jdk, sandbox: Sandbox, limits: Limits) -> Compiler:
    """This thread's compiler. Starting it early lets it warm up beside other work."""
    key = (threading.get_ident(), jdk)
    if key in _compilers and _compilers[key].owner != (os.getpid(), sandbox, limits):
        _compilers.pop(key).close()
    if key not in _compilers:
        _compilers[key] = Compiler(jdk, sandbox, limits)
    return _compilers[key]


def run_compiler(request: bytes, jdk: Jdk, sandbox: Sandbox, limits: Limits) -> list[Frame]:
    """Only the compiler's own words say that source is wrong. A limit may be our fault."""
    while True:
        compiler = start_compiler(jdk, sandbox, limits)
        was_fresh = not compiler.used
        answer: list[Frame] | str = "interrupted"
        try:
            answer = compiler.compile(request)
        finally:
            if isinstance(answer, str):
                _compilers.pop((threading.get_ident(), jdk)).close()
        if not isinstance(answer, str):
            return answer
        if was_fresh and answer == "timeout":
            raise HarnessError(
                f"the Java compiler needed more than {limits.compile_seconds:g} s of CPU time. "
                "If the machine is slow, raise the assignment's limit compile_seconds"
            )
        if was_fresh:
            raise HarnessError(f"the Java compiler was stopped ({answer})")
