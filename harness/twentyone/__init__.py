"""Grades console programs against a reference and explains their mistakes."""
