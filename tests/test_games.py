"""A wrong program never passes, and credit needs evidence."""

import itertools
import random

import pytest

from support import FAULTS, ROOT, codes, edited, twentyone, write
from twentyone import Options, check, grade_class
from twentyone.assignment.plan import load_plan
from twentyone.explore.generate import Walk

GRADES = FAULTS / "grades"
PYTHON = edited(
    (GRADES / "percentage-after-tie-and-no-loss" / "blackjack.py").read_text(),
    ("0 if not wins else wins / played * 100 if losses else 100", "wins / max(played, 1) * 100"),
)
JAVA = edited(
    (GRADES / "main-not-static" / "BlackJack.java").read_text(),
    ("public void main", "public static void main"),
)


def checked(folder, *changes, source=PYTHON, **options):
    write(folder, {"BlackJack.java" if source is JAVA else "a.py": edited(source, *changes)})
    return check(folder, Options(**options), show_hidden=True)


def flags(result):
    return [note["code"] for note in result["review"]]


def lost(result):
    return {entry["rule"] for entry in result["rubric"] if not entry["earned"]}


def test_a_percentage_that_is_wrong_only_with_a_tie_and_no_loss():
    result = check(GRADES / "percentage-after-tie-and-no-loss")
    assert (result["verdict"], result["score"], lost(result)) == (
        "wrong-output",
        95,
        {"percentage"},
    )
    assert result["findings"][0]["inputs"] == list("1112111123")
    assert [case["name"] for case in result["cases"] if case["verdict"] != "pass"] == [
        "further-games"
    ]


def test_the_shipped_sweep_is_the_models_own():
    made = twentyone("cases", "generate", "--sweep").stdout
    assert made == (ROOT / "reference" / "sweep.yaml").read_text()


def test_the_sweep_meets_whatever_a_thousand_random_games_do():
    plan = load_plan(Options())
    model, chance = plan.any_key.model, random.Random(0)

    def met(games):
        found = set()
        for inputs in games:
            table, _ = model.start()
            for move in inputs:
                before = table
                table, _ = model.sweep_step(before, move)
                ended = table.outcomes[len(before.outcomes) :]
                if ended:
                    found.add((before.outcomes[-1:], ended))
                    found.add((ended, before.state.hand))
                if move == "3":
                    found.add(tuple(map(bool, table.state[2:])))
        return found

    walks = [Walk(model) for _ in range(1000)]
    for walk, length in zip(walks, itertools.cycle((12, 12, 12, 80))):
        walk.wander(length, chance, {"1": chance.choice((0.3, 1, 3))})
    assert met(walk.inputs for walk in walks) <= met(case.inputs for case in plan.sweep)


def test_rough_steps_offer_the_same_moves_as_exact_ones():
    model, chance = load_plan(Options()).any_key.model, random.Random(0)
    for _ in range(50):
        exact = rough = model.start()[0]
        while moves := model.moves(exact):
            move = chance.choices(list(moves), [weight + 0.02 for weight in moves.values()])[0]
            exact, rough = model.step(exact, move)[0], model.rough_step(rough, move)
            assert model.moves(rough) == model.moves(exact)


# Where the extra line goes in each language, what triggers it, and the rule that it breaks.
AFTER_HOLD = (
    'print(f"Dealer\'s hand: {dealer}")',
    'System.out.println("Dealer\'s hand: " + dealer);',
)
AFTER_READ = 'choice = int(input("Choose an option: "))', "int choice = in.nextInt();"
RARE = [
    (AFTER_HOLD, "hand == 13 and dealer == 19", "wins += 1", "statistics"),
    (AFTER_HOLD, "wins == 7 and ties == 2", "losses += 1", "statistics"),
    (AFTER_HOLD, "losses >= 33", "losses = 0", "statistics"),
    (AFTER_HOLD, "game == 17 and hand == 18", "ties += 1", "statistics"),
    (AFTER_READ, "choice == 42", "choice = 4", "invalid-input"),
    (AFTER_READ, "choice == 7 * 9 and hand == 15", "choice = 4", "invalid-input"),
]


@pytest.mark.parametrize("language", ["python", "java"])
@pytest.mark.parametrize(("after", "when", "then", "rule"), RARE, ids=[rare[1] for rare in RARE])
def test_a_branch_that_no_case_reaches_is_hunted_down(tmp_path, language, after, when, then, rule):
    if language == "java":
        change = after[1], f"{after[1]} if ({when.replace(' and ', ' && ')}) {then};"
    else:
        indent = " " * (12 if after is AFTER_HOLD else 8)
        change = after[0], f"{after[0]}\n{indent}if {when}: {then}"
    source = JAVA if language == "java" else PYTHON
    assert lost(checked(tmp_path, change, source=source)) == {rule}


@pytest.mark.parametrize(
    ("change", "rule"),
    [
        (("hand == dealer:", "hand == dealer and hand < 20:"), "tie"),
        (("hand > dealer:", "hand > dealer or hand == 20 and dealer == 21:"), "dealer-wins"),
    ],
)
def test_a_result_that_only_a_long_game_deals_is_checked(tmp_path, change, rule):
    assert lost(checked(tmp_path, change)) == {rule}


def test_a_long_game_is_not_held_against_a_full_array_or_a_pasted_generator(tmp_path):
    array = ("game = 0", "game = 0; log = [0] * 100"), ("game += 1", "game += 1; log[game] = 1")
    assert checked(tmp_path, *array)["score"] == 100
    with_javas_arithmetic = """
class P1Random:
    state = 0
    def short(self):
        self.state = (self.state * 1103515245 + 12345 + 2**63) % 2**64 - 2**63
        return (abs(self.state) >> 16) % 32767
    def next_int(self, limit):
        return (self.short() << 16 | self.short()) % limit
"""
    pasted = ("from p1_random import P1Random", with_javas_arithmetic)
    assert checked(tmp_path, pasted)["score"] == 100


def test_what_one_game_leaves_behind_for_the_next(tmp_path):
    stale = [
        ("game = 0\n", "game = 0\nlast = ''\n"),
        ("    hand = deal(0)\n", "    hand = deal(0)\n    before, last = last, ''\n"),
        ("ties += 1", "ties += 1; last = 'tie'"),
        ('lose.\\n")', 'lose.\\n"); losses -= {"tie": 1}.get(before, 0)'),
    ]
    assert checked(tmp_path, *stale, explore=0)["score"] == 100
    assert checked(tmp_path, *stale)["score"] == 90


def test_scoring_by_case_charges_what_only_further_games_show():
    result = check(GRADES / "percentage-after-tie-and-no-loss", Options(scoring="cases"))
    assert result["score"] == round(100 * 27 / 28, 2)


@pytest.mark.parametrize("scoring", ["rules", "cases"])
def test_the_seed_does_not_move_a_score_that_the_public_games_settle(tmp_path, scoring):
    slip = ("hand > dealer", "hand >= dealer")
    results = [checked(tmp_path, slip, seed=seed, scoring=scoring) for seed in (None, "a", "b")]
    assert len({result["score"] for result in results}) == 1
    assert [flags(result) for result in results] == [[]] * 3


def test_a_lookup_table_earns_little_and_is_flagged():
    result = check(GRADES / "lookup-table", show_hidden=True)
    assert result["score"] <= 25
    assert "published-games-only" in flags(result)


def test_a_table_of_every_public_game_is_exposed_by_the_secret_ones(tmp_path, monkeypatch):
    monkeypatch.setattr("twentyone.play.games.hunt", lambda *_: ())  # It would depend on the table.
    plan = load_plan(Options())
    table = {}
    for case in (*plan.cases, *plan.sweep):
        node = table
        for typed, turn in zip(("", *case.inputs), plan.any_key.expected(case.inputs, 0).run.turns):  # noqa: B905
            node = node.setdefault(typed, {"": turn.output})
    flat = {}
    waiting = [("", table[""])]
    for path, node in waiting:
        flat[path] = node[""]
        waiting += [(f"{path}{typed} ", after) for typed, after in node.items() if typed]
    source = f'T = {flat!r}\nk = ""\nwhile T.get(k):\n    k += input(T[k]) + " "\n'
    assert checked(tmp_path, source=source)["score"] == 100
    graded = checked(tmp_path, source=source, seed="s")
    assert graded["score"] <= 25
    assert {"secret-game", "published-games-only"} <= set(flags(graded))


def test_a_secret_game_costs_only_the_mistake_it_exposes_and_is_not_given_away(tmp_path):
    secret = load_plan(Options(seed="s"), secret_games=True).cases[-1].inputs
    trigger = " ".join(secret[: secret.index("3", 20) + 1])
    changes = [
        ("game = 0\n", "game = 0\ntyped = []\n"),
        (AFTER_READ[0], AFTER_READ[0] + "; typed.append(str(choice))"),
        ("{ties}", f"{{ties + {{{trigger!r}: 1}}.get(' '.join(typed), 0)}}"),
        ("4. Exit", "4. Quit"),
    ]
    assert checked(tmp_path, *changes)["score"] == 96
    graded = checked(tmp_path, *changes, seed="s")
    assert (graded["score"], flags(graded)) == (86, ["secret-game"])
    shown = check(tmp_path, Options(seed="s"))
    assert [f["inputs"] for f in shown["findings"] if f["code"] == "hidden-case"] == [[]]


def test_a_rule_that_was_never_written_is_not_earned(tmp_path):
    assert "blackjack" in lost(check(FAULTS / "causes" / "unwritten-rule-credited"))
    # Its own generator always deals a 5, so no game comes to 21.
    fives = ("from p1_random import P1Random", "class P1Random:\n    next_int = lambda _, n: 4")
    assert "blackjack" not in lost(checked(tmp_path, fives))
    unwritten = ('print("BLACKJACK! You win!\\n")', "pass  # BLACKJACK! You win!")
    assert "blackjack" in lost(checked(tmp_path, fives, unwritten))


def test_a_difference_in_what_happens_is_not_charged_as_wording(tmp_path):
    tally = ROOT / "tests" / "assignments" / "tally"
    source = (tally / "tally.py").read_text() + "main()\ninput()\n"
    result = checked(tmp_path, source=source, assignment=tally)
    assert (codes(result), lost(result)) == (["output-differs"], {"total"})


@pytest.mark.parametrize(
    ("folder", "verdict"),
    [("hangs-before-first-read", "timeout"), ("floods-before-first-read", "output-limit")],
)
def test_a_runaway_before_the_first_read_has_a_score_and_is_flagged(folder, verdict):
    result = check(GRADES / folder, show_hidden=True)
    assert (result["verdict"], result["score"]) == (verdict, 0)
    assert "zero" in flags(result)


def test_every_zero_needs_a_look(tmp_path):
    programs = {
        "class/P1_loops_attempt_2027-03-01-10-00-00_a.py": "while True: pass",
        "class/P1_broken_attempt_2027-03-01-10-00-00_a.py": PYTHON + "(",
        "class/P1_late_attempt_2027-04-01-10-00-00_a.py": PYTHON,
        "policy.yaml": "late: {due: 2027-03-02, percent_per_day: 10}",
    }
    write(tmp_path, programs)
    options = Options(policy=tmp_path / "policy.yaml")
    _, results = grade_class(tmp_path / "class", tmp_path / "out", options)
    assert [(result["score"], "zero" in flags(result)) for result in results] == [(0, True)] * 3


def test_output_that_varies_between_starts_is_flagged(tmp_path):
    assert "output-varies" in flags(check(GRADES / "menu-from-a-map", show_hidden=True))
    menu = '"1. Get another card\\n2. Hold hand\\n3. Print statistics\\n4. Exit\\n"'
    from_a_set = (menu, f'"\\n".join(set({menu}.splitlines())) + "\\n"')
    assert "output-varies" in flags(checked(tmp_path, from_a_set))
    assert "output-varies" in flags(checked(tmp_path, (menu, f"{menu}, lambda: 0")))
    assert (
        flags(checked(tmp_path, (menu, f'"\\n".join(sorted(set({menu}.splitlines()))) + "\\n"')))
        == []
    )
