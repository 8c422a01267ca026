"""Zips and tars, read without trusting them and without extracting them."""
