"""Points a compiled class at the host's stand-ins for the clock, chance and the process."""

import re
from collections.abc import Iterable, Mapping

from twentyone.run.languages.java.classfile import (
    CLASS,
    HANDLE,
    INVOKESPECIAL,
    INVOKESTATIC,
    INVOKEVIRTUAL,
    NEW,
    UTF8,
    ClassFile,
    Member,
    number,
)

# By the class's simple name, an underscore and the method's name; then its parameters.
StandIns = Mapping[tuple[str, str], Member]

FINAL_CLASSES = {
    b"java/io/Console": b"twentyone/Hooks$Console",
    b"java/util/concurrent/ThreadLocalRandom": b"twentyone/Chance$Shared",
}
_FINAL_CLASS = re.compile(b"(?:^|(?<=L))(%b)(?=;|$)" % b"|".join(FINAL_CLASSES))
RANDOM, RECORDED_RANDOM = "java/util/Random", "twentyone/Chance$Recorded"
REF_VIRTUAL, REF_STATIC, REF_CONSTRUCTOR = 5, 6, 8
NOP, DUP = 0x00, 0x59
ASTORES = (0x3A, 0x4B, 0x4C, 0x4D, 0x4E)


def stand_ins(hooks: Iterable[Member]) -> StandIns:
    return {(hook.name, _parameters(hook)): hook for hook in hooks}


def _parameters(member: Member) -> str:
    return member.descriptor[1:].partition(")")[0]


def _stand_in(member: Member, hooks: StandIns, is_virtual: bool) -> Member | None:
    if not member.owner.startswith("java/"):
        return None
    owner = member.owner.rpartition("/")[2]
    if member.name == "getInstance":  # It may be called by the name of a subclass.
        owner = owner.removeprefix("Gregorian")
    name = "new" if member.name == "<init>" else member.name
    receiver = f"L{member.owner};" if is_virtual else ""
    return hooks.get((f"{owner}_{name}", receiver + _parameters(member)))


def redirect(file: ClassFile, hooks: StandIns) -> None:
    """Change every call of, and every method reference to, a method that has a stand-in."""
    for index, (tag, entry) in enumerate(file.pool):
        if tag == UTF8 and b"java/" in entry:
            file.pool[index] = (tag, _FINAL_CLASS.sub(lambda old: FINAL_CLASSES[old[1]], entry))
    members = file.members()
    for index, (tag, entry) in enumerate(list(file.pool)):
        if tag == HANDLE and entry[0] in (REF_VIRTUAL, REF_STATIC, REF_CONSTRUCTOR):
            hook = _stand_in(members[number(entry, 1)], hooks, entry[0] == REF_VIRTUAL)
            if hook:
                file.pool[index] = (tag, bytes([REF_STATIC]) + file.add_method(hook))
    if any(_stand_in(m, hooks, virtual) for m in members.values() for virtual in (False, True)):
        for method in file.methods():
            _redirect_calls(file, method.code, members, hooks)
    if file.superclass == RANDOM:  # Only its super(...) still names Random's constructors.
        file.pool[number(file.body, 4)] = (CLASS, file.add(UTF8, RECORDED_RANDOM.encode()))


def _redirect_calls(
    file: ClassFile, code: range, members: Mapping[int, Member], hooks: StandIns
) -> None:
    body = file.body
    unfinished: list[tuple[int, str]] = []  # each `new` whose constructor is still to be called
    for at, opcode, operand in file.instructions(code):
        if opcode == NEW:
            unfinished.append((at, file.class_name(operand)))
        if opcode not in (INVOKEVIRTUAL, INVOKESPECIAL, INVOKESTATIC):
            continue
        member = members[operand]
        hook = _stand_in(member, hooks, opcode == INVOKEVIRTUAL)
        if opcode == INVOKESPECIAL:
            if member.name != "<init>" or not unfinished or unfinished[-1][1] != member.owner:
                continue
            new, _ = unfinished.pop()
            # javac stores the unfinished object away if an argument has a `try` in it.
            if not hook or body[new + 3] != DUP or body[new + 4] in ASTORES:
                continue
            body[new : new + 4] = [NOP] * 4  # The stand-in makes the object itself.
        if hook:
            body[at : at + 3] = bytes([INVOKESTATIC]) + file.add_method(hook)
