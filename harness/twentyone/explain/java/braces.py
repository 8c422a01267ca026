"""Where a brace is missing or left over. javac notices only far below; the indentation knows."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from twentyone.explain.brackets import pairs
from twentyone.explain.guess import Guess, Scene, code, line_below
from twentyone.explain.source import Source, Token

MOST_WEIGHED = 40
MOST_TRIED = 4
NO_HEADERS = ("case", "default", "import", "package")


class Mark(NamedTuple):
    """A brace, or the start of a line."""

    text: str
    depth: int  # of its line; for an opener, of the line on which its statement starts
    token: Token
    leads: bool  # It is first on its line.


class Misfit(NamedTuple):
    position: int  # among the marks
    opener: Mark | None
    is_outside: bool  # It stands where the opener's block should be over.


def unbalanced(scene: Scene) -> Iterator[Guess]:
    source = scene.source
    lacking = len(source.named("{")) - len(source.named("}"))
    if not lacking:
        return
    marks = _marks(source)
    options = list(_unclosed(source, marks) if lacking > 0 else _unopened(source, marks))
    weighed = sorted(options[:MOST_WEIGHED], key=lambda option: len(_misfits(option[1])))
    yield from (guess for guess, _ in weighed[:MOST_TRIED])
    last = source.tokens[-1]
    if lacking > 0:
        sentence = "The file has more `{` than `}`, so a block is never closed."
        advice = "Let your editor indent the file, and look for a block that goes on too long."
        changes = [line_below(source, last.at.line, "}" * lacking)]
        yield Guess("brace", last.at, sentence, advice, changes)
    elif last.text == "}":
        sentence = "The file has more `}` than `{`."
        advice = "Let your editor indent the file, and look for a block that ends too soon."
        yield Guess("brace", last.at, sentence, advice, [(last.at, "")])


def _marks(source: Source) -> list[Mark]:
    opened = {closer: opener for opener, closer in pairs(source.tokens, "(")[0].items()}
    marks = []
    for before, token in zip([None, *source.tokens], source.tokens, strict=False):
        line = token.at.line
        leads = before is None or before.at.line < line
        if token.text == "{" and before in opened and not leads:
            line = opened[before].at.line
        if token.text in ("{", "}") or (leads and token.text not in ("case", "default")):
            marks.append(Mark(token.text, source.depth(line), token, leads))
    return marks


def _misfits(marks: Sequence[Mark]) -> list[Misfit]:
    misfits, stack = [], list[Mark]()
    for position, mark in enumerate(marks):
        top = stack[-1] if stack else None
        if mark.text == "}":
            if top is None or (mark.leads and mark.depth != top.depth):
                misfits.append(Misfit(position, top, top is not None and mark.depth < top.depth))
            del stack[-1:]
        elif mark.leads and top and mark.depth <= top.depth:
            misfits.append(Misfit(position, top, True))
        if mark.text == "{":
            stack.append(mark)
    return misfits + [Misfit(len(marks), opener, True) for opener in stack[-1:]]


def _unclosed(source: Source, marks: list[Mark]) -> Iterator[tuple[Guess, list[Mark]]]:
    """Each guess comes with the marks as they would then be."""
    seen = set()
    for position, opener, is_outside in _misfits(marks):
        if not (opener and is_outside) or opener in seen:
            continue
        seen.add(opener)
        following = marks[position].token.at.line if marks[position:] else len(source.lines) + 1
        line, first = source.above(following)[0], opener.token.at.line
        guess = Guess(
            "brace",
            source.code_on(line),
            f"The `{{` on line {first} is never closed: by the indentation, its block ends here.",
            "Each `{` needs a `}` after the last line of its block.",
            [line_below(source, line, "}", " " * opener.depth)],
        )
        yield guess, [*marks[:position], opener._replace(text="}", leads=True), *marks[position:]]


def _unopened(source: Source, marks: list[Mark]) -> Iterator[tuple[Guess, list[Mark]]]:
    for position, _, is_outside in _misfits(marks)[:MOST_WEIGHED]:
        if is_outside:
            continue
        closer = marks[position]
        outer = (n for n in source.above(closer.token.at.line) if source.depth(n) <= closer.depth)
        header = next(outer, 0)
        words = source.words_on(header)
        if words and words[-1] not in (";", "{", "}", ":") and words[0] not in NO_HEADERS:
            end = source.on(header)[-1]
            guess = Guess(
                "brace",
                end.at._replace(start=end.at.end, end=end.at.end + 1),
                f"{code(source.text_at(source.code_on(header)))} opens no block, but line "
                f"{closer.token.at.line} closes one for it.",
                "A block starts with `{`.",
                [(end.at.after, " {")],
            )
            at = sum(mark.token.at <= end.at for mark in marks)
            yield guess, [*marks[:at], closer._replace(text="{", leads=False), *marks[at:]]
        guess = Guess(
            "brace",
            closer.token.at,
            "This `}` is one too many: by the indentation, no block ends here.",
            "Each `}` closes the nearest `{` that is still open. Check which one that is.",
            [(closer.token.at, "")],
        )
        yield guess, [*marks[:position], *marks[position + 1 :]]
