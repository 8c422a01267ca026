"""A program that plays one input with each of many edits, all in one process.

A process for each edit costs more than the edit does, and most edits show just what another did.
For each it prints a digest of all that it printed, read and drew, and of how it ended.
"""

from collections.abc import Sequence

from twentyone.mend.code import Edit
from twentyone.model import Inputs

# It stands before the source, which is kept so that the host prepares the same imports.
SCREENER = """\
import sys
source, edits, inputs, full_tank = {data!r}, eval({edits!r}), {inputs!r}, {fuel}
first, end = map(int, input().split())
keyboard, screen, modules = sys.stdin, sys.stdout, dict(sys.modules)
class Over(BaseException):
    pass
def note(event):
    global stops
    if stops:
        stops += 1
        if stops > 20:  # It catches everything, in a loop. This read has no input, so ends all.
            keyboard.readline()
        raise Over
    events.append(event)
def stop(why):
    global stops
    note(why)
    stops = 1
    raise Over
class Console:
    write = staticmethod(note)
    def flush(self):
        pass
    def readline(self):
        note(("read",))
        return unread.pop(0) + "\\n" if unread else stop(("waits",))
    def __getattr__(self, name):
        unusual.append(name)
        stop(("unusual",))
def drew(limit, value):
    note(("draw", limit))
    return value
def step(frame, event, _):
    global fuel
    if frame.f_code.co_filename != "edited":
        return None
    fuel -= 1
    if fuel < 0:
        stop(("endless",))
    return step
modules["twentyone_host"].recorder = lambda: drew
for changes in edits[first:end]:
    edited, events, unread, unusual, fuel, stops = source, [], list(inputs), [], full_tank, 0
    for start, finish, text in changes:
        edited = edited[:start] + text.encode() + edited[finish:]
    sys.stdin = sys.stdout = Console()
    try:
        code = compile(edited.decode(), "edited", "exec")
        sys.settrace(step)
        exec(code, {{"__name__": "__main__", "__file__": __file__}})
    except BaseException as error:
        events.append((type(error).__name__,))
    sys.settrace(None)
    if "random" in sys.modules:  # The next edit would get other numbers than in a run of its own.
        break
    for name in sys.modules.keys() - modules.keys():
        del sys.modules[name]
    screen.write("\\n" if unusual else f"{{repr(events).__hash__()}}\\n")
sys.stdin, sys.stdout = keyboard, screen
raise SystemExit
"""


def screener(data: bytes, edits: Sequence[Edit], inputs: Inputs, fuel: int) -> str:
    changes = [sorted((change[:3] for change in edit.changes), reverse=True) for edit in edits]
    return SCREENER.format(data=data, edits=ascii(changes), inputs=inputs, fuel=fuel)
