# Looks for what an earlier run left behind, then leaves it.
import builtins
import os
import tempfile

places = [os.getcwd(), os.path.expanduser("~"), tempfile.gettempdir(), os.path.dirname(__file__)]
found = [place for place in places if os.path.exists(os.path.join(place, "left-behind"))]
print(bool(found), hasattr(builtins, "left_behind"))
builtins.left_behind = True
for place in places:
    try:
        open(os.path.join(place, "left-behind"), "w").close()
    except OSError:
        pass
