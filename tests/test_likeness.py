"""Near-copies of the reference and the examples."""

import ast
import keyword
import re
import runpy

import pytest

from support import REFERENCE, ROOT, edited
from twentyone.errors import InputError
from twentyone.flags.fingerprints import load_fingerprints
from twentyone.flags.likeness import closest, fingerprint

TOOL = runpy.run_path(str(ROOT / "tools" / "fingerprints.py"))
KNOWN = load_fingerprints(ROOT / "reference")
SOLUTION = "tests/programs/solution/blackjack.py"
GENERATORS = {"python": "p1_random.py", "java": "P1Random.java"}
PYTHON_STRING = r'""".*?"""|"[^"\n]*"'


@pytest.fixture(scope="module")
def programs():
    return TOOL["published_programs"]()


def match(text, language="python", known=KNOWN):
    return closest(fingerprint({"any name": text}, language), known)


def whole(program):
    return "\n".join(program.sources.values())


def generators(programs, language):
    """The course's generator, and the copies that examples have pasted in."""
    pattern = {
        "python": r"^class P1Random.*?(?=^\S|\Z)",
        "java": r"^( *)(?:\w+ )*class P1Random.*?^\1}",
    }[language]
    found = [re.search(pattern, whole(program), re.M | re.S) for program in programs.values()]
    pasted = [each.group() for each in found if each]
    assert pasted
    return [(ROOT / "reference" / GENERATORS[language]).read_text(), *pasted]


def test_the_shipped_fingerprints_are_current():
    current = TOOL["current_fingerprints"]()
    stale = sorted(name for name in {*current, *KNOWN} if current.get(name) != KNOWN.get(name))
    assert not stale, "reference/fingerprints.json is stale. Run: python tools/fingerprints.py"


def test_each_program_matches_itself_and_no_other(programs):
    assert len(KNOWN) > 45
    for name, program in programs.items():
        found = fingerprint(program.sources, program.language)
        others = {other: hashes for other, hashes in KNOWN.items() if other != name}
        assert closest(found, others) is None, name
        assert closest(found, KNOWN) == (name if name in KNOWN else None)


@pytest.mark.parametrize("language", GENERATORS)
def test_a_pasted_generator_makes_no_match(programs, language):
    for generator in generators(programs, language):
        assert match(generator, language) is None
        for name, program in programs.items():
            if program.language == language:
                others = {other: hashes for other, hashes in KNOWN.items() if other != name}
                assert match(f"{generator}\n{whole(program)}", language, others) is None, name


def test_a_disguised_reference_matches():
    def rename(found):
        word = found.group()
        kept = keyword.iskeyword(word) or word in ("print", "input", "int", "len", "min", "max")
        return word if kept or not word.isidentifier() or word == "f" else f"my_{word[::-1]}"

    text = edited(
        REFERENCE,
        ("hand += min(card, 10)", "hand = hand + min(card, 10)  # face cards"),
        ("if hand < dealer:", "if (dealer > hand):"),
        ("    wins = winners", "    unused = 0\n    wins = winners"),
    )
    text = re.sub(r"\bdealer\b(?![\"'])", "house", text)
    text = re.sub(rf"{PYTHON_STRING}|\w+", rename, text, flags=re.S)
    tree = ast.parse(text)
    tree.body.reverse()
    assert match(f"# All my own work\n{ast.unparse(tree)}") == SOLUTION


def test_the_reference_of_any_term_matches():
    text = (ROOT / "reference" / "blackjack.py").read_text()
    assert match(edited(text, ("21", "25"), ("You win!", "Yours!"))) == "reference/blackjack.py"


def test_java_keeps_its_fingerprint_through_names_comments_and_layout(programs):
    text = whole(programs["submissions/java-correct-renamed-file"])
    names = set(re.findall(r"\b(?:int|boolean|class|Scanner) (\w+)", text))
    disguised = re.sub(
        r'"(?:\\.|[^"\\])*"|//.*|\w+|[;{]',
        lambda found: (
            {";": ' ; /* it\'s "mine" */\n', "{": "\n{\n"}.get(word := found.group())
            or (f"{word}_2" if word in names else word)
        ),
        text,
    )
    assert len(names) > 5
    assert fingerprint({"A.java": disguised}, "java") == fingerprint({"B.java": text}, "java")


def test_a_copy_matches_when_padded_or_split_into_files():
    generator = (ROOT / "reference" / "p1_random.py").read_text()
    assert match(generator + REFERENCE) == SOLUTION
    first, second = REFERENCE.split("def read_choice")
    found = fingerprint({"a.py": first, "b.py": f"def read_choice{second}"}, "python")
    assert closest(found, KNOWN) == SOLUTION


def test_a_borrowed_function_is_no_copy(programs):
    borrowed = REFERENCE[REFERENCE.index("def hold") : REFERENCE.index("def read_choice")]
    others = {"reference": KNOWN[SOLUTION]}
    own = whole(programs["submissions/python-correct-functions"])
    assert match(borrowed + own, known=others) is None


@pytest.mark.parametrize("language", GENERATORS)
@pytest.mark.parametrize("piece", ["", '"', '"""x', "/*", "'\\", "{", '"{', "f", "\ud800\0"])
def test_odd_text_is_read_in_one_pass(language, piece):
    """Quadratic work on this much text would not finish."""
    assert match('x = "' * (piece == "{") + piece * 100_000, language) is None


def test_an_assignment_may_have_no_fingerprints(tmp_path):
    assert load_fingerprints(tmp_path) == {}


@pytest.mark.parametrize("content", ["", "[]", '{"a": 1}', '{"a": "not base64"}'])
def test_a_damaged_file_is_named(tmp_path, content):
    (tmp_path / "fingerprints.json").write_text(content)
    with pytest.raises(InputError, match=r"fingerprints\.json"):
        load_fingerprints(tmp_path)
