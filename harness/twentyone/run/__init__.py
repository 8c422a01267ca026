"""Everything that starts a process or runs a program."""
