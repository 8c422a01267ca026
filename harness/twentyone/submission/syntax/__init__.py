"""Reads Python and Java source without running it."""

from twentyone.submission.syntax.outlines import Outline, outline
from twentyone.submission.syntax.trees import line_of, parse, text_of, within

__all__ = ["Outline", "line_of", "outline", "parse", "text_of", "within"]
