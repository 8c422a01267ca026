"""A beginner's error gets a mark, one sentence and something to try, at the line to edit."""

import pytest

from errors_support import java, marked, python, started
from support import FAULTS, check_json

# A folder's one slip: its line, the marked text if there is any, and words that must be said.
SLIPS = {
    "compares-with-text": (66, None, "never equals a number"),
    "double-equals-to-assign": (92, None, "A single `=` assigns"),
    "forgot-int": (36, None, "`input` always gives a text"),
    "generator-without-brackets": (2, "P1Random", "brackets"),
    "imports-the-generator": (2, "P1Random", "import"),
    "java-line-in-python": (2, "P1Random", "Java"),
    "lone-percent-in-printf": (62, "%", "`%%`"),
    "misspelt-name": (77, "tie", "Did you mean `ties`?"),
    "single-equals-in-if": (28, "=", "`==`"),
    "strings-with-double-equals": (26, None, "`equals`"),
    "variable-named-input": (36, "input", "another name"),
}
READ = "\ninput()"
UNSTARTED = {
    "one equals sign": (python("n = 1\nif n = 1:\n    input()"), 2, "=", "`==`"),
    "no colon": (python("n = 1\nwhile n < 2\n    input()"), 2, "", "colon"),
    "module not imported": (python(f"n = math.floor(1.5){READ}"), 1, "math", "import"),
    "Java's true": (python(f"playing = true{READ}"), 1, "true", "`True`"),
    "capital in print": (python(f"Print(1){READ}"), 1, "Print", "`print`"),
    "zero-width space": (python(f"n\u200b = 1{READ}"), 1, "\u200b", "invisible"),
    "no-break space": (python(f"n =\u00a01{READ}"), 1, "\u00a0", "space"),
    "curly quotes": (python(f"print(\u201chi\u201d){READ}"), 1, "\u201c", "quot"),
    "number joined to text": (python(f'n = 1\nprint("#" + n){READ}'), 2, "n", "`str(...)`"),
    "no semicolon": (java("int n = 1\nint m = 2;"), 4, "", "semicolon"),
    "Scanner not imported": (
        java("Scanner in = new Scanner(System.in);", imports=""),
        *(4, "Scanner", "import"),
    ),
    "small s in String": (java('string s = "";'), 4, "string", "`String`"),
    "no-break space in Java": (java("int\u00a0n = 1;"), 4, "\u00a0", "space"),
}


def said(finding):
    return f"{finding['message']} {finding['advice']}"


@pytest.mark.parametrize("name", SLIPS)
def test_a_slip_in_a_whole_game_is_one_finding_with_advice(name):
    line, mark, words = SLIPS[name]
    result = check_json(FAULTS / "beginners" / name)
    (finding,) = result["findings"]
    assert (finding["line"], finding["proof"], result["complete"]) == (line, "mended", True)
    assert finding["advice"] and words in said(finding)
    assert mark is None or mark in marked(finding)


def test_a_missing_brace_is_placed_by_the_indentation():
    (finding,) = check_json(FAULTS / "beginners" / "missing-brace")["findings"]
    assert finding["line"] in range(30, 35) and "}" in said(finding)


@pytest.mark.parametrize("name", UNSTARTED)
def test_an_error_before_the_first_read_is_explained_and_mended(name):
    program, line, mark, words = UNSTARTED[name]
    (finding,), mended = started(program)
    assert mended and finding["line"] == line
    assert words in said(finding) and mark in marked(finding)


def test_a_name_like_no_other_gets_no_suggestion():
    (finding,), _ = started(python(f"total = 1\nprint(zebra){READ}"))
    assert "`zebra`" in finding["message"] and "Did you mean" not in said(finding)
