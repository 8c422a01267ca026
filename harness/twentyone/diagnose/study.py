"""What some games show of one program, with its mistakes told apart but not yet explained."""

from collections.abc import Sequence
from typing import NamedTuple

from twentyone.assignment.answers import AnswerKey
from twentyone.diagnose.causes import Sighting, group
from twentyone.diagnose.evidence import Evidence, gather_evidence
from twentyone.diagnose.findings import Findings
from twentyone.diagnose.sightings import all_sightings
from twentyone.model import Inputs, Program
from twentyone.play.cases import Played
from twentyone.play.games import Games
from twentyone.run.history import Runs


class Study(NamedTuple):
    program: Program
    games: Games
    runs: Runs
    evidence: Evidence
    mistakes: Sequence[Sequence[Sequence[Sighting]]]  # as `group` gives them
    findings: Findings


def study(
    program: Program,
    games: Games,
    key: AnswerKey,
    runs: Runs,
    command: str,
    secret_seed: str | None = None,
    lead_on: bool = True,
) -> Study:
    """Of the public games; or, given the seed, of the secret ones too."""
    played: Sequence[Played] = games.public
    published: Sequence[Inputs] = []
    if secret_seed is not None:
        played = games.public + games.secret
        published = [each.run.inputs for each in games.public if not each.case.hidden]
    elif games.further:  # Without these, few turns would be left that a student has not seen.
        published = [each.case.inputs for each in games.cases if not each.case.hidden]
    evidence = gather_evidence(played, published, f"{secret_seed or ''}probe", key, runs, lead_on)
    secrets = [each.run for each in games.secret]
    findings = Findings(program, key, runs, evidence.examiner, secrets, command)
    return Study(program, games, runs, evidence, group(all_sightings(evidence, key)), findings)
