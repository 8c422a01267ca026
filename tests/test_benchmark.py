"""The benchmark's programs are right where they have no mistake put in, and wrong where they do."""

import random

import pytest
from benchmarks.make_class import make_class
from benchmarks.mix import PROGRAMS
from benchmarks.programs import LANGUAGES, Submission, save, write_out
from benchmarks.sketches import sketch

from twentyone import Options, check

CASES_ALONE = Options(explore=0)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("seed", range(4))
def test_a_sketch_is_correct_in_either_language(tmp_path, language, seed):
    chance = random.Random(seed)
    source = write_out(sketch(language, chance), language, chance)
    folder = save(Submission(tmp_path / "program", language, []), source).folder
    assert check(folder, CASES_ALONE)["verdict"] == "pass"


def test_a_class_has_the_mix_and_no_two_programs_alike(tmp_path):
    made = make_class(tmp_path, len(PROGRAMS))
    assert sum(each.language == "python" for each in made) == 61
    assert sum(each.should_pass() for each in made) == 4
    assert len({next(each.folder.iterdir()).read_text() for each in made}) == 101


def test_each_program_gets_the_verdict_that_its_mistakes_call_for(tmp_path):
    made = make_class(tmp_path, 5)
    verdicts = [check(each.folder, CASES_ALONE)["verdict"] for each in made]
    assert [verdict == "pass" for verdict in verdicts] == [each.should_pass() for each in made]
    assert "error" not in verdicts
