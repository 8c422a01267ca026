"""Makes a compiled class tell hosts/java/Probes.java what each of its conditions compares."""

import struct

from twentyone.run.languages.java.classfile import (
    GOTO,
    IFNONNULL,
    IFNULL,
    INTEGER,
    INVOKESTATIC,
    JUMPS,
    LDC_W,
    SIPUSH,
    SWITCHES,
    ClassFile,
    Member,
)

ACONST_NULL, ICONST_0, DUP, DUP2 = b"\x01", b"\x03", b"\x59", b"\x5c"
IFEQ, IF_ICMPEQ, IF_ACMPEQ = 0x99, 0x9F, 0xA5
# Relations are numbered as the jumps are: ==, !=, <, >=, >, <=. Flipping bit 0 negates one.
EQUAL = 0
WIDE_COMPARES = {
    0x94: ("longs", "(JJII)I"),
    0x95: ("lesserIfNaN", "(FFII)I"),
    0x96: ("greaterIfNaN", "(FFII)I"),
    0x97: ("lesserIfNaN", "(DDII)I"),
    0x98: ("greaterIfNaN", "(DDII)I"),
}
INTS = ("ints", "(IIII)V")
OBJECTS = ("objects", "(Ljava/lang/Object;Ljava/lang/Object;II)V")
MOST_CONDITIONS = 8192  # As in Probes.java.


def add_probes(file: ClassFile, first: int) -> int:
    """Number its conditions from `first`, and return the next free number."""
    condition = first

    def probe(hook: tuple[str, str], relation: int) -> bytes:
        nonlocal condition
        condition += 1
        call = struct.pack(">BhBB", SIPUSH, condition - 1, ICONST_0[0] + relation, INVOKESTATIC)
        return call + file.add_method(Member("twentyone/Probes", *hook))

    for method in reversed(file.methods()):  # A change moves all that comes after it.
        if condition >= MOST_CONDITIONS:
            continue
        changes = {}
        for at, opcode, _ in file.instructions(method.code):
            if opcode in SWITCHES:
                keys = file.switch(method.code, at)[1]
                changes[at] = b"".join(DUP + _push(file, key) + probe(INTS, EQUAL) for key in keys)
            elif opcode in WIDE_COMPARES and IFEQ <= file.body[at + 1] < IF_ICMPEQ:
                changes[at] = probe(WIDE_COMPARES[opcode], (file.body[at + 1] - IFEQ) ^ 1)
            elif opcode not in JUMPS or opcode == GOTO or at - 1 in changes:
                continue
            # javac jumps when the condition in the source is false, hence each negation.
            elif opcode in (IFNULL, IFNONNULL):
                changes[at] = DUP + ACONST_NULL + probe(OBJECTS, (opcode - IFNULL) ^ 1)
            elif opcode >= IF_ACMPEQ:
                changes[at] = DUP2 + probe(OBJECTS, (opcode - IF_ACMPEQ) ^ 1)
            elif opcode >= IF_ICMPEQ:
                changes[at] = DUP2 + probe(INTS, (opcode - IF_ICMPEQ) ^ 1)
            else:
                changes[at] = DUP + ICONST_0 + probe(INTS, (opcode - IFEQ) ^ 1)
        if changes and condition <= MOST_CONDITIONS:
            file.replace(method.code, changes, more_stack=4)
    return condition


def _push(file: ClassFile, value: int) -> bytes:
    return bytes([LDC_W]) + file.add(INTEGER, struct.pack(">i", value))
