"""GitHub Actions: the log with its annotations, the job summary and the step's outputs."""

import re
import secrets
from collections.abc import Iterator, Mapping

from twentyone.report.recorded import is_left, recorded_score
from twentyone.report.text.per_case import why_no_score
from twentyone.report.text.terminal import format_finding, format_result
from twentyone.report.wording import STATUSES, VERDICTS, cost_text, how_to_see, score_text
from twentyone.result import Finding, Result
from twentyone.text import clip, one_line

ANNOTATIONS_PER_SEVERITY = 10
MESSAGE_CHARACTERS = 1000  # Escaping may triple them, and GitHub keeps 4,096.
SUMMARY_CHARACTERS = 60_000  # For each of two blocks: under 1 MiB whatever they hold.


def format_log(result: Result, paths: Mapping[str, str]) -> str:
    """`paths` maps the submission's files to their paths in the repository."""
    token = secrets.token_hex(16)  # The program's output cannot guess it, so cannot end the pause.
    report = f"::stop-commands::{token}\n{format_result(result)}::{token}::\n"
    return report + "".join(f"{line}\n" for line in _annotations(result, paths))


def _annotations(result: Result, paths: Mapping[str, str]) -> Iterator[str]:
    most = ANNOTATIONS_PER_SEVERITY
    errors = [_about(finding, paths) for finding in result["findings"] if not finding["waived"]]
    notices = [_about(finding, paths) for finding in result["findings"] if finding["waived"]]
    if is_left(result):
        errors = [(message, {"title": "Not graded"}) for message, _ in errors]
    if result["score"] is None:
        errors.insert(0, (why_no_score(result), {"title": "A fault of the grader: no score"}))
    headline = f"{VERDICTS[result['verdict']].capitalize()}, {score_text(result)}."
    if len(errors) > 2 * most:
        headline += f" The log has {len(errors) - 2 * most} more mistakes."
    notices.insert(0, (headline, {"title": "twentyone"}))
    for severity, chosen in (("error", errors), ("warning", errors[most:]), ("notice", notices)):
        for message, properties in chosen[:most]:
            listed = ",".join(f"{key}={_property(value)}" for key, value in properties.items())
            # One line, since GitHub's log shows line breaks badly; and no old-style command.
            text = clip(one_line(message).replace("##[", "## ["), MESSAGE_CHARACTERS)
            yield f"::{severity} {listed}::{_data(text)}"


def _about(finding: Finding, paths: Mapping[str, str]) -> tuple[str, dict[str, str]]:
    properties = {}
    if path := paths.get(finding["file"] or ""):
        properties["file"] = path
        if finding["line"]:
            properties["line"] = str(finding["line"])
    properties["title"] = clip(one_line(cost_text(finding)), 200)
    return f"{finding['message']} {how_to_see(finding)}".rstrip(), properties


def _data(text: str) -> str:
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")


def _property(text: str) -> str:
    return _data(text).replace(":", "%3A").replace(",", "%2C")


def format_summary(result: Result) -> str:
    """Markdown. Whatever a student wrote or printed stands in a code block."""
    sections = [f"## twentyone: {VERDICTS[result['verdict']]}, {score_text(result)}"]
    if result["score"] is None:
        sections += ["The grader failed. This is not a grade.", _block(why_no_score(result))]
    if result["findings"]:
        mistakes = ("\n".join(format_finding(finding)) for finding in result["findings"])
        sections.append(_block("\n\n".join(mistakes)))
    if result["rubric"] and not is_left(result):
        rows = [
            f"| {_cell(entry['rule'])} | {entry['earned']:g}/{entry['points']:g} "
            f"| {STATUSES[entry['status']]} | {_cell(entry['description'])} |"
            for entry in result["rubric"]
        ]
        sections.append("\n".join(["| Rule | Points | Status | Holds when |", "|-|-:|-|-|", *rows]))
    whole = _block(format_result(result))
    sections.append(f"<details><summary>The whole report</summary>\n\n{whole}\n\n</details>")
    return "\n\n".join(sections) + "\n"


def _block(text: str) -> str:
    text = clip(text.rstrip(), SUMMARY_CHARACTERS)
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{text}\n{fence}"


def _cell(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>&|~$]", r"\\\g<0>", one_line(text))


def format_outputs(result: Result) -> str:
    score = "" if recorded_score(result) is None else result["score"]
    return f"verdict={result['verdict']}\nscore={score}\nmax-score={result['max_score']}\n"
