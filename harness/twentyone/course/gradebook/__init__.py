"""Reads an LMS's gradebook export, and fills it in."""
