"""Cases as text: a list, a transcript, a YAML file, an audit."""

import re
from collections.abc import Mapping, Sequence

import yaml

from twentyone.model import Audit, Case, Gap, Run
from twentyone.text import count, inputs_text, one_line, printable


def format_list(cases: Sequence[Case]) -> str:
    width = max((len(case.name) for case in cases), default=0)
    return "\n".join(
        one_line(
            f"{case.name:<{width}}  {len(case.inputs):>3} inputs  "
            f"{'(advisory) ' * case.advisory}{'(hidden) ' * case.hidden}{case.description}"
        ).rstrip()
        for case in cases
    )


def as_typed(run: Run) -> str:
    """As at a keyboard, with what is typed shown after each prompt."""
    echoes = [*(f"{text}\n" for text in run.typed), ""]
    return "".join(turn.output + echo for turn, echo in zip(run.turns, echoes, strict=True))


def by_language(stem: str, texts: Mapping[str, str]) -> dict[str, str]:
    """Each language's text under a file name. It is one file if they are all the same."""
    if len(set(texts.values())) == 1:
        return {f"{stem}.txt": next(iter(texts.values()))}
    return {f"{stem}-{language}.txt": text for language, text in texts.items()}


def format_case(case: Case, run: Run) -> str:
    heading = [f"=== {case.name}", case.description, f"Inputs: {inputs_text(case.inputs)}"]
    return printable("\n".join(filter(None, heading)) + "\n\n" + as_typed(run).rstrip("\n"))


def format_yaml(cases: Sequence[Case], origin: str) -> str:
    entries = [_yaml_entry(case) for case in cases]
    text = yaml.safe_dump({"cases": entries}, sort_keys=False, allow_unicode=True, width=100)
    return f"# Generated {one_line(origin)}\n{text}"


def _yaml_entry(case: Case) -> dict[str, object]:
    """Without the fields that have their default."""
    fields = {
        "name": case.name,
        "description": case.description,
        "hidden": case.hidden,
        "advisory": case.advisory,
        "rule": case.rule,
    }
    entry: dict[str, object] = {key: value for key, value in fields.items() if value}
    if case.points != 1:
        entry["points"] = case.points
    are_words = case.inputs and all(re.fullmatch(r"-?[\w.]+", text) for text in case.inputs)
    entry["inputs"] = " ".join(case.inputs) if are_words else list(case.inputs)
    return entry


def _gap(name: str, gap: Gap) -> str:
    return f"  {name:<58} {'no input found' if gap.inputs is None else inputs_text(gap.inputs)}"


def format_audit(by_language: Mapping[str, Audit]) -> str:
    texts = {language: _audit(audit) for language, audit in by_language.items()}
    if len(set(texts.values())) == 1:
        return next(iter(texts.values()))
    return "\n\n".join(f"=== {language}\n{text}" for language, text in texts.items())


def _audit(audit: Audit) -> str:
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
