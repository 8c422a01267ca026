"""Java programs are compiled by a warm service and run in a JVM of their own."""

import contextlib
import itertools
from collections.abc import Callable, Sequence
from pathlib import Path, PurePosixPath

from twentyone.model import BuildFailure, Program
from twentyone.options import Location
from twentyone.result import Note
from twentyone.run.channel import has_terminals
from twentyone.run.folders import stage
from twentyone.run.host import Command, Host
from twentyone.run.languages import Built, Version, Workshop
from twentyone.run.languages.java.classfile import PUBLIC, STATIC, ClassFile, Method
from twentyone.run.languages.java.compiler import start_compiler
from twentyone.run.languages.java.compiling import Compiled, compile_program
from twentyone.run.languages.java.jdk import Jdk, find_jdk, newer_jdk
from twentyone.run.languages.java.kit import hooks_of, java_command, pack, pack_text
from twentyone.run.languages.java.probes import add_probes
from twentyone.run.languages.java.rewrite import redirect, stand_ins
from twentyone.run.languages.java.sharing import Reach, reach

WITH_ARGUMENTS = "([Ljava/lang/String;)V"
# Otherwise an object's hash would depend on how many were hashed in earlier runs.
ONE_IDENTITY_HASH = ("-XX:+UnlockExperimentalVMOptions", "-XX:hashCode=2")
USER = "student"
NO_MAIN = BuildFailure("it has no method public static void main(String[] args)", "", None)


def require(runtime: Location) -> None:
    find_jdk(runtime)


def describe(runtime: Location | None) -> str:
    jdk = find_jdk(runtime)
    newer = None if runtime else newer_jdk(jdk)
    return f"JDK {jdk.version}" + (f" (and {newer.version} for newer source)" if newer else "")


def build(
    program: Program, workshop: Workshop, meanwhile: Callable[[], object]
) -> Built | BuildFailure:
    jdk = find_jdk(workshop.runtime)
    start_compiler(jdk, workshop.sandbox, workshop.limits)
    with contextlib.ExitStack() as cleanup:

        def start_host(jdk: Jdk) -> tuple[Command, Host]:
            command = _host_command(jdk, program, workshop, ONE_IDENTITY_HASH)
            host = workshop.start(command)
            cleanup.callback(host.close)
            return command, host

        command, host = start_host(jdk)
        meanwhile()
        compiled = compile_program(program, workshop, jdk)
        if isinstance(compiled, BuildFailure):
            return compiled
        if compiled.jdk != jdk:
            cleanup.close()
            command, host = start_host(compiled.jdk)
        main = _main(compiled, program.entry)
        if main is None:
            return NO_MAIN
        used = _reach(compiled)
        _stage(compiled, main[0], used.uses_files, workshop.folder, 0)
        later = (
            _host_command(compiled.jdk, program, workshop, ())
            if used.may_hash_identities
            else command
        )
        host.await_start("the Java host")
        cleanup.pop_all()
    notes = (*compiled.notes, *_notes_on_main(main[1]))
    numbers, hosts_jdk = itertools.count(1), compiled.jdk
    return Built(
        lambda start: later if start else command,
        host,
        used.may_share,
        notes,
        lambda edited: _add_version(edited, next(numbers), workshop, hosts_jdk),
    )


def _add_version(
    edited: Program, number: int, workshop: Workshop, jdk: Jdk
) -> Version | BuildFailure:
    compiled = compile_program(edited, workshop, jdk)
    if isinstance(compiled, BuildFailure):
        return compiled
    if compiled.jdk != jdk:
        return BuildFailure("the edit needs a newer JDK than the program does", "", None)
    main = _main(compiled, edited.entry)
    if main is None:
        return NO_MAIN
    used = _reach(compiled)
    _stage(compiled, main[0], used.uses_files, workshop.folder, number)
    return Version(number, used.may_share)


def _reach(compiled: Compiled) -> Reach:
    return reach(
        [file for unit, file in compiled.classes if unit >= 0],
        [file.name for unit, file in compiled.classes if unit < 0],
    )


def _host_command(jdk: Jdk, program: Program, workshop: Workshop, more: Sequence[str]) -> Command:
    flags = [f"-Xmx{workshop.limits.memory_mb}m", "-Xmn4m", "-XX:CompileThresholdScaling=2"]
    flags += ["-Djava.io.tmpdir=.", f"-Duser.name={USER}", *more]
    flags.append(f"-Dtwentyone.seed={workshop.language.random_seed}")
    code = workshop.folder / "code"
    files, start_in = code / "files", PurePosixPath(program.entry).parent
    shell: list[str] = []
    if start_in.parts and has_terminals():  # A JVM cannot change its own working directory.
        shell = ["/bin/sh", "-c", 'mkdir -p "$0" && cd "$0" && exec "$@"', f"./{start_in}"]
    flags.append(f"-Dtwentyone.depth={len(start_in.parts)}")
    command = java_command(jdk, "Host", flags, [code / "program", files])
    return command._replace(
        argv=[*shell, *command.argv],
        environment=dict.fromkeys(("USER", "LOGNAME", "USERNAME"), USER),
        start_in=str(start_in) if start_in.parts and not shell else "",
    )


def _main(compiled: Compiled, entry: str) -> tuple[ClassFile, Method] | None:
    def likelihood(main: tuple[ClassFile, Method]) -> tuple[bool, bool, bool, int]:
        file, method = main
        named = file.name.rpartition("/")[2].lower() == PurePosixPath(entry).stem.lower()
        return named, method.descriptor == WITH_ARGUMENTS, "$" not in file.name, len(file.body)

    mains = [
        (file, method)
        for unit, file in compiled.classes
        if unit == 0
        for method in file.methods()
        if method.name == "main" and method.descriptor in (WITH_ARGUMENTS, "()V")
    ]
    return max(mains, key=likelihood, default=None)


def _notes_on_main(main: Method) -> list[Note]:
    lacks = {
        "is not public": not main.access & PUBLIC,
        "is not static": not main.access & STATIC,
        "takes no String[]": main.descriptor != WITH_ARGUMENTS,
    }
    if not any(lacks.values()):
        return []
    message = (
        f"Its main method {' and '.join(lack for lack in lacks if lacks[lack])}, so java before "
        "version 25 will not start it. Declare it as public static void main(String[] args)."
    )
    return [Note(code="unusual-main", message=message)]


def _stage(
    compiled: Compiled, main: ClassFile, uses_files: bool, folder: Path, version: int
) -> None:
    """Write what Host.load reads. Only version 0 is ever probed."""

    def packed(classes: Sequence[tuple[int, ClassFile]]) -> bytes:
        return pack([(f.name.replace("/", "."), unit, f.to_bytes()) for unit, f in classes])

    students = [(unit, file) for unit, file in compiled.classes if unit >= 0]
    hooks = stand_ins(hooks_of(compiled.jdk))
    for _, file in students:
        redirect(file, hooks)
    plain = packed(compiled.classes)
    probed, conditions = [] if version else students, 0
    for _, file in probed:
        conditions = add_probes(file, conditions)
    heading = pack_text(main.name.replace("/", ".")) + bytes([uses_files])
    stage(folder, f"program{version or ''}", heading + plain + packed(probed))
