"""Shrinking an input, with tests that stand in for a faulty program."""

from hypothesis import given
from hypothesis import strategies as st

from twentyone.explore.shrink import Shrinker


def fails_after(*moves):
    """Shows its failure once these were typed in this order, whatever came between."""

    def test(inputs):
        test.calls.append(inputs)
        waiting = list(moves)
        for position, typed in enumerate(inputs, 1):
            if typed == waiting[0]:
                waiting.pop(0)
            if not waiting:
                return inputs[:position]
        return None

    test.calls = []
    return test


noise = st.lists(st.sampled_from("123"), max_size=12)


@given(noise, noise, noise)
def test_deleting_leaves_only_what_the_failure_needs(first, second, third):
    shrinker = Shrinker((*first, "a", *second, "b", *third, "c"), fails_after(*"abc"), 1000)
    shrinker.delete_chunks()
    assert shrinker.best == tuple("abc")


@given(st.lists(st.sampled_from("123"), max_size=30), st.integers(0, 25))
def test_it_keeps_to_its_budget_repeats_no_run_and_ends_on_a_failing_input(moves, budget):
    start = fails_after(*"213")((*moves, *"213"))
    test = fails_after(*"213")
    shrinker = Shrinker(start, test, budget)
    shrinker.try_each([tuple("23"), tuple("23")])
    shrinker.delete_chunks()
    shrinker.try_all_short("12", ("3",))
    assert len(set(test.calls)) == len(test.calls) <= budget
    assert test(shrinker.best) == shrinker.best and len(shrinker.best) <= len(start)


def test_candidates_are_tried_shortest_first_and_only_while_they_could_help():
    test = fails_after("2", "3")
    shrinker = Shrinker(tuple("111213"), test, 10)
    shrinker.try_each(map(tuple, ["1123", "3", "123", "1111111"]))
    assert (shrinker.best, test.calls) == (tuple("123"), [tuple("3"), tuple("123")])


def test_only_the_part_that_showed_the_failure_is_kept():
    shrinker = Shrinker(tuple("111112"), fails_after("2"), 10)
    shrinker.try_each([tuple("21111")])
    assert shrinker.best == ("2",)


def test_a_short_route_that_no_deletion_gives_is_found_by_trying_all():
    def test(inputs):
        return inputs if inputs in (tuple("1111113"), tuple("223")) else None

    shrinker = Shrinker(tuple("1111113"), test, 100)
    shrinker.delete_chunks()
    assert shrinker.best == tuple("1111113")
    shrinker.try_all_short("12", ("3",))
    assert shrinker.best == tuple("223")


def test_without_an_ending_each_short_start_is_played_on():
    shrinker = Shrinker(tuple("12121212"), fails_after(*"2222"), 2)
    shrinker.try_all_short("12", ())
    assert shrinker.best == tuple("2222")
