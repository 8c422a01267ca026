"""The instructor's two files: the policy, which students may read, and the private one."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

from twentyone.assignment.config import load_wording
from twentyone.assignment.declared import read_record
from twentyone.assignment.yamlfile import Node, read_yaml
from twentyone.model import (
    Assignment,
    AtMost,
    BuildError,
    FileCharges,
    Late,
    Policy,
    Private,
    Relative,
    Wording,
)


class WrittenPolicy(NamedTuple):
    points: Mapping[str, float | None] = {}
    scoring: Literal["rules", "cases"] = "rules"
    whitespace: Literal["exact", "ignore"] = "exact"
    accept: Sequence[Wording] = ()
    waive: Mapping[str, str] | list[str] | None = None  # codes, with or without reasons
    late: Late | None = None
    generated_games: Annotated[int, AtMost(100)] = Policy().generated_games
    manual: Mapping[str, float] = {}
    files: FileCharges = FileCharges()
    build_error: BuildError | None = None


POLICY_KEYS, PRIVATE_KEYS = WrittenPolicy._fields, Private._fields


def load_policy(path: Path, assignment: Assignment) -> Policy:
    root = _root(path, PRIVATE_KEYS, "the file for --private, since students read this one")
    written, nodes = read_record(root, WrittenPolicy, ["format"]), root.mapping()
    points = {name: value for name, value in written.points.items() if value is not None}
    if written.points:
        rules = {rule.name: rule.points for rule in assignment.rubric}
        nodes["points"].fields(rules)
        if not sum((rules | points).values()):
            raise nodes["points"].error("no rule has any points", "Give at least one rule some")
    taken = {"id", "comment", *(rule.name.casefold() for rule in assignment.rubric)}
    for item in written.manual:
        if item.casefold() in taken:
            node = nodes["manual"].mapping()[item]
            raise node.error(f"the name {node.name} is taken", "Call this item something else")
    waive = written.waive or {}
    return Policy(
        points=points,
        scoring=written.scoring,
        whitespace=written.whitespace,
        wordings=tuple(map(load_wording, nodes["accept"].items())) if written.accept else (),
        waived=dict.fromkeys(waive, "") if isinstance(waive, list) else waive,
        late=written.late,
        generated_games=written.generated_games,
        manual=written.manual,
        files=written.files,
        build_error=written.build_error,
    )


def load_private(path: Path) -> Private:
    root = _root(path, POLICY_KEYS, "the file for --policy")
    private = read_record(root, Private, ["format"])
    overrides, adjustments = dict(private.overrides), dict(private.adjustments)
    for section in {"overrides", "adjustments"} & root.mapping().keys():
        for student, entry in root.mapping()[section].mapping().items():
            fields = entry.mapping()
            if not fields["reason"].text().strip():
                raise fields["reason"].error("the reason is empty", "Say why, for the report")
            if "score" in fields and fields["score"].text().strip().startswith(("+", "-")):
                if student in adjustments:
                    raise entry.error(f"{entry.name} is under adjustments too", "Keep one entry")
                adjustments[student] = Relative(*overrides.pop(student))
    return private._replace(overrides=overrides, adjustments=adjustments)


def _root(path: Path, misplaced: tuple[str, ...], their_home: str) -> Node:
    root = read_yaml(path) or Node(path, 1, "the file", {})
    root.check_format()
    for key, node in root.mapping().items():
        if key in misplaced:
            raise node.error(f"'{key}' does not belong in this file", f"Move it to {their_home}")
    return root
