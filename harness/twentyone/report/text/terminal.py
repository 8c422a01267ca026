"""One result in full: the mistakes first. screen.py has the short view for a terminal."""

from collections.abc import Iterator

from twentyone.report.recorded import earliest_failure, was_played
from twentyone.report.text import finding as pieces
from twentyone.report.text.difference import format_difference, format_rows
from twentyone.report.text.finding import INDENT, wrap
from twentyone.report.text.style import Style
from twentyone.report.wording import STATUSES, VERDICTS, cost_text, how_to_see, score_text
from twentyone.result import Finding, Result
from twentyone.text import count, inputs_text, one_line


def mistakes_in(result: Result) -> list[Finding]:
    return [finding for finding in result["findings"] if not finding.get("part")]


def is_partial(result: Result) -> bool:
    """Whether only some chosen inputs were tried, so that its score means nothing."""
    return any(note["code"] == "partial-check" for note in result["notes"])


def format_result(result: Result, style: Style = Style()) -> str:  # noqa: B008
    played = was_played(result)
    sections = [[headline(result, style)]]
    sections += [list(format_finding(finding, style)) for finding in mistakes_in(result)]
    sections += [list(_proof(result, style)), list(_unwritten(result, style))]
    if played:
        # A program that cannot start has a finding which takes all that it does not earn.
        if result["score"] or all(finding["rule"] != "build" for finding in result["findings"]):
            sections.append(list(_unearned(result, style)))
        if result["verdict"] != "pass":
            sections += [list(_first_difference(result, style)), list(_rubric(result, style))]
        sections.append(list(_cases(result, style)))
    sections.append(list(_notes(result, style)))
    if played and result["verdict"] != "pass":
        sections.append([headline(result, style)])
    return "\n\n".join("\n".join(section) for section in sections if section) + "\n"


def headline(result: Result, style: Style) -> str:
    verdict, mistakes = result["verdict"], mistakes_in(result)
    words, look = VERDICTS[verdict], "green" if verdict == "pass" else "red"
    if verdict == "pass" and is_partial(result):
        words = "right for these inputs"
    elif verdict == "wrong-output" and result.get("parts"):
        words, look = "not finished", "yellow"
    elif verdict == "no-program" and result.get("parts"):
        words, look = "nothing written yet", "yellow"
    said = [style.paint(words, look)]
    if mistakes and verdict not in ("no-program", "build-error"):
        said.append(count(len(mistakes), "mistake"))
    if not is_partial(result):
        said.append(style.paint(score_text(result), "bold"))
    return f"{style.paint(one_line(result['entry'] or result['id']), 'bold')}: {', '.join(said)}"


def format_finding(finding: Finding, style: Style = Style()) -> Iterator[str]:  # noqa: B008
    yield from pieces.message_lines(finding, style)
    if finding["code"] != "build-error" or finding.get("mark") or "^" not in finding["detail"]:
        yield from pieces.source_lines(finding, style)
    yield from pieces.detail_lines(finding, style)
    yield from pieces.error_lines(finding, style)
    yield from pieces.other_places(finding, style)
    yield from pieces.advice_lines(finding, style)
    yield from pieces.mend_lines(finding, style)
    if finding["rule"] != "build":
        seeing = how_to_see(finding)
        if not seeing and finding["inputs"]:
            seeing = "It shows once the other mistakes are fixed."
        yield f"    {seeing}{' ' * 8 * bool(seeing)}{style.paint(cost_text(finding), 'red')}"
    if finding["replay"]:
        yield style.paint(
            f"    Replay: {one_line(finding['replay'])}    # {finding['code']}", "dim"
        )


def _proof(result: Result, style: Style) -> Iterator[str]:
    if result.get("complete") and result["findings"] and not is_partial(result):
        which = "this" if len(result["findings"]) == 1 else "these"
        yield from wrap(f"The list is complete: with {which} fixed, the program passes.", style)
    if (score := result.get("mended_score")) is not None and not is_partial(result):
        worth = f"{score:g}/{result['max_score']:g}"
        yield from wrap(f"Once it can start, the program is worth {worth}.", style)


def _unwritten(result: Result, style: Style) -> Iterator[str]:
    parts = result.get("parts", [])
    if missing := [part for part in parts if not part["written"]]:
        yield style.paint(f"Not written yet: {len(missing)} of {len(parts)} parts", "bold")
        for part in missing:
            yield from wrap(f"{part['title']}. {part['task']}", style, "  - ", INDENT)
        if missing[0]["sample"]:
            yield f"Write this next: {one_line(missing[0]['title'])}. It prints, for example:"
            yield from pieces.sample_lines(missing[0], style)


def _unwritten_rules(result: Result) -> set[str]:
    return {
        rule for part in result.get("parts", []) if not part["written"] for rule in part["rules"]
    }


def _unearned(result: Result, style: Style) -> Iterator[str]:
    """What the mistakes' points leave unexplained of the score."""
    unwritten = _unwritten_rules(result)
    unseen = [entry for entry in result["rubric"] if entry["status"] == "not-seen"]
    for sentence, entries in (
        ("These rules wait for those parts", [e for e in unseen if e["rule"] in unwritten]),
        (
            "Until then, these cannot be seen working"
            if unwritten
            else "Until that is mended, these cannot be seen working",
            [entry for entry in unseen if entry["rule"] not in unwritten],
        ),
    ):
        if entries:
            names = ", ".join(entry["rule"] for entry in entries)
            lost = sum(entry["points"] - entry["earned"] for entry in entries)
            yield from wrap(f"{sentence} (-{lost:g}): {names}", style, "", INDENT)


def _first_difference(result: Result, style: Style) -> Iterator[str]:
    if case := earliest_failure(result):
        yield style.paint(f"First difference (case {one_line(case['name'])})", "bold")
        yield from (f"  {line}".rstrip() for line in format_difference(case, style).split("\n"))
    elif shown := next((finding for finding in result["findings"] if finding["transcript"]), None):
        yield style.paint(f"After typing {one_line(inputs_text(shown['inputs']))}", "bold")
        yield from (f"  {line}" for line in format_rows(shown["transcript"][-20:], style))


def _rubric(result: Result, style: Style) -> Iterator[str]:
    if not result["rubric"] or is_partial(result):
        return
    unwritten = _unwritten_rules(result)
    yield style.paint("Rubric", "bold")
    width = max(len(entry["rule"]) for entry in result["rubric"])
    for entry in result["rubric"]:
        points = f"{entry['earned']:g}/{entry['points']:g}"
        status = "" if entry["status"] == "held" else f"{STATUSES[entry['status']].upper()}: "
        if entry["status"] == "not-seen" and entry["rule"] in unwritten:
            status = "Not written yet: "
        line = one_line(f"  {entry['rule']:<{width}} {points:>6}  {status}{entry['description']}")
        yield style.paint(line, "red" if entry["earned"] < entry["points"] else "dim")


def _cases(result: Result, style: Style) -> Iterator[str]:
    cases = [case for case in result["cases"] if not case["advisory"]]
    passed = sum(case["verdict"] == "pass" for case in cases)
    yield (
        style.paint(f"Cases: {passed} of {len(cases)} pass", "bold")
        + f" ({count(result['games'], 'game')} played, sandbox: {result['sandbox']})"
    )
    for verdict, words in reversed(VERDICTS.items()):
        words = "right" if verdict == "pass" and is_partial(result) else words
        if names := [case["name"] for case in cases if case["verdict"] == verdict]:
            more = [f"and {len(names) - 40} more"] if len(names) > 40 else []
            first, *rest = wrap(", ".join(names[:40] + more), style, f"  {words}: ", "    ")
            yield (
                style.paint(f"  {words}:", "green" if verdict == "pass" else "red")
                + first[len(words) + 3 :]
            )
            yield from rest


def _notes(result: Result, style: Style) -> Iterator[str]:
    for adjustment in result["adjustments"]:
        yield from wrap(f"{adjustment['points']:+g}: {adjustment['reason']}", style, "", "    ")
    for note in result["notes"]:
        label = "Error: " if note["code"] == "harness-error" else "Note: "
        yield from wrap(note["message"], style, label, "    ")
