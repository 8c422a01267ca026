"""Finds programs that may be copies: of each other, or of earlier terms'.

statements and traits read one program. ranking scores the pairs, passages lines a pair up, and
copies makes the results of them.
"""
