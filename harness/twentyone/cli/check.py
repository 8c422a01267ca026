"""twentyone check"""

import argparse
import json
import sys
from pathlib import Path

import twentyone
from twentyone.cli.arguments import options_from
from twentyone.report.style import Style
from twentyone.report.terminal import format_result


def run(chosen: argparse.Namespace) -> int:
    result = twentyone.check(
        chosen.path, options_from(chosen), entry=chosen.entry, show_hidden=chosen.show_hidden
    )
    if chosen.format == "json":
        report = json.dumps(result, indent=1) + "\n"
    else:
        report = format_result(result, Style() if chosen.output else Style.of(sys.stdout))
    if chosen.output:
        Path(chosen.output).write_text(report, "utf-8")
    else:
        sys.stdout.write(report)
    return {"pass": 0, "error": 3}.get(result["verdict"], 1)
