"""Just enough of the class file format to see what a class calls, and to redirect calls."""

import struct
from collections.abc import Iterator
from typing import NamedTuple

UTF8, CLASS, METHOD, NAME_AND_TYPE = 1, 7, 10, 12
MEMBERS = (9, 10, 11)
_ENTRY_SIZES = {5: 8, 6: 8, 7: 2, 8: 2, 15: 3, 16: 2, 19: 2, 20: 2}  # The others have 4 bytes.
TABLESWITCH, LOOKUPSWITCH, WIDE, IINC = 0xAA, 0xAB, 0xC4, 0x84
_LENGTHS = [1] * 256
for _length, _opcodes in {
    2: [0x10, 0x12, *range(0x15, 0x1A), *range(0x36, 0x3B), 0xA9, 0xBC],
    3: [0x11, 0x13, 0x14, IINC, *range(0x99, 0xA9), *range(0xB2, 0xB9), 0xBB, 0xBD, 0xC0, 0xC1],
    4: [0xC5],
    5: [0xB9, 0xBA, 0xC8, 0xC9],
}.items():
    for _opcode in _opcodes:
        _LENGTHS[_opcode] = _length
_LENGTHS[0xC6] = _LENGTHS[0xC7] = 3


class Member(NamedTuple):
    owner: str
    name: str
    descriptor: str


class Method(NamedTuple):
    name: str
    descriptor: str
    code: range  # where its instructions lie in `ClassFile.body`


def _number(data: bytes | bytearray, at: int, size: int = 2) -> int:
    return int.from_bytes(data[at : at + size], "big", signed=size == 4)


class ClassFile:
    def __init__(self, data: bytes) -> None:
        self._header = data[:8]
        self.pool: list[tuple[int, bytes]] = [(0, b"")]
        at, size = 10, _number(data, 8)
        while len(self.pool) < size:
            tag = data[at]
            start = at + (3 if tag == UTF8 else 1)
            at = start + (_number(data, at + 1) if tag == UTF8 else _ENTRY_SIZES.get(tag, 4))
            self.pool.append((tag, data[start:at]))
            if tag in (5, 6):  # A long or a double takes two slots.
                self.pool.append((0, b""))
        self.body = bytearray(data[at:])

    def _text(self, index: int) -> str:
        return self.pool[index][1].decode("utf-8", "replace")

    def class_name(self, index: int) -> str:
        return self._text(_number(self.pool[index][1], 0))

    @property
    def superclass(self) -> str:
        return self.class_name(_number(self.body, 4))

    def members(self) -> dict[int, Member]:
        """Every field and method that the class refers to, by index."""
        found = {}
        for index, (tag, entry) in enumerate(self.pool):
            if tag in MEMBERS:
                name, descriptor = struct.unpack(">HH", self.pool[_number(entry, 2)][1])
                owner = self.class_name(_number(entry, 0))
                found[index] = Member(owner, self._text(name), self._text(descriptor))
        return found

    def methods(self) -> list[Method]:
        body = self.body
        at = 8 + 2 * _number(body, 6)
        for _table in ("fields", "methods"):
            found = []
            at += 2
            for _ in range(_number(body, at - 2)):
                name, descriptor, attributes = struct.unpack_from(">HHH", body, at + 2)
                at, code = at + 8, range(0)
                for _ in range(attributes):
                    if self._text(_number(body, at)) == "Code":
                        code = range(at + 14, at + 14 + _number(body, at + 10, 4))
                    at += 6 + _number(body, at + 2, 4)
                found.append(Method(self._text(name), self._text(descriptor), code))
        return found

    def instructions(self, code: range) -> Iterator[tuple[int, int, int]]:
        """Each instruction's position, opcode and first two bytes of operand."""
        body, at = self.body, code.start
        while at < code.stop:
            opcode = body[at]
            yield at, opcode, body[at + 1] << 8 | body[at + 2]
            table = at + 4 - (at - code.start) % 4
            if opcode == TABLESWITCH:
                at = table + 16 + 4 * (_number(body, table + 8, 4) - _number(body, table + 4, 4))
            elif opcode == LOOKUPSWITCH:
                at = table + 8 + 8 * _number(body, table + 4, 4)
            elif opcode == WIDE:
                at += 6 if body[at + 1] == IINC else 4
            else:
                at += _LENGTHS[opcode]

    def _add(self, tag: int, entry: bytes) -> bytes:
        self.pool.append((tag, entry))
        return struct.pack(">H", len(self.pool) - 1)

    def add_class(self, name: str) -> bytes:
        return self._add(CLASS, self._add(UTF8, name.encode()))

    def add_method(self, member: Member) -> bytes:
        names = self._add(UTF8, member.name.encode()) + self._add(UTF8, member.descriptor.encode())
        return self._add(METHOD, self.add_class(member.owner) + self._add(NAME_AND_TYPE, names))

    def to_bytes(self) -> bytes:
        pieces = [self._header, struct.pack(">H", len(self.pool))]
        for tag, entry in self.pool:
            if tag:
                length = struct.pack(">H", len(entry)) if tag == UTF8 else b""
                pieces += [bytes([tag]), length, entry]
        return b"".join([*pieces, self.body])
