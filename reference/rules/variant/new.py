"""The files that a variant starts from: the usual assignment's, with the instructor's settings."""

import difflib
import json
import re
from collections.abc import Mapping

from twentyone.assignment.bundled import bundled_assignment
from twentyone.errors import InputError
from twentyone.judging import NewVariant
from twentyone.text import quote

from ..edition import FILE_NAME, HIGHEST_TARGET, NUMBERS, TEXTS, Edition, usual_edition
from .code import BLOCK, CLOSING, GENERATORS, OPENING, UNFINISHED

COPIED = ("assignment.yaml", "blackjack.py", "java_random.py", *GENERATORS, "fingerprints.json")


def new_variant(settings: Mapping[str, str]) -> NewVariant:
    usual = usual_edition()
    cards = [f"cards.{name}{part}" for name in usual.names.values() for part in ("", ".name")]
    known = {key.lower(): key for key in (*NUMBERS, *(f"text.{kind}" for kind in TEXTS), *cards)}
    for key in settings:
        if key not in known.values():
            raise InputError(f"--set: unknown key {quote(key)}. {_suggestion(key, known)}.")
    settings, advice = dict(settings), []
    target = settings.get("target", "").strip()
    unset = [end for end in ("dealer_low", "dealer_high") if end not in settings]
    if unset and re.fullmatch(r"\+?[0-9]{1,9}", target) and int(target) != usual.target:
        shift = min(int(target), HIGHEST_TARGET) - usual.target
        moved = {end: str(max(getattr(usual, end) + shift, 1)) for end in unset}
        settings |= moved
        advice.append(
            "The dealer's range has moved with the target, so that every result stays possible: "
            f"{', '.join(f'{end}={value}' for end, value in moved.items())}."
        )
    advice.append("Read handout-changes.md, and give students the files in starter/.")

    files = {
        name: (bundled_assignment() / name).read_text("utf-8") for name in (FILE_NAME, *COPIED)
    }
    files[FILE_NAME] = _with_settings(files[FILE_NAME], settings, usual)
    files["blackjack.py"] = BLOCK.sub(
        f"{OPENING.format(UNFINISHED)}\n{CLOSING}", files["blackjack.py"]
    )
    for key, value in (("rules", "bundled"), ("cases", "cases")):
        files["assignment.yaml"] = re.sub(
            rf"(?m)^{key}: .*", f"{key}: {value}", files["assignment.yaml"]
        )
    return NewVariant({name: text.encode() for name, text in files.items()}, advice)


def _suggestion(key: str, known: Mapping[str, str]) -> str:
    """`known` has each key under its lower-case spelling."""
    lowered = key.lower()
    close = difflib.get_close_matches(lowered, list(known), 1)
    for meant in (lowered, f"text.{lowered}", f"cards.{lowered}", *close):
        if meant in known:
            return f"Use '{known[meant]}' if you meant that"
    if lowered.startswith("text"):
        return f"After 'text.' comes one of: {', '.join(TEXTS)}"
    return f"Use {', '.join(NUMBERS)}, text.NAME, cards.NAME or cards.NAME.name"


def _scalar(value: str) -> str:
    """Whatever was typed stays one value, for the reading of game.yaml to accept or refuse."""
    if re.fullmatch(r"-?\w+", value):
        return value
    return json.dumps(value, ensure_ascii=not value.isprintable())


def _with_settings(text: str, settings: Mapping[str, str], usual: Edition) -> str:
    """Line by line, so that the file's comments stay."""
    cards = (
        f"{_scalar(settings.get(f'cards.{name}.name', name))}: "
        + _scalar(settings.get(f"cards.{name}", str(usual.worths[rank])))
        for rank, name in usual.names.items()
    )
    values = {key.removeprefix("text."): _scalar(value) for key, value in settings.items()}
    values["cards"] = f"{{{', '.join(cards)}}}"
    lines = text.splitlines()
    for key in values.keys() & usual.nodes.keys():
        at = usual.nodes[key].line - 1
        comment = lines[at].partition("#")[2] if key in NUMBERS else ""
        line = f"{lines[at].partition(':')[0]}: {values[key]}"
        lines[at] = f"{line:<15}  #{comment}" if comment else line
    return "\n".join(lines) + "\n"
