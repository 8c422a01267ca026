"""Puts a correct program together from the parts in styles.txt, in neither language yet."""

import functools
import random
import re
import textwrap
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

SHAPES = ("nested", "breaking", "flagged", "copied")  # how one game leads to the next


class Way(NamedTuple):
    traits: set[str]
    weight: int
    code: str


@functools.cache
def _parts() -> dict[str, list[Way]]:
    text = Path(__file__).with_name("styles.txt").read_text("utf-8")
    parts = defaultdict(list)
    for section in text.split("\n== ")[1:]:
        heading, _, code = section.partition("\n")
        found = re.fullmatch(r"(\w+(?:\(.*\))?)([ a-z]*?)(?: x(\d))?", heading)
        assert found, heading
        parts[found[1]].append(Way(set(found[2].split()), int(found[3] or 1), code.strip() + "\n"))
    return parts


def sketch(language: str, chance: random.Random) -> str:
    """Its functions, and then one called main."""
    traits = {language, chance.choice(SHAPES)}

    @functools.cache
    def written(name: str) -> str:
        ways = [way for way in _parts()[name] if way.traits <= traits]
        code = chance.choices(ways, [way.weight for way in ways])[0].code
        return re.sub(r"(?m)^( *)@(\w+)\n", lambda m: textwrap.indent(written(m[2]), m[1]), code)

    functions = {"main()": written("program")}
    while called := [
        name
        for name in _parts()
        if "(" in name and name not in functions and name in "".join(functions.values())
    ]:
        functions[called[0]] = written(called[0])
    bodies = {name: textwrap.indent(code, "    ") for name, code in functions.items()}
    return "".join(f"def {name}:\n{bodies[name]}" for name in reversed(bodies))
