"""The reference's block of numbers and texts, and the seed line of each generator."""

import json
import re
import zlib
from collections.abc import Iterator
from pathlib import Path

from twentyone.errors import InputError
from twentyone.model import Assignment

from ..edition import Edition

UNFINISHED = "unfinished"  # in place of the digest, until every other file has been written
OPENING = "# Written from game.yaml ({}). Make changes there, not here."
CLOSING = "# End of what is written from game.yaml."
BLOCK = re.compile(
    rf"^# Written from game\.yaml \((\w+)\)[^\n]*\n(.*?)^{re.escape(CLOSING)}", re.M | re.S
)
SEED_LINE = re.compile(r"state = (\S+?)(?:L;)? +(?:#|//) the seed in game\.yaml")
GENERATORS = ("p1_random.py", "P1Random.java")


def _constants(edition: Edition) -> dict[str, object]:
    return {
        "TARGET": edition.target,
        "DEALER_LOW": edition.dealer_low,
        "DEALER_HIGH": edition.dealer_high,
        "CARD_NAMES": list(edition.names.values()),
        "CARD_WORTHS": list(edition.worths.values()),
        "TEXT": dict(edition.texts),
    }


def _digest(value: object) -> str:
    return f"{zlib.crc32(json.dumps(value, sort_keys=True).encode()):08x}"


def _stamp(edition: Edition) -> str:
    """The constants' digest, which shows an edit by hand, and then the seed's."""
    return f"{_digest(_constants(edition))}_{_digest(edition.seed)}"


def _body(edition: Edition) -> str:
    lines = []
    for name, value in _constants(edition).items():
        text = json.dumps(value, ensure_ascii=False, indent=4 if name == "TEXT" else None)
        lines.append(f"{name} = " + text.replace("\n}", ",\n}") + "\n")
    return "".join(lines)


def _read(file: Path) -> str:
    """Every byte survives writing it back, whatever the file's encoding and line ends."""
    return file.read_bytes().decode("utf-8", "surrogateescape")


def _line_of(found: re.Match[str], group: int = 0) -> int:
    return found.string.count("\n", 0, found.start(group)) + 1


def _block(reference: Path) -> re.Match[str]:
    if found := BLOCK.search(_read(reference)):
        return found
    remedy = f"Put these two lines below the imports: '{OPENING.format(UNFINISHED)}' '{CLOSING}'"
    raise InputError.at(reference, 1, "the block that game.yaml fills in is missing", remedy)


def _seed_lines(assignment: Assignment) -> Iterator[tuple[Path, re.Match[str]]]:
    for file in (path for each in assignment.languages.values() for path in each.provided):
        if file.name in GENERATORS:
            if not (found := SEED_LINE.search(_read(file))):
                remedy = "End the line that sets the state with the comment 'the seed in game.yaml'"
                raise InputError.at(file, None, "the seed's line is missing", remedy)
            yield file, found


def is_current(assignment: Assignment, edition: Edition) -> bool:
    """False if game.yaml has changed. A change to what was written from it is refused."""
    block = _block(assignment.reference)
    stamp, body = block[1], block[2].replace("\r\n", "\n")
    if stamp == UNFINISHED or not body.strip():
        return False
    if body != _body(edition) and _digest(_values_in(body)) != stamp.partition("_")[0]:
        pairs = enumerate(zip(body.splitlines(), _body(edition).splitlines(), strict=False))
        differing = next((number for number, (ours, due) in pairs if ours != due), 0)
        raise InputError.at(
            assignment.reference,
            _line_of(block, 2) + differing,
            "this block is written from game.yaml, and has been edited by hand",
            "Make the change in game.yaml, and delete the lines between the block's two comments",
        )
    if stamp != _stamp(edition):
        return False
    for file, found in _seed_lines(assignment):
        if found[1] != str(edition.seed):
            problem = f"the seed here is {found[1]}, but game.yaml has {edition.seed}"
            remedy = f"Put {edition.seed} back, and make the change in game.yaml"
            raise InputError.at(file, _line_of(found), problem, remedy)
    return True


def _values_in(body: str) -> dict[str, object] | None:
    """So that a formatter, which changes no value, does not count as an edit."""
    import ast

    values = {}
    try:
        for statement in ast.parse(body).body:
            if not isinstance(statement, ast.Assign):
                return None
            values[ast.unparse(statement.targets[0])] = ast.literal_eval(statement.value)
        json.dumps(values, sort_keys=True)
    except (SyntaxError, ValueError, TypeError):
        return None
    return values


def _replaced(found: re.Match[str], group: int, new: str) -> bytes:
    text = found.string[: found.start(group)] + new + found.string[found.end(group) :]
    return text.encode("utf-8", "surrogateescape")


def new_reference(assignment: Assignment, edition: Edition, is_finished: bool) -> bytes:
    block = _block(assignment.reference)
    opening = OPENING.format(_stamp(edition) if is_finished else UNFINISHED)
    line_end = "\r\n" if "\r\n" in block[0] else "\n"
    return _replaced(block, 0, f"{opening}\n{_body(edition)}{CLOSING}".replace("\n", line_end))


def new_generators(assignment: Assignment, edition: Edition) -> list[tuple[Path, bytes]]:
    return [(file, _replaced(at, 1, str(edition.seed))) for file, at in _seed_lines(assignment)]
