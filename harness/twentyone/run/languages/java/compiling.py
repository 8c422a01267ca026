"""From source to classes, by whichever JDK can do it."""

import base64
import re
from pathlib import PurePosixPath
from typing import NamedTuple

from twentyone.errors import MachineError
from twentyone.model import BuildFailure, Program
from twentyone.result import Note
from twentyone.run.frames import Frame, read_text
from twentyone.run.languages import Workshop, build_failure, unused_import
from twentyone.run.languages.java.classfile import ClassFile
from twentyone.run.languages.java.compiler import run_compiler
from twentyone.run.languages.java.jdk import Jdk, newer_jdk
from twentyone.run.languages.java.kit import pack
from twentyone.run.languages.java.source import (
    Complaint,
    provided_copies,
    without_missing_imports,
)

MOST_SHOWN = 5
MOST_ROUNDS = 4  # javac stops at the first stage that has errors, and after 60 of them.


class Compiled(NamedTuple):
    jdk: Jdk
    classes: list[tuple[int, ClassFile]]  # with the unit of each, which is -1 if it is provided
    notes: list[Note]


class _Refused(NamedTuple):
    failure: BuildFailure
    complaints: list[Complaint]


def compile_program(program: Program, workshop: Workshop, jdk: Jdk) -> Compiled | BuildFailure:
    first = _compile(program, workshop, jdk)
    if isinstance(first, Compiled):
        return first
    from twentyone.run.languages.java.versions import may_know_better, newest_feature

    feature = newest_feature(list(program.sources.values()), first.complaints)
    if feature and feature.version <= jdk.major:
        feature = None
    newer = None if workshop.runtime else newer_jdk(jdk)
    if newer and (feature or may_know_better(newer, first.complaints)):
        second = _compile(program, workshop, newer)
        if isinstance(second, Compiled):
            message = f"It does not compile with JDK {jdk.major}, so JDK {newer.major} was used."
            return second._replace(
                notes=[Note(code="newer-runtime", message=message), *second.notes]
            )
        if feature and feature.version <= newer.major:
            return second.failure  # The first compiler stumbled over something that is right.
    if feature:
        raise MachineError(
            f"The program uses {feature.name}, which needs Java {feature.version}, and the JDK "
            f"here is {(newer or jdk).version}. Install JDK {feature.version} or later, and name "
            "its folder with --jdk if it is not found."
        )
    return first.failure


def _compile(program: Program, workshop: Workshop, jdk: Jdk) -> Compiled | _Refused:
    files = program.files
    texts = [program.sources[name] for name in files]
    provided = provided_copies(texts, workshop.language.provided)
    # A file without a class declaration gives its name to one, so it must be an identifier.
    names = [re.sub(r"^(?=\d)|\W", "_", PurePosixPath(name).stem, flags=re.A) for name in files]
    notes: list[Note] = []
    earlier: list[Frame] = []
    for _ in range(MOST_ROUNDS):
        sources = [(f"{names[unit]}.java", unit, text.encode()) for unit, text in enumerate(texts)]
        frames = run_compiler(pack(sources + provided), jdk, workshop.sandbox, workshop.limits)
        complaints = [_complaint(frame) for frame in frames if frame.kind == "B"]
        if not complaints:
            fields = (frame.body.split(b" ") for frame in frames)
            classes = [(int(unit), ClassFile(base64.b64decode(code))) for unit, _, code in fields]
            return Compiled(jdk, classes, notes)
        noted = len(notes)
        for unit, text in enumerate(texts):
            own = [each for each in complaints if each.unit == unit]
            texts[unit], blanked = without_missing_imports(text, own)
            notes += [unused_import(name, files[unit], line) for name, line in blanked.items()]
        if len(notes) == noted:
            break
        earlier = earlier or frames
    if any(each.message.startswith("cannot find symbol") for each in complaints):
        # It may be something that a blanked import was to bring.
        frames += [frame for frame in earlier if frame not in frames]
    failure = build_failure(frames[:MOST_SHOWN], program)
    assert failure is not None
    return _Refused(failure, complaints)


def _complaint(frame: Frame) -> Complaint:
    unit, line, column, text = frame.body.split(b" ")
    return Complaint(int(unit), int(line), int(column), read_text(text))
