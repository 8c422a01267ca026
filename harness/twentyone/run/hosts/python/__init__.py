"""The host for Python programs. It is copied into the sandbox under another name."""
