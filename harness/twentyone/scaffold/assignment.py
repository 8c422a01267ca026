"""A new assignment with the general rules, made from a reference and some cases."""

import contextlib
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from twentyone.assignment.branches import Coverage, cover, describe
from twentyone.assignment.cases import YAML_SUFFIXES, case_files, load_cases
from twentyone.assignment.config import GENERAL_RUBRIC
from twentyone.assignment.plan import load_plan
from twentyone.assignment.soundness import OneLanguageOnly
from twentyone.diagnose.outcome import BUILD_RULE
from twentyone.errors import InputError
from twentyone.model import SUFFIXES, TEXT_RULES, Case, Comparison, Program
from twentyone.options import Options
from twentyone.report.text.case_text import format_yaml
from twentyone.run.reference.player import stop_players
from twentyone.run.reference.program import copy_of, texts_in
from twentyone.scaffold.writing import check_room, fill, what_was_written, write_folder
from twentyone.text import count, listing, shell_word

FURTHER_GAMES = "further-games.yaml"
LARGEST_FILE = 2**20


class Request(NamedTuple):
    """Each field is a flag of `init assignment`."""

    folder: Path
    reference: Path
    cases: Sequence[Path]
    title: str | None
    provided: Sequence[Path]
    language: str | None
    comparison: Comparison
    random_seed: int | None
    force: bool


def write_assignment(request: Request) -> list[str]:
    """Returns what to tell the instructor. Nothing is written if the reference is refused."""
    folder, said = request.folder, list[str]()
    check_room(folder, ["assignment.yaml"], request.force)
    _check_given(request)
    cases = load_cases(request.cases)
    program, _ = copy_of(request.reference, [path.name for path in request.provided])
    request = request._replace(provided=[*request.provided, *_data_of(program, request)])
    origins = _origins(program, request)
    files = {name: path.read_bytes() for name, path in origins.items()} | _converted_cases(request)

    try:
        coverage = _tried_out(files, origins, request, cases)
    except OneLanguageOnly:
        request = request._replace(language=program.language)
        coverage = _tried_out(files, origins, request, cases)
        said.append(
            f"The reference seeds its own random numbers, so only {program.language.title()} "
            "programs can match it. With --random-seed N, both languages can."
        )
    if coverage.games:
        origin = "to reach the branches that the cases miss. Delete what the handout leaves open."
        files[FURTHER_GAMES] = format_yaml(coverage.games, origin).encode()
    files["assignment.yaml"] = _settings(request, cases, bool(coverage.games))

    _refuse_other_cases(folder, files)
    new = {name: data for name, data in files.items() if not _holds(folder / name, data)}
    check_room(folder, [*new], request.force)
    write_folder(folder, new)
    return [
        what_was_written(folder, files),
        *_about_files(program, request),
        *said,
        *describe(coverage),
        *_about_further_games(coverage, folder),
        f"Give `--assignment {shell_word(str(folder))}` to check, grade, cases, play and init.",
    ]


def _check_given(request: Request) -> None:
    for path in (request.reference, *request.provided):
        if not path.is_file():
            problem = "this is a folder" if path.is_dir() else "there is no such file"
            raise InputError.at(path, None, problem, "Name one file")
        if path.stat().st_size > LARGEST_FILE:
            raise InputError.at(path, None, "the file is larger than 1 MB", "Give a smaller one")
    if request.reference.suffix not in SUFFIXES:
        problem = "the reference is neither Python nor Java"
        raise InputError.at(request.reference, None, problem, "Name its .py or .java file")
    names = [path.name for path in (request.reference, *request.provided)]
    for path in request.provided:
        if names.count(path.name) > 1:
            problem = "the reference or another provided file has this name"
            raise InputError.at(path, None, problem, "Provide each file once, and not the solution")
    if not 0 <= request.comparison.tolerance <= 1e9:
        raise InputError("--tolerance is out of range. Give a small number, such as 0.001.")


def _data_of(program: Program, request: Request) -> list[Path]:
    """The files beside the reference that it names."""
    named = texts_in(program) - {path.name for path in request.provided}
    beside = (request.reference.parent / name for name in program.data if name in named)
    return [path for path in beside if path.suffix not in SUFFIXES and path.name in named]


def _origins(program: Program, request: Request) -> dict[str, Path]:
    """The files that are copied as they are, by their new names."""
    provided = {f"provided/{path.name}": path for path in request.provided}
    own = [name for name in program.sources if f"provided/{name}" not in provided]
    origins = {f"reference/{name}": request.reference.parent / name for name in own} | provided
    for number, path in enumerate(request.cases, 1):
        folder = Path("cases", str(number) if len(request.cases) > 1 else "")
        for file in (file for file in case_files(path) if file.suffix.lower() in YAML_SUFFIXES):
            inner = file.relative_to(path) if path.is_dir() else file.name
            origins[(folder / inner).as_posix()] = file
    return origins


def _converted_cases(request: Request) -> dict[str, bytes]:
    """Plain input files become YAML, so that points and rules can be added to them."""
    files = (file for path in request.cases for file in case_files(path))
    cases = load_cases([file for file in files if file.suffix.lower() not in YAML_SUFFIXES])
    origin = "from the input files. A case may also have points, rule and hidden."
    return {"cases/cases.yaml": format_yaml(cases, origin).encode()} if cases else {}


def _tried_out(
    files: Mapping[str, bytes], origins: Mapping[str, Path], request: Request, cases: Sequence[Case]
) -> Coverage:
    """Loads it in a temporary folder, since it may be refused. Errors name the original files."""
    with tempfile.TemporaryDirectory() as temporary, contextlib.ExitStack() as cleanup:
        cleanup.callback(stop_players)
        stage = Path(temporary).resolve()
        write_folder(stage, {**files, "assignment.yaml": _settings(request, cases, False)})
        try:
            plan = load_plan(Options(assignment=stage))
            return cover(plan.assignment, plan.cases)
        except InputError as error:
            message = str(error)
            for name, path in (*origins.items(), ("cases", request.cases[0])):
                message = message.replace(str(stage / name), str(path))
            if "FileNotFound" in message or "ModuleNotFound" in message:
                message += " If it needs a file, give that with --provide."
            raise type(error)(message) from error


def _settings(request: Request, cases: Sequence[Case], has_further_games: bool) -> bytes:
    title = request.title or request.folder.resolve().name
    head = {"title": title, "reference": f"reference/{request.reference.name}", "cases": "cases"}
    provided = [(f"provided/{path.name}", SUFFIXES.get(path.suffix)) for path in request.provided]
    languages = {
        language: {"entry": None, "provided": [name for name, of in provided if of == language]}
        for language in ([request.language] if request.language else SUFFIXES.values())
    }
    return fill(
        "assignment.yaml",
        head=head | ({"sweep": FURTHER_GAMES} if has_further_games else {}),
        rubric=_rubric(cases),
        comparison=request.comparison,
        random_seed=request.random_seed,
        files=[name for name, of in provided if of is None],
        languages=languages,
    )


def _rubric(cases: Sequence[Case]) -> dict[str, dict[str, object]]:
    """The cases' points are shared among the rules that they name, by the cases' own weights."""
    usual, *of_text = GENERAL_RUBRIC
    weights: dict[str, float] = {}
    for case in cases:
        if case.rule not in (*TEXT_RULES, BUILD_RULE):  # Loading refuses those, and says why.
            rule = case.rule or usual.name
            weights[rule] = weights.get(rule, 0) + case.points * (not case.advisory)
    if not sum(weights.values()):
        weights[usual.name] = 1
    rubric: dict[str, dict[str, object]] = {}
    given = weighed = 0.0
    for rule, weight in weights.items():
        weighed += weight  # The running total is rounded, so that the points add up exactly.
        points = round(round(usual.points * weighed / sum(weights.values()), 2) - given, 2)
        given += points
        description = usual.description if rule == usual.name else f"The cases for {rule} work."
        rubric[rule] = {"points": points if points % 1 else int(points), "description": description}
    return rubric | {r.name: {"points": r.points, "description": r.description} for r in of_text}


def _holds(path: Path, data: bytes) -> bool:
    return path.is_file() and path.read_bytes() == data


def _refuse_other_cases(folder: Path, files: Mapping[str, bytes]) -> None:
    for path in sorted((folder / "cases").rglob("*")):
        name = path.relative_to(folder).as_posix()
        if path.suffix.lower() in YAML_SUFFIXES and name not in files and path.name[0] != ".":
            problem = "these cases were not given, but would be graded too"
            raise InputError.at(path, None, problem, "Move the file away, or choose another folder")


def _about_files(program: Program, request: Request) -> Iterator[str]:
    provided = [path.name for path in request.provided]
    if provided:
        yield f"Students are given {listing(provided)}."
    if helpers := [name for name in program.files[1:] if name not in provided]:
        yield f"The solution includes {listing(helpers)}. To give students a file, use --provide."


def _about_further_games(coverage: Coverage, folder: Path) -> Iterator[str]:
    if graded := [game for game in coverage.games if not game.advisory]:
        yield (
            f"{folder / FURTHER_GAMES} has {count(len(graded), 'game')} that a program must now "
            "pass too. Delete any that asks more than the handout does."
        )
    if odd := [game.name for game in coverage.games if game.advisory]:
        yield f"Not graded, since nonsense is typed where the cases type numbers: {listing(odd)}."
