"""Reads assignment.yaml."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from twentyone.assignment.bundled import (
    bundled_assignment,
    bundled_cases,
    bundled_rules,
    is_built_in,
)
from twentyone.assignment.cases import YAML_SUFFIXES, case_files
from twentyone.assignment.declared import read_record
from twentyone.assignment.derived import bring_up_to_date, code_files
from twentyone.assignment.rules import load_source
from twentyone.assignment.yamlfile import Node, read_yaml, suggest
from twentyone.errors import InputError
from twentyone.model import (
    SPACING,
    SUFFIXES,
    TEXT_RULES,
    WORDING,
    Advisory,
    Assignment,
    Comparison,
    Language,
    Limits,
    Rule,
    Wording,
)
from twentyone.text import listing, quote, shell_word, squash

KEYS = (
    *("format", "title", "reference", "rules", "cases", "heading", "unexplained", "languages"),
    *("rubric", "accept", "readings", "advisory", "limits", "sweep", "compare", "files"),
    "random_seed",
)
WITH_VALUES = ("title", "heading", "rubric", "accept", "advisory")  # ${name} is filled in there
WITHOUT_RUBRIC = Rule("output", 100, "The output matches the reference's.")
GENERAL_RUBRIC: tuple[Rule, ...] = (
    Rule("output", 90, "The program does what the reference does."),
    Rule(WORDING, 5, "The words match."),
    Rule(SPACING, 5, "The spaces and blank lines match."),
)
GENERAL_LIMITS = Limits(output_kb=512)  # The trace of a program that checks a board is long.
LARGEST_SEED = 10**9


def assignment_file(given: Path) -> Path:
    return given if given.suffix in YAML_SUFFIXES else given / "assignment.yaml"


def load_assignment(folder: Path, quietly: bool = False, needs_sweep: bool = True) -> Assignment:
    """If its rules have a Source, the files that follow from that are brought up to date."""
    file = assignment_file(folder)
    root = read_yaml(file)
    if root is None:
        raise InputError.at(file, 1, "the file is empty", "Add title, reference and cases")
    root.check_format()
    fields = root.fields(KEYS, ("title", "reference", "cases"))

    def items(key: str) -> list[Node]:
        return fields[key].items() if key in fields else []

    general = _general(fields)
    rules = _rules(fields["rules"]) if "rules" in fields and not general else None
    source = load_source(rules, file.parent.resolve())
    if source:
        values = source.values
        for key in fields.keys() & WITH_VALUES:
            fields[key] = _filled(fields[key], values)
    rubric = GENERAL_RUBRIC if general else (WITHOUT_RUBRIC,)
    rubric = _rubric(fields["rubric"]) if "rubric" in fields else rubric
    names = [rule.name for rule in rubric]
    unexplained = _rule_for_cases(rubric, fields.get("rubric", root)) if general else names[-1]
    if "unexplained" in fields:
        choices = [name for name in names if not (general and name in TEXT_RULES)]
        unexplained = fields["unexplained"].choice(choices)
    limits = GENERAL_LIMITS if general else Limits()
    files = tuple(map(_file, items("files")))
    seed = fields["random_seed"].whole_number(1, LARGEST_SEED) if "random_seed" in fields else 0
    has_reference = not is_built_in(file.parent)
    reference = _path(fields["reference"], must_exist=has_reference)
    assignment = Assignment(
        folder=file.parent.resolve(),
        title=fields["title"].text(),
        reference=reference,
        rules=rules,
        cases=_cases(fields["cases"], reference),
        sweep=_path(fields["sweep"], must_exist=False) if "sweep" in fields else None,
        languages={
            name: language._replace(files=files, random_seed=seed)
            for name, language in _languages(fields.get("languages")).items()
        },
        rubric=rubric,
        wordings=tuple(map(load_wording, items("accept"))),
        readings=tuple(
            {name: value.text() for name, value in item.mapping().items()}
            for item in items("readings")
        ),
        advisories=tuple(read_record(item, Advisory) for item in items("advisory")),
        unexplained=unexplained,
        heading=fields["heading"].text() if "heading" in fields else "",
        limits=_limits(fields["limits"], limits) if "limits" in fields else limits,
        general=general,
    )
    if source and has_reference:
        bring_up_to_date(assignment, source, quietly)
    # These must exist only now, since bringing the files up to date may have written them.
    if not assignment.cases.exists():
        raise _missing(fields["cases"], assignment.cases)
    if needs_sweep and assignment.sweep and not assignment.sweep.exists():
        path = file.parent / fields["sweep"].text()
        flags = f"--assignment {shell_word(str(folder))} --output {shell_word(str(path))}"
        remedy = f"Correct or delete this line, or run `twentyone cases generate --sweep {flags}`"
        raise fields["sweep"].error(f"{assignment.sweep} does not exist", remedy)
    return assignment


def named_files(assignment: Assignment, file: Path) -> list[Path]:
    """All that grading reads, but for the rules. `file` is the one it was loaded from."""
    source = load_source(assignment.rules, assignment.folder)
    beside = assignment.reference.parent
    paths = [
        file,
        *([source.file] if source else []),
        *code_files(assignment),
        *sorted(beside.glob("[!.]*.py")),
        *sorted(beside.glob(f"[!.]*{assignment.reference.suffix}")),
        *case_files(assignment.cases),
        *(case_files(assignment.sweep) if assignment.sweep else []),
    ]
    return list(dict.fromkeys(paths))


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


def _filled(node: Node, values: Mapping[str, str]) -> Node:
    """With each ${name} replaced, at any depth."""

    def value_of(found: re.Match[str]) -> str:
        if found[1] not in values:
            raise node.error(f"{quote(found[0])} has no value", suggest(found[1], values))
        return values[found[1]]

    if isinstance(node.value, str):
        return node._replace(value=re.sub(r"\$\{([^{}]*)\}", value_of, node.value))
    if isinstance(node.value, list):
        return node._replace(value=[_filled(item, values) for item in node.value])
    return node._replace(value={key: _filled(each, values) for key, each in node.value.items()})


def _general(fields: Mapping[str, Node]) -> Comparison | None:
    """None unless the rules are the general ones."""
    rules = fields.get("rules")
    if rules is None or rules.text() != "general" or (rules.file.parent / "general").exists():
        if "compare" in fields:
            problem = "only the general rules have compare"
            raise fields["compare"].error(problem, "Write 'rules: general', or remove it")
        return None
    if "readings" in fields:
        problem = "the general rules take no readings"
        raise fields["readings"].error(problem, "List the other wordings under accept")
    return read_record(fields["compare"], Comparison) if "compare" in fields else Comparison()


def _rule_for_cases(rubric: Sequence[Rule], node: Node) -> str:
    """Under the general rules, the one that a case earns if it names none."""
    for name in TEXT_RULES:
        if all(rule.name != name for rule in rubric):
            remedy = f"Add '{name}: {{points: 5}}' under rubric, with 0 if slips should be free"
            raise node.error(f"the rubric lacks {quote(name)}", remedy)
    others = [rule for rule in rubric if rule.name not in TEXT_RULES]
    if not others:
        raise node.error("the rubric has no rule for the cases", "Add 'output: {points: 90}'")
    return max(others, key=lambda rule: (rule.name == WITHOUT_RUBRIC.name, rule.points)).name


def _file(node: Node) -> Path:
    if not (path := _path(node)).is_file():
        raise node.error(f"{path} is not a file", "List each file on a line of its own")
    return path


def _rules(node: Node) -> Path:
    is_bundled = node.text() == "bundled" and not (node.file.parent / "bundled").exists()
    return bundled_rules() if is_bundled else _path(node)


def _cases(node: Node, reference: Path) -> Path:
    """A copy of the bundled folder alone, without the cases that lie beside it, gets those."""
    path = _path(node, must_exist=False)
    is_copy = node.text() == "../cases" and (bundled_assignment() / reference.name).exists()
    return bundled_cases() if is_copy and not path.exists() else path


def _path(node: Node, must_exist: bool = True) -> Path:
    path = (node.file.parent / node.text()).resolve()
    if must_exist and not path.exists():
        raise _missing(node, path)
    return path


def _missing(node: Node, path: Path) -> InputError:
    return node.error(f"{path} does not exist", "Give a path relative to this file")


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


def _limits(node: Node, usual: Limits) -> Limits:
    values = {
        name: value.number(0.1) if name.endswith("seconds") else value.whole_number(1)
        for name, value in node.fields(Limits._fields).items()
    }
    return usual._replace(**values)  # type: ignore[arg-type]
