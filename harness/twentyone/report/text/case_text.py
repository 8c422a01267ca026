"""Cases as text: a list, a transcript, a YAML file, an audit."""

import json
import re
from collections.abc import Sequence

from twentyone.model import Audit, Case, Gap, Run
from twentyone.text import count, one_line, printable


def format_list(cases: Sequence[Case]) -> str:
    width = max((len(case.name) for case in cases), default=0)
    return "\n".join(
        one_line(
            f"{case.name:<{width}}  {len(case.inputs):>3} inputs  "
            f"{'(advisory) ' * case.advisory}{'(hidden) ' * case.hidden}{case.description}"
        ).rstrip()
        for case in cases
    )


def format_case(case: Case, run: Run) -> str:
    """As at a keyboard, with what is typed shown after each prompt."""
    typed = [f"{text}\n" for text in run.typed]
    transcript = "".join(
        turn.output + echo for turn, echo in zip(run.turns, [*typed, ""], strict=True)
    )
    heading = [f"=== {case.name}", case.description, f"Inputs: {' '.join(case.inputs)}"]
    return printable("\n".join(filter(None, heading)) + "\n\n" + transcript.rstrip("\n"))


def format_yaml(cases: Sequence[Case], seed: str) -> str:
    lines = [f"# Generated from the seed {one_line(seed)}", "cases:"]
    for case in cases:
        inputs = [
            text if re.fullmatch(r"-?\w+", text) else json.dumps(text) for text in case.inputs
        ]
        lines += [
            f"  - name: {case.name}",
            f"    description: {json.dumps(case.description)}",
            f"    inputs: [{', '.join(inputs)}]",
            *["    hidden: true"] * case.hidden,
        ]
    return "\n".join(lines) + "\n"


def _gap(name: str, gap: Gap) -> str:
    return f"  {name:<58} {'no input found' if gap.inputs is None else ' '.join(gap.inputs)}"


def format_audit(audit: Audit) -> str:
    reached = audit.situations - len(audit.gaps)
    lines = [f"{count(audit.cases, 'case')}: {reached} of {audit.situations} situations reached."]
    if audit.untested_rules:
        lines += ["", "Rules never tested, each with an input that tests it:"]
        lines += [_gap(gap.rule, gap) for gap in audit.untested_rules]
    else:
        lines.append("Every rule is tested.")
    if audit.gaps:
        lines += ["", "Situations never reached, each with the shortest input that reaches it:"]
        lines += [_gap(f"{gap.situation} ({gap.rule})", gap) for gap in audit.gaps]
    if audit.partly_advisory:
        names = one_line(", ".join(audit.partly_advisory))
        lines += [
            "",
            f"These ask something that the handout leaves open, which is not graded: {names}",
        ]
    return "\n".join(lines)
