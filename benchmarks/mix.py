"""How often real work has each kind of mistake, counted in 101 model-labelled programs."""

import random
from collections.abc import Collection

from benchmarks import faults

# What each program has, a letter for each mistake: an unwritten part, logic, the percentage,
# spacing, wording, or one that keeps it from being built. "-" is a correct program.
PROGRAMS = """
    - - - - b l p p p p p p s s s s s s s s s s s s s u ll lp lp ls ls ls ls ls ps ps ps ps ps
    ps ps ps ps ps ps ps ps ps ps sw sw lls lls lps lps lps lps lps lps lps lps lps lsw lsw psw
    llls llps llps llpw llsw llsw lpsw lpsw lllls lllpp lllps llllsw lllpsw uullls uuulsb uuulsb
    llllpps llllpps lllppsw ullllsw uulllls llllllps lllllpps lllllpps llllppsw uuulllsw
    llllllpsw llllllpsw llllpppsw ullllllsw uuuulllsw uuuuullsw llllllpswb ullllllswb uuuullllsw
    llllllllllpppswb
""".split()  # noqa: SIM905
LANGUAGES_IN_TURN = ("python", "java", "python", "java", "python")  # It was 61 to 40.
LOGIC_SHAPES = {
    **{"insert-statement": 41, "operator": 24, "insert-branch": 22, "several": 18, "move": 14},
    **{"variable": 10, "insert-break": 8, "constant": 8, "delete": 6, "other": 6},
}
# Any other fault weighs 1 among those of its kind or shape.
WEIGHTS = {
    **{"unrounded": 6, "integer-division": 2, "no-blank-lines": 4, "no-blank-after-reading": 3},
    **{"statistics-lower-game": 3, "current-game-counted": 4, "no-higher-branch": 2},
    "statistics-stub": 3,
}
FORMS = {
    "u": faults.UNWRITTEN,
    "p": faults.PERCENTAGE,
    "s": faults.SPACING,
    "w": faults.WORDING,
    "b": faults.BUILD,
}


def with_mistakes(sketch: str, letters: str, chance: random.Random) -> tuple[str, list[str]]:
    """A mistake is left out if the part in which it would lie is not written."""
    made: list[str] = []

    def fitting(names: Collection[str]) -> list[str]:
        return [name for name in names if name not in made and faults.EDITS[name](sketch) != sketch]

    for letter in letters.strip("-"):
        if letter == "l":
            shapes = [shape for shape in LOGIC_SHAPES if fitting(faults.LOGIC[shape])]
            shape = chance.choices(shapes, [LOGIC_SHAPES[shape] for shape in shapes])[0]
            names = fitting(faults.LOGIC[shape])
        else:
            names = fitting(FORMS[letter])
        if names:
            made += chance.choices(names, [WEIGHTS.get(name, 1) for name in names])
            sketch = faults.EDITS[made[-1]](sketch)
    return sketch, made
