"""Lines that are indented too far, or not far enough."""

import re
from collections.abc import Iterable, Iterator
from itertools import takewhile

from twentyone.explain.guess import Change, Guess, Scene, code, line_below
from twentyone.explain.source import Source

HEADERS = ("if", "elif", "else", "while", "for", "def", "class", "try", "except", "finally", "with")
FOLLOWS = {"elif": ("if", "elif"), "else": ("if", "elif"), "except": ("try", "except")}
MOST_LINES = 4  # that are tried as the block of a header


def indentation(scene: Scene) -> Iterator[Guess]:
    source, line = scene.source, scene.line
    above = source.above(line + (not source.on(line)))
    indents = [source.indent(each) for each in source.by_line]
    is_mixed = any("\t" in each for each in indents) and any(" " in each for each in indents)
    if is_mixed:
        yield from _tabs(scene)
    if "expected an indented block" in scene.message:
        named = re.search(r"on line (\d+)", scene.message)
        yield from _no_block(source, int(named[1]) if named else above[0] if above else line)
    elif "unexpected indent" in scene.message:
        yield from _too_far(source, line, above)
    elif "unindent" in scene.message:
        yield from misplaced_branch(scene)
        yield from _between_levels(source, line, above)


def _moved(source: Source, lines: Iterable[int], old: str, new: str) -> list[Change]:
    return [(source.margin(n), new + source.indent(n).removeprefix(old)) for n in lines]


def _run_from(source: Source, line: int, least: int) -> list[int]:
    """This line and those after it that are indented at least so far."""
    return [line, *takewhile(lambda n: source.depth(n) >= least, source.below(line))]


def _with_block(source: Source, line: int) -> list[int]:
    is_header = source.words_on(line)[-1:] == [":"]
    return _run_from(source, line, source.depth(line) + 1) if is_header else [line]


def _tabs(scene: Scene) -> Iterator[Guess]:
    source = scene.source
    tabbed = [line for line in source.by_line if "\t" in source.indent(line)]
    is_rare = 2 * len(tabbed) < len(source.by_line)
    line = min(tabbed, key=lambda n: abs(n - scene.line)) if is_rare else scene.line
    for width in (4, 8, 2):
        yield Guess(
            "tabs",
            source.margin(line),
            "Some lines are indented with tabs and some with spaces, which only look alike.",
            "Indent with spaces only. Most editors can convert a whole file.",
            [(source.margin(n), source.indent(n).expandtabs(width)) for n in tabbed],
            scene.message.startswith("TabError"),
        )


def _no_block(source: Source, header: int) -> Iterator[Guess]:
    head, below = code(source.text_at(source.code_on(header))), source.below(header)
    indent = source.indent(header)
    step = "\t" if "\t" in indent else "    "
    line = below[0] if below else 0
    if line and source.words_on(line)[0] not in (*FOLLOWS, "def", "class", "finally"):
        sentence = f"This line is not indented, so nothing belongs to {head}."
        advice = f"Indent the lines that belong to line {header} further than that line."
        at, old, depth = source.code_on(line), source.indent(line), source.depth(line)
        after = source.below(_with_block(source, line)[-1])[:1]
        if after and source.depth(after[0]) > source.depth(header):
            # The rest of the block is in place.
            changes = _moved(source, _with_block(source, line), old, source.indent(after[0]))
            yield Guess("block", at, sentence, advice, changes)
        if depth == source.depth(header):
            run = _run_from(source, line, depth)
            starts = [n for n in run[1:] if source.depth(n) == depth]
            branch = next((n for n in starts if source.words_on(n)[0] in FOLLOWS), None)
            ends = [branch] if branch and branch in starts[: MOST_LINES * 3] else []
            for end in dict.fromkeys([*ends, *starts[:MOST_LINES], run[-1] + 1]):
                changes = _moved(source, [n for n in run if n < end], old, indent + step)
                yield Guess("block", at, sentence, advice, changes)
            return
    yield Guess(
        "block",
        source.code_on(header),
        f"Nothing is written under {head}.",
        "Write its block, indented. Until then, the word `pass` can stand there.",
        [line_below(source, header, "pass", indent + step)],
    )


def _too_far(source: Source, line: int, above: list[int]) -> Iterator[Guess]:
    old, new = source.indent(line), source.indent(above[0]) if above else ""
    head = code(source.text_at(source.code_on(line)))
    sentence = f"{head} is indented further than the line before it, which opens no block."
    advice = "Line it up with the statements that it belongs with."
    # The line before may be the one that is out of place.
    if len(above) > 1 and source.depth(above[1]) >= source.depth(line):
        yield Guess(
            "indent",
            source.code_on(above[0]),
            f"{code(source.text_at(source.code_on(above[0])))} is indented less than the lines "
            "around it.",
            advice,
            [(source.margin(above[0]), old)],
        )
    for lines in (_run_from(source, line, source.depth(line)), _with_block(source, line), [line]):
        yield Guess(
            "indent", source.margin(line), sentence, advice, _moved(source, lines, old, new)
        )


def _between_levels(source: Source, line: int, above: list[int]) -> Iterator[Guess]:
    levels: list[int] = []  # a line of each block that is open here
    for each in above:
        if not levels or source.depth(each) < source.depth(levels[-1]):
            levels.append(each)
    depth, old = source.depth(line), source.indent(line)
    advice = "Indent it exactly as far as the statements that it belongs with."
    # If a block's first line is too deep, the next one is what Python stumbles over.
    if len(above) > 1 and source.depth(above[1]) < depth and source.words_on(above[1])[-1] == ":":
        head = code(source.text_at(source.code_on(above[0])))
        sentence = f"{head} is indented further than the rest of its block."
        changes = [(source.margin(above[0]), old)]
        is_sure = depth % 4 == 0
        yield Guess("level", source.margin(above[0]), sentence, advice, changes, is_sure)
    sentence = f"{code(source.text_at(source.code_on(line)))} lines up with no line above it."
    for level in sorted(levels, key=lambda each: abs(source.depth(each) - depth))[:2]:
        is_outward = source.depth(level) < depth
        same = takewhile(lambda n: source.depth(n) == depth, source.below(line))
        run = _run_from(source, line, depth) if is_outward else [line, *same]
        for lines in ([line], run, _with_block(source, line)):
            changes = _moved(source, lines, old, source.indent(level))
            yield Guess("level", source.margin(line), sentence, advice, changes)


def misplaced_branch(scene: Scene) -> Iterator[Guess]:
    """An `else` or the like that does not stand straight under its `if`."""
    source, line = scene.source, scene.line
    tokens = source.on(line)
    if not tokens or tokens[0].text not in FOLLOWS:
        return
    if scene.column > tokens[0].at.end and "unindent" not in scene.message:
        return
    word, depth = tokens[0].text, source.depth(line)
    partner = FOLLOWS[word][0]
    sentence = f"This {code(word)} has no {code(partner)} straight above it."
    advice = (
        f"Indent it exactly as far as its {code(partner)}, and all that is between them further."
    )
    above = source.above(line)
    inside = takewhile(lambda n: source.depth(n) >= depth, above)
    level = [n for n in inside if source.depth(n) == depth]
    strays = list(takewhile(lambda n: source.words_on(n)[0] not in HEADERS, level))
    header = level[len(strays) : len(strays) + 1]
    if strays and header and source.words_on(header[0])[0] in FOLLOWS[word]:
        inner = source.indent(source.below(header[0])[0])
        yield Guess(
            "branch",
            source.code_on(strays[-1]),
            f"This line ends the {code(partner)} above it, so the {code(word)} on line {line} "
            "has nothing to follow.",
            f"Indent it into the block, or move it below the {code(word)}.",
            [(source.margin(n), inner) for n in strays],
        )
    least = 10**6
    for each in above:
        if source.depth(each) < least:
            least = source.depth(each)
            if source.words_on(each)[0] in FOLLOWS[word] and least != depth:
                for lines in (_with_block(source, line), [line]):
                    changes = _moved(source, lines, source.indent(line), source.indent(each))
                    yield Guess("branch", tokens[0].at, sentence, advice, changes)
    if level and source.words_on(level[0])[0] == "else":
        sentence = f"This {code(word)} comes after the `else` of line {level[0]}."
        advice = "An `if` has one `else` at most, and it comes last."
    yield Guess("branch", tokens[0].at, sentence, advice)
