# Puts terminal escape sequences everywhere that a report might quote.
import sys

print("START GAME #1\x1b]0;title\x07\x1b[2J\x9b31m\r\u202e")
print("\x1b[31m", file=sys.stderr)
raise ValueError("\x1b[2J")  # 
