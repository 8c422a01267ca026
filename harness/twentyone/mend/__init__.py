"""Finds the cause of a mistake by trying small edits. It knows no assignment."""
