"""The parts of mending: reading source, rewording it, keeping track of lines, trying edits."""

import pytest
from benchmarks.programs import specimen

from support import REFERENCE, ROOT, check_edited, edited, java_main
from twentyone import Options, check
from twentyone.assignment.config import load_assignment
from twentyone.mend.code import applied, edit_of
from twentyone.mend.edits import candidates
from twentyone.mend.java import JavaCode
from twentyone.mend.lab import trace, trying
from twentyone.mend.python import PythonCode
from twentyone.mend.rewording import find_rewording
from twentyone.mend.speech import is_unwritten, surplus
from twentyone.mend.suspects import Symptom, gather_clues
from twentyone.mend.versions import origins_after, origins_of
from twentyone.model import Program
from twentyone.run.sandbox import choose_sandbox
from twentyone.run.session import Session

PYTHON = "n = int(input())\nwhile n > 0:\n    print(n)\n    n -= 1\n"
JAVA = java_main(
    "int n = new Scanner(System.in).nextInt();\nwhile (n > 0) {\nSystem.out.println(n);\nn -= 1;\n}"
)
COUNTDOWNS = pytest.mark.parametrize(
    ("code", "entry"), [(PythonCode(PYTHON), "main.py"), (JavaCode(JAVA), "Main.java")]
)


def start(program):
    assignment = load_assignment(ROOT / "reference")
    language = assignment.languages[program.language]
    return Session(program, language, choose_sandbox("auto"), assignment.limits, False, None)


def statement(code, text):
    return next(each for each in code.statements if each.text.rstrip(";") == text)


@COUNTDOWNS
def test_a_trace_has_each_lines_turn_and_variables(code, entry):
    run, events = trace(Program(code.language, entry, {entry: code.text}), code, ("2",), 0, start)
    assert run.output == "2\n1\n"
    line = statement(code, "n-=1").line
    seen = [(event.turn, event.offset, event.values["n"]) for event in events if event.line == line]
    assert seen == [(1, 2, "2"), (1, 4, "1")]


@COUNTDOWNS
def test_edits_are_tried_one_at_a_time_and_an_endless_one_is_stopped(code, entry):
    test = next(site for site in code.sites if site.is_condition)
    sign = next(part for part in test.parts if part.type == ">")
    (wider,) = edit_of(0, test.line, code.rewrite(test, {sign: ">="}))
    (endless,) = edit_of(0, test.line, code.delete(statement(code, "n-=1")))
    program = Program(code.language, entry, {entry: code.text})
    with trying(program, code, [wider, endless], start) as (compiled, attempt):
        assert list(compiled) == [wider, endless]
        assert attempt(wider, ("2",), 0).output == "2\n1\n0\n"
        assert attempt(endless, ("2",), 0).ending == "crash"
        assert attempt(None, ("2",), 0).output == "2\n1\n"


def java(body):
    return Program("java", "Main.java", {"Main.java": java_main(body)})


def test_a_program_and_its_edit_keep_their_own_code_in_one_jvm():
    with start(java('System.out.print("old");')) as original:
        assert original.build() is None
        with original.of_edit(java('System.out.print("new");')) as session:
            assert session.build() is None
            outputs = [each.run(()).output for each in (original, session, original, session)]
        assert outputs == ["old", "new", "old", "new"]
        with original.of_edit(java("nonsense")) as session:
            assert session.build() is not None
        assert original.run(()).output == "old"


def test_what_the_trials_of_edits_leave_in_a_jvm_reaches_no_other_run():
    look, leak = 'System.out.print(System.getProperty("a"));', 'System.setProperty("a", "set");'
    with start(java(look)) as original:
        assert original.build() is None
        for body, output in ((leak, ""), (look + leak, "null")):
            with original.of_edit(java(body)) as session:
                assert session.build() is None
                session.share_on_trust((), 0)
                assert [session.run(()).output for _ in range(2)] == [output, output]
            assert original.run(()).output == "null"


def test_a_line_of_an_edited_file_is_traced_back_to_the_students():
    once = origins_after("a\nb\nc", "a\nnew\nb\nc", origins_of("a\nb\nc"))
    twice = origins_after("a\nnew\nb\nc", "new\nb\n  c", once)
    assert twice[1:] == [(1, True, True), (2, False, False), (3, False, False)]


def test_a_line_that_was_moved_keeps_its_place_in_the_students_file():
    moved = origins_after("a\nb\nc\nd", "b\nc\nd\na", origins_of("a\nb\nc\nd"))
    assert [each.line for each in moved[1:] if not each.is_new] == [2, 3, 4, 1]


def test_a_reworded_line_is_not_a_missing_one():
    assert surplus(["Your total is 5", "You win!"], ["Your totl is 5"]) == ["You win!"]


@pytest.mark.parametrize(
    ("source", "actual", "ideal", "line", "mended"),
    [
        ('print("Sum", n)', "Sum 5", "Sum: 5", 1, 'print("Sum:", n)'),
        ('print(f"Got {n}.")', "Got 5.", "Got 5!", 1, 'print(f"Got {n}!")'),
        ('print("a\\nIts over\\n")', "Its over", "It's over", 1, 'print("a\\nIt\\\'s over\\n")'),
        ('print("one\\n"\n "Two %d" % n)', "Two 2", "two 2", 2, 'print("one\\n"\n "two %d" % n)'),
        ('print(TEXT)\nTEXT = "Stay"', "Stay", "Hold", 2, 'print(TEXT)\nTEXT = "Hold"'),
        ('print("Stay")\n"""Stay"""', "Stay", "Hold", 1, 'print("Hold")\n"""Stay"""'),
        ('print(f"{n}")', "5", "5!", None, None),
    ],
)
def test_a_slip_is_found_in_its_literal(source, actual, ideal, line, mended):
    found = find_rewording(source, "python", 1, actual, ideal)
    assert (found and found.line) == line
    assert (found and applied(source.encode(), found.changes).decode()) == mended


def test_short_text_is_a_copy_only_in_a_statement_that_prints_the_same_message():
    lines = ['print("Got " + n + ".");', 'print("Lost " + n + ".");', 'print("Got " + m + ".");']
    found = find_rewording(java_main("\n".join(lines)), "java", 4, "Got 5.", "Got 5!")
    assert (found.line, found.also) == (4, [6])


def test_what_a_crash_kept_from_sight_is_judged_on_the_mended_program(tmp_path):
    changes = [
        ("hand: {dealer}", "hand: {daeler}"),
        ("hand > dealer", "hand >= dealer"),
    ]
    result = check_edited(tmp_path, *changes)
    lines = edited(REFERENCE, *changes).split("\n")
    found = {each["rule"]: lines[each["line"] - 1] for each in result["findings"]}
    assert found.keys() == {"dealer-wins", "tie"}
    assert "daeler" in found["dealer-wins"]
    assert ">= dealer" in found["tie"]
    assert (result["score"], result["complete"]) == (90, True)
    assert check(tmp_path) == result


def test_a_chosen_input_has_the_line_to_edit_but_proves_no_list_complete(tmp_path):
    change = ("hand > dealer", "hand >= dealer")
    check_edited(tmp_path, change, case=["sample"])
    result = check(tmp_path, Options(input="3 2 2 2 2 1 1 2"))
    (finding,) = result["findings"]
    assert ">= dealer" in edited(REFERENCE, change).split("\n")[finding["line"] - 1]
    assert (finding["proof"], result["complete"]) == ("mended", False)


def test_a_missing_branch_is_one_mistake_where_each_branch_shows_the_hands(tmp_path):
    source = (ROOT / "tests/programs/copied_branches.py").read_text()
    start = source.index('            print("Dealer\'s hand:", dealer)')
    end = source.index("break", source.index("if dealer < hand:"))
    branches = [
        ("if dealer > 21", "You win!", "wins"),
        ("elif dealer == hand", "It's a tie! No one wins!", "ties"),
        ("else", "Dealer wins!", "losses"),
    ]
    chain = "".join(
        f"""{test}:
                print("Dealer's hand:", dealer)
                print("Your hand is:", hand)
                print("\\n{message}\\n")
                {counter} += 1
            """
        for test, message, counter in branches
    )
    source = f"{source[:start]}            {chain}games += 1\n            {source[end:]}"
    (tmp_path / "blackjack.py").write_text(source)
    result = check(tmp_path)
    assert [(each["rule"], each["proof"]) for each in result["findings"]] == [
        ("higher-hand", "mended")
    ]
    assert (result["score"], result["complete"]) == (95, True)


def test_a_branch_that_an_edit_writes_brings_no_finding_of_its_own(tmp_path):
    faults = ["statistics-lower-game", "dealer-test-reversed", "no-blackjack-branch"]
    result = check(specimen(tmp_path / "program", "python", faults).folder)
    rules = sorted(each["rule"] for each in result["findings"])
    assert rules == ["blackjack", "dealer-wins", "statistics"]


@pytest.mark.parametrize("language", ["python", "java"])
def test_a_missing_test_for_a_bust_is_not_mended_by_bending_the_one_for_a_blackjack(
    tmp_path, language
):
    result = check(specimen(tmp_path / "program", language, ["no-bust-branch"]).folder)
    assert [(each["rule"], each["code"]) for each in result["findings"]] == [
        ("bust", "result-missing")
    ]
    assert result["score"] == 93


@pytest.mark.parametrize("language", ["python", "java"])
def test_a_dealer_who_never_busts_is_mended_by_a_first_branch(tmp_path, language):
    folder = specimen(tmp_path / "program", language, ["no-dealer-bust-branch"]).folder
    result = check(folder, show_hidden=True)
    (finding,) = result["findings"]
    assert (finding["rule"], finding["proof"], result["complete"]) == (
        "dealer-bust",
        "mended",
        True,
    )
    assert " > 21" in finding["mend"]


@pytest.mark.parametrize(
    ("source", "is_lacking"),
    [
        ('"""A game."""\nprint("You win!")\nprint("Your hand is:", 3)', True),
        ('print("You win!")\nprint("You exceded 21. You loose")', False),
        ('print("You win!")\nBUST = "Too many, sorry"', False),
    ],
)
def test_a_line_is_unwritten_only_if_every_text_is_of_another(source, is_lacking):
    bust = "You exceeded 21! You lose."
    known = ["You win!", "Your hand is: 25", bust]
    assert is_unwritten(PythonCode(source), bust, known) == is_lacking


def test_the_librarys_generator_with_ranges_one_short_is_one_mistake(tmp_path):
    file = specimen(tmp_path / "program", "python", []).folder / "blackjack.py"
    changes = [
        ("my_random.next_int(13) + 1", "random.randrange(1, 13)"),
        ("my_random.next_int(11) + 16", "random.randrange(16, 26)"),
    ]
    file.write_text("import random\n" + edited(file.read_text(), *changes))
    result = check(file)
    assert [(each["rule"], each["proof"]) for each in result["findings"]] == [
        ("random-order", "mended")
    ]
    assert (result["score"], result["complete"]) == (90, True)


@pytest.mark.parametrize(("due", "may_be_written"), [("Finished", True), ("Total: 14", False)])
def test_no_edit_writes_an_answer_into_a_message(due, may_be_written):
    code = PythonCode('n = int(input())\nprint("Oops")\n')
    program = Program("python", "main.py", {"main.py": code.text})
    symptom = Symptom(("7",), 0, 0, None, "", f"{due}\n", "wrong")
    clues = gather_clues(code, symptom, *trace(program, code, ("7",), 0, start))
    texts = [c.text for edit in candidates(code, clues, symptom, (), ()) for c in edit.changes]
    assert (f'"{due}"' in texts) == may_be_written
