"""Plays a program through games, and gives each its verdict."""
