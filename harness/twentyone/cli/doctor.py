"""twentyone doctor"""

import argparse

from twentyone.cli.arguments import options_from
from twentyone.run.doctor import CAN_HAVE_SANDBOX, examine_machine
from twentyone.text import one_line


def run(chosen: argparse.Namespace) -> int:
    working: set[str] = set()
    for trial in examine_machine(options_from(chosen)):
        print(f"{'FAILED' if trial.problem else 'ok':<7} {trial.subject}", flush=True)
        if trial.problem:
            print(f"        {one_line(trial.problem)}")
        else:
            working |= trial.gives
    missing = {
        "python": "Python programs cannot be checked.",
        "java": "Java programs cannot be checked.",
        "sandbox": "There is no sandbox: `check` runs your own code, and `grade` refuses.",
    }
    ready = "Everything needed to check and to grade is in place."
    if not CAN_HAVE_SANDBOX:  # There is nothing to install, so it is no failure.
        del missing["sandbox"]
        ready = "You can check your own programs here. Grading other people's needs Linux."
    lacks = [sentence for need, sentence in missing.items() if need not in working]
    print("", *lacks or [ready], sep="\n")
    return 3 if lacks else 0
