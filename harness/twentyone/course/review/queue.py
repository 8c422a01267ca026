"""What needs a person: each flagged submission, then each pair that may be a copy."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from twentyone.course.batch.store import digest
from twentyone.course.decision_log import SettlePair
from twentyone.course.review.desk import Outdated, Snapshot, Standing
from twentyone.report import copies
from twentyone.report.recorded import unmarked
from twentyone.result import Note, SimilarPair

# Reasons to look that concern some rules only, by those rules' status.
DOUBTED = {
    "never-reached": "not-seen",
    "published-games-only": "not-seen",
    "credited-unseen": "credited",
}
ABOUT_LATENESS = ("late-undated", "extension-unchecked", "time-missing")


class Entry(NamedTuple):
    position: int  # stays the same as others are settled
    address: str
    name: str
    happened: list[str]
    at_stake: str


def entries(now: Snapshot) -> list[Entry]:
    found = []
    for position, each in enumerate(now.standings.values()):
        if (notes := each.result["review"]) and not each.is_being_graded:
            worth = max(at_stake(note, each, now) for note in notes)
            happened = [note["message"] for note in notes]
            address = f"student?page={each.page}"
            found.append(Entry(position, address, each.name, happened, f"{worth:g} points"))
    programs = {each["id"]: each for each in now.saved.comparison["copies"]["programs"]}
    for position, pair in _open_pairs(now):
        name = " and ".join(copies.label(programs[id]) for id in pair["ids"])
        happened = [f"The programs are {copies.percent(pair['score'])} alike."]
        scores = " and ".join(each.score_text for each in members(pair, now))
        address = f"pair?key={pair_key(pair)}"
        found.append(Entry(len(now.standings) + position, address, name, happened, scores))
    return found


def at_stake(note: Note, standing: Standing, now: Snapshot) -> float:
    """The most that the score could move, once a person has looked into this."""
    result, score = standing.result, standing.so_far
    code, findings, late = note["code"], result["findings"], now.course.plan.policy.late
    if code in DOUBTED and result["rubric"]:
        return sum(rule["points"] for rule in result["rubric"] if rule["status"] == DOUBTED[code])
    if code == "unexplained":
        return sum(finding["points"] for finding in findings if finding["code"] == code)
    if code == "secret-game":
        return sum(finding["points"] for finding in findings if finding["hidden"])
    if code in ABOUT_LATENESS and late:
        return result["max_score"] * late.max_percent / 100
    if score is not None and code == "above-maximum":
        return score - result["max_score"]
    if score is not None and code in ("near-copy", "other-edition"):
        return score
    if code == "zero" and result["mended_score"] is not None:
        return result["mended_score"]
    return result["max_score"]


def pair_key(pair: SimilarPair) -> str:
    return digest(sorted(pair["ids"]))[:16]


def pair_at(key: str, now: Snapshot) -> SimilarPair:
    for pair in now.saved.comparison["similar"]:
        if pair_key(pair) == key:
            return pair
    raise Outdated("That pair is no longer flagged. Go back to the queue.")


def members(pair: SimilarPair, now: Snapshot) -> list[Standing]:
    """One of a pair may be from an earlier term."""
    return [now.standings[id] for id in pair["ids"] if id in now.standings]


def _open_pairs(now: Snapshot) -> Iterator[tuple[int, SimilarPair]]:
    """Two copies of one program are copies of each other, so that pair is not asked about."""
    settled = [each for each in now.decisions.reviewed if isinstance(each, SettlePair)]
    copied_with: defaultdict[str, set[str]] = defaultdict(set)
    for first, second in (each.ids for each in settled if each.verdict == "copied"):
        group = {first, second} | copied_with[first] | copied_with[second]
        copied_with.update(dict.fromkeys(group, group))
    topics = {each.topic for each in settled}
    for position, pair in enumerate(now.saved.comparison["similar"]):
        first, second = pair["ids"]
        if frozenset(pair["ids"]) not in topics and second not in copied_with[first]:
            yield position, pair


def to_mark(now: Snapshot) -> list[Standing]:
    return [each for each in now.standings.values() if unmarked(each.result)]
