"""Java programs are compiled by a warm service and run in a JVM of their own."""

import atexit
import base64
import contextlib
import os
import re
import threading
from collections.abc import Callable
from pathlib import Path, PurePosixPath

from twentyone.errors import HarnessError
from twentyone.model import BuildFailure, Language, Limits, Program
from twentyone.options import Location
from twentyone.run.folders import new_folder, remove_folder, stage
from twentyone.run.frames import Frame, read_text
from twentyone.run.host import TOKEN, Command, Host
from twentyone.run.languages import Built, Workshop, build_failure
from twentyone.run.languages.java import rewrite
from twentyone.run.languages.java.classfile import ClassFile
from twentyone.run.languages.java.jdk import find_jdk
from twentyone.run.languages.java.kit import java_command, kit_folder, pack, pack_text
from twentyone.run.languages.java.probes import add_probes
from twentyone.run.sandbox import Sandbox
from twentyone.submission.source import java_code, java_package, java_types

COMPILER_MB = 256
MAIN_DESCRIPTORS = ("([Ljava/lang/String;)V", "()V")


def _command(main_class: str, flags: list[str], request: Path) -> Command:
    jdk = find_jdk()
    argv = [*java_command(jdk, main_class), *flags, f"twentyone.{main_class}", TOKEN, str(request)]
    return Command(argv, (*jdk.readable(), kit_folder(jdk)), {}, limit_address_space=False)


def _host_command(folder: Path, limits: Limits) -> Command:
    flags = [
        f"-Xmx{limits.memory_mb}m",
        "-Xmn4m",
        "-XX:CompileThresholdScaling=4",
        "-Djava.io.tmpdir=.",
    ]
    return _command("Host", flags, folder / "code" / "program")


class _Compiler:
    """One javac for all that a process checks."""

    def __init__(self, sandbox: Sandbox, limits: Limits) -> None:
        self.owner = (os.getpid(), threading.get_ident(), sandbox, limits, find_jdk())
        self._limits = limits._replace(
            cpu_seconds=limits.compile_seconds, memory_mb=2 * COMPILER_MB
        )
        self._folder = new_folder()
        flags = [f"-Xmx{COMPILER_MB}m", "-Xmn32m", "-Xss16m"]
        command = _command("Compiler", flags, self._folder / "code" / "request")
        self._host = Host(command, self._folder, sandbox, self._limits)
        self.used = False

    def compile(self, request: bytes) -> list[Frame] | str:
        """The compiler's frames, or how it was stopped."""
        if not self.used and isinstance(self._host.until_ready(self._host.watch()), str):
            raise self._host.failure("the Java compiler did not start")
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


_compilers: dict[int, _Compiler] = {}  # by thread


@atexit.register
def stop_compilers() -> None:
    while _compilers:
        _compilers.popitem()[1].close()


def start_compiler(sandbox: Sandbox, limits: Limits) -> _Compiler:
    """This thread's compiler. Starting it early lets it warm up beside other work."""
    thread = threading.get_ident()
    compiler = _compilers.get(thread)
    if compiler and compiler.owner != (os.getpid(), thread, sandbox, limits, find_jdk()):
        _compilers.pop(thread).close()
    if thread not in _compilers:
        _compilers[thread] = _Compiler(sandbox, limits)
    return _compilers[thread]


def _compile(request: bytes, sandbox: Sandbox, limits: Limits) -> list[Frame] | str:
    while True:
        compiler = start_compiler(sandbox, limits)
        was_fresh = not compiler.used
        answer: list[Frame] | str = "interrupted"
        try:
            answer = compiler.compile(request)
        finally:
            if isinstance(answer, str):
                _compilers.pop(threading.get_ident()).close()
        # Only a compiler that has seen no one else's work may fail this student.
        if was_fresh or not isinstance(answer, str):
            return answer


def _provided_sources(program: Program, language: Language) -> list[tuple[str, int, bytes]]:
    """A copy of each provided class in each package that needs one and did not paste its own."""
    codes = [java_code(text) for text in program.sources.values()]
    copies = []
    for path in language.provided:
        packages = {java_package(code) for code in codes}
        for code in codes:
            packages |= set(re.findall(rf"\bimport\s+([\w.]+)\.{path.stem}\s*;", code))
            wildcards = re.findall(r"\bimport\s+([\w.]+)\.\*", code)
            if missing := [name for name in wildcards if not name.startswith("java")]:
                packages |= set(missing[:1]) - {java_package(other) for other in codes}
        packages -= {java_package(code) for code in codes if _declares_at_top(code, path.stem)}
        for package in sorted(packages):
            heading = f"package {package}; " if package else ""
            copies.append((path.name, -1, heading.encode() + path.read_bytes()))
    return copies


def _declares_at_top(code: str, name: str) -> bool:
    if name not in java_types(code):
        return False
    starts = (found.start() for found in re.finditer(rf"\bclass\s+{name}\b", code))
    return any(code.count("{", 0, start) == code.count("}", 0, start) for start in starts)


def _main_class(classes: list[tuple[str, int, ClassFile]], entry: str) -> str | None:
    def likelihood(name: str, file: ClassFile) -> tuple[bool, bool, int]:
        named = name.rpartition(".")[2].lower() == PurePosixPath(entry).stem.lower()
        return named, "$" not in name, len(file.body)

    mains = [
        (likelihood(name, file), name)
        for name, unit, file in classes
        if unit == 0
        and any(m.name == "main" and m.descriptor in MAIN_DESCRIPTORS for m in file.methods())
    ]
    return max(mains)[1] if mains else None


def describe(runtime: Location | None) -> str:
    return f"JDK {find_jdk().version}"


def build(
    program: Program, workshop: Workshop, meanwhile: Callable[[], object]
) -> Built | BuildFailure:
    start_compiler(workshop.sandbox, workshop.limits)
    command = _host_command(workshop.folder, workshop.limits)
    with contextlib.ExitStack() as cleanup:
        host = Host(command, workshop.folder, workshop.sandbox, workshop.limits)
        cleanup.callback(host.close)
        meanwhile()
        reusable = _stage(program, workshop)
        if isinstance(reusable, BuildFailure):
            return reusable
        if isinstance(host.until_ready(host.watch()), str):
            raise host.failure("the Java host did not start")
        cleanup.pop_all()
    return Built(program.files, lambda start: command, host, reusable)


def _stage(program: Program, workshop: Workshop) -> bool | BuildFailure:
    language, folder, sandbox, limits, cold, _ = workshop
    files = program.files
    sources = [
        # A file without a class declaration gives its name to one, so it must be an identifier.
        (re.sub(r"^(?=\d)|\W", "_", PurePosixPath(name).stem, flags=re.A) + ".java", unit, text)
        for unit, name in enumerate(files)
        for text in [program.sources[name].encode()]
    ]
    frames = _compile(pack(sources + _provided_sources(program, language)), sandbox, limits)
    if frames == "exit":
        raise HarnessError("the Java compiler died")
    if isinstance(frames, str):
        return BuildFailure("it is too large or too deeply nested for the compiler", "", None)
    if failure := build_failure(frames, files, program):
        return failure
    classes = [
        (read_text(name), int(unit), ClassFile(base64.b64decode(code)))
        for unit, name, code in (frame.body.split(b" ") for frame in frames)
    ]
    main_class = _main_class(classes, program.entry)
    if main_class is None:
        return BuildFailure("it has no method public static void main(String[] args)", "", None)
    own = {name.replace(".", "/") for name, _, _ in classes}
    students = [file for _, unit, file in classes if unit >= 0]
    reusable = not cold and all(rewrite.is_stateless(file, own) for file in students)
    if reusable:
        rewrite.quicken_scanner(students)
    for file in students:
        rewrite.redirect(file)
    packed = pack([(name, unit, file.to_bytes()) for name, unit, file in classes])
    conditions = 0
    for file in students:
        conditions = add_probes(file, conditions)
    probed = pack([(name, unit, file.to_bytes()) for name, unit, file in classes if unit >= 0])
    stage(folder, "program", pack_text(main_class) + packed + probed)
    return reusable
