"""Times twentyone beside check50 and a plain script. Start with run.py."""
