"""Pasted characters and broken quotes, which are alike in both languages."""

import re
import unicodedata
from collections.abc import Iterator

from twentyone.explain.guess import Change, Guess, Scene, code, lines_of
from twentyone.explain.source import Source, Span, Token

CURLY_DOUBLE = "\u201c\u201d\u201e\u2033"
CURLY_SINGLE = "\u2018\u2019\u00b4\u2032"
LOOKALIKES = {
    **dict.fromkeys("\u2010\u2011\u2013\u2014\u2212", "-"),
    **{"\u00d7": "*", "\u00f7": "/", "\u2264": "<=", "\u2265": ">=", "\u2260": "!="},
    "\u037e": ";",
}


def pasted(scene: Scene) -> Iterator[Guess]:
    source = scene.source
    if first := _straightened(source, scene.line):
        changes = [change for line in source.by_line for change in _straightened(source, line)]
        yield Guess(
            "curly-quote",
            first[0][0],
            "This is a curly quote, as in a document, and code needs straight ones.",
            "Delete the quotes on this line and type them again in your editor.",
            changes,
            also=lines_of(changes),
        )
    odd = [token for token in source.tokens if token.kind == "odd"]
    if not (token := next((each for each in odd if each.at.line == scene.line), None)):
        return
    title = unicodedata.name(token.text, "control character").lower()
    if _is_invisible(token.text):
        same = [each for each in odd if _is_invisible(each.text)]
        sentence = f"There is an invisible character here ({title}), as pasted text often has."
        advice = "Delete it, or type the line again without pasting."
    else:
        same = [each for each in odd if each.text == token.text]
        sentence = f"The character {code(token.text)} ({title}) cannot stand in code."
        advice = "Delete it, and type the sign that you mean on your keyboard."
    changes = [(each.at, _plain(each.text)) for each in same]
    yield Guess("odd-character", token.at, sentence, advice, changes, also=lines_of(changes))


def _is_invisible(character: str) -> bool:
    return unicodedata.category(character) in ("Cc", "Cf", "Zs", "Zl", "Zp")


def _plain(character: str) -> str:
    usual = LOOKALIKES.get(character) or unicodedata.normalize("NFKC", character)
    return usual if usual.isascii() and usual.isprintable() else ""


def _straightened(source: Source, line: int) -> list[Change]:
    """Curly quotes that open or close a text. Those inside one are the student's wording."""
    text, changes = source.line(line), list[Change]()
    curly = CURLY_DOUBLE + CURLY_SINGLE
    suspects = [t for t in source.on(line) if t.kind in ("odd", "unclosed")]
    if not any(mark in token.text for token in suspects for mark in curly):
        return []
    double, single = f'"{CURLY_DOUBLE}', f"'{CURLY_SINGLE}"
    # An apostrophe has a letter after it, and so closes nothing.
    pair = rf"[{double}](?:\\.|[^{double}\\])*[{double}]|[{single}].*?[{single}](?!\w)"
    for found in re.compile(pair).finditer(text, source.margin(line).end):
        for at in (found.start(), found.end() - 1):
            if text[at] in curly:
                changes.append((Span(line, at, at + 1), '"' if text[at] in double else "'"))
    return changes


def quotes(scene: Scene) -> Iterator[Guess]:
    tokens = scene.source.on(scene.line)
    if not tokens or tokens[-1].kind != "unclosed":
        return
    last = tokens[-1]
    opening = re.search("[\"']", last.text)
    assert opening
    quote, start = opening[0], last.at.start + opening.start()
    if last.text[opening.start() :].startswith(quote * 3):
        sentence = "The text that these three quotes open is never closed."
        at = Span(scene.line, start, start + 3)
        yield Guess("quote", at, sentence, "End it with three more of the same.")
        return
    yield from _apostrophe(scene, tokens)
    # With only the end of the statement after it, the odd quote more likely closes a text.
    closes = re.fullmatch(r"[\s);:]*(?:(?:#|//).*)?", last.text[opening.end() :])
    unopened = list(_unopened(scene, tokens, quote, bool(closes)))
    unclosed = list(_unclosed(scene, tokens, quote))
    yield from [*unopened, *unclosed] if closes else [*unclosed, *unopened]


def _apostrophe(scene: Scene, tokens: list[Token]) -> Iterator[Guess]:
    line, text = scene.line, scene.source.line(scene.line)
    for token in tokens:
        end = token.at.end
        if token.kind != "text" or not re.match(r"\w'\w", text[end - 2 : end + 1]):
            continue
        if closing := re.compile(r"'(?!\w)").search(text, end):
            first = text.index("'", token.at.start)
            yield Guess(
                "apostrophe",
                Span(line, end - 1, end),
                "This apostrophe ends the text early, because the text is in single quotes.",
                "Put double quotes around a text that holds an apostrophe.",
                [(Span(line, first, first + 1), '"'), (Span(line, *closing.span()), '"')],
            )
            return


def _unclosed(scene: Scene, tokens: list[Token], quote: str) -> Iterator[Guess]:
    line, text = scene.line, scene.source.line(scene.line)
    texts = [t for t in tokens if t.kind in ("text", "unclosed") and quote in t.text]
    # An earlier text that has swallowed a + was closed by the quote that should open the next.
    overrun = [t for t in texts if t.kind == "text" and re.search(r"[+,(] ?f?.$", t.text)]
    if overrun:
        texts.sort(key=lambda token: token not in overrun)
    else:
        texts.reverse()
    for token in texts[:3]:
        start = text.index(quote, token.at.start)
        ends = re.compile(r"""['"]?(?: ?\+|,(?= ?\w)|\)+ ?[;:{]?\s*(?:$|#|//)|[;:]?\s*$)""")
        found = list(ends.finditer(text, start + 1, token.at.end))
        for end in sorted(found, key=lambda end: end[0].endswith(","))[:4]:
            is_other_quote = end[0][:1] in ("'", '"')
            for shift in (0, 1) if end[0].startswith(" +") else (0,):
                at = end.start() + shift
                yield Guess(
                    "quote",
                    Span(line, start, max(at, start + 1)),
                    f"The text that starts with {code(text[start:at])} has no closing quote.",
                    "End the text with the same kind of quote that it starts with, on this line.",
                    [(Span(line, at, at + is_other_quote), quote)],
                )


def _unopened(scene: Scene, tokens: list[Token], quote: str, is_sure: bool) -> Iterator[Guess]:
    line, text = scene.line, scene.source.line(scene.line)
    closing = text.index(quote)
    starts = [t.at.end for t in tokens if t.text in ("(", "=", "==") and t.at.end <= closing]
    places = [(start, closing) for start in reversed(starts)]
    last = text.rindex(quote)
    places += [
        (t.at.end, last) for t in reversed(tokens) if t.text in ("+", ",") and last > closing
    ]
    for start, end in places[:4]:
        start += len(text[start:end]) - len(text[start:end].lstrip())
        if start < end and quote not in text[start:end]:
            yield Guess(
                "quote",
                Span(line, start, end + 1),
                f"The text that ends with {code(text[max(start, end - 30) : end + 1])} has no "
                "opening quote.",
                "A text needs a quote at each end.",
                [(Span(line, start, start), quote)],
                is_sure,
            )
