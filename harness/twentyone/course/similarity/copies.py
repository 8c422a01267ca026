"""Compares a class, and gives `similar` and `copies` of results.json."""

import functools
import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from twentyone.assignment.plan import Plan
from twentyone.course.similarity import ranking
from twentyone.course.similarity.passages import passages
from twentyone.course.similarity.ranking import Entrant, Pair, Quirk, Quirks
from twentyone.course.similarity.statements import MOST_CHARACTERS, Statement, read
from twentyone.course.similarity.traits import Traits, traits_of
from twentyone.course.similarity.works import Work
from twentyone.model import SUFFIXES
from twentyone.result import Compared, Copies, SharedQuirk, SimilarPair
from twentyone.text import clip, count, decode, quote

PAIRS_OF_ONE = 5  # In a large group, a program is listed with only its closest.
MOST_LINED_UP = 200
NEXT_CLOSEST = 3
MOST_QUIRKS_LISTED = 8


class Given(NamedTuple):
    """What anybody may have without copying."""

    code: Sequence[Traits]  # the files that the course provides
    output: str  # what the reference prints


def not_compared(why: str) -> Copies:
    return Copies(
        compared=0, earlier=0, groups=[], next_closest=[], programs=[], notes=[], warnings=[why]
    )


def given_by(plan: Plan) -> Given:
    code = [
        traits_of({file.name: decode(file.read_bytes())}, SUFFIXES[file.suffix])
        for language in plan.assignment.languages.values()
        for file in language.provided
        if file.suffix in SUFFIXES
    ]
    runs = (plan.any_key.expected(case.inputs, 0).run for case in plan.cases)
    return Given(code, "\n".join(run.output for run in runs))


def compare(everyone: Sequence[Work], given: Given) -> tuple[list[SimilarPair], Copies]:
    """This class's works come before any earlier ones."""
    works, entrants = _entrants(everyone, given)
    quirks = Quirks(entrants)
    ranked, slight = ranking.rank(entrants, quirks)
    flagged, groups = _grouped([pair for pair in ranked if pair.is_flagged])
    closest = [pair for pair in ranked if not pair.is_flagged][:NEXT_CLOSEST]
    lined_up = {*_in_turns(groups)[:MOST_LINED_UP], *closest}

    @functools.cache
    def sources(index: int) -> dict[str, str]:
        kept = works[index].load()
        texts = kept.sources if kept else {}
        return {name: text[:MOST_CHARACTERS] for name, text in texts.items()}

    @functools.cache
    def statements(index: int) -> list[Statement]:
        return read(sources(index), entrants[index].language).statements

    def described(pair: Pair) -> SimilarPair:
        first, second = pair.first, pair.second
        return SimilarPair(
            ids=[works[first].id, works[second].id],
            score=pair.score,
            code=pair.code,
            shared=_shared_quirks(pair, quirks, works[first]),
            passages=passages(statements(first), statements(second)) if pair in lined_up else [],
        )

    shown = {index for pair in lined_up for index in (pair.first, pair.second)}
    programs = [
        Compared(
            id=works[index].id,
            name=works[index].name,
            term=works[index].term,
            sources=sources(index) if index in shown else {},
        )
        for index in _members([*flagged, *closest])
    ]
    copies = Copies(
        compared=sum(not work.term for work in works),
        earlier=sum(bool(work.term) for work in works),
        groups=[[works[index].id for index in _members(group)] for group in groups],
        next_closest=list(map(described, closest)),
        programs=programs,
        notes=list(_notes(everyone, works, entrants, slight)),
        warnings=[
            f"Nothing in --previous {quote(term)} is a program for this assignment."
            for term in sorted({work.term for work in everyone} - {work.term for work in works})
            if term
        ],
    )
    return list(map(described, flagged)), copies


def _shared_quirks(pair: Pair, quirks: Quirks, first: Work) -> list[SharedQuirk]:
    """Comments come last. A mistake is told in the words that the first program got."""
    messages = first.mistakes or {}
    shared = []
    for quirk in quirks.shared(pair.first, pair.second):
        kind, text = quirk
        if kind == "mistake":
            text = clip(messages[text], 300)
        shared.append(
            SharedQuirk(kind=kind, text=text, count=quirks.counts[quirk], among=quirks.among(quirk))
        )
    shared.sort(key=lambda each: each["kind"] == "comment")
    return shared[:MOST_QUIRKS_LISTED]


def _entrants(everyone: Sequence[Work], given: Given) -> tuple[list[Work], list[Entrant]]:
    """Those that hold a program, without what everybody was given."""
    free_patterns = {pattern for traits in given.code for pattern in traits.patterns}
    free_texts = {text for traits in given.code for text in (*traits.phrases, *traits.comments)}
    expected = "\n".join(set(_without_numbers(given.output).split("\n")))

    @functools.cache
    def is_slip(phrase: str) -> bool:
        return phrase not in free_texts and _without_numbers(phrase) not in expected

    works, entrants = [], []
    for work in everyone:
        if not (kept := work.load()) or not kept.traits.patterns:
            continue
        slips = list(filter(is_slip, kept.traits.phrases))
        quirks: list[Quirk] = [("wording", slip) for slip in slips]
        quirks += [("comment", text) for text in kept.traits.comments if text not in free_texts]
        # A slip of wording is often a finding too, and counts once.
        quirks += [
            ("mistake", gist)
            for gist in work.mistakes or ()
            if not any(slip in gist.partition('"')[2] for slip in slips)
        ]
        patterns = array("L", (each for each in kept.traits.patterns if each not in free_patterns))
        works.append(work)
        is_graded = work.mistakes is not None
        entrants.append(Entrant(kept.language, patterns, quirks, bool(work.term), is_graded))
    return works, entrants


def _without_numbers(text: str) -> str:
    return re.sub(r"\d+", "0", text)


def _grouped(flagged: Sequence[Pair]) -> tuple[list[Pair], list[list[Pair]]]:
    """The pairs worth listing, and the same by group, where those that join a group come first."""
    leaders: dict[int, int] = {}

    def leader(index: int) -> int:
        while (above := leaders.setdefault(index, index)) != index:
            leaders[index] = leaders[above]
            index = above
        return index

    joins: dict[Pair, bool] = {}
    listed: Counter[int] = Counter()
    for pair in flagged:
        one, other = leader(pair.first), leader(pair.second)
        if one != other or min(listed[pair.first], listed[pair.second]) < PAIRS_OF_ONE:
            leaders[other] = one
            joins[pair] = one != other
            listed.update((pair.first, pair.second))
    groups: dict[int, list[Pair]] = defaultdict(list)
    for pair in joins:
        groups[leader(pair.first)].append(pair)
    return list(joins), [sorted(pairs, key=lambda p: not joins[p]) for pairs in groups.values()]


def _in_turns(groups: Sequence[Sequence[Pair]]) -> list[Pair]:
    """A pair of each group, then another of each, so that a large one crowds out no other."""
    numbered = [each for group in groups for each in enumerate(group)]
    return [pair for _, pair in sorted(numbered, key=lambda each: each[0])]


def _members(pairs: Iterable[Pair]) -> list[int]:
    return sorted({index for pair in pairs for index in (pair.first, pair.second)})


def _notes(
    everyone: Sequence[Work], works: Sequence[Work], entrants: Sequence[Entrant], slight: list[int]
) -> Iterator[str]:
    found = Counter(work.term for work in works)
    for term, total in Counter(work.term for work in everyone).items():
        if missing := total - found[term]:
            where = f" in {quote(term)}" if term else ""
            yield f"{count(missing, 'submission')}{where} had no program to compare."
    if number := sum(not works[index].term for index in slight):
        yield (
            f"A copy could not be told for {count(number, 'program')}: too short, or hardly more "
            "than code that much of the class has, such as starter code or a widespread solution."
        )
    sizes = Counter(each.language for each in entrants)
    for language, size in sorted(sizes.items()):
        if 1 < size < ranking.SMALL_CLASS:
            yield (
                f"With only {size} {language.title()} programs, little is known of what is common, "
                f"so a pair of them is flagged from {ranking.bar(size):.0%}, not "
                f"{ranking.FLAGGED:.0%}. Earlier terms, given with --previous, would help."
            )
