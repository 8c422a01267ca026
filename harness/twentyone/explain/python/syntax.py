"""Why Python refuses a line. Its messages change with each version, so the tokens decide."""

import keyword
import re
from collections.abc import Iterator
from itertools import pairwise

from twentyone.explain import brackets, characters
from twentyone.explain.guess import Change, Guess, Scene, closest, code, lines_of
from twentyone.explain.python.bindings import FUNCTION
from twentyone.explain.python.indentation import HEADERS, indentation, misplaced_branch
from twentyone.explain.python.names import opening
from twentyone.explain.source import Source, Span, Token

CONDITIONS = ("if", "elif", "while")
FOREIGN_SIGNS = {"&&": "and", "||": "or", "===": "==", "!==": "!=", "<>": "!=", "!": "not"}
TURNED_SIGNS = {"=>": ">=", "=<": "<="}
STARTERS = (*HEADERS, "import", "from", "return", "global", "break", "continue")
# Errors that no small edit mends: a part of Python's message, the sentence, and what to try.
UNMENDED = (
    (
        "'return' outside function",
        "This `return` is not inside a function.",
        "Indent it under its `def`. To leave a loop, use `break`.",
    ),
    (
        "'break' outside loop",
        "This `break` is not inside a loop.",
        "Indent it under its `while` or `for`. A function cannot break its caller's loop: it can "
        "only return.",
    ),
    (
        "'continue' not properly in loop",
        "This `continue` is not inside a loop.",
        "Indent it under its `while` or `for`.",
    ),
    (
        "is parameter and global",
        "This name is a parameter of the function, so it cannot also be `global`.",
        "Keep only one of the two.",
    ),
    (
        "cannot assign to",
        "The left side of this `=` is not a name, so it cannot be given a value.",
        "Put the variable on the left and its new value on the right.",
    ),
    (
        "expected 'except' or 'finally'",
        "The `try` above this line has no `except`.",
        "Follow its block with an `except`, indented as far as the `try`.",
    ),
    (
        "after line continuation",
        "This backslash stands outside the quotes.",
        "A line break, `\\n`, belongs inside a text.",
    ),
    ("null bytes", "The file holds characters that are not text.", "Save it as plain text."),
)


def guesses(scene: Scene) -> Iterator[Guess]:
    yield from characters.pasted(scene)
    yield from _java_comment(scene)
    yield from characters.quotes(scene)
    yield from _java_braces(scene)
    yield from brackets.unbalanced(scene)
    if re.match("IndentationError|TabError", scene.message):
        yield from indentation(scene)
        return
    if tokens := scene.source.on(scene.line):
        for explain in (_java_statement, _signs, _header, _first_word, _imports, _side_by_side):
            yield from explain(scene, tokens)
        yield from misplaced_branch(scene)
        yield from _braces_in_text(scene, tokens)
        yield from _late_global(scene, tokens)
    for words, sentence, advice in UNMENDED:
        if words in scene.message:
            yield Guess(words, scene.here, sentence, advice)


def _java_comment(scene: Scene) -> Iterator[Guess]:
    source = scene.source

    def comment(line: int) -> list[Change]:
        tokens = source.on(line)
        marks = [t for t in tokens[:1] if t.text == "//"]
        marks += [b for a, b in pairwise(tokens) if b.text == "//" and a.text in (";", ":")]
        if line == scene.line:  # Elsewhere it may be a division.
            marks += [
                token
                for token, *words in zip(tokens, tokens[1:], tokens[2:], strict=False)
                if token.text == "//" and all(map(_is_plain_value, words))
            ]
        return [(token.at, "#") for token in marks[:1]]

    if own := comment(scene.line):
        changes = [change for line in source.by_line for change in comment(line)]
        sentence = "`//` starts a comment in Java, but not in Python."
        advice = "Start a comment with `#`."
        yield Guess("comment", own[0][0], sentence, advice, changes, also=lines_of(changes))


def _java_braces(scene: Scene) -> Iterator[Guess]:
    source = scene.source
    closed, _ = brackets.pairs(source.tokens, "{")
    changes: list[Change] = []
    for opener, closer in closed.items():
        *head, last = source.on(opener.at.line)
        starts_block = any(token.text in HEADERS for token in head[:2])
        if last is opener and starts_block and (head[-1].ends_value or head[-1].text == ":"):
            changes.append((head[-1].at.after.to(opener.at), ":" * (head[-1].text != ":")))
            rest = source.line(closer.at.line)[closer.at.end :]
            changes.append((closer.at._replace(end=closer.at.end + rest.startswith(" ")), ""))
    if changes and min(changes)[0].line <= scene.line:
        first = source.on(min(changes)[0].line)[-1]
        sentence = "Braces make a block in Java, but not in Python."
        advice = "End the line with a colon, indent the block, and leave the braces out."
        yield Guess("braces", first.at, sentence, advice, changes, also=lines_of(changes[::2]))


def _is_plain_value(token: Token) -> bool:
    return token.is_value and not keyword.iskeyword(token.text)


def _java_statement(scene: Scene, tokens: list[Token]) -> Iterator[Guess]:
    """`Type name = new Type();` and its parts."""
    words = [token.text for token in tokens]
    news = [
        (a.at.to(b.at.before), "") for a, b in pairwise(tokens) if a.text == "new" and b.is_value
    ]
    is_declaration = words[2:3] == ["="] and all(
        token.kind == "name" and _is_plain_value(token) for token in tokens[:2]
    )
    is_type = words[0] in ("int", "double", "float", "boolean", "char", "long", "var", "let")
    if is_declaration and (is_type or words[0][0].isupper()) and words[0].lower() not in STARTERS:
        semicolon = [(tokens[-1].at, "")] * (words[-1] == ";")
        yield Guess(
            "java-declaration",
            scene.statement if news else tokens[0].at,
            f"This is how Java makes the variable {code(words[1])}, and this file is Python.",
            "Python puts no type before a variable's name"
            + (", and no `new` before a class's." if news else "."),
            [(tokens[0].at.to(tokens[1].at.before), ""), *news, *semicolon],
        )
    elif news:
        sentence = "`new` is a word of Java, and Python does not have it."
        advice = "In Python, the name of a class and a pair of brackets make an object."
        yield Guess("new", news[0][0], sentence, advice, news)
    elif is_declaration and words[0].lower() not in STARTERS:
        name = f"{words[0]} {words[1]}"
        changes = [
            (a.at.to(b.at), f"{a.text}_{b.text}")
            for a, b in pairwise(scene.source.tokens)
            if [a.text, b.text] == words[:2] and a.at.line == b.at.line
        ]
        sentence = f"The name {code(name)} has a space in it."
        advice = "Join the words with an underscore, wherever you use the name."
        at = tokens[0].at.to(tokens[1].at)
        yield Guess("space", at, sentence, advice, changes, also=lines_of(changes))


def _outside_calls(tokens: list[Token]) -> Iterator[Token]:
    """Without arguments, where `=` names one."""
    is_call: list[bool] = []
    for before, token in pairwise(tokens):
        if token.text in brackets.CLOSERS:
            is_call.append(before.ends_value and not keyword.iskeyword(before.text))
        elif token.text in brackets.CLOSERS.values():
            del is_call[-1:]
        elif token.text == ":" and not is_call:
            return
        elif not any(is_call):
            yield token


def _signs(scene: Scene, tokens: list[Token]) -> Iterator[Guess]:
    source = scene.source
    equals = [token for token in _outside_calls(tokens) if token.text == "="]
    if equals and tokens[0].text in CONDITIONS:
        yield Guess(
            "single-equals",
            equals[0].at,
            f"A single `=` gives a value, so {code(source.text_at(scene.statement))} compares "
            "nothing.",
            "To ask whether two values are equal, use `==`.",
            [(token.at, "==") for token in equals],
        )
    for token in tokens:
        if right := FOREIGN_SIGNS.get(token.text) or TURNED_SIGNS.get(token.text):
            changes = [(each.at, _spaced(source, each, right)) for each in source.named(token.text)]
            sentence = f"Python has no {code(token.text)}."
            advice = f"It writes that as {code(right)}."
            is_sure = token.text != "!"  # It may be a part of a text whose quotes are missing.
            yield Guess("sign", token.at, sentence, advice, changes, is_sure, lines_of(changes))
    steps = [step for line in source.by_line if (step := _step_on(source, line))]
    if own := _step_on(source, scene.line):
        sentence = f"Python has no {code(source.text_at(own[0])[:2])}."
        advice = "To count up or down by one, use `+= 1` or `-= 1`."
        yield Guess("step", own[0], sentence, advice, steps, also=lines_of(steps))
    for token in tokens:
        if re.fullmatch(r"0+[1-9]\d*", token.text):
            sentence = f"The number {code(token.text)} starts with a zero, which Python refuses."
            changes = [(token.at, token.text.lstrip("0"))]
            yield Guess("zero", token.at, sentence, "Leave the zero out.", changes)


def _spaced(source: Source, token: Token, word: str) -> str:
    text, (_, start, end) = source.line(token.at.line), token.at
    if not word.isalpha():
        return word
    return " " * (text[start - 1 : start] not in " (") + word + " " * (text[end : end + 1] != " ")


def _step_on(source: Source, line: int) -> Change | None:
    for step in [token for token in source.on(line) if token.text != ";"][-1:]:
        if step.text in ("++", "--"):
            return step.at.to(source.code_on(line)), f" {step.text[0]}= 1"
    return None


def _header(scene: Scene, tokens: list[Token]) -> Iterator[Guess]:
    """A line that opens a block."""
    source, words = scene.source, [token.text for token in tokens]
    first, last = tokens[0], tokens[-1]
    if words[:2] == ["else", "if"] or words[0] in ("elseif", "elsif"):
        changes = [
            (each[0].at.to(each[each[0].text == "else"].at), "elif")
            for each in source.by_line.values()
            if [t.text for t in each[:2]] == ["else", "if"] or each[0].text in ("elseif", "elsif")
        ]
        at = first.at.to(tokens[words[0] == "else"].at)
        sentence = f"Python has no {code(source.text_at(at))}."
        advice = "It writes that as `elif`."
        yield Guess("else-if", at, sentence, advice, changes, also=lines_of(changes))
    elif words[0] == "else" and len(words) > 2 and words[1] != ":" and last.text == ":":
        at = tokens[1].at.to(tokens[-2].at)
        sentence = "An `else` takes no condition: it is for all the cases that are left."
        advice = "Use `elif` if you want the condition, or else leave the condition out."
        yield Guess("else", at, sentence, advice, [(first.at, "elif")])
        yield Guess("else", at, sentence, advice, [(first.at.after.to(tokens[-2].at), "")])
    elif words == ["elif", ":"]:
        sentence, advice = "This `elif` has no condition.", "For all other cases, use `else`."
        yield Guess("elif", first.at, sentence, advice, [(first.at, "else")])
    elif words[0] == "def" and "(" not in words and len(words) > 1:
        sentence = f"The function {code(words[1])} has no brackets after its name."
        advice = "A `def` needs them even when there is nothing to put between them."
        yield Guess("def", tokens[1].at, sentence, advice, [(tokens[1].at.after, "()")])
    elif words[1:2] == ["("] and words[-2:] == [")", ":"] and _is_plain_value(first):
        sentence = f"{code(words[0])} is written like a function, but without `def`."
        advice = "A function's first line starts with `def`."
        yield Guess("def", first.at, sentence, advice, [(first.at.before, "def ")], False)
        sentence = "This colon follows a call, which opens no block."
        yield Guess("def", last.at, sentence, "Leave it out.", [(last.at, "")], False)

    start = _start_of_statement(source, scene.line)
    opener = source.words_on(start)[0]
    is_header = opener in HEADERS or (opener in ("match", "case") and "=" not in words)
    if is_header and ":" not in words and (last.ends_value or last.text == ";"):
        head = source.text_at(source.code_on(start))
        yield Guess(
            "colon",
            last.at if last.text == ";" else Span(scene.line, last.at.end, last.at.end + 1),
            f"{code(head)} has no colon at its end.",
            f"A line that starts with {code(opener)} ends with `:`, and its block is indented.",
            [(last.at if last.text == ";" else last.at.after, ":")],
        )


def _start_of_statement(source: Source, line: int) -> int:
    closed, _ = brackets.pairs(source.tokens, "([{")
    spanning = [a.at.line for a, b in closed.items() if a.at.line < line <= b.at.line]
    return min(spanning, default=line)


def _first_word(scene: Scene, tokens: list[Token]) -> Iterator[Guess]:
    first, words = tokens[0], [token.text for token in tokens]
    if words[0] == "print" and len(tokens) > 1 and tokens[1].is_value:
        changes = [
            change
            for each in scene.source.by_line.values()
            if each[0].text == "print" and len(each) > 1 and each[1].is_value
            for change in ((each[0].at.after.to(each[1].at.before), "("), (each[-1].at.after, ")"))
        ]
        sentence = "This `print` has no brackets."
        advice = "Put round brackets around all that it prints."
        yield Guess("print", first.at, sentence, advice, changes, also=lines_of(changes))
    elif keyword.iskeyword(words[0]) and words[1:2] == ["="]:
        sentence = f"{code(words[0])} is one of Python's own words, so it cannot be a variable."
        yield Guess("reserved", first.at, sentence, "Choose another name.")
    # Only a keyword can have a value right after it, or a colon at the end of its line.
    is_keywords_place = words[-1] == ":" or (len(tokens) > 1 and tokens[1].is_value)
    if is_keywords_place and _is_plain_value(first):
        for word in closest(words[0], STARTERS):
            sentence = f"Python does not know the word {code(words[0])}."
            advice = f"Did you mean {code(word)}?"
            is_sure = word == words[0].lower() or (words[-1] == ":" and len(word) > 3)
            yield Guess("keyword", first.at, sentence, advice, [(first.at, word)], is_sure)
    for before, token, after in zip(tokens, tokens[1:], tokens[2:], strict=False):
        if before.ends_value and _is_plain_value(token) and token.kind == "name" and after.is_value:
            for word in closest(token.text, ("and", "or", "in", "not", "is", "import", "as")):
                sentence = f"Python does not know the word {code(token.text)}."
                advice = f"Did you mean {code(word)}?"
                yield Guess("keyword", token.at, sentence, advice, [(token.at, word)], False)


def _imports(scene: Scene, tokens: list[Token]) -> Iterator[Guess]:
    words = [token.text for token in tokens]
    if len(words) == 4 and words[::2] == ["import", "from"]:
        sentence = "The two halves of this import are in the wrong order."
        changes = [(scene.statement, f"from {words[3]} import {words[1]}")]
        yield Guess("import", scene.statement, sentence, "`from` comes first.", changes)
    elif words[:3] == ["import", "java", "."]:
        sentence = "This imports a part of Java, and this file is Python."
        yield Guess("import", scene.statement, sentence, "Delete it.", [(scene.statement, "")])


def _side_by_side(scene: Scene, tokens: list[Token]) -> Iterator[Guess]:
    """Two values with nothing between them."""
    gaps = [
        (left, right)
        for left, right in pairwise(tokens)
        if (_is_plain_value(left) or left.text in (")", "]"))
        and _is_plain_value(right)
        and (left.kind, right.kind) != ("text", "text")
    ]
    if not gaps or gaps[0][0] is tokens[0]:
        return
    left, right = gaps[0]
    is_sure = all("text" in (a.kind, b.kind) for a, b in gaps)
    sentence = f"Nothing joins {code(left.text)} to {code(right.text)}."
    advice = "Two values need a comma or an operator such as `+` between them."
    for joint in (",", " +"):
        changes = [(a.at.after, joint) for a, _ in gaps]
        yield Guess("joint", left.at.to(right.at), sentence, advice, changes, is_sure)
    closed, _ = brackets.pairs(tokens, "(")
    for opener, closer in closed.items():
        inside = [token for token in tokens if opener.at < token.at < closer.at]
        if left in inside and all(token.kind != "text" for token in inside):
            at = inside[0].at.to(inside[-1].at)
            sentence = f"The words {code(scene.source.text_at(at))} have no quotes around them."
            changes = [(opener.at.after, '"'), (closer.at.before, '"')]
            advice = "A text needs a quote at each end."
            yield Guess("joint", at, sentence, advice, changes, False)


def _braces_in_text(scene: Scene, tokens: list[Token]) -> Iterator[Guess]:
    for token in tokens:
        if token.kind != "text" or not re.match("(?i)r?f", token.text):
            continue
        blanked = re.sub(r"\{\{|\{[^{}]*\}|\}\}", lambda found: " " * len(found[0]), token.text)
        advice = "In an f-string, each value stands between `{` and `}`."
        if found := re.search(r"\{[\w.]*(?:\(.*?\)|\[.*?\])?(?::\.?\d*[df])?(\)?)", blanked):
            start, end = token.at.start + found.start(), token.at.start + found.start(1)
            sentence = f"The `{{` of {code(found[0])} is never closed."
            changes = [(Span(scene.line, end, end + len(found[1])), "}")]
            yield Guess("f-string", Span(scene.line, start, start + 1), sentence, advice, changes)
        elif found := re.search(r"[\w.]*\}", blanked):
            start, end = (token.at.start + at for at in found.span())
            sentence = f"The `}}` of {code(found[0])} was never opened."
            changes = [(Span(scene.line, start, start), "{")]
            yield Guess("f-string", Span(scene.line, end - 1, end), sentence, advice, changes)


def _late_global(scene: Scene, tokens: list[Token]) -> Iterator[Guess]:
    source = scene.source
    found = re.search(r"name '(\w+)' is .* global declaration", scene.message)
    if not found:
        return
    changes: list[Change] = [(scene.statement, "pass")]
    for function in scene.find(FUNCTION)[-1:]:
        changes.append(opening(source, function, source.text_at(scene.statement)))
    sentence = f"{code(found[1])} is used above this line, which makes it `global`."
    advice = "`global` belongs on the first line of a function, and is not needed outside one."
    yield Guess("global", scene.statement, sentence, advice, changes)
