"""Brackets that do not pair off. Java's braces have a file of their own."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from twentyone.explain.guess import Guess, Scene, code
from twentyone.explain.source import Source, Token

CLOSERS = {"(": ")", "[": "]", "{": "}"}
JOINING = {"+", "-", "*", "/", "%", ",", ".", "&&", "||", "and", "or", "==", "?", "(", "["}
MOST_PLACES = 6


def pairs(tokens: Sequence[Token], openers: str) -> tuple[dict[Token, Token], list[Token]]:
    """Each opener's closer, and the brackets that have no partner, in order."""
    closers = {CLOSERS[opener] for opener in openers}
    closed, stack, lone = {}, list[Token](), []
    for token in (each for each in tokens if each.kind == "sign"):
        if token.text in CLOSERS and token.text in openers:
            stack.append(token)
        elif token.text in closers:
            fitting = [at for at, each in enumerate(stack[-3:]) if CLOSERS[each.text] == token.text]
            if not fitting:
                lone.append(token)
                continue
            while CLOSERS[stack[-1].text] != token.text:
                lone.append(stack.pop())
            closed[stack.pop()] = token
    return closed, sorted([*lone, *stack], key=lambda token: token.at)


def unbalanced(scene: Scene) -> Iterator[Guess]:
    source = scene.source
    _, lone = pairs(source.tokens, "([{" if source.language == "python" else "([")
    lone = [token for token in lone if token.at.line <= scene.line]
    if not lone:
        return
    first = lone[0]
    if first.text not in CLOSERS:
        yield from _never_opened(source, first)
        return
    statement = _rest_of_statement(source, first)
    own = [token for token in statement if token in lone]
    if wrong := next((token for token in own if token.text not in CLOSERS), None):
        sentence = f"This {code(wrong.text)} does not fit the {code(first.text)} that it closes."
        advice = "Close each bracket with one of its own shape."
        yield Guess("bracket", wrong.at, sentence, advice, [(wrong.at, CLOSERS[first.text])])
        return
    closing = "".join(CLOSERS[token.text] for token in reversed(own))
    inner = [
        a for a, b in pairwise(statement) if a.ends_value and b.text not in ("(", "[", ".", ")")
    ]
    head = source.text_at(source.code_on(first.at.line))
    closed, _ = pairs(statement, "([{")
    for last in [statement[-1], *inner[:MOST_PLACES]]:
        # Closing early hands each later bracket to the opener before its own.
        still_open = [
            token
            for token in statement
            if token.text in CLOSERS
            and token.at <= last.at
            and (token not in closed or closed[token].at > last.at)
        ]
        opener = still_open[-1] if still_open else first
        yield Guess(
            "bracket",
            opener.at,
            f"A {code(opener.text)} in {code(head)} is never closed.",
            "Count the brackets on this line: each one that opens needs one that closes.",
            [(last.at.after, closing)],
        )


def _rest_of_statement(source: Source, opener: Token) -> list[Token]:
    """From an opener that is never closed, to where its statement seems to end."""
    tokens = source.tokens[source.tokens.index(opener) :]
    words = source.words_on(opener.at.line)
    is_java, is_for = source.language == "java", "for" in words
    opens_block = words[0] in ("if", "elif", "while", "for", "def")
    statement = [opener]
    for last, token in pairwise(tokens[:500]):
        if is_java and (token.text == "{" or (token.text == ";" and not is_for)):
            break
        if token.at.line > last.at.line:
            is_deeper = source.depth(token.at.line) > source.depth(opener.at.line)
            is_joined = last.text in JOINING or token.text in {*JOINING, *CLOSERS.values()}
            if not is_joined and (opens_block or is_java or not is_deeper):
                break
            if not is_deeper and token.kind == "name":
                break
        statement.append(token)
    return statement[:-1] if statement[-1].text in (":", ";") else statement


def _never_opened(source: Source, closer: Token) -> Iterator[Guess]:
    opener = next(each for each in CLOSERS if CLOSERS[each] == closer.text)
    head = source.text_at(source.code_on(closer.at.line))
    sentence = f"This {code(closer.text)} in {code(head)} has no {code(opener)} to close."
    advice = "Count the brackets on this line: there is one too many, or one is missing."
    tokens = [token for token in source.on(closer.at.line) if token.at <= closer.at]
    for name, after in pairwise(tokens):
        is_keyword = source.language == "python" and name.text in ("if", "elif", "while", "in")
        if name.kind == "name" and (after.is_value or after is closer) and not is_keyword:
            yield Guess("bracket", closer.at, sentence, advice, [(after.at.before, opener)])
    for extra in [token for token in reversed(tokens) if token.text == closer.text][:MOST_PLACES]:
        yield Guess("bracket", extra.at, sentence, advice, [(extra.at, "")])
    for before, after in pairwise(tokens):
        if before.text in ("=", "(", ",") and after.is_value:
            yield Guess("bracket", closer.at, sentence, advice, [(after.at.before, opener)])
