"""Finds programs that may be copies: of each other, of earlier terms', or of our published ones.

statements and traits read one program. ranking scores the pairs, passages lines a pair up, and
copies makes the results of them. likeness and fingerprints serve the `near-copy` flag.
"""
