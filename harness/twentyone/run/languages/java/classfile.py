"""Just enough of the class file format to see what a class calls, and to change its code."""

import struct
from collections.abc import Iterator, Mapping
from typing import NamedTuple

UTF8, INTEGER, CLASS, STRING, FIELD, METHOD, INTERFACE_METHOD = 1, 3, 7, 8, 9, 10, 11
NAME_AND_TYPE, HANDLE = 12, 15
_ENTRY_SIZES = {5: 8, 6: 8, 7: 2, 8: 2, 15: 3, 16: 2, 19: 2, 20: 2}  # The others have 4 bytes.
PUBLIC, STATIC = 0x1, 0x8

SIPUSH, LDC_W, IINC, GOTO, TABLESWITCH, LOOKUPSWITCH = 0x11, 0x13, 0x84, 0xA7, 0xAA, 0xAB
INVOKEVIRTUAL, INVOKESPECIAL, INVOKESTATIC, INVOKEINTERFACE = 0xB6, 0xB7, 0xB8, 0xB9
NEW, WIDE, IFNULL, IFNONNULL, GOTO_W = 0xBB, 0xC4, 0xC6, 0xC7, 0xC8
JUMPS = frozenset([*range(0x99, GOTO + 1), IFNULL, IFNONNULL])
SWITCHES = (TABLESWITCH, LOOKUPSWITCH)
_LENGTHS = [1] * 256
for _length, _opcodes in {
    2: [0x10, 0x12, *range(0x15, 0x1A), *range(0x36, 0x3B), 0xBC],
    3: [SIPUSH, LDC_W, 0x14, IINC, *JUMPS, *range(0xB2, 0xB9), NEW, 0xBD, 0xC0, 0xC1],
    4: [0xC5],
    5: [INVOKEINTERFACE, 0xBA, GOTO_W],
}.items():
    for _opcode in _opcodes:
        _LENGTHS[_opcode] = _length
LONGEST_JUMP = 2**15 - 1


class Member(NamedTuple):
    owner: str
    name: str
    descriptor: str


class Method(NamedTuple):
    name: str
    descriptor: str
    access: int
    code: range  # where its instructions lie in `ClassFile.body`


def number(data: bytes | bytearray, at: int, size: int = 2) -> int:
    return int.from_bytes(data[at : at + size], "big", signed=size == 4)


class ClassFile:
    def __init__(self, data: bytes) -> None:
        self._header = data[:8]
        self.pool: list[tuple[int, bytes]] = [(0, b"")]
        self._added: dict[tuple[int, bytes], bytes] = {}
        at, size = 10, number(data, 8)
        while len(self.pool) < size:
            tag = data[at]
            start = at + (3 if tag == UTF8 else 1)
            at = start + (number(data, at + 1) if tag == UTF8 else _ENTRY_SIZES.get(tag, 4))
            self.pool.append((tag, data[start:at]))
            if tag in (5, 6):  # A long or a double takes two slots.
                self.pool.append((0, b""))
        self.body = bytearray(data[at:])

    def text(self, index: int) -> str:
        return self.pool[index][1].decode("utf-8", "replace")

    def class_name(self, index: int) -> str:
        return self.text(number(self.pool[index][1], 0))

    @property
    def name(self) -> str:
        return self.class_name(number(self.body, 2))

    @property
    def superclass(self) -> str:
        return self.class_name(number(self.body, 4))

    @property
    def interfaces(self) -> list[str]:
        return [self.class_name(number(self.body, 8 + 2 * n)) for n in range(number(self.body, 6))]

    def constants(self, kind: int) -> list[str]:
        """The text of each CLASS or each STRING."""
        return [self.text(number(entry, 0)) for tag, entry in self.pool if tag == kind]

    def members(self) -> dict[int, Member]:
        """Every field and method that the class refers to, by index."""
        found = {}
        for index, (tag, entry) in enumerate(self.pool):
            if tag in (FIELD, METHOD, INTERFACE_METHOD):
                name, descriptor = struct.unpack(">HH", self.pool[number(entry, 2)][1])
                owner = self.class_name(number(entry, 0))
                found[index] = Member(owner, self.text(name), self.text(descriptor))
        return found

    def methods(self) -> list[Method]:
        body = self.body
        at = 8 + 2 * number(body, 6)
        for _table in ("fields", "methods"):
            found = []
            at += 2
            for _ in range(number(body, at - 2)):
                access, name, descriptor, attributes = struct.unpack_from(">HHHH", body, at)
                at, code = at + 8, range(0)
                for _ in range(attributes):
                    if self.text(number(body, at)) == "Code":
                        code = range(at + 14, at + 14 + number(body, at + 10, 4))
                    at += 6 + number(body, at + 2, 4)
                found.append(Method(self.text(name), self.text(descriptor), access, code))
        return found

    def instructions(self, code: range) -> Iterator[tuple[int, int, int]]:
        """Each instruction's position, opcode and first two bytes of operand."""
        body, at = self.body, code.start
        while at < code.stop:
            opcode = body[at]
            yield at, opcode, body[at + 1] << 8 | body[at + 2]
            if opcode in SWITCHES:
                at = self._switch_table(code, at).stop
            elif opcode == WIDE:
                at += 6 if body[at + 1] == IINC else 4
            else:
                at += _LENGTHS[opcode]

    def _switch_table(self, code: range, at: int) -> range:
        start = at + 4 - (at - code.start) % 4
        if self.body[at] == LOOKUPSWITCH:
            return range(start, start + 8 + 8 * number(self.body, start + 4, 4))
        low, high = struct.unpack_from(">ii", self.body, start + 4)
        return range(start, start + 16 + 4 * (high - low))

    def switch(self, code: range, at: int) -> tuple[int, dict[int, int]]:
        """Where a switch goes by default, and for each value that has a case."""
        table = self._switch_table(code, at)
        default, *words = struct.unpack_from(f">{len(table) // 4}i", self.body, table.start)
        if self.body[at] == LOOKUPSWITCH:
            cases = dict(zip(words[1::2], words[2::2], strict=True))
        else:
            cases = dict(enumerate(words[2:], words[0]))
        return at + default, {key: at + jump for key, jump in cases.items() if jump != default}

    def replace(self, code: range, changes: Mapping[int, bytes], more_stack: int) -> None:
        """Put new code before some instructions; or in place of one, if its length is 1.

        The method loses its stack map, so it loads only with the verifier off. One that would
        grow too long for its jumps is left alone. Everything after it in `body` moves.
        """
        body = self.body
        starts = [at for at, _, _ in self.instructions(code)]
        new = bytearray()
        moved: dict[int, int] = {}
        offsets: list[tuple[int, str, int, int]] = []  # where it goes, format, from, old target
        for at, end in zip(starts, [*starts[1:], code.stop], strict=True):
            moved[at] = len(new)
            new += changes.get(at, b"")
            here, opcode = len(new), body[at]
            if opcode in SWITCHES:
                default, cases = self.switch(code, at)
                new += bytes([LOOKUPSWITCH]) + bytes(3 - here % 4)
                offsets.append((len(new), ">i", here, default))
                new += struct.pack(">ii", 0, len(cases))
                for key, target in cases.items():
                    offsets.append((len(new) + 4, ">i", here, target))
                    new += struct.pack(">ii", key, 0)
            elif end - at > 1 or at not in changes:
                new += body[at:end]
                if opcode in JUMPS or opcode == GOTO_W:
                    form = ">i" if opcode == GOTO_W else ">h"
                    target = at + struct.unpack_from(form, body, at + 1)[0]
                    offsets.append((here + 1, form, here, target))
        if len(new) > LONGEST_JUMP:
            return
        moved[code.stop] = len(new)
        for place, form, origin, target in offsets:
            struct.pack_into(form, new, place, moved[target] - origin)

        stack, variables = struct.unpack_from(">HH", body, code.start - 8)
        attribute = struct.pack(">HHi", stack + more_stack, variables, len(new)) + new
        attribute += self._moved_tables(code, moved)
        end = code.start - 8 + number(body, code.start - 12, 4)
        body[code.start - 12 : end] = struct.pack(">i", len(attribute)) + attribute

    def _moved_tables(self, code: range, moved: Mapping[int, int]) -> bytes:
        """What follows a method's instructions: its exception handlers and its line numbers."""
        body = self.body
        at = code.stop + 2 + 8 * number(body, code.stop)
        handlers = bytes(body[code.stop : code.stop + 2])
        for *places, caught in struct.iter_unpack(">4H", body[code.stop + 2 : at]):
            handlers += struct.pack(">4H", *(moved[code.start + place] for place in places), caught)
        count, at = number(body, at), at + 2
        kept = []
        for _ in range(count):
            end = at + 6 + number(body, at + 2, 4)
            if self.text(number(body, at)) == "LineNumberTable":
                lines = bytes(body[at : at + 8])
                for place, line in struct.iter_unpack(">HH", body[at + 8 : end]):
                    lines += struct.pack(">HH", moved[code.start + place], line)
                kept.append(lines)
            at = end
        return b"".join([handlers, struct.pack(">H", len(kept)), *kept])

    def add(self, tag: int, entry: bytes) -> bytes:
        """The index of a new constant."""
        if (tag, entry) not in self._added:
            self._added[tag, entry] = struct.pack(">H", len(self.pool))
            self.pool.append((tag, entry))
        return self._added[tag, entry]

    def add_class(self, name: str) -> bytes:
        return self.add(CLASS, self.add(UTF8, name.encode()))

    def add_method(self, member: Member) -> bytes:
        names = self.add(UTF8, member.name.encode()) + self.add(UTF8, member.descriptor.encode())
        return self.add(METHOD, self.add_class(member.owner) + self.add(NAME_AND_TYPE, names))

    def to_bytes(self) -> bytes:
        pieces = [self._header, struct.pack(">H", len(self.pool))]
        for tag, entry in self.pool:
            if tag:
                length = struct.pack(">H", len(entry)) if tag == UTF8 else b""
                pieces += [bytes([tag]), length, entry]
        return b"".join([*pieces, self.body])
