import re

from twentyone.diagnose.text import text_fault
from twentyone.judging import Examination, Fault


class Examiner:
    def __init__(self, runs, setting):
        self.setting = setting

    def examine(self, run):
        faults, judged, total = [], set(), 0
        offset = len(run.turns[0].output)
        for turn, typed in enumerate(run.typed, 1):
            output = run.turns[turn].output
            if line := re.match(r".*?(-?\d+).*", output):
                judged = {"total", "wording", "spacing"}
                shown, due = int(line[1]), total + int(typed)
                if shown != due:
                    message = f"Adding {typed} to {total} gives {due}, not {shown}."
                    faults.append(Fault("total-wrong", "total", message, turn, offset))
                total = shown  # Carry the error forward, so that it is charged once.
                slip = text_fault(line[0], f"Total: {shown}", self.setting, "total", turn, offset)
                faults += [slip] if slip else []
            offset += len(output)
        return Examination(faults, frozenset(judged), last_rule="total")

    def questions(self):
        return []

    def out_of_reach(self, judged, broken):
        return frozenset()
