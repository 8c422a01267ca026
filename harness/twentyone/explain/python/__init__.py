"""Why a Python program does not compile, crashes or does nothing."""
