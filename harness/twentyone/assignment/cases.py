"""Case files."""

import contextlib
import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from twentyone.assignment.declared import read_record
from twentyone.assignment.yamlfile import LARGEST_FILE, Node, read_yaml, suggest
from twentyone.errors import InputError
from twentyone.model import Assignment, Case, Inputs
from twentyone.text import decode, quote

LONGEST_INPUT = 1000
MOST_INPUTS = 5000
YAML_SUFFIXES = (".yaml", ".yml")
TYPED_SUFFIXES = (".in", ".txt")  # of a file that holds one case's inputs, a line each
# How the output that goes with such a file is usually named. The reference takes its place.
OUTPUT_NAME = re.compile(r"(?i)(?<![a-z])(out|output|expected|ans|answer|readme)s?(?![a-z])")


class WrittenCase(NamedTuple):
    inputs: list[str] | str
    name: str | None = None
    description: str = ""
    points: float = 1
    hidden: bool = False
    advisory: bool = False
    rule: str = ""


class CaseList(NamedTuple):
    cases: list[WrittenCase]


def load_cases(paths: Sequence[Path]) -> tuple[Case, ...]:
    """Every case in these files and folders."""
    found: dict[str, tuple[Case, Node]] = {}
    for file in dict.fromkeys(file for path in paths for file in case_files(path)):
        for node, default_name in _case_nodes(file):
            case = _case(node, default_name)
            if case.name in found:
                first = found[case.name][1]
                problem = f"the name {quote(case.name)} is also used at {first.file}:{first.line}"
                raise node.error(problem, "Rename one of them")
            found[case.name] = (case, node)
    return tuple(case for case, _ in found.values())


def own_cases(assignment: Assignment) -> list[Case]:
    """Its cases and its sweep, whatever --cases says."""
    return [*load_cases([assignment.cases]), *load_sweep(assignment)]


def load_sweep(assignment: Assignment) -> tuple[Case, ...]:
    """Under the general rules there may be none left, since the instructor weeds them."""
    path = assignment.sweep
    if path is None or (assignment.general and has_no_cases(path)):
        return ()
    return load_cases([path])


def has_no_cases(file: Path) -> bool:
    """Whether it is YAML with nothing in it, or with only an empty list of cases."""
    if file.suffix.lower() not in YAML_SUFFIXES or not file.is_file():
        return False
    root = read_yaml(file)
    fields = root.mapping() if root else {}
    if fields.keys() - {"cases", "format"}:
        return False
    return "cases" not in fields or not fields["cases"].items()


def select_cases(cases: Sequence[Case], names: Sequence[str]) -> tuple[Case, ...]:
    known = [case.name for case in cases if not case.hidden]
    for name in names:
        if all(case.name != name for case in cases):
            raise InputError(
                f"There is no case named {quote(name)}. {suggest(name, known or ['--cases'])}."
            )
    return tuple(case for case in cases if not names or case.name in names)


def script_case(script: str) -> Case:
    """The one case that --input gives."""
    inputs = split_inputs(script)
    with contextlib.suppress(ValueError):
        if script.startswith('["') and all(isinstance(each, str) for each in json.loads(script)):
            inputs = tuple(json.loads(script))
    if problem := script_problem(inputs):
        raise InputError(f"--input: {problem}. Give short inputs with spaces between them.")
    return Case("input", inputs)


def script_of(inputs: Inputs) -> str:
    """For --input. A JSON list, if an input is empty or holds a space."""
    words = " ".join(inputs)
    is_like_a_flag = words.startswith("-") and not inputs[0][1:].isdecimal()
    is_plain = split_inputs(words) == inputs and not is_like_a_flag
    return words if is_plain else json.dumps(inputs, ensure_ascii=False)


def split_inputs(script: str) -> Inputs:
    """Words between spaces. A comma at the end of one only separates it from the next."""
    return tuple(word.removesuffix(",") or word for word in script.split())


def script_problem(inputs: Inputs) -> str | None:
    too_many = f"there are more than {MOST_INPUTS:,} inputs" if len(inputs) > MOST_INPUTS else None
    return next(filter(None, map(input_problem, inputs)), too_many)


def input_problem(text: str) -> str | None:
    if len(text.encode("utf-8", "replace")) > LONGEST_INPUT:
        return f"an input is too long: {len(text):,} characters, and the limit is {LONGEST_INPUT:,}"
    if not text.replace("\t", " ").isprintable():
        return f"the input {quote(text)} holds a line break or a control character"
    return None


def case_files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    present = [
        file
        for file in sorted(path.rglob("*"))
        if not any(part.startswith((".", "__MACOSX")) for part in file.relative_to(path).parts)
    ]
    if files := [file for file in present if file.suffix.lower() in YAML_SUFFIXES]:
        return files
    if files := [file for file in present if file.suffix.lower() == ".in"]:
        return files
    texts = [file for file in present if file.suffix.lower() == ".txt"]
    if files := [file for file in texts if not OUTPUT_NAME.search(str(file.relative_to(path)))]:
        return files
    remedy = "Add a .yaml file with inputs, or a .in file with one input on each line"
    raise InputError.at(path, None, "there are no cases here", remedy)


def _typed_case(file: Path, text: str) -> Node:
    """A file with an input on each line, as the node that the same case in YAML would be."""
    # Nobody sees a space at the end of a line, and it would stop Integer.parseInt.
    lines = [line.rstrip() for line in text.rstrip("\x1a\0").rstrip().splitlines()]
    inputs = [Node(file, number, "the line", line) for number, line in enumerate(lines, 1)]
    return Node(file, 1, "the file", {"inputs": Node(file, 1, "the file", inputs)})


def _case_nodes(file: Path) -> list[tuple[Node, str]]:
    is_typed = file.suffix.lower() in TYPED_SUFFIXES and file.is_file()
    if is_typed and file.stat().st_size <= LARGEST_FILE:
        text = decode(file.read_bytes())
        if not re.search(r"""(?m)^[{\s"']*(cases|inputs)["' ]*:""", text):  # YAML under that name
            # Each case may have a folder of its own, with an input.txt in it.
            is_nameless = file.stem.lower() in ("in", "input", "stdin")
            return [(_typed_case(file, text), file.parent.name if is_nameless else file.stem)]
    root = read_yaml(file)
    if root is None:
        raise InputError.at(file, 1, "the file is empty", "Add 'inputs: [1, 2, 4]', or delete it")
    root.check_format()
    if "cases" not in root.mapping():
        root.fields((*WrittenCase._fields, *CaseList._fields, "format"))
        return [(root, file.stem)]
    listed = root.fields((*CaseList._fields, "format"), ["cases"])["cases"]
    if not listed.items():
        raise listed.error("the list of cases is empty", "Add a case, or delete the file")
    return [(node, f"{file.stem}-{number}") for number, node in enumerate(listed.items(), 1)]


def _case(node: Node, default_name: str) -> Case:
    written = read_record(node, WrittenCase, ["format"])
    name = default_name if written.name is None else written.name.strip()
    if not name or len(name) > 200 or not name.isprintable():
        raise node.error(
            "the name is empty, too long or not one line", "Give the case a short name"
        )
    inputs, description = _inputs(node.mapping()["inputs"]), written.description.strip()
    return Case(
        name=name,
        inputs=inputs,
        description=description,
        points=written.points,
        hidden=written.hidden,
        advisory=written.advisory,
        rule=written.rule.strip(),
    )


def _inputs(node: Node) -> Inputs:
    if isinstance(node.value, str):
        if node.plain and not node.value:
            raise node.error("inputs has no value", "List them, or write [] for none")
        inputs = [(text, node) for text in split_inputs(node.value)]
    else:
        inputs = [(item.text(), item) for item in node.items()]
    if len(inputs) > MOST_INPUTS:
        raise node.error(f"there are more than {MOST_INPUTS:,} inputs", "Split the case")
    for text, item in inputs:
        if problem := input_problem(text):
            raise item.error(problem, "Make each input one short line")
    return tuple(text for text, _ in inputs)
