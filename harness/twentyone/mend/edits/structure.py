"""Edits of several statements at once: skip some, or read each input when it is due."""

import re
from collections.abc import Iterator
from functools import partial

from twentyone.mend.code import (
    CALLS,
    FLAG,
    Change,
    Code,
    Edit,
    Gap,
    Statement,
    after,
    before,
    edit_of,
    name_called,
)
from twentyone.mend.edits.conditions import opposite, true_at
from twentyone.mend.edits.ideas import Idea
from twentyone.mend.suspects import Clues
from twentyone.submission.syntax import text_of

READS = re.compile(r"\b(input|next|nextInt|nextLine|readLine)\(")


def guards(code: Code, clues: Clues) -> Iterator[Idea]:
    """Statements that ran when they should not have."""
    for site in code.sites_at.get(clues.at.line, ())[:1] if clues.extra else ():
        statement: Statement | None = site.statement
        for depth in range(2):
            if statement is None or statement.kind == "function":
                break
            block = statement.block.statements
            for first in block[max(statement.index - 2, 0) : statement.index + 1]:
                events = [event for event in clues.this_turn if event.line == first.line]
                values = events[-1].values if events else {}
                held = true_at(code, before(first), clues.variables[:5], values)[:8]
                for last in dict.fromkeys([statement, *block[statement.index :][-3:]]):
                    run = block[first.index : last.index + 1]
                    for rank, condition in enumerate(held):
                        step = partial(code.guard, run, opposite(code, condition))
                        yield Idea(2.1 + 0.2 * depth + 0.1 * rank, first.line, [step])
            statement = statement.block.owner


def reads(code: Code, statement: Statement) -> bool:
    called = (name_called(p) for s in statement.sites for p in s.parts if p.type in CALLS)
    bodies = [code.functions[name].text for name in called if name in code.functions]
    return any(
        re.search(r"\binput\(|\.next(Int|Line)?\(\)", text) for text in (statement.text, *bodies)
    )


def skipped_starts(code: Code, clues: Clues) -> Iterator[Idea]:
    """A branch after which its loop should go back to the read, and not to its own start."""
    own = [
        each
        for each in code.statements
        if clues.turns.get(each.line) == {clues.at.turn} and each.index == 0 and each.block.owner
    ]
    for branch in (each.block for each in own if clues.extra):
        loop = branch.statements[0].enclosing("loop")
        body = loop.clauses[0].body.statements if loop else []
        read = next((each for each in body if reads(code, each)), None)
        if loop is None or read is None or read.line >= branch.statements[0].line:
            continue
        end = Gap(branch, len(branch.without_jump))
        for length in range(1, read.index + 1):
            if (
                not clues.speech.says(body[length - 1], clues.extra)
                and body[length - 1].kind != "if"
            ):
                continue
            steps = [
                partial(code.declare_flag, before(loop)),
                partial(code.guard, body[:length], f"{code.NOT}{FLAG}"),
                partial(code.insert, after(read), f"{FLAG} = {code.FALSE}{code.END}"),
                partial(code.insert, end, f"{FLAG} = {code.TRUE}{code.END}"),
            ]
            steps = steps if FLAG not in code.text else steps[-1:]
            yield Idea(1.5, end.line, steps)
            if clues.speech.says(end.neighbour, clues.extra) or not clues.speech.phrases(
                end.neighbour
            ):
                yield Idea(1.6, end.line, [*steps, partial(code.delete, end.neighbour)])


def reads_in_turn(code: Code) -> Iterator[Edit]:
    """A program that splits one line into all its inputs reads each where it takes it instead."""
    for site in (site for site in code.sites if READS.search(site.text) and ".split(" in site.text):
        function = site.statement.function
        called = text_of(function.node.child_by_field_name("name")) if function else ""
        callers = [each for each in code.sites if f"{called}(" in each.text and each.written]
        holder = site if site.written or not callers else callers[0]
        if holder.assigned_value is None:
            continue
        name = min(holder.written)
        endless = "['1'] * 9999" if code.language == "python" else "new String[9999]"
        changes: list[Change | None] = [code.rewrite(holder, {holder.assigned_value: endless})]
        for loop in (each for each in code.statements if each.kind == "loop"):
            listed = loop.node.child_by_field_name("right") or loop.node.child_by_field_name(
                "value"
            )
            changes += code.read_each(loop) if text_of(listed) == name else ()
        for user in (each for each in code.sites if name in each.names and each is not holder):
            taken = (
                p for p in user.parts if re.fullmatch(rf"{name}(\.pop\(0\)|\[.*\])", text_of(p))
            )
            if parts := dict.fromkeys(taken, code.READ_LINE):
                changes.append(code.rewrite(user, parts))
        yield from edit_of(0.5, site.line, *changes) if len(changes) > 1 else ()
    for loop in (each for each in code.statements if each.kind == "loop"):
        listed = loop.node.child_by_field_name("right") or loop.node.child_by_field_name("value")
        if READS.search(text_of(listed)):
            yield from edit_of(0.5, loop.line, *code.read_each(loop))
