"""What the general rules accept, and what they take for a slip rather than a wrong result."""

import pytest

from twentyone.compare.match import Expected, verdict
from twentyone.diagnose.general.repertoire import Repertoire
from twentyone.diagnose.general.slips import SlipJudge
from twentyone.model import Comparison, Run, Turn, Wording


def printing(text):
    return Run(("1",), (Turn("Choose 1-4: "), Turn(text)), "exit")


@pytest.mark.parametrize(
    ("options", "due", "shown", "passes"),
    [
        ({}, "Result: 100000000.0", "Result: 1.0E8", True),
        ({}, "-1.0E-5 and 2", "-1e-05 and 2", True),
        ({}, "Result: 100000001.0", "Result: 1.0E8", False),
        ({}, "Hex: 1E5", "Hex: 100000", False),
        ({}, "5.0", "5", False),
        ({}, "Result", "result", False),
        ({"numbers": "exact"}, "100000000.0", "1.0E8", False),
        ({"numbers": "value"}, "$5.00, 0.0", "$5, -0.0", True),
        ({"numbers": "value"}, "5", "-5", False),
        ({"numbers": "value"}, "1 2", "2 1", False),
        ({"tolerance": 0.01}, "0.12", "0.13", True),
        ({"tolerance": 0.01}, "0.12", "0.14", False),
        ({"numbers": "value", "tolerance": 1}, "Player 1", "Player 2", False),
        ({"case": "ignore"}, "Hex: 1F, hex 1.0E8", "HEX: 1f, Hex 100000000.0", True),
        ({"case": "ignore"}, "Hex: 1F", "hex:  1f", False),
        ({}, "Goodbye, 5.0E7", "Bye, 50000000.0", True),
    ],
)
def test_what_passes(options, due, shown, passes):
    expected = Expected(printing(due), (), (Wording("Goodbye", "Bye"),), Comparison(**options))
    assert (verdict(expected, printing(shown), True) == "pass") == passes


LINES = [
    *("Too high!", "Too low!", "7 is prime.", "Hex: FA", "Grade: B", "Sum: -5.0", "Even: True"),
    *("x - o", "- x o", "Player 1 wins", "Pick a number from 1 to 9.", "Stars: ***", "Bits: 0011"),
]
TEXTS = [
    *("Choose 1-4:", "Too high!", "Too low!", "is prime.", "Hex:", "Grade:", "B", "Sum:", "Even:"),
    *("x", "o", "-", "Player", "wins", "Pick a number from 1 to 9.", "Stars:", "*", "Bits:"),
]


@pytest.mark.parametrize(
    ("due", "shown", "is_slip"),
    [
        ("Too high!", "too hihg", True),
        ("Too high!", "Too low!", False),
        ("Too high!", "too lwo", False),
        ("7 is prime.", "7 is a prime", True),
        ("7 is prime.", "7 is not prime.", False),
        ("Hex: FA", "Hexadecimal: FA", True),
        ("Hex: FA", "Hex: AF", False),
        ("Hex: FA", "Hex: fa", False),
        ("Grade: B", "Your grade is B", True),
        ("Grade: B", "Grade: D", False),
        ("Sum: -5.0", "Sum: -5", True),
        ("Sum: -5.0", "Sum: 5.0", False),
        ("Sum: -5.0", "Sum: -5.0 or 6", False),
        ("Even: True", "Even: true", True),
        ("Even: True", "Even: false", False),
        ("x - o", "|X|.|O|", True),
        ("x - o", "- x o", False),
        ("x - o", "o - x", False),
        ("x - o", "x - o -", False),
        ("x - o", ". . .", False),
        ("Player 1 wins", "Player1 Wins", True),
        ("Player 1 wins", "Player 2 wins", False),
        ("Pick a number from 1 to 9.", "Pick another number.", True),
        ("Choose 1-4: ", "Choose 1-5: ", True),
        ("Stars: ***", "Stars: ****", False),
        ("Bits: 0011", "Bits: 11", False),
    ],
)
def test_a_slip_keeps_the_result(due, shown, is_slip):
    repertoire = Repertoire([printing(f"{line}\n") for line in LINES], TEXTS)
    assert SlipJudge(repertoire, 0).may_change(due, shown) == is_slip


def test_the_opening_and_the_farewell_show_no_work():
    opening = Turn("Total: 0\n1. Add\n0. Quit\nChoose: ")
    adding = Run(("1", "5"), (opening, Turn("Number: "), Turn("Total: 5\nChoose: ")), "waiting")
    leaving = Run(("0",), (opening, Turn("Bye!\n")), "exit")
    repertoire = Repertoire([adding, leaving], ["Total:", "Choose:", "Number:", "Bye!"])
    assert repertoire.shows_work(adding.turns) and not repertoire.shows_work(leaving.turns)
