"""The instructor's two files: the policy, which students may read, and the private one."""

import re
from datetime import datetime
from pathlib import Path

from twentyone.assignment.config import load_wording
from twentyone.assignment.yamlfile import Node, read_yaml
from twentyone.model import Assignment, Extension, Late, Override, Policy, Private
from twentyone.text import quote

POLICY_KEYS = ("points", "scoring", "whitespace", "accept", "waive", "late", "generated_games")
PRIVATE_KEYS = ("seed", "extensions", "overrides", "entries")


def _fields(
    path: Path, keys: tuple[str, ...], others: tuple[str, ...], home: str
) -> dict[str, Node]:
    root = read_yaml(path)
    if root is None:
        return {}
    root.check_format()
    for key, node in root.mapping().items():
        if key in others:
            raise node.error(f"'{key}' does not belong in this file", f"Move it to {home}")
    return root.fields(("format", *keys))


def load_policy(path: Path, assignment: Assignment) -> Policy:
    home = "the file for --private, since students read this one"
    fields = _fields(path, POLICY_KEYS, PRIVATE_KEYS, home)
    policy = Policy()
    if node := fields.get("points"):
        rules = {rule.name: rule.points for rule in assignment.rubric}
        points = {name: value.number() for name, value in node.fields(rules).items()}
        if not sum((rules | points).values()):
            raise node.error("no rule has any points", "Give at least one rule some")
        policy = policy._replace(points=points)
    if (node := fields.get("scoring")) and node.choice(("rules", "cases")) == "cases":
        policy = policy._replace(scoring="cases")
    if (node := fields.get("whitespace")) and node.choice(("exact", "ignore")) == "ignore":
        policy = policy._replace(whitespace="ignore")
    if node := fields.get("accept"):
        policy = policy._replace(wordings=tuple(map(load_wording, node.items())))
    if node := fields.get("waive"):
        if isinstance(node.value, list):
            policy = policy._replace(waived={item.text(): "" for item in node.value})
        else:
            policy = policy._replace(waived={k: v.text() for k, v in node.mapping().items()})
    if node := fields.get("late"):
        policy = policy._replace(late=_late(node))
    if node := fields.get("generated_games"):
        policy = policy._replace(generated_games=node.whole_number(0, 100))
    return policy


def _late(node: Node) -> Late:
    fields = node.fields(Late._fields, ["percent_per_day"])
    return Late(
        _moment(fields["due"]) if "due" in fields else None,
        fields["percent_per_day"].number(0, 100),
        fields["max_percent"].number(0, 100) if "max_percent" in fields else 100,
        fields["grace_minutes"].number() if "grace_minutes" in fields else 0,
    )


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


def load_private(path: Path) -> Private:
    fields = _fields(path, PRIVATE_KEYS, POLICY_KEYS, "the file for --policy")

    def entries(key: str) -> dict[str, Node]:
        return fields[key].mapping() if key in fields else {}

    extensions, overrides = {}, {}
    for student, node in entries("extensions").items():
        entry = node.fields(Extension._fields)
        until = _moment(entry["until"]) if "until" in entry else None
        extensions[student] = Extension(until, entry["reason"].text() if "reason" in entry else "")
    for student, node in entries("overrides").items():
        entry = node.fields(Override._fields, Override._fields)
        if not entry["reason"].text().strip():
            raise entry["reason"].error("the reason is empty", "Say why, for the report")
        overrides[student] = Override(entry["score"].number(), entry["reason"].text())
    return Private(
        fields["seed"].text() if "seed" in fields else None,
        extensions,
        overrides,
        {student: node.text() for student, node in entries("entries").items()},
    )
