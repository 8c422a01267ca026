"""twentyone regrade"""

import argparse
import functools
from pathlib import Path

from twentyone.cli.grade import run_and_report
from twentyone.course.batch import Request, regrade
from twentyone.options import Options


def run(chosen: argparse.Namespace) -> int:
    given = {name: getattr(chosen, name, None) for name in (*Request._fields, *Options._fields)}
    changes = {name: value for name, value in given.items() if value is not None}
    if not chosen.cold:
        del changes["cold"]
    out = Path(chosen.out)
    return run_and_report(functools.partial(regrade, out, changes), out)
