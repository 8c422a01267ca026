"""Mends a program that cannot start, so that the rest of it can be judged."""
