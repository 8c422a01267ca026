"""Reads assignment.yaml."""

from pathlib import Path

from twentyone.assignment.yamlfile import Node, read_yaml
from twentyone.errors import InputError
from twentyone.model import SUFFIXES, Advisory, Assignment, Language, Limits, Rule, Wording
from twentyone.text import listing, squash

KEYS = (
    *("format", "title", "reference", "rules", "cases", "heading", "unexplained", "languages"),
    *("rubric", "accept", "readings", "advisory", "limits", "sweep"),
)
WITHOUT_RUBRIC = Rule("output", 100, "The output matches the reference's.")


def load_assignment(folder: Path) -> Assignment:
    file = folder if folder.suffix in (".yaml", ".yml") else folder / "assignment.yaml"
    root = read_yaml(file)
    if root is None:
        raise InputError.at(file, 1, "the file is empty", "Add title, reference and cases")
    root.check_format()
    fields = root.fields(KEYS, ("title", "reference", "cases"))

    def items(key: str) -> list[Node]:
        return fields[key].items() if key in fields else []

    rubric = _rubric(fields["rubric"]) if "rubric" in fields else (WITHOUT_RUBRIC,)
    names = [rule.name for rule in rubric]
    return Assignment(
        folder=file.parent.resolve(),
        title=fields["title"].text(),
        reference=_path(fields["reference"]),
        rules=_path(fields["rules"]) if "rules" in fields else None,
        cases=_path(fields["cases"]),
        sweep=_path(fields["sweep"]) if "sweep" in fields else None,
        languages=_languages(fields.get("languages")),
        rubric=rubric,
        wordings=tuple(map(load_wording, items("accept"))),
        readings=tuple(
            {name: value.text() for name, value in item.mapping().items()}
            for item in items("readings")
        ),
        advisories=tuple(
            Advisory(entry["line"].text(), entry["note"].text())
            for entry in (
                item.fields(Advisory._fields, Advisory._fields) for item in items("advisory")
            )
        ),
        unexplained=fields["unexplained"].choice(names) if "unexplained" in fields else names[-1],
        heading=fields["heading"].text() if "heading" in fields else "",
        limits=_limits(fields["limits"]) if "limits" in fields else Limits(),
    )


def choose_language(assignment: Assignment, wanted: str | None) -> str:
    if wanted is not None and wanted not in assignment.languages:
        raise InputError(f"--language must be {listing(assignment.languages, 'or')}.")
    return wanted or next(iter(assignment.languages))


def load_wording(node: Node) -> Wording:
    fields = node.fields(Wording._fields, Wording._fields)
    expected = fields["expected"].text()
    if not squash(expected) or "\n" in expected:
        raise fields["expected"].error(
            "expected must be part of one line", "Copy it from the output"
        )
    return Wording(expected, fields["also"].text())


def _path(node: Node) -> Path:
    path = (node.file.parent / node.text()).resolve()
    if not path.exists():
        raise node.error(f"{path} does not exist", "Give a path relative to this file")
    return path


def _rubric(node: Node) -> tuple[Rule, ...]:
    rules = []
    for name, entry in node.mapping().items():
        fields = entry.fields(("points", "description"), ["points"])
        description = fields["description"].text() if "description" in fields else ""
        rules.append(Rule(name, fields["points"].number(), description))
    if not sum(rule.points for rule in rules):
        raise node.error("the rubric has no points", "Give at least one rule some")
    return tuple(rules)


def _languages(node: Node | None) -> dict[str, Language]:
    if node is None:
        return {name: Language(name, None, (), {}) for name in SUFFIXES.values()}
    node.fields(list(SUFFIXES.values()))
    languages = {}
    for name, entry in node.mapping().items():
        fields = entry.fields(("entry", "provided", "reference_imports"))
        imports = fields["reference_imports"].mapping() if "reference_imports" in fields else {}
        languages[name] = Language(
            name,
            fields["entry"].text() if "entry" in fields else None,
            tuple(map(_path, fields["provided"].items())) if "provided" in fields else (),
            {module: _path(file) for module, file in imports.items()},
        )
    if not languages:
        raise node.error("no language is listed", "List python, java or both")
    return languages


def _limits(node: Node) -> Limits:
    values = {
        name: value.number(0.1) if name.endswith("seconds") else value.whole_number(1)
        for name, value in node.fields(Limits._fields).items()
    }
    return Limits(**values)  # type: ignore[arg-type]
