"""Why a Python program ends without having begun."""

import re
from collections.abc import Iterator

from twentyone.explain.guess import Guess, Scene, code, line_below
from twentyone.explain.python.bindings import FUNCTION
from twentyone.explain.source import enclosing, field, parts_of
from twentyone.submission.syntax import line_of, text_of, within

MOST_TRIED = 3


def guesses(scene: Scene) -> Iterator[Guess]:
    """None is sure: only running the function shows that it is the program."""
    source = scene.source
    for test in source.find("comparison_operator"):
        sides = parts_of(test)
        for text in (side for side in sides if side.type == "string"):
            if "__name__" in (text_of(side).strip("\"'") for side in sides) and not re.fullmatch(
                r"__name__ *== *.__main__.", text_of(test)
            ):
                yield Guess(
                    "guard",
                    source.span(text),
                    f"{code(text_of(test))} is never true, so the program never starts.",
                    'In the file that is run, `__name__` is "__main__". Check each underscore.',
                    [(source.span(test), '__name__ == "__main__"')],
                    False,
                )
                break

    functions = {field(n, "name"): n for n in source.root.named_children if n.type == FUNCTION}
    for statement in source.find("expression_statement"):
        if text_of(statement) in functions:
            at = source.span(statement)
            sentence = f"This names the function {code(text_of(statement))}, but does not call it."
            advice = "A call needs a pair of brackets after the name."
            yield Guess("uncalled", at, sentence, advice, [(at.after, "()")], False)

    calls = [(field(call, "function"), call) for call in source.find("call")]

    def is_called(name: str) -> bool:
        own = functions[name]
        return any(called == name and enclosing(call, FUNCTION) != own for called, call in calls)

    def likelihood(name: str) -> tuple[bool, bool, int]:
        return name.lower() == "main", not is_called(name), len(list(within(functions[name])))

    plain = [n for n in functions if not parts_of(functions[n].child_by_field_name("parameters"))]
    for name in sorted(plain, key=likelihood, reverse=True)[:MOST_TRIED]:
        function = functions[name]
        at = source.span(function.child_by_field_name("name") or function)
        sentence = f"Nothing starts the function {code(name)}, so the program ends at once."
        advice = "A `def` only describes a function. Call it at the end of the file, unindented."
        last = parts_of(function.children[-1])[-1:]
        if last and re.fullmatch(rf"(if __name__.*:\s*)?{re.escape(name)}\(\)", text_of(last[0])):
            lines = range(line_of(last[0]), last[0].end_point[0] + 2)
            indent = source.indent(lines[0])
            yield Guess(
                "uncalled",
                source.span(last[0]),
                f"This call of {code(name)} is indented into that very function, so it never runs.",
                "The line that starts the program is not indented.",
                [(source.margin(n), source.indent(n).removeprefix(indent)) for n in lines],
                False,
            )
        end = len(source.text.rstrip().split("\n"))
        yield Guess(
            "uncalled", at, sentence, advice, [line_below(source, end, f"\n\n{name}()")], False
        )
