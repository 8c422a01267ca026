"""Reads YAML as the NamedTuple that declares it. docs/schemas is generated from the same types.

msgspec could convert too, but it knows no lines, and its import would slow every check.
"""

import re
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

from twentyone.assignment.yamlfile import Node
from twentyone.text import quote

Record = TypeVar("Record")


def required_keys(record: Any) -> list[str]:
    """Those that have no default and cannot be None."""
    return [
        key
        for key, shape in record.__annotations__.items()
        if key not in record._field_defaults and NoneType not in get_args(shape)
    ]


def read_record(node: Node, record: type[Record], ignored: Collection[str] = ()) -> Record:
    shapes = record.__annotations__
    given = node.fields([*shapes, *ignored], required_keys(record))
    values = {key: _read(given[key], shapes[key]) for key in given if key in shapes}
    if_absent = dict.fromkeys(shapes) | vars(record)["_field_defaults"]
    return record(**(if_absent | values))


def _read(node: Node, shape: Any) -> Any:
    origin, parts = get_origin(shape), get_args(shape)
    if origin in (Union, UnionType):
        if node.is_empty and NoneType in parts:
            return None
        written = (part for part in parts if (get_origin(part) or part) is type(node.value))
        return _read(node, next(written, parts[0]))
    if origin is Literal:
        return node.choice(parts)
    if origin in (list, Sequence):
        return [_read(item, parts[0]) for item in node.items()]
    if origin is Mapping:
        return {key: _read(value, parts[1]) for key, value in node.mapping().items()}
    if origin is Annotated:
        return _SCALARS[parts[0]](node, least=parts[1].least, most=parts[1].most)
    return _SCALARS[shape](node) if shape in _SCALARS else read_record(node, shape)


def _moment(node: Node) -> datetime:
    """A date alone means the end of that day, and a time without seconds the end of its minute."""
    text = re.sub(r" ?(Z|UTC)$", "+00:00", node.text().strip())
    text = re.sub(r"^(\d{4}-\d\d-\d\d)(?= ?[+-]|$)", r"\1 23:59", text)
    text = re.sub(r"^(.{10}[ T]\d\d:\d\d)(?!:)", r"\1:59", text)
    try:
        return datetime.fromisoformat(re.sub(r" ?([+-]\d\d):?(\d\d)$", r"\1:\2", text))
    except ValueError:
        remedy = "Write it like 2027-02-05 23:59, or 2027-02-05 23:59-05:00 with a time zone"
        raise node.error(f"{quote(node.text())} is not a date and time", remedy) from None


_SCALARS: dict[type, Any] = {
    str: Node.text,
    bool: Node.switch,
    int: Node.whole_number,
    float: Node.number,
    datetime: _moment,
}
