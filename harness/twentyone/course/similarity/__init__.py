"""Finds programs that nearly copy another."""
