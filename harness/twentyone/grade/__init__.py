"""Joins the stages for one submission: run, compare, diagnose, score."""
