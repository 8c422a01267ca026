"""Why a Java program crashed, from the exception and the line that threw it."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from twentyone.explain import crashes
from twentyone.explain.guess import Guess, Scene, code
from twentyone.explain.java.variables import type_of, visible
from twentyone.explain.source import Span, field, parts_of
from twentyone.submission.syntax import line_of, text_of

# What a format may hold. A space is a flag too, but before a word it is nearly always prose.
PLACE = r"%%|%n|%(?:\d+\$)?[-#+0,(]*\d*(?:\.\d+)?[bBcCdeEfgGsSxX]|%"
NUMBER_READS = ("nextInt", "nextDouble", "next")


def guesses(scene: Scene) -> Iterator[Guess]:
    error, message = scene.error, scene.message
    if "Format" in error and error != "NumberFormatException":
        yield from _format(scene)
    elif error == "ArithmeticException" and "zero" in message:
        yield from _by_zero(scene)
    elif error == "NumberFormatException":
        yield from _no_number(scene)
    elif error == "InputMismatchException":
        reads = [call for call in _calls(scene) if field(call, "name").startswith("next")]
        sentence = "What was typed is not the kind of value that this reads."
        yield Guess("mismatch", scene.the_one(reads), sentence)
    elif error in ("NoSuchElementException", "IllegalStateException"):
        yield from _closed(scene)
    elif error.endswith("IndexOutOfBoundsException"):
        yield from _out_of_bounds(scene)
    elif error == "NullPointerException":
        yield from _null(scene)
    elif error == "StackOverflowError":
        for method in scene.find("method_declaration")[-1:]:
            yield crashes.endless_recursion(scene, method, "method")
    elif error == "ConcurrentModificationException":
        sentence = "The list is changed while this loop is going through it."
        yield Guess("modified", scene.statement, sentence, "Change it after the loop.")
    elif error == "FileNotFoundException":
        yield crashes.missing_file(scene)
    elif error == "HeadlessException":
        yield crashes.opens_window(scene)


def _calls(scene: Scene) -> list[Node]:
    return scene.find("method_invocation")


def _format(scene: Scene) -> Iterator[Guess]:
    source = scene.source
    calls = [c for c in _calls(scene) if field(c, "name") in ("printf", "format", "formatted")]
    reach = [(source.span(call).before, source.end_of(call)) for call in calls]
    places = [
        (found[0], Span(at.line, at.start + found.start(), at.start + found.end()))
        for kind, text, at in source.tokens
        if kind == "text" and any(first <= at <= last for first, last in reach)
        for found in re.finditer(PLACE, text.partition("\n")[0])
    ]
    lone = [at for text, at in places if text == "%"]
    wrong = re.match(r"(\w) != [\w.]*?(\w+)$", scene.message)
    if wrong:
        letter, kind = wrong.groups()
        same = [at for text, at in places if text.endswith(letter)]
        at = same[0] if len(same) == 1 else scene.statement
        what = {"Integer": "a whole number", "Long": "a whole number", "String": "a text"}
        given = what.get(
            kind, "a number with decimals" if kind in ("Double", "Float") else code(kind)
        )
        sentence = f"The format {code('%' + letter)} is given {given}."
        advice = "`%d` takes a whole number, `%f` a number with decimals, and `%s` anything."
        yield Guess("format", at, sentence, advice)
    elif lone:
        yield Guess(
            "percent",
            lone[0],
            "In a format, `%` starts a place for a value, and this one stands alone.",
            "For the percent sign itself, write it twice: `%%`.",
            [(at, "%%") for at in lone],
        )
    elif scene.error == "IllegalFormatPrecisionException":
        at = next((at for text, at in places if re.search(r"\.\d+d", text)), scene.statement)
        sentence = "A `%d` is for whole numbers, so it cannot have decimals."
        yield Guess("format", at, sentence, "A number with decimals takes `f` in place of `d`.")
    elif scene.error == "MissingFormatArgumentException":
        sentence = "This format has more places for values than there are values after it."
        advice = "The values follow the format, each after a comma, and are not joined on with `+`."
        yield Guess("format", scene.the_one(calls), sentence, advice)


def _by_zero(scene: Scene) -> Iterator[Guess]:
    divisors = [
        parts_of(node)[-1]
        for node in scene.find("binary_expression", "assignment_expression")
        if field(node, "operator").rstrip("=") in ("/", "%")
        and "literal" not in parts_of(node)[-1].type
    ]
    yield crashes.by_zero(scene, divisors)


def _no_number(scene: Scene) -> Iterator[Guess]:
    source = scene.source
    at = scene.the_one([c for c in _calls(scene) if re.match("parse|valueOf", field(c, "name"))])
    text = re.search(r'For input string: (".*")', scene.message)
    called = {field(call, "name") for call in source.find("method_invocation")}
    if text and text[1] == '""' and "nextLine" in called and called.intersection(NUMBER_READS):
        sentence = "This makes a number of an empty line: the rest of the one that was read before."
        advice = "`nextInt` and `next` leave the end of their line unread. Read in one way only."
        yield Guess("number", at, sentence, advice)
    elif text:
        yield Guess("number", at, f"No number can be made of the text {code(text[1])}.")


def _closed(scene: Scene) -> Iterator[Guess]:
    source = scene.source
    if not any(re.match("next|hasNext", field(call, "name")) for call in _calls(scene)):
        return
    scanners = {
        field(node, "name")
        for node in source.find("variable_declarator")
        if "Scanner" in type_of(node)
    }
    closing = [
        call
        for call in source.find("method_invocation")
        if field(call, "name") == "close" and field(call, "object") in scanners
    ]
    closing += [node for node in source.find("resource") if "System.in" in text_of(node)]
    for node in closing[:1]:
        sentence = f"This reads from the keyboard after line {line_of(node)} has closed it."
        advice = "Closing one `Scanner` closes the keyboard for good. Make one, and leave it open."
        yield Guess("closed", scene.statement, sentence, advice)


def _out_of_bounds(scene: Scene) -> Iterator[Guess]:
    lookups = scene.find("array_access")
    if not scene.error.startswith("Array"):
        lookups = [c for c in _calls(scene) if field(c, "name") in ("get", "charAt", "substring")]
    name = field(lookups[0], "array") or field(lookups[0], "object") if len(lookups) == 1 else ""
    sentence = f"This asks for a position that {code(name) if name else 'an array or a text'} "
    advice = "Positions count from 0, so the last one is one less than the length."
    yield Guess("index", scene.the_one(lookups), f"{sentence}does not have.", advice)


def _null(scene: Scene) -> Iterator[Guess]:
    """Java names the variable only since version 14, and a local one not even then."""
    source = scene.source
    uses = source.find("method_invocation", "field_access", "array_access", line=scene.line)
    owners = [use.child_by_field_name("object") or use.child_by_field_name("array") for use in uses]
    declared = {field(node, "name"): node for node in visible(source, scene.line)}
    empty = [
        owner
        for owner in owners
        if owner
        and text_of(owner) in declared
        and declared[text_of(owner)].type == "variable_declarator"
        and field(declared[text_of(owner)], "value") in ("", "null")
    ]
    if len(set(map(text_of, empty))) != 1:
        yield Guess("null", scene.statement, "This line uses a variable that holds null.")
        return
    name = text_of(empty[0])
    node, kind = declared[name], type_of(declared[name])
    made = f"new {kind}({'System.in' * (kind == 'Scanner')})"
    value = node.child_by_field_name("value")
    change = (source.span(value), made) if value else (source.end_of(node), f" = {made}")
    sentence = f"{code(name)} is still null: line {line_of(node)} declares it without an object."
    advice = "Give it a value before this line runs. An object is made with `new`."
    yield Guess("null", source.span(empty[0]), sentence, advice, [change])
