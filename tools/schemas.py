"""Writes docs/schemas from the types that declare each file. Run it after changing one."""

import functools
import json
import operator
from pathlib import Path
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin

import msgspec

from twentyone.assignment.cases import MOST_INPUTS, CaseList, WrittenCase
from twentyone.assignment.declared import required_keys
from twentyone.assignment.policy import WrittenPolicy
from twentyone.assignment.yamlfile import FORMAT
from twentyone.model import SUFFIXES, Private
from twentyone.result import SCHEMA, ClassResult, ClassSummary, Result
from twentyone.run.sandbox import KINDS

FOLDER = Path(__file__).resolve().parent.parent / "docs" / "schemas"
Schema = dict[str, Any]

# Always written now, but absent from the results of earlier versions.
NEWER_FIELDS = {"games", "complete", "shown_at", "also", "proof", "mend"}
NEWER_FIELDS |= {"advice", "mark", "error", "mended_score", "part"}
NEWER_FIELDS |= {"section", "manual", "comment", "gradebook", "was", "now", "at"}
NEWER_FIELDS |= {"earlier_changes", "replaced", "warnings", "uploads"}
NEWER_FIELDS |= {"parts", "line_comments"}
_RANGES = {"items": {"type": "array", "items": {"type": "integer"}, "minItems": 2, "maxItems": 2}}
# What a result's types leave unsaid, by field.
NARROWER: dict[str, Schema] = {
    "schema": {"const": SCHEMA},
    "language": {"enum": [*SUFFIXES.values(), None]},
    "sandbox": {"enum": [*KINDS, "user", "none"]},
    "games": {"minimum": 0},
    "mark": {"minItems": 2, "maxItems": 2},
    "expected_marks": _RANGES,
    "actual_marks": _RANGES,
}


class ClassResults(ClassSummary):
    submissions: list[ClassResult]


@functools.cache
def for_msgspec(shape: Any) -> Any:
    """msgspec takes a NamedTuple for an array, where our YAML files have keys."""
    origin, parts = get_origin(shape), get_args(shape)
    if shape in (int, float):
        return Annotated[shape, msgspec.Meta(ge=0)]
    if origin is Annotated:
        return Annotated[parts[0], msgspec.Meta(ge=parts[1].least, le=parts[1].most)]
    if origin in (Union, UnionType):
        return functools.reduce(operator.or_, map(for_msgspec, parts))
    if isinstance(origin, type):
        return shape.__origin__[tuple(map(for_msgspec, parts))]
    if not hasattr(shape, "_fields"):
        return shape
    fields: list[Any] = [
        (key, for_msgspec(part), *([] if key in required_keys(shape) else [msgspec.UNSET]))
        for key, part in shape.__annotations__.items()
    ]
    return msgspec.defstruct(shape.__name__, fields, kw_only=True, forbid_unknown_fields=True)


def yaml_schema(*records: Any) -> Schema:
    """A file that holds any one of these."""
    roots, shapes = msgspec.json.schema_components(list(map(for_msgspec, records)))
    for record in records:
        shapes[record.__name__]["properties"]["format"] = {"const": FORMAT}
    # Text is read as it was typed, though an editor takes 1 for a number and `no` for false.
    any_scalar = '"type": ["string", "number", "boolean", "null"]'
    shapes = json.loads(json.dumps(shapes).replace('"type": "string"', any_scalar))
    return {"oneOf": list(roots), "$defs": shapes}


def json_schema(shape: Any) -> Schema:
    schema = msgspec.json.schema(shape)
    for each in schema["$defs"].values():
        each["required"] = [name for name in each["required"] if name not in NEWER_FIELDS]
        for name, field in each["properties"].items():
            field.update(NARROWER.get(name, {}))
    return schema


def schemas() -> dict[str, Schema]:
    """By file name."""
    case = yaml_schema(WrittenCase, CaseList)
    case["$defs"]["CaseList"]["properties"]["cases"]["minItems"] = 1
    case["$defs"]["WrittenCase"]["properties"]["inputs"]["maxItems"] = MOST_INPUTS
    found = {
        "case": ("A case file", case),
        "policy": ("The file for --policy", yaml_schema(WrittenPolicy)),
        "private": ("The file for --private", yaml_schema(Private)),
        "result": ("One checked submission", json_schema(Result)),
        "results": ("A graded class: results.json", json_schema(ClassResults)),
    }
    dialect = "https://json-schema.org/draft/2020-12/schema"
    return {
        f"{name}.schema.json": {"$schema": dialect, "title": title, **schema}
        for name, (title, schema) in found.items()
    }


if __name__ == "__main__":
    for file, content in schemas().items():
        (FOLDER / file).write_text(json.dumps(content, indent=2) + "\n", "utf-8")
