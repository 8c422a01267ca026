"""Comparing programs with each other. Nothing here is run, so the programs need no sandbox."""

import functools
import itertools
import random
import re

import pytest

from copies_support import DISGUISES, SUFFIX, disguised, examples, language_of, padded, renamed
from support import REFERENCE, ROOT, edited
from twentyone import Options
from twentyone.assignment.plan import load_plan
from twentyone.course.similarity import copies, kept, ranking
from twentyone.course.similarity.statements import read
from twentyone.course.similarity.traits import traits_of
from twentyone.course.similarity.works import Work
from twentyone.model import Program
from twentyone.report.copies import copies_lines, side_by_side

ORIGINALS = {"python": "python-correct-functions", "java": "java-correct-renamed-file"}
GENERATORS = {"python": "p1_random.py", "java": "P1Random.java"}


@functools.cache
def given():
    return copies.given_by(load_plan(Options()))


@functools.cache
def studied(language, text):
    entry = f"game{SUFFIX[language]}"
    return kept.studied(Program(language, entry, {entry: text}))


def compare(texts, earlier=(), mistakes=None):
    """Each id begins with its language."""
    works = [
        Work(
            name,
            "",
            functools.partial(studied, language_of(name), text),
            {gist: f"Message of {gist}" for gist in (mistakes or {}).get(name, ())},
            "spring" if name in earlier else "",
        )
        for name, text in texts.items()
    ]
    return copies.compare(works, given())


def ids(pairs):
    return [set(pair["ids"]) for pair in pairs]


def test_independent_programs_are_not_flagged():
    similar, found = compare(examples())
    assert (similar, found["groups"], found["compared"]) == ([], [], len(examples()))
    assert len(found["next_closest"]) == 3


@pytest.mark.parametrize("language", ORIGINALS)
@pytest.mark.parametrize("disguise", [*DISGUISES, disguised])
def test_a_disguised_copy_is_the_only_pair_flagged(language, disguise):
    original = examples()[ORIGINALS[language]]
    copy = disguise(original, language)
    assert copy != original
    similar, _ = compare(examples() | {f"{language}-copy": copy})
    assert ids(similar) == [{ORIGINALS[language], f"{language}-copy"}]
    assert similar[0]["score"] > 0.8 if disguise in (padded, disguised) else similar[0]["code"] == 1


@pytest.mark.parametrize(
    ("language", "one", "other"),
    [
        ("python", "n = n + 1", "n += 1"),
        ("python", "if n > 21: n = 0", "if (21 < n):\n  n = 0"),
        ("python", "if n == 1: n = 0", "if 1 == n: pass; n = 0"),
        ("python", "if n: n = 0\nelif m: n = 1", "if n: n = 0\nelse:\n  if m: n = 1"),
        ("python", 'print("It\'s a tie")', "print('It\\'s ' 'a tie')"),
        ("python", "n = 1", "a = 2\nb = a\nif False:\n  print(7)\n'''Set it.'''\nn = 1"),
        ("java", "n++;", "n = n + 1;"),
        ("java", "if (n > 1) n = 0;", "if (1 < n) { final int unused = 3; n = 0; }"),
        ("java", 'System.out.print("You win!");', 'System.out.print("You " + "win!");'),
    ],
)
def test_two_spellings_of_one_thing_are_read_alike(language, one, other):
    frame = "{}\nprint(n)" if language == "python" else "class A {{ void main() {{ {} f(n); }} }}"
    first, second = (read({"a": frame.format(text)}, language) for text in (one, other))
    assert len(first.statements) > 1
    assert [s.tokens for s in first.statements] == [s.tokens for s in second.statements]


def test_a_copy_is_found_when_split_into_files_broken_or_never_started():
    whole = set(traits_of({"a.py": REFERENCE}, "python").patterns)
    head, tail = REFERENCE.split("def read_choice")
    for sources in (
        {"b.py": f"def read_choice{tail}", "a.py": head},
        {"a.py": edited(REFERENCE, ("if hand < dealer:", "if hand < dealer"))},
        {"a.py": edited(REFERENCE, ("def main", "def start"), ("    main()", "    pass"))},
    ):
        assert len(whole & set(traits_of(sources, "python").patterns)) > 0.8 * len(whole)


def test_copies_of_one_source_are_a_group_and_pairs_are_closest_first():
    python, java = (examples()[name] for name in ORIGINALS.values())
    ring = {f"python-{n}": padded(python, "python", 100 * n + n) for n in (1, 2, 3)}
    similar, found = compare(examples() | ring | {"java-copy": renamed(java, "java")})
    assert found["groups"] == [[ORIGINALS["java"], "java-copy"], [ORIGINALS["python"], *ring]]
    scores = [pair["score"] for pair in similar]
    assert scores == sorted(scores, reverse=True) and scores[0] > scores[-1]
    assert copies_lines({"similar": similar, "copies": found})[0] == (
        f"100%  {ORIGINALS['java']} and java-copy"
    )


def test_a_solution_that_most_of_the_class_has_is_one_group_of_few_pairs(monkeypatch):
    monkeypatch.setattr(copies, "MOST_LINED_UP", 4)
    crowd = {f"python-{number}": REFERENCE for number in range(200)}
    java = examples()[ORIGINALS["java"]]
    similar, found = compare(examples() | crowd | {"java-copy": padded(java, "java")})
    assert found["groups"] == [list(crowd), [ORIGINALS["java"], "java-copy"]]
    assert len(similar) <= copies.PAIRS_OF_ONE * len(crowd)
    shown = [pair for pair in similar if pair["passages"]]
    assert len(shown) == 4 and "java-copy" in shown[-1]["ids"]


def test_starter_code_that_everyone_has_is_discounted():
    lines = (f"print('Rule {n}:', limit * {n})\n" for n in range(150))
    starter = "limit = 3\n" + "".join(lines)
    texts = {n: starter + text for n, text in examples().items() if language_of(n) == "python"}
    assert compare(texts)[0] == []


@pytest.mark.parametrize("language", GENERATORS)
def test_a_provided_file_pasted_in_counts_for_nothing(language):
    generator = (ROOT / "reference" / GENERATORS[language]).read_text()
    similar, found = compare({f"{language}-{number}": generator for number in (1, 2)})
    assert similar == found["next_closest"] == []


@pytest.mark.parametrize("size", [2, 3, 6])
def test_a_small_class_has_only_its_copy_flagged_and_is_told_the_limit(size):
    others = [name for name in examples() if language_of(name) == "java"][:size]
    texts = {name: examples()[name] for name in others}
    assert compare(texts)[0] == []
    del texts[others[-1]]
    similar, found = compare(texts | {"java-copy": padded(texts[others[0]], "java")})
    assert ids(similar) == [{others[0], "java-copy"}]
    assert f"only {size} Java programs" in found["notes"][0]


def test_a_class_of_one_or_none_or_of_stubs_flags_nothing():
    assert compare({})[0] == compare({"python-1": REFERENCE})[0] == []
    stub = examples()["python-only-menus"]
    similar, found = compare({"python-1": stub, "python-2": stub, "python-3": ""})
    assert similar == []
    assert "1 submission had no program" in found["notes"][0]
    assert "2 programs: too short" in found["notes"][1]


def half_copied():
    """Two programs that share some functions, and so fall just short of a flag."""
    other = edited(
        REFERENCE,
        ("hand += min(card, 10)", "hand += 10 if card > 10 else card"),
        ("dealer > 21 or hand > dealer", "not hand <= dealer <= 21"),
        ('winners.count("player")', 'sum(each == "player" for each in winners)'),
        ("choice == 2", "choice in [2]"),
        ("hand == 21", "not hand - 21"),
        ("ValueError", "Exception"),
        ("ROUND_HALF_UP", "ROUND_HALF_EVEN"),
        ("hand > 21:", "hand >= 22:"),
        ("hand < dealer", "hand - dealer < 0"),
        ("print(MENU)", "print(MENU.strip(), end='\\n\\n')"),
        ("{len(winners)}", "{len(list(winners))}"),
    )
    return {"python-one": REFERENCE, "python-other": re.sub('""".*"""', "", other)}


def test_rare_shared_mistakes_and_slips_lift_a_pair_over_the_bar():
    assert compare(examples() | half_copied())[0] == []
    texts = {
        name: edited(text, ("No one wins", "Noone wins")) + "# the deeler always stands here\n"
        for name, text in half_copied().items()
    }
    mistakes = {name: ["common"] for name in examples()}
    mistakes |= {name: ["common", "odd"] for name in texts}
    (pair,), _ = compare(examples() | texts, mistakes=mistakes)
    assert pair["code"] < ranking.FLAGGED <= pair["score"]
    assert [(each["kind"], each["text"], each["count"]) for each in pair["shared"][:2]] == [
        ("mistake", "Message of odd", 2),
        ("wording", "It's a tie! Noone wins!", 2),
    ]
    assert "the deeler always stands here" in [each["text"] for each in pair["shared"]]


def test_shared_mistakes_alone_flag_nobody():
    names = [name for name in examples() if language_of(name) == "python"][:2]
    assert compare(examples(), mistakes=dict.fromkeys(names, "abcdefghij"))[0] == []


def test_earlier_programs_are_compared_with_this_class_and_not_with_each_other():
    java = examples()[ORIGINALS["java"]]
    earlier = {"python-a": REFERENCE, "python-b": REFERENCE, "java-c": disguised(java, "java")}
    similar, found = compare(examples() | earlier, earlier)
    assert [pair["ids"] for pair in similar] == [[ORIGINALS["java"], "java-c"]]
    assert (found["compared"], found["earlier"]) == (len(examples()), 3)


@pytest.mark.parametrize("language", ORIGINALS)
def test_side_by_side_has_every_line_once_and_levels_what_matches(language):
    original = examples()[ORIGINALS[language]]
    texts = {f"{language}-1": original, f"{language}-2": disguised(original, language)}
    (pair,), found = compare(texts)
    rows = side_by_side(pair, *(program["sources"] for program in found["programs"]))
    for side, text in enumerate(texts.values()):
        shown = sorted(line.number for row in rows for line in row[side] if line.number)
        assert shown == [n for n, line in enumerate(text.split("\n"), 1) if line.strip()]
    for words in ("You exceeded 21", "Dealer wins!", "START GAME"):
        (row,) = (r for r in rows if any(words in x.text and x.matches for x in r.left))
        assert any(words in line.text and line.matches for line in row.right)
    assert any(row.jumps for row in rows)
    assert not any(line.matches and "spare" in line.text for row in rows for line in row.right)


def test_the_pairs_that_are_scored_grow_with_the_class_and_hold_every_copy():
    chance = random.Random(1)
    programs = [sorted({int(chance.paretovariate(0.2)) for _ in range(150)}) for _ in range(600)]
    programs += [patterns[::-1][5:] for patterns in programs[:50]]
    entrants = [ranking.Entrant("python", patterns, ()) for patterns in programs]
    pairs = ranking.rank(entrants, ranking.Quirks(entrants)).pairs
    assert len(pairs) <= ranking.CANDIDATES * len(entrants)
    flagged = {(pair.first, pair.second) for pair in pairs if pair.is_flagged}
    assert flagged == {(number, 600 + number) for number in range(50)}


ODD_TEXTS = ["", '"', "(" * 3000, "f(" * 2000 + ")" * 2000, "\ud800\0", "x = 1\nf(x);\n" * 3000]


@pytest.mark.parametrize(("language", "number"), list(itertools.product(SUFFIX, range(6))))
def test_odd_text_is_read(language, number):
    assert len(traits_of({"a": ODD_TEXTS[number]}, language).patterns) < 10


def test_a_program_is_read_again_only_if_it_changed_or_its_record_is_damaged(tmp_path, monkeypatch):
    program = Program("python", "a.py", {"a.py": REFERENCE + "# \udc80"})
    kept.keep_program(tmp_path, "1", program)
    first = kept.kept_program(tmp_path, "1")
    assert first.sources == program.sources and first.traits.patterns
    (file,) = (tmp_path / kept.FOLDER).iterdir()
    file.write_text("[1")
    kept.keep_program(tmp_path, "1", program)

    monkeypatch.setattr(kept, "traits_of", lambda *_: 1 / 0)
    kept.keep_program(tmp_path, "1", program)
    assert kept.kept_program(tmp_path, "1") == first
    # Our own fault must not reach the grade.
    kept.keep_program(tmp_path, "1", program._replace(sources={"a.py": REFERENCE}))
    assert not kept.kept_program(tmp_path, "1").traits.patterns
