"""Explains a failing run: parse each turn, predict it, compare the two, explain the difference."""
