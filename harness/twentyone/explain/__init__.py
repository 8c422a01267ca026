"""Compile errors and crashes in a beginner's words. Nothing here runs a program."""
