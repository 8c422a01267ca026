"""What a student handed in: its files, its archives, and which program they hold."""
