"""Why javac cannot read a line."""

import re
from collections.abc import Iterator
from itertools import pairwise

from twentyone.explain import brackets, characters
from twentyone.explain.guess import Change, Guess, Scene, closest, code, lines_of
from twentyone.explain.java import braces
from twentyone.explain.source import Source, Span, Token

UNREADABLE = re.compile(
    r"\bexpected$|^illegal (start|char|escape|line end|'|unicode|text)|^unclosed|^reached end"
    r"|^not a statement|' without '|^orphaned|^invalid method declaration|^empty character"
    r"|not allowed here|^extraneous semicolon|^statement not expected|^class, method, or field"
    r"|preview feature|are not supported in|^bad initializer|^array dimension missing"
)
FOREIGN = {
    **{"elif": "else if", "elseif": "else if", "and": "&&", "or": "||", "not": "!"},
    **{"=>": ">=", "=<": "<=", "<>": "!=", "===": "==", "!==": "!="},
}
KEYWORDS = (
    *("public", "private", "static", "void", "class", "import", "if", "else", "while", "for"),
    *("switch", "case", "default", "break", "return", "new", "final", "try", "catch", "do"),
)
MANY_SEMICOLONS = 4  # So many are mended in one build.


def guesses(scene: Scene) -> Iterator[Guess]:
    source = scene.source
    yield from characters.pasted(scene)
    tokens = source.on(scene.line)
    yield from _comments(scene, tokens)
    yield from _single_quotes(scene, tokens)
    yield from characters.quotes(scene)
    yield from brackets.unbalanced(scene)
    if tokens:
        for explain in (_imports, _foreign, _header, _semicolon, _words, _side_by_side, _escape):
            yield from explain(scene, tokens)
    yield from braces.unbalanced(scene)
    yield from _else_without_if(scene)
    if "invalid method declaration" in scene.message:
        sentence = f"The method {code(source.text_at(scene.here))} has no return type."
        advice = "Before its name comes the type that it returns, or `void` if there is none."
        yield Guess("type", scene.here, sentence, advice, [(scene.here.before, "void ")])
    if scene.message == "not a statement":
        for sign in source.named("==", scene.line)[:1]:
            sentence = "`==` only compares, so this line would do nothing."
            yield Guess(
                "assign", sign.at, sentence, "A single `=` gives a value.", [(sign.at, "=")]
            )
        for name, end in pairwise(tokens):
            if name.kind == "name" and end.text == ";":
                sentence = f"This names {code(name.text)}, but does not call it."
                advice = "A call needs a pair of brackets after the name."
                yield Guess("call", name.at, sentence, advice, [(name.at.after, "()")], False)
        yield Guess("statement", scene.here, "This is only a value, and nothing is done with it.")


def _comments(scene: Scene, tokens: list[Token]) -> Iterator[Guess]:
    source = scene.source
    if "unclosed comment" in scene.message:
        at = Span(scene.line, scene.column, scene.column + 2)
        yield Guess("comment", at, "This comment never ends.", "End it with `*/`.", [(at, "//")])
    elif "illegal character: '#'" in scene.message:
        firsts = {token.at.line: token.at for token in reversed(source.named("#"))}
        changes = [(at, "//") for at in firsts.values()]
        sentence = "`#` starts a comment in Python, but not in Java."
        advice = "Start a comment with `//`."
        yield Guess("comment", scene.here, sentence, advice, changes, also=lines_of(changes))


def _single_quotes(scene: Scene, tokens: list[Token]) -> Iterator[Guess]:
    def is_long(token: Token) -> bool:
        is_single = token.kind == "text" and token.text[0] == "'" and '"' not in token.text
        return is_single and not re.fullmatch(r"'(.|\\.|\\u.{4}|\\\d+)'", token.text)

    for token in list(filter(is_long, tokens))[:1]:
        changes = [(t.at, f'"{t.text[1:-1]}"') for t in scene.source.tokens if is_long(t)]
        sentence = "In Java, single quotes hold exactly one character."
        advice = "Put double quotes around a text."
        yield Guess("quotes", token.at, sentence, advice, changes, also=lines_of(changes))


def _imports(scene: Scene, tokens: list[Token]) -> Iterator[Guess]:
    for word, name, end in zip(tokens, tokens[1:], [*tokens[2:], tokens[-1]], strict=False):
        if word.text == "import" and name.kind == "name" and end.text in (";", name.text):
            at = word.at.to(end.at)
            others = (*scene.provided, *scene.sources)
            if any(re.search(rf"\bclass\s+{name.text}\b", each.text) for each in others):
                sentence = f"{code(name.text)} is in the same folder, so it cannot be imported."
                advice = "Delete this import: Java finds the class without it."
            else:
                sentence = f"This import does not say which package {code(name.text)} is in."
                advice = "An import gives a whole name, as in `import java.util.Scanner;`."
            yield Guess("import", at, sentence, advice, [(at, "")])


def _foreign(scene: Scene, tokens: list[Token]) -> Iterator[Guess]:
    def is_foreign(token: Token, after: Token) -> bool:
        return token.text in FOREIGN and (after.is_value or after.text in ("(", "!", "-"))

    for token in [a for a, b in pairwise(tokens) if is_foreign(a, b)][:1]:
        same = [
            a for a, b in pairwise(scene.source.tokens) if a.text == token.text and is_foreign(a, b)
        ]
        changes = [(each.at, FOREIGN[token.text]) for each in same]
        sentence = f"Java has no {code(token.text)}."
        advice = f"It writes that as {code(FOREIGN[token.text])}."
        yield Guess("sign", token.at, sentence, advice, changes, also=lines_of(changes))


def _header(scene: Scene, tokens: list[Token]) -> Iterator[Guess]:
    last = tokens[-1]
    for word, after in pairwise(tokens):
        is_condition = word.text in ("if", "while", "switch") and last.text == "{"
        if is_condition and after is not last and (after.text != "(" or _goes_on(tokens, after)):
            at = after.at.to(tokens[-2].at)
            sentence = f"The condition {code(scene.source.text_at(at))} has no brackets around it."
            advice = f"After {code(word.text)}, the whole condition stands in round brackets."
            yield Guess("condition", at, sentence, advice, [(at.before, "("), (at.after, ")")])
        elif (word.text, after.text, last.text) == ("else", "(", "{"):
            at = after.at.to(tokens[-2].at)
            sentence = "An `else` takes no condition: it is for all the cases that are left."
            advice = "Use `else if` if you want the condition, or else leave the condition out."
            yield Guess("else", at, sentence, advice, [(word.at.after, " if")])
            yield Guess("else", at, sentence, advice, [(at, "")])
    if tokens[0].text in ("case", "default") and not {":", "->"} & {t.text for t in tokens}:
        sentence = f"{code(scene.source.text_at(scene.statement))} has no colon at its end."
        change = (last.at if last.text == ";" else last.at.after, ":")
        yield Guess("colon", last.at, sentence, "A label in a `switch` ends with `:`.", [change])
    if commas := scene.source.named(",", scene.line) * (tokens[0].text == "for"):
        sentence = "The three parts of a `for` are divided by semicolons."
        changes = [(comma.at, ";") for comma in commas]
        yield Guess("for", commas[0].at, sentence, "Use `;` for these commas.", changes, False)


def _goes_on(tokens: list[Token], opener: Token) -> bool:
    """As in `if (a) && (b) {`."""
    closer = brackets.pairs(tokens, "(")[0].get(opener)
    return closer is not None and tokens[tokens.index(closer) + 1].text in ("&&", "||")


def _lacks_semicolon(source: Source, line: int) -> bool:
    tokens, words = source.on(line), source.words_on(line)
    if not tokens or not (tokens[-1].ends_value or words[-1] in ("++", "--", "*", "}")):
        return False
    following = source.words_on(next(iter(source.below(line)), 0))[:1]
    if following and following[0] in (*brackets.JOINING, ")", "{"):
        return False
    if words[-1] == "}":
        return "=" in words and "{" in words
    is_header = words[-1] in (")", "else") or "class" in words
    is_indented = any(source.depth(n) > source.depth(line) for n in source.below(line)[:1])
    return not (is_header and is_indented)


def _semicolon(scene: Scene, tokens: list[Token]) -> Iterator[Guess]:
    source = scene.source
    is_named = "';'" in scene.message or "expected" in scene.message
    lines = [scene.line] * (scene.column >= tokens[-1].at.end - 1 or not is_named)
    lines += source.above(scene.line)[:1] * (scene.column <= tokens[0].at.end or not is_named)
    lines += [scene.line]
    for line in (n for n in dict.fromkeys(lines) if _lacks_semicolon(source, n)):
        more = [
            each.place.line
            for each in scene.later
            if each.place.file == source.name and each.message == scene.message == "';' expected"
            if _lacks_semicolon(source, each.place.line)
        ]
        mended = sorted({line, *more}) if len(more) >= MANY_SEMICOLONS else [line]
        end = source.code_on(line).after
        yield Guess(
            "semicolon",
            end._replace(end=end.end + 1),
            f"{code(source.text_at(source.code_on(line)))} has no semicolon at its end.",
            "Every statement ends with `;`.",
            [(source.code_on(each).after, ";") for each in mended],
            also=mended,
        )
    if scene.message == "';' expected":
        for before, token in pairwise(tokens):
            if before.at.end >= scene.column and token.text in ("}", ":"):
                at = token.at if token.text == ":" else before.at.after
                sentence = f"The statement that ends with {code(before.text)} has no semicolon."
                yield Guess("semicolon", token.at, sentence, "End it with `;`.", [(at, ";")])
                break


def _words(scene: Scene, tokens: list[Token]) -> Iterator[Guess]:
    """A keyword that is misspelt, or has a capital."""
    for token in (each for each in tokens[:5] if each.kind == "name"):
        for word in [] if token.text in KEYWORDS else closest(token.text, KEYWORDS)[:1]:
            if len(token.text) > 3 or word == token.text.lower():
                sentence = f"Java does not know the word {code(token.text)}."
                advice = f"Did you mean {code(word)}?"
                is_sure = word == token.text.lower()
                yield Guess("keyword", token.at, sentence, advice, [(token.at, word)], is_sure)


def _side_by_side(scene: Scene, tokens: list[Token]) -> Iterator[Guess]:
    gaps = [
        (left, right)
        for left, right in pairwise(tokens)
        if left.ends_value and right.is_value and "text" in (left.kind, right.kind)
        if left.text not in KEYWORDS
    ]
    if not gaps:
        return
    left, right = gaps[0]
    sentence = f"Nothing joins {code(left.text)} to {code(right.text)}."
    advice = "`+` joins values into one text, and commas divide the values of a `printf`."
    for joint in (",", " +") if "printf" in scene.source.words_on(scene.line) else (" +",):
        changes: list[Change] = [(each.at.after, joint) for each, _ in gaps]
        yield Guess("joint", left.at.to(right.at), sentence, advice, changes)


def _escape(scene: Scene, tokens: list[Token]) -> Iterator[Guess]:
    at = Span(scene.line, scene.column - 1, scene.column + 1)
    text = scene.source.text_at(at)
    if "illegal escape" in scene.message and text.startswith("\\"):
        sentence = f"{code(text)} means nothing in a text."
        advice = "A line break is `\\n`, and a backslash itself is written twice."
        for right in (text[1:], f"\\{text}", "\\n"):
            yield Guess("escape", at, sentence, advice, [(at, right)])


def _else_without_if(scene: Scene) -> Iterator[Guess]:
    source = scene.source
    words = source.named("else", scene.line)
    if not words or not re.search("'else' without|illegal start of type", scene.message):
        return
    closed, _ = brackets.pairs(source.tokens, "(")
    following = dict(pairwise(source.tokens))
    conditions = [following[each] for each in source.named("if") if each.at < words[0].at]
    for opener in reversed(conditions):
        end = following.get(closed.get(opener, opener))
        if end and end.text == ";":
            sentence = f"This semicolon ends the `if`, so the `else` on line {scene.line} has none."
            advice = "No semicolon follows the condition of an `if`."
            yield Guess("else", end.at, sentence, advice, [(end.at, "")])
    depth = source.depth(scene.line)
    header = next((n for n in source.above(scene.line) if source.depth(n) <= depth), 0)
    if "if" in source.words_on(header) and source.words_on(header)[-1] == ")":
        sentence = "Without braces this `if` has only one statement, so its `else` is cut off."
        changes = [(source.code_on(header).after, " {"), (words[0].at.before, "} ")]
        yield Guess(
            "else", source.code_on(header), sentence, "Put braces around its block.", changes
        )
    advice = "An `else` comes straight after the `}` of its `if`, with nothing between them."
    yield Guess("else", words[0].at, "This `else` has no `if` straight before it.", advice)
