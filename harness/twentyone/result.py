"""The saved JSON. Every report renders from these shapes alone."""

from typing import Literal, TypedDict

SCHEMA = 1

Verdict = Literal[
    "pass",
    "wrong-output",
    "crash",
    "timeout",
    "output-limit",
    "memory-limit",
    "build-error",
    "no-program",
    "error",
]


class Row(TypedDict):
    """One line of a side-by-side transcript. A side that lacks the line is null."""

    kind: Literal["same", "changed", "missing", "extra", "input", "gap"]
    # An "input" row holds what was typed in both; a "gap" row says what was left out.
    expected: str | None
    actual: str | None
    # Half-open character ranges that differ.
    expected_marks: list[list[int]]
    actual_marks: list[list[int]]


class Difference(TypedDict):
    """Where a run first parts from the reference."""

    inputs: list[str]  # typed up to that point
    scene: str  # the reference's latest heading, such as "Round 3"
    rows: list[Row]
    repeats: int  # how many more times the same difference occurs in this run
    ending: str  # how the run ended, when that is itself wrong
    stderr: str


class CaseResult(TypedDict):
    name: str
    description: str
    verdict: Verdict
    inputs: list[str]
    points: float
    hidden: bool
    advisory: bool
    difference: Difference | None


class SourceLine(TypedDict):
    line: int
    text: str


class SourcePlace(TypedDict):
    file: str
    line: int


class Mistake(TypedDict):
    """A finding, before it has points."""

    code: str
    rule: str
    message: str
    file: str | None
    line: int | None
    inputs: list[str]  # the shortest input found; empty when starting the program shows it
    draws: int  # not 0 when it shows only with other random draws
    replay: str  # a command, to run in the submission's folder
    detail: str  # a traceback, the compiler's message, or the other places it shows
    source: list[SourceLine]  # the lines around `line`
    transcript: list[Row]  # the end of the run on `inputs`, beside the reference's
    hidden: bool  # only hidden cases show it
    shown_at: SourcePlace | None  # where it shows; `file` and `line` are the place to edit
    also: list[SourcePlace]  # copied places that have the same mistake
    # mended: an edit at the line removes it. traced: the line is only the best suspect.
    proof: Literal["mended", "traced"] | None
    mend: str | None  # that edit as a diff, for instructors only
    advice: str  # what to try; empty unless the evidence supports some
    mark: list[int] | None  # a half-open range of characters in `line`, counted from 0
    error: str  # the compiler's or the crash's own words, in one line
    part: str  # the title of an unwritten part, if this only shows that it is missing


class Finding(Mistake):
    points: float  # lost to it; 0 when waived or when an earlier finding took the rule
    waived: bool


class Note(TypedDict):
    code: str
    message: str


# not-seen: never seen working, so not earned. not-tested: no chosen case reaches it.
# credited: out of reach because of a mistake that is charged elsewhere.
RuleStatus = Literal["held", "broken", "not-seen", "not-tested", "credited", "waived"]


class RuleResult(TypedDict):
    rule: str
    description: str
    points: float
    earned: float
    status: RuleStatus


class Part(TypedDict):
    """One step in writing the assignment."""

    title: str
    written: bool
    rules: list[str]  # those that cannot be earned without it
    task: str  # what to write; empty once it is written
    sample: list[str]  # the lines that it prints, as an example; likewise


class Adjustment(TypedDict):
    kind: Literal["waiver", "files", "late", "extension", "adjustment", "override"]
    points: float  # the change to the score
    reason: str


class Student(TypedDict):
    """What the download says about one submitter. Unknown parts are empty."""

    name: str
    lms_id: str  # Canvas user id, Moodle participant id, Brightspace user id
    username: str
    sid: str  # the institution's student number
    email: str


class Result(TypedDict):
    """One checked submission."""

    schema: int
    id: str
    language: str | None
    entry: str | None
    verdict: Verdict
    score: float | None  # after adjustments; null when we could not judge
    mended_score: float | None  # of a program that cannot start, once it is mended
    max_score: float
    sandbox: str
    scoring: Literal["rules", "cases"]
    cases: list[CaseResult]
    games: int  # how many were played and compared, the cases among them
    findings: list[Finding]
    complete: bool  # the mended program passes, so there is no other mistake
    parts: list[Part]  # in the order to write them; empty unless the program is unfinished
    notes: list[Note]
    rubric: list[RuleResult]  # empty when scoring is by case
    adjustments: list[Adjustment]
    review: list[Note]  # why a person should look; for the instructor only


class ManualMark(TypedDict):
    """An item of the rubric that a person marks."""

    item: str
    points: float
    earned: float | None  # null until it is marked, and then so is the score


class LineComment(TypedDict):
    """The marker's, for the student."""

    file: str
    line: int
    code: str  # the line as it stood
    text: str


class GradebookScore(TypedDict):
    """A score on the scale of the gradebook's column."""

    points: float | None
    maximum: float
    entered: str  # a grade that was already there and was kept, as the export writes it


class ClassResult(Result):
    """One submission of a class."""

    students: list[Student]
    submitted_at: str | None  # ISO 8601
    late: bool
    attempts: int
    feedback: str  # its page, relative to the output folder
    section: str
    manual: list[ManualMark]
    comment: str  # the marker's, for the student
    line_comments: list[LineComment]
    gradebook: GradebookScore | None


class Cause(TypedDict):
    code: str
    rule: str
    message: str
    count: int  # submissions with this finding


class Change(TypedDict):
    """A grade that differs from the previous grading into the same folder."""

    id: str
    before: float | None
    after: float | None
    was: str  # `before` and `after` as the gradebook gets them, such as "48/50"
    now: str
    at: str  # when it was regraded, in ISO 8601
    reasons: list[str]


QuirkKind = Literal["mistake", "wording", "comment"]


class SharedQuirk(TypedDict):
    """Something rare that both programs of a pair have."""

    kind: QuirkKind
    text: str
    count: int  # programs that have it
    among: int


class Passage(TypedDict):
    """Statements that follow each other in both programs of a pair."""

    files: list[str]  # one of each program
    lines: list[list[int]]  # of each statement: its first and last in one file, then in the other


class Settlement(TypedDict):
    """What the instructor made of a pair."""

    verdict: Literal["copied", "not-copied"]
    reason: str


class Settled(TypedDict, total=False):
    settled: Settlement  # only once it is


class SimilarPair(Settled):
    ids: list[str]  # two; an earlier term's comes second, as TERM/ID
    score: float  # from 0 to 1
    code: float  # the score without what is `shared`
    shared: list[SharedQuirk]
    passages: list[Passage]  # empty beyond the pairs that are shown side by side


class Compared(TypedDict):
    """A program in one of the listed pairs."""

    id: str
    name: str
    term: str  # the --previous that it came from; empty for this class
    sources: dict[str, str]  # empty unless it is shown side by side


class Copies(TypedDict):
    compared: int  # programs of this class
    earlier: int
    groups: list[list[str]]  # the ids that flagged pairs join, closest first
    next_closest: list[SimilarPair]  # not flagged
    programs: list[Compared]
    notes: list[str]  # what limits the comparison
    warnings: list[str]  # what was asked for and not compared


class Comparison(TypedDict, total=False):
    """Results of earlier versions lack these. They are for the instructor only."""

    similar: list[SimilarPair]  # the flagged pairs, closest first
    copies: Copies


class ClassSummary(Comparison):
    """All of results.json but its `submissions`."""

    schema: int
    assignment: str
    layout: str  # canvas, moodle, blackboard, brightspace, gradescope, zybooks, pattern, folder
    policy: list[str]  # the class-wide adjustments, a sentence each
    causes: list[Cause]  # most common first
    unmatched: list[str]  # entries and students that matched nobody, a sentence each
    left_for_instructor: list[str]  # gradebook rows that were not filled in, a sentence each
    changes: list[Change]  # by the last grading that changed any
    earlier_changes: list[Change]  # newest first
    replaced: list[str]  # grades of the export that gradebook.csv replaces, a sentence each
    warnings: list[str]  # to read before importing anything
    uploads: list[str]  # which file goes where, in order
