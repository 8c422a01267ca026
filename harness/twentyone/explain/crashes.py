"""Crashes that are alike in both languages."""

from collections.abc import Sequence

from tree_sitter import Node

from twentyone.explain.guess import Guess, Scene, code
from twentyone.explain.source import field
from twentyone.submission.syntax import text_of


def by_zero(scene: Scene, divisors: Sequence[Node]) -> Guess:
    """`divisors` are those on the line that could be 0."""
    if len(divisors) != 1:
        return Guess("zero", scene.statement, "This line divides by 0.")
    sentence = f"{code(text_of(divisors[0]))} is 0 here, and nothing can be divided by 0."
    advice = "If it may be 0 at this point, test for that before dividing."
    return Guess("zero", scene.source.span(divisors[0]), sentence, advice)


def endless_recursion(scene: Scene, function: Node, noun: str) -> Guess:
    """`noun` is the language's word for a function."""
    sentence = f"{code(field(function, 'name'))} is called again and again, and never returns."
    advice = f"Look for a {noun} that calls itself, or two that call each other."
    return Guess("recursion", scene.statement, sentence, advice)


def missing_file(scene: Scene) -> Guess:
    sentence = "The file that this line opens is not there."
    return Guess("file", scene.statement, sentence, "Only the files that you hand in are.")


def opens_window(scene: Scene) -> Guess:
    sentence = "This line opens a window, and the program must use the console."
    return Guess("window", scene.statement, sentence)
