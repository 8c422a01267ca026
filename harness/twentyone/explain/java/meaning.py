"""Why javac refuses a line that it can read: types, calls, and the ways through a method."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from twentyone.explain.guess import Change, Guess, Scene, code, lines_of, wrapped
from twentyone.explain.java.variables import METHODS, declarations, default_of, type_of, visible
from twentyone.explain.source import field, parts_of
from twentyone.submission.syntax import line_of, text_of, within

VALUE_HOLDERS = {
    "variable_declarator": "value",
    "assignment_expression": "right",
}


def guesses(scene: Scene) -> Iterator[Guess]:
    message = re.sub(r"\b(?:[a-z]+\.)+(?=[A-Z])", "", scene.message)  # without packages
    yield from _single_equals(scene, message)
    for pattern, explain in (
        (r"possible lossy conversion from (\w+) to (\w+)", _lossy),
        (r"incompatible types: (\S+) cannot be converted to (\S+)", _other_type),
        (r"incomparable types: (\S+) and (\S+)", _operands),
        (r"(?s)bad operand types.*first type:\s+(\S+).*second type:\s+(\S+)", _operands),
        (r"non-static (variable|method) (\w+)", _not_static),
        (r"variable (\w+) is already defined in (\w+)", _declared_twice),
        (r"variable (\w+) might not have been (initialized)", _no_value),
        (r"(method|constructor) (\w+) in .* cannot be applied", _arguments),
        (r"no suitable (method|constructor) found for (\w+)", _arguments),
        (r"unreported (exception) (\w+)", _unreported),
    ):
        if found := re.search(pattern, message):
            yield from explain(scene, *found.groups())
    yield from _flow(scene, message)


def _at_column(scene: Scene, *types: str) -> list[Node]:
    """Those that hold the place of javac's caret, innermost last."""
    source, point = scene.source, (scene.line, scene.column)
    nodes = source.find(*types, line=scene.line)
    return [n for n in nodes if source.span(n)[:2] <= point <= source.end_of(n)[:2]]


def _single_equals(scene: Scene, message: str) -> Iterator[Guess]:
    if not re.search("converted to boolean|bad operand|unexpected type", message):
        return
    source = scene.source
    for statement in source.find(
        "if_statement", "while_statement", "do_statement", line=scene.line
    ):
        condition = statement.child_by_field_name("condition") or statement
        first, last = source.span(condition).before, source.end_of(condition)
        signs = [sign for sign in source.named("=", scene.line) if first < sign.at < last]
        if signs:
            test = code(text_of(condition)[1:-1])
            yield Guess(
                "single-equals",
                signs[0].at,
                f"A single `=` gives a value, so {test} compares nothing.",
                "To ask whether two values are equal, use `==`.",
                [(sign.at, "==") for sign in signs],
            )


def _value(scene: Scene) -> Node | None:
    """The expression whose type javac complains of."""
    for node in reversed(_at_column(scene, *VALUE_HOLDERS, "return_statement", "argument_list")):
        values = [node.child_by_field_name(VALUE_HOLDERS.get(node.type, "")), *parts_of(node)]
        for value in filter(None, values):
            if value in _at_column(scene, value.type):
                return value
    return None


def _lossy(scene: Scene, given: str, wanted: str) -> Iterator[Guess]:
    source, value = scene.source, _value(scene)
    at = source.span(value) if value else scene.here
    sentence = f"This value is a {code(given)}, and a part of it would be lost in {_a(wanted)}."
    advice = f"Keep it in a {code(given)}, or cast it with {code(f'({wanted})')} to drop that part."
    holder = value.parent if value else None
    name = field(holder, "name") or field(holder, "left") if holder else ""
    for declared in [n for n in visible(source, scene.line) if field(n, "name") == name][-1:]:
        if kind := (declared.parent or declared).child_by_field_name("type"):
            yield Guess("lossy", at, sentence, advice, [(source.span(kind), given)])
    changes = wrapped(source, value, f"({wanted}) (", ")") if value else []
    yield Guess("lossy", at, sentence, advice, changes)


def _a(kind: str) -> str:
    return f"{'an' if kind[0].lower() in 'aeio' else 'a'} {code(kind)}"


def _other_type(scene: Scene, given: str, wanted: str) -> Iterator[Guess]:
    source, value = scene.source, _value(scene)
    sentence = f"This value is {_a(given)}, and {_a(wanted)} is needed here."
    advice, changes = "", list[Change]()
    if (given, wanted) == ("String", "int"):
        advice = "`Integer.parseInt(...)` makes a number of a text."
        changes = wrapped(source, value, "Integer.parseInt(", ")") if value else []
    elif wanted == "String" and given in ("int", "double", "char", "long", "float"):
        advice = "`String.valueOf(...)` makes a text of it."
        changes = wrapped(source, value, "String.valueOf(", ")") if value else []
    elif given == "void":
        sentence = f"This method returns nothing, and {_a(wanted)} is needed here."
    elif wanted == "boolean" and not value:
        advice = "A condition must be true or false, as a comparison is."
    yield Guess("type", source.span(value) if value else scene.here, sentence, advice, changes)


def _operands(scene: Scene, left: str, right: str) -> Iterator[Guess]:
    source = scene.source
    sentence = f"{code(source.text_at(scene.here))} cannot work on {_a(left)} and {_a(right)}."
    for node in _at_column(scene, "binary_expression")[-1:]:
        first, second, sign = parts_of(node)[0], parts_of(node)[-1], field(node, "operator")
        at = source.span(node)
        if left == "boolean" and sign[0] in "<>" and first.type == "binary_expression":
            changes = [(source.end_of(first), f" && {field(first, 'right')}")]
            advice = "Write two comparisons, and join them with `&&`."
            yield Guess("chain", at, "Java compares only two values at a time.", advice, changes)
        elif (left, right, sign) == ("boolean", "int", "||"):
            advice = "Each side of `||` must be a whole comparison, with its own variable."
            tests = [n for n in within(first) if field(n, "operator") == "=="][:1]
            changes = [(source.span(second).before, f"{field(n, 'left')} == ") for n in tests]
            yield Guess("chain", source.span(second), sentence, advice, changes)
        elif left == "String" and sign in ("==", "!=") and "literal" in second.type:
            negation, text = "!" * (sign == "!="), text_of(second).strip("'")
            test = f'{negation}{text_of(first)}.equals("{text}")'
            advice = "A text is compared with another text, in double quotes, by `equals`."
            yield Guess("compare", at, sentence, advice, [(at, test)])
        elif left == "int" and re.fullmatch(r'"\d+"', text_of(second)):
            changes = [(source.span(second), text_of(second)[1:-1])]
            yield Guess("compare", at, sentence, "A number has no quotes around it.", changes)
    yield Guess("operands", scene.here, sentence)


def _not_static(scene: Scene, kind: str, name: str) -> Iterator[Guess]:
    source = scene.source
    homes = source.find("class_body", line=scene.line)[-1:]
    members = [
        member
        for home in homes
        for member in parts_of(home)
        if member.type in ("method_declaration", "field_declaration")
        and "static" not in text_of(member.children[0]).split()
    ]
    own = [m for m in members if name in (field(each, "name") for each in (m, *parts_of(m)))]
    sentence = f"The {kind} {code(name)} belongs to an object, and here there is none."
    if not own:
        yield Guess(
            "static", scene.name_here(name), sentence, "Make an object, and use it on that."
        )
        return
    advice = "A `static` method such as `main` can use only what is declared `static` too."
    for changed in (members, own):
        types = filter(None, (member.child_by_field_name("type") for member in changed))
        changes = [(source.span(each).before, "static ") for each in types]
        at = source.span(own[0].child_by_field_name("name") or own[0])
        sentence = f"The {kind} {code(name)} is not `static`, but line {scene.line} needs it to be."
        yield Guess("static", at, sentence, advice, changes, also=lines_of(changes))


def _declared_twice(scene: Scene, name: str, _: str) -> Iterator[Guess]:
    source = scene.source
    same = [node for node in visible(source, scene.line) if field(node, "name") == name]
    if len(same) < 2 or not same[-1].parent:
        return
    statement = source.span(same[-1].parent)
    kind = statement.before.to(source.span(same[-1]).before)
    sentence = f"{code(name)} was already declared on line {line_of(same[-2])}."
    advice = "To give it a new value, leave out the type."
    yield Guess(
        "twice", kind, sentence, advice, [(kind if field(same[-1], "value") else statement, "")]
    )


def _no_value(scene: Scene, name: str, _: str) -> Iterator[Guess]:
    source = scene.source
    for node in [each for each in visible(source, scene.line) if field(each, "name") == name][-1:]:
        yield Guess(
            "first-value",
            source.span(node),
            f"{code(name)} starts without a value, and line {scene.line} may be reached before "
            "it gets one.",
            "Give it a first value where you declare it.",
            [(source.end_of(node), f" = {default_of(type_of(node))}")],
        )


def _arguments(scene: Scene, kind: str, name: str) -> Iterator[Guess]:
    source = scene.source
    calls = [
        node
        for node in source.find("method_invocation", "object_creation_expression", line=scene.line)
        if name in (field(node, "name"), field(node, "type"))
    ]
    arguments = calls[0].child_by_field_name("arguments") if calls else None
    if arguments is None:
        return
    at, given = source.span(calls[0]), parts_of(arguments)
    sentence = f"{code(name)} does not take the values that this call gives it."
    if name in ("println", "print") and len(given) > 1:
        commas = [(source.span(each), " +") for each in arguments.children if each.type == ","]
        advice = "It prints one value. Join several with `+`, or use `printf`."
        yield Guess("print", at, sentence, advice, commas)
        yield Guess("print", at, sentence, advice, [(scene.name_here(name), "printf")])
        return
    if name == "Scanner" and not given:
        advice = "A `Scanner` that reads the keyboard is made from `System.in`."
        yield Guess("arguments", at, sentence, advice, [(source.span(arguments), "(System.in)")])
    others = (*scene.sources, *scene.provided)
    methods = [n for each in others for n in each.find(*METHODS) if field(n, "name") == name]
    if len(methods) != 1:
        yield Guess("arguments", at, sentence)
        return
    wanted = parts_of(methods[0].child_by_field_name("parameters"))
    advice = f"It takes {code(field(methods[0], 'parameters'))}: pass one value for each, in order."
    if missing := wanted[len(given) :]:
        names = [field(each, "name") for each in missing]
        sentence = f"This call of {code(name)} gives no value for {code(', '.join(names))}."
        known = {field(node, "name"): type_of(node) for node in visible(source, scene.line)}
        values = [
            each if known.get(each) == type_of(node) else default_of(type_of(node))
            for each, node in zip(names, missing, strict=True)
        ]
        closer = source.span(arguments.children[-1]).before
        changes = [(closer, ", " * bool(given) + ", ".join(values))]
        yield Guess("arguments", at, sentence, advice, changes, invents=values != names)
    elif len(given) > len(wanted):
        kept = f"({', '.join(map(text_of, given[: len(wanted)]))})"
        sentence = f"This call gives {code(name)} more values than it takes."
        advice = advice if wanted else "It takes none."
        yield Guess("arguments", at, sentence, advice, [(source.span(arguments), kept)])
    else:
        yield Guess("arguments", at, sentence, advice)


def _unreported(scene: Scene, _: str, name: str) -> Iterator[Guess]:
    source = scene.source
    changes = [
        (source.end_of(parameters), " throws Exception")
        for method in source.find("method_declaration")
        if "throws" not in (child.type for child in method.children)
        and field(method, "name") not in ("toString", "equals", "hashCode", "run")
        and (parameters := method.child_by_field_name("parameters"))
    ]
    sentence = f"This may throw {_a(name)}, and nothing says what should happen then."
    advice = "Put it in a `try` with a `catch`, or add `throws` to the method's first line."
    yield Guess("throws", scene.statement, sentence, advice, changes)


def _unreachable(scene: Scene) -> Iterator[Guess]:
    source, caret = scene.source, (scene.line, scene.column)
    blocks = _at_column(scene, "block", "switch_block_statement_group")
    statements = parts_of(blocks[-1]) if blocks else []
    before = [each for each in statements if source.end_of(each)[:2] <= caret]
    rest = statements[len(before) :]
    if not (before and rest):
        return
    stop, first, end = before[-1], source.span(rest[0]), source.end_of(rest[-1])
    jumps = stop.type.removesuffix("_statement") in ("break", "return", "continue")
    why = f"the {code(text_of(stop))}" if jumps else "the statement"
    sentence = f"This never runs, because nothing gets past {why} on line {line_of(stop)}."
    advice = "Move it above that line, or delete it." if jumps else ""
    if jumps and line_of(stop) == stop.end_point[0] + 1:
        moved = [(source.span(stop), ""), (end, f" {text_of(stop)}")]
        yield Guess("unreachable", first, sentence, advice, moved)
    lines = [source.code_on(n) for n in range(first.line + 1, end.line + 1)]
    yield Guess("unreachable", first, sentence, advice, [(at, "") for at in (first, *lines)])


def _flow(scene: Scene, message: str) -> Iterator[Guess]:
    source = scene.source
    method = next(reversed(source.find("method_declaration", line=scene.line)), None)
    if message == "missing return statement" and method:
        kind = field(method, "type")
        yield Guess(
            "return",
            scene.here,
            f"{code(field(method, 'name'))} can get to this end without returning {_a(kind)}.",
            "Every way through it needs a `return`, also the way on which no `if` is true.",
            [(scene.here.before, f"return {default_of(kind)}; ")],
            invents=True,
        )
    elif message == "unreachable statement":
        yield from _unreachable(scene)
    elif message.startswith(("break outside", "continue outside")):
        sentence = f"This {code(message.split()[0])} is not inside a loop."
        yield Guess("jump", scene.statement, sentence, "To leave a method, use `return`.")
    elif "unexpected return value" in message and method:
        sentence = f"{code(field(method, 'name'))} is declared `void`, so it cannot return a value."
        yield Guess("void", scene.statement, sentence, "Declare the type that it returns.")
    elif found := re.match(r"(\w+) cannot be dereferenced", message):
        sentence = f"This value is {_a(found[1])}, which has no methods."
        advice = "Numbers are compared with `==`." * ("equals" in source.words_on(scene.line))
        yield Guess("dereference", scene.here, sentence, advice)
    elif message.startswith("duplicate case label"):
        yield Guess("case", scene.statement, "This `switch` already has a `case` for that value.")
    elif message.startswith("missing method body") and method:
        end = source.span(method.children[-1])
        sentence = f"This semicolon ends {code(field(method, 'name'))} before its block begins."
        advice = "No semicolon follows a method's first line."
        yield Guess("body", end, sentence, advice, [(end, "")])
    elif found := re.match(r"cannot assign a value to (?:static )?final variable (\w+)", message):
        sentence = f"{code(found[1])} is declared `final`, so it cannot change."
        changes = [
            (token.at, "")
            for node in declarations(source)
            if field(node, "name") == found[1]
            for token in source.named("final", line_of(node))
        ]
        advice = "Leave out `final` if it is meant to change."
        yield Guess("final", scene.name_here(found[1]), sentence, advice, changes)
