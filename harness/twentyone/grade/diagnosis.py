"""Why a program fails, and which rules it earns all the same."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from twentyone.diagnose.endings import STOPPERS
from twentyone.diagnose.plain import UNEXPLAINED
from twentyone.grade.cases import Played, worst_verdict
from twentyone.grade.evidence import Evidence, gather_evidence
from twentyone.grade.findings import Findings
from twentyone.grade.games import Games
from twentyone.grade.plan import Key, Plan
from twentyone.grade.sightings import all_sightings, sightings_in
from twentyone.model import Inputs, Program
from twentyone.result import Finding, Note, RuleStatus
from twentyone.run.history import Runs

STRING = re.compile(r"""(["'])((?:\\.|(?!\1).)*)\1""")
LOST = ("broken", "not-seen")


class Diagnosis(NamedTuple):
    findings: Sequence[Finding]
    statuses: Mapping[str, RuleStatus]  # by rule; empty if there is no examiner to say
    review: Sequence[Note] = ()

    @property
    def lost(self) -> set[str]:
        return {rule for rule, status in self.statuses.items() if status in LOST}


def diagnose(
    program: Program, games: Games, plan: Plan, key: Key, runs: Runs, command: str
) -> Diagnosis:
    """The public games decide. The secret ones count only if they show a mistake beyond those."""

    def from_games(
        played: Sequence[Played], published: Sequence[Inputs], seed: str
    ) -> tuple[Diagnosis, Evidence]:
        evidence = gather_evidence(played, published, seed, key, runs)
        secrets = [each.run for each in games.secret]
        findings = Findings(program, key, runs, evidence.examiner, secrets, command)
        return _rule_on(findings.of(all_sightings(evidence, key)), evidence, program, key), evidence

    public = Diagnosis((), {rule.name: "held" for rule in plan.assignment.rubric})
    if worst_verdict(games.public) != "pass":
        listed = [case.inputs for case in plan.cases if not case.hidden] if plan.sweep else []
        public, evidence = from_games(games.public, listed, "probe")
        rules = {
            sighting.fault.rule
            for each in games.secret
            for sighting in sightings_in(each.run, key, evidence.examiner, True, True)
        }
        same_verdict = worst_verdict(games.public + games.secret) == worst_verdict(games.public)
        if rules <= public.lost and same_verdict:
            return public
    published = [each.run.inputs for each in games.public if not each.case.hidden]
    whole, _ = from_games(games.public + games.secret, published, f"{plan.options.seed}/probe")
    return _with_secret_mistakes(public, whole)


def _with_secret_mistakes(public: Diagnosis, whole: Diagnosis) -> Diagnosis:
    """`whole` rests on the secret games too. It can take rules away, but never gives one back."""
    known = {finding["code"] for finding in public.findings}
    added = [
        finding
        for finding in whole.findings
        if finding["rule"] not in public.lost
        or (finding["code"] in STOPPERS and finding["code"] not in known)
    ]
    if not added:
        return public
    taken = {rule: whole.statuses[rule] for rule in whole.lost - public.lost}
    message = (
        "The secret games show a mistake that the public ones miss, so the student's own check "
        f"did not. It falls under: {', '.join(sorted({finding['rule'] for finding in added}))}."
    )
    review = {note["code"]: note for note in (*whole.review, *public.review)}
    return Diagnosis(
        [*public.findings, *added],
        {**public.statuses, **taken},
        [Note(code="secret-game", message=message), *review.values()],
    )


def plain_diagnosis(
    program: Program, games: Games, key: Key, runs: Runs, command: str
) -> Diagnosis:
    """Without an examiner: the differences as they are."""
    sightings = [
        sighting
        for case, run, _, _ in games.listed
        if not case.advisory
        for sighting in sightings_in(run, key, None, case.hidden, True)
    ]
    secrets = [each.run for each in games.secret]
    return Diagnosis(Findings(program, key, runs, None, secrets, command).of(sightings), {})


def _rule_on(
    findings: Sequence[Finding], evidence: Evidence, program: Program, key: Key
) -> Diagnosis:
    rubric = [rule.name for rule in key.assignment.rubric]
    broken = frozenset(finding["rule"] for finding in findings)
    if not broken or not broken <= set(rubric):
        raise ValueError(f"the findings' rules {sorted(broken)} do not fit the rubric")
    tested, judged = key.reach[0] - broken, evidence.judged_unseen
    credited = evidence.examiner.out_of_reach(judged, broken) & tested
    is_written: Callable[[str, Sequence[str]], bool] | None
    if credited and (is_written := getattr(evidence.examiner, "is_written", None)):
        texts = [found[2] for text in program.sources.values() for found in STRING.finditer(text)]
        credited = frozenset(rule for rule in credited if is_written(rule, texts))
    unseen = tested - judged - credited
    statuses: dict[str, RuleStatus] = dict.fromkeys(rubric, "not-tested")
    statuses.update(dict.fromkeys(tested & judged, "held"))
    statuses.update(dict.fromkeys(unseen, "not-seen"))
    statuses.update(dict.fromkeys(credited, "credited"))
    statuses.update(dict.fromkeys(broken, "broken"))
    doubts = {
        "credited-unseen": ("Credited without being seen", credited),
        "never-reached": ("Never reached, so not earned", unseen - evidence.judged),
        "published-games-only": (
            "Not earned, since they work only in games whose output is published",
            unseen & evidence.judged,
        ),
        "unexplained": (
            "A difference has no known cause, and was charged to",
            {finding["rule"] for finding in findings if finding["code"] == UNEXPLAINED},
        ),
    }
    review = [
        Note(code=code, message=f"{sentence}: {', '.join(sorted(rules))}.")
        for code, (sentence, rules) in doubts.items()
        if rules
    ]
    return Diagnosis(findings, statuses, review)
