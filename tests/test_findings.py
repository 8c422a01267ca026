"""One mistake is one finding, under one rule, also for mistakes that no example has."""

import itertools

import pytest

from support import REFERENCE, SUBMISSIONS, check_edited, codes, edited, write
from twentyone import Options, check

DRAW = "    card = rng.next_int(13) + 1\n"
BUST = '                return "dealer"'
STATISTICS = "            print_statistics(winners)\n"
INVALID = '            print("Invalid input! Please enter an integer value between 1 and 4.\\n")\n'
PERCENTAGE = "percentage.quantize(Decimal('0.1'), ROUNDING)"
WASTE_AFTER_BUST = (BUST, "                rng.next_int(11)\n" + BUST)
PASTED = (
    "from p1_random import P1Random",
    "class P1Random:\n    s = 0\n    def step(self):\n"
    "        self.s = (self.s * 1103515245 + 12345 + 2**63) % 2**64 - 2**63\n"
    "        return abs(int(self.s / 65536)) % 32767\n"
    "    def next_int(self, n):\n        return (self.step() << 16 | self.step()) % n",
)

# The change, then the code, the rule and the shortest input.
MISTAKES = [
    (("len(winners) + 1", "len(winners)"), "game-number-wrong", "game-number", ""),
    (
        ('    print(f"START GAME #{len(winners) + 1}\\n")\n', ""),
        "banner-missing",
        "game-number",
        "",
    ),
    (("min(card, 10)", "card"), "card-value-wrong", "cards", "2 2 2"),
    (("min(card, 10)", "(11 if card == 1 else min(card, 10))"), "card-value-wrong", "cards", "1 2"),
    (("hand += min", "hand = min"), "hand-not-added", "cards", "1"),
    (("CARD_NAMES.get(card, card)", "card"), "card-name-wrong", "cards", "1 2"),
    (("3. Print statistics\\n", ""), "menu-missing", "menu", ""),
    (("hand == 21", "hand == 99"), "result-missing", "blackjack", "1 1 1 1 1"),
    (("hand == 21", "hand in (20, 21)"), "result-too-early", "blackjack", "1 1 1 1"),
    (("hand > 21", "hand > 22"), "result-missing", "bust", "2 2 2 2 2 1 1 1 1 1"),
    (("You exceeded 21! You lose.", "Dealer wins!"), "result-wrong", "bust", "2 2 1 1 1"),
    (("dealer > 21 or ", ""), "result-wrong", "dealer-bust", "1 2 2"),
    (("hand > dealer", "hand >= dealer"), "result-wrong", "tie", "2 2 2 2 1 1 2"),
    (("""    print(f"Dealer's hand: {dealer}")\n""", ""), "hands-not-shown", "dealer-wins", "2"),
    ((BUST, '                return "nobody"'), "count-wrong", "statistics", "2 2 1 1 1 3"),
    (
        ("played is: {len(winners)}", "played is: {len(winners) + 1}"),
        "current-game-counted",
        "statistics",
        "2 3",
    ),
    (
        (STATISTICS, STATISTICS + "            hand = deal(rng, hand)\n"),
        "statistics-change-game",
        "statistics",
        "2 3",
    ),
    ((PERCENTAGE, "float(percentage)"), "percentage-not-rounded", "percentage", "1 2 2 2 3"),
    (
        (PERCENTAGE, "float(int(percentage))"),
        "percentage-integer-division",
        "percentage",
        "1 2 2 2 3",
    ),
    (
        (PERCENTAGE, "float(round(percentage))"),
        "percentage-whole-number",
        "percentage",
        "1 2 2 2 3",
    ),
    (
        (PERCENTAGE, "round(float(percentage), 2)"),
        "percentage-two-decimals",
        "percentage",
        "1 2 2 2 3",
    ),
    ((PERCENTAGE, "int(percentage * 10) / 10"), "percentage-truncated", "percentage", "1 2 2 2 3"),
    ((PERCENTAGE, "round(float(100 - percentage), 1)"), "percentage-wrong", "percentage", "2 3"),
    ((INVALID, "            pass\n"), "no-response", "invalid-input", "0"),
    ((INVALID, INVALID + "            return None\n"), "ends-early", "invalid-input", "0"),
    (("    return None", "    return 'nobody'"), "exit-does-not-end", "exit", "4"),
    (WASTE_AFTER_BUST, "draw-wasted", "random-order", "2 2 1 1 1"),
    (("next_int(13) + 1", "next_int(13)"), "draw-out-of-range", "random-order", ""),
    (("next_int(11) + 16", "next_int(11) + 15"), "draw-out-of-range", "random-order", "2"),
    (("rng.next_int(11) + 16", "18"), "draw-missing", "random-order", "2"),
    (
        ("play_game(rng, winners):", "play_game(P1Random(), winners):"),
        "generator-remade",
        "random-order",
        "2",
    ),
    (
        ("It's", "It\N{RIGHT SINGLE QUOTATION MARK}s"),
        "wrong-punctuation",
        "wording",
        "2 2 2 2 1 1 2",
    ),
    (('"Dealer wins!', '"The house takes it.'), "wrong-words", "wording", "2"),
    (("You exceeded 21! You lose.", "You lose!"), "wrong-words", "wording", "2 2 1 1 1"),
    (
        ("{CARD_NAMES.get(card, card)}!", "{CARD_NAMES.get(card, card)} !"),
        "wrong-spaces",
        "spacing",
        "",
    ),
    (("        print()\n", ""), "blank-line-missing", "spacing", "1"),
]


@pytest.mark.parametrize(
    ("change", "code", "rule", "inputs"), MISTAKES, ids=[m[1] for m in MISTAKES]
)
def test_one_mistake(tmp_path, change, code, rule, inputs):
    result = check_edited(tmp_path, change)
    (finding,) = result["findings"]
    assert (finding["code"], finding["rule"]) == (code, rule)
    assert len(finding["inputs"]) == len(inputs.split())
    assert finding["line"]
    is_unwritten = change == (INVALID, "            pass\n")
    broken = [entry["rule"] for entry in result["rubric"] if entry["status"] == "broken"]
    assert (broken, bool(finding["part"])) == ([] if is_unwritten else [rule], is_unwritten)
    assert result["score"] == 100 - finding["points"] or code == "hand-not-added"


BEHIND = [m for m in MISTAKES if m[2] != "random-order" and BUST not in m[0][0]]


@pytest.mark.usefixtures("unmended")
@pytest.mark.parametrize("pasted", [False, True], ids=["recorded", "pasted"])
@pytest.mark.parametrize(("change", "code", "rule", "inputs"), BEHIND, ids=[m[1] for m in BEHIND])
def test_a_mistake_is_found_behind_a_diverged_generator(
    tmp_path, change, code, rule, inputs, pasted
):
    waste = ("    hand = deal(rng, 0)\n", "    hand = deal(rng, 0)\n    rng.next_int(5)\n")
    result = check_edited(tmp_path, waste, change, *[PASTED] * pasted)
    found = sorted((finding["rule"], finding["code"]) for finding in result["findings"])
    assert [r for r, _ in found] == sorted([rule, "random-order"])
    assert ("random-order", "draw-wasted") in found


@pytest.mark.usefixtures("unmended")
def test_any_two_independent_mistakes_are_both_found(tmp_path):
    one_per_rule = {m[2]: m for m in MISTAKES if m[1] not in ("ends-early", "hands-not-shown")}
    for first, second in itertools.combinations(one_per_rule.values(), 2):
        if second[0][0] in edited(REFERENCE, first[0]):
            result = check_edited(tmp_path, first[0], second[0])
            assert codes(result) == sorted([first[1], second[1]]), (first, second)


def test_a_wasted_call_is_blamed_rather_than_the_helper_that_it_calls(tmp_path):
    helper = ("def deal(", "def draw(rng):\n    return rng.next_int(13) + 1\n\n\ndef deal(")
    result = check_edited(
        tmp_path,
        (DRAW, "    card = draw(rng)\n"),
        helper,
        (INVALID, INVALID + "            draw(rng)\n"),
    )
    (finding,) = result["findings"]
    assert {line["line"]: line["text"] for line in finding["source"]}[
        finding["line"]
    ].strip() == "draw(rng)"


def test_draws_that_change_nothing_are_not_findings(tmp_path):
    result = check_edited(
        tmp_path,
        (DRAW, "    P1Random().next_int(9); card = rng.next_int() % 13 + 1\n"),
        ("4. Exit", "4. Quit"),
    )
    assert codes(result) == ["wrong-words"]


def test_a_rule_that_only_other_draws_reach_is_judged_on_them(tmp_path):
    fresh = [
        ("rng.next_int(13)", "P1Random().next_int(13)"),
        ("rng.next_int(11)", "P1Random().next_int(11)"),
    ]
    result = check_edited(tmp_path, *fresh, ("hand > dealer", "hand >= dealer"))
    assert (codes(result), result["score"]) == (["generator-remade", "result-wrong"], 85)
    tie = result["findings"][1]
    assert f"--draws {tie['draws']}" in tie["replay"]
    replayed = check(tmp_path, Options(input=" ".join(tie["inputs"]), draws=tie["draws"]))
    assert "result-wrong" in codes(replayed)


def test_rules_out_of_reach_of_a_pasted_generator_are_credited_and_flagged():
    result = check(SUBMISSIONS / "python-pasted-generator-remade", show_hidden=True)
    assert "credited" in [entry["status"] for entry in result["rubric"]]
    assert [note["code"] for note in result["review"]] == ["credited-unseen"]


@pytest.mark.parametrize(
    "source", ["__import__('os').urandom(1)[0]", "__import__('time').time_ns() // 1000"]
)
@pytest.mark.usefixtures("unmended")
def test_a_program_with_its_own_randomness_scores_the_same_five_times(tmp_path, source):
    changes = [(f"rng.next_int({limit})", f"{source} % {limit}") for limit in (13, 11)]
    assert [check_edited(tmp_path, *changes)["score"] for _ in range(5)] == [90] * 5


def test_scoring_by_case(tmp_path):
    write(
        tmp_path,
        {
            "cases.yaml": (
                "cases:\n- {inputs: 1 4, points: 3}\n- {inputs: 2 "
                "4}\n- {inputs: 2 2 4, advisory: true}"
            )
        },
    )
    result = check_edited(
        tmp_path, ("Dealer wins!", "Oops"), scoring="cases", cases=[tmp_path / "cases.yaml"]
    )
    assert (result["score"], result["rubric"]) == (75, [])


def test_a_rule_that_the_chosen_cases_never_reach_is_not_held_against_anyone(tmp_path):
    result = check_edited(
        tmp_path, ("4. Exit", "4. Quit"), ("hand > dealer", "hand >= dealer"), case=["bust"]
    )
    assert result["score"] == 96
    assert {entry["rule"]: entry["status"] for entry in result["rubric"]}["tie"] == "not-tested"


def test_a_case_may_share_its_name_with_a_generated_game(tmp_path):
    write(tmp_path, {"generated.yaml": "cases: [{inputs: 77 4}]"})
    change = ("choice == 2:", "choice in (2, 77):")
    result = check_edited(tmp_path, change, cases=[tmp_path / "generated.yaml"], seed="s")
    assert result["verdict"] == "wrong-output"


def test_an_extra_option_is_no_slip_of_wording(tmp_path):
    option = "        elif choice == 42:\n            print('Cheat mode')\n"
    cheat = ("        elif choice == 3:\n", f"{option}        elif choice == 3:\n")
    (finding,) = check_edited(tmp_path, cheat)["findings"]
    assert (finding["rule"], finding["inputs"]) == ("invalid-input", ["42"])


def test_a_question_that_the_game_does_not_have_is_one_mistake(tmp_path):
    ask = (
        "            winners.append(winner)",
        "            winners.append(winner); input('Again? ')",
    )
    assert codes(check_edited(tmp_path, ask)) == ["extra-read"]


def test_every_missing_blank_line_is_listed_in_the_one_finding(tmp_path):
    (finding,) = check_edited(tmp_path, ("Dealer wins!\\n", "Dealer wins!"), ("lose.\\n", "lose."))[
        "findings"
    ]
    assert "Dealer wins!" in finding["message"]
    assert "You exceeded" in finding["detail"]


def test_the_handouts_java_spelling_gets_a_hint_in_python(tmp_path):
    (finding,) = check_edited(tmp_path, ("next_int(13)", "nextInt(13)"))["findings"]
    assert "`next_int`" in finding["advice"]
