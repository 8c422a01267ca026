"""In any variant a correct solution passes, and each planted fault costs exactly its own rule.

Every four variants try each rule once in each language. TWENTYONE_VARIANTS asks for more.
"""

import os
import random

import pytest

from twentyone import Options, check
from variant_support import ENTRIES, FAULTS, init_variant, random_settings, solution, submit


@pytest.mark.parametrize("number", range(int(os.environ.get("TWENTYONE_VARIANTS", 4))))
def test_a_random_variant_is_graded_right(tmp_path, number):
    settings, chance = random_settings(number), random.Random(number)
    done = init_variant(tmp_path / "variant", settings)
    assert done.returncode == 0, done.stderr

    def graded(language, fault=None):
        source = solution(language, settings, fault)
        folder = submit(tmp_path / language, language, source)
        return check(folder, Options(assignment=tmp_path / "variant"), show_hidden=True)

    for offset, language in enumerate(ENTRIES):
        result = graded(language)
        assert (result["verdict"], result["score"]) == ("pass", 100), language
        for rule in list(FAULTS)[(number + offset) % 4 :: 4]:
            fault = chance.choice(FAULTS[rule])
            result = graded(language, fault)
            rules = {each["rule"]: each for each in result["rubric"]}
            assert rules.keys() == FAULTS.keys()
            lost = {name for name, each in rules.items() if each["earned"] < each["points"]}
            story = (language, fault, [finding["message"] for finding in result["findings"]])
            assert (lost, result["score"]) == ({rule}, 100 - rules[rule]["points"]), story
            assert "other-edition" not in [note["code"] for note in result["review"]], story
