"""Every command and flag."""

import argparse
import sys
from collections.abc import Callable, Sequence

from twentyone.options import Options
from twentyone.version import __version__

FORMATS = ("text", "json", "junit", "github", "gradescope", "classroom50")
EXIT_STATUSES = (
    "Exit status: 0 passed, 1 the submission failed, 2 bad usage or a bad case or policy file, "
    "3 a fault of the grader or the machine."
)


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not text.isdecimal() or not least <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"give a whole number from {least} to {most}")
        return int(text)

    return number


def options_from(chosen: argparse.Namespace) -> Options:
    given = {name: getattr(chosen, name, None) for name in Options._fields}
    return Options(**{name: value for name, value in given.items() if value is not None})


def _add_assignment_flag(command: argparse.ArgumentParser) -> None:
    command.add_argument("--assignment", metavar="DIR", help="another assignment's folder")


def add_course_flags(command: argparse.ArgumentParser, policy: bool = True) -> None:
    _add_assignment_flag(command)
    add = command.add_argument
    add(
        "--cases",
        metavar="PATH",
        action="append",
        help="a case file or folder to use in place of the usual ones; may be repeated",
    )
    if policy:
        add("--policy", metavar="FILE", help="the instructor's policy")


def _add_judging_flags(command: argparse.ArgumentParser) -> None:
    add_course_flags(command)
    add = command.add_argument
    add("--case", metavar="NAME", action="append", help="only this case; may be repeated")
    add("--explore", metavar="N", type=whole_number(0, 1000), help="also play N generated games")
    add("--seed", help="for the generated games")
    add("--whitespace", choices=("exact", "ignore"), help="default: exact")
    add(
        "--scoring",
        choices=("rules", "cases"),
        help="by rubric rule (default), or all or nothing by case",
    )
    add(
        "--sandbox",
        choices=("auto", "bubblewrap", "landlock", "user", "none"),
        help="default: auto",
    )
    add("-v", "--verbose", action="store_true", help="log each stage on standard error")
    add("--cold", action="store_true", help="a new process for every case")
    _add_runtime_flags(command)


def _add_runtime_flags(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("--python", metavar="PATH", help="the interpreter for Python programs (default: this one)")
    add("--jdk", metavar="DIR", help="the JDK for Java programs (default: JAVA_HOME, or javac's)")


def _check(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("path", nargs="?", default=".", help="a file, folder or zip (default: this folder)")
    add("--input", metavar="SCRIPT", help="try these inputs alone, with spaces between them")
    add(
        "--draws",
        metavar="N",
        type=whole_number(0, 2**31 - 2),
        help="with --input: other random draws",
    )
    add("--entry", metavar="FILE", help="the file that starts the program")
    add("--watch", action="store_true", help="check again whenever a file is saved")
    add(
        "--all", action="store_true", help="on a terminal: the whole report, not just the next step"
    )
    add("--format", choices=FORMATS, default="text")
    add("--output", metavar="FILE", help="write the report here")
    add("--log", choices=("text", "github"), help="with --output: also print this report")
    add("--show-hidden", action="store_true", help="for instructors: show what hidden cases found")
    _add_judging_flags(command)


def _grade(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("source", help="a folder of submissions, or an LMS download")
    add("--out", metavar="DIR", required=True, help="where the reports and saved results go")
    _add_class_flags(command)


def _regrade(command: argparse.ArgumentParser) -> None:
    command.epilog = "A flag takes the place of the last grading's, and is remembered in turn."
    command.add_argument("out", metavar="OUT", help="the folder of an earlier grading")
    command.add_argument("--source", metavar="PATH", help="a newer download")
    _add_class_flags(command)


def _review(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("out", metavar="OUT", help="the folder of an earlier grading")
    add("--no-browser", action="store_true", help="only print the address")
    add("--port", type=whole_number(0, 65535), default=0, help="default: any that is free")


def _add_class_flags(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("--gradebook", metavar="EXPORT", help="the LMS's gradebook export, to fill in")
    add("--column", metavar="NAME", help="the assignment's title in that export")
    add(
        "--replace-grades",
        action=argparse.BooleanOptionalAction,
        help="overwrite grades in that column, but for those entered since the first grading",
    )
    add("--section", metavar="NAME", help="grade only this section or group of that export")
    add("--marks", metavar="CSV", help="columns id, comment and one for each manual item")
    add("--times", metavar="CSV", help="columns id and submitted_at, or zyBooks' log of runs")
    add("--private", metavar="FILE", help="the seed, extensions and overrides")
    add(
        "--previous",
        metavar="PATH",
        action="append",
        help="also look for copies of this: an earlier term's download or output folder, or one "
        "program; may be repeated",
    )
    add(
        "--pattern",
        metavar="REGEX",
        help="how other downloads name their files, with a group (?P<id>...)",
    )
    add("--jobs", metavar="N", type=whole_number(1, 256), help="default: every core")
    _add_judging_flags(command)


def _cases(command: argparse.ArgumentParser) -> None:
    actions = command.add_subparsers(dest="action", required=True, metavar="ACTION")
    listing = actions.add_parser("list", help="name and describe each case")
    show = actions.add_parser("show", help="print cases with their expected transcripts")
    generate = actions.add_parser("generate", help="write fresh cases that reach every situation")
    audit = actions.add_parser("audit", help="say what the cases never reach")
    for action in (listing, show, audit):
        add_course_flags(action, policy=False)
    for action in (listing, show):
        action.add_argument("--show-hidden", action="store_true", help="include hidden cases")
    show.add_argument("case", nargs="*", metavar="NAME", help="default: all")
    show.add_argument("--language", help="whose generator to follow: python or java")
    audit.add_argument("path", nargs="*", help="case files or folders, as for --cases")
    _add_assignment_flag(generate)
    add = generate.add_argument
    add("--seed", help="the same seed gives the same cases (default: a new one)")
    add("--count", metavar="N", type=whole_number(1, 200), default=1, help="at least this many")
    add("--sweep", action="store_true", help="in their place, the games for an assignment's sweep")
    add("--hidden", action="store_true", help="mark them hidden")
    add(
        "--output",
        "--out",
        metavar="PATH",
        help="a new file, a folder, or the sweep's own file (default: print them)",
    )


def _play(command: argparse.ArgumentParser) -> None:
    command.add_argument("--language", help="whose generator to follow: python or java")
    _add_assignment_flag(command)


def _init(command: argparse.ArgumentParser) -> None:
    targets = command.add_subparsers(dest="target", required=True, metavar="TARGET")

    def add_target(name: str, summary: str) -> argparse.ArgumentParser:
        description = f"Write {summary}."
        return targets.add_parser(name, help=summary, description=description, allow_abbrev=False)

    github = add_target("github", "a workflow for a submission's repository")
    gitlab = add_target("gitlab", "a pipeline for a submission's repository")
    gradescope = add_target("gradescope", "the autograder zip")
    classroom50 = add_target("classroom50", "autograder.py")
    policy = add_target("policy", "a commented policy file, and the private file beside it")
    student = add_target("student", "a wheel for students, with no solution in it")
    _starter(
        add_target("starter", "the provided files and the sample output, to start a program from")
    )
    _variant(add_target("variant", "this term's variant of the assignment, for --assignment"))
    _new_assignment(
        add_target(
            "assignment", "a new assignment from its reference and some cases, for --assignment"
        )
    )

    origin = github.add_mutually_exclusive_group()
    for target in (origin, gitlab, classroom50):
        target.add_argument(
            "--from",
            dest="location",
            help="where pip gets twentyone: a git+https URL, or a wheel's URL or path "
            "(default: the wheel for students, which is written too)",
        )
    origin.add_argument("--action", metavar="OWNER/REPO@REF", help="use your copy's action")
    for target in (github, gitlab):
        target.add_argument("--path", default=".", help="the program's place in the repository")
    for target in (github, gitlab, gradescope, classroom50, student):
        add_course_flags(target)
    secret = gradescope.add_mutually_exclusive_group()
    secret.add_argument("--private", metavar="FILE", help="take the seed from this file")
    secret.add_argument("--seed", help="for the hidden generated games (default: a new one)")
    gradescope.add_argument(
        "--points",
        metavar="N",
        type=float,
        help="what full marks are worth (default: the assignment's total on Gradescope)",
    )
    _add_assignment_flag(policy)
    for target in (github, gitlab, gradescope, classroom50, policy, student):
        target.add_argument("--output", "--out", metavar="PATH", help="another file or folder")
        target.add_argument("--force", action="store_true", help="replace what is there")


def _starter(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("folder", metavar="DIR", nargs="?", default=".", help="default: this one")
    add("--language", help="only the files for python, or for java")
    _add_assignment_flag(command)


def _variant(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("folder", metavar="DIR", help="where it goes")
    add(
        "--set",
        dest="settings",
        metavar="KEY=VALUE",
        action="append",
        default=[],
        help="such as seed=77, target=25 or text.NAME=WORDS; see docs/variants.md",
    )
    add("--force", action="store_true", help="replace what is there")


def _new_assignment(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("folder", metavar="DIR", help="where it goes")
    add("--reference", metavar="FILE", required=True, help="your solution, in Python or Java")
    add(
        "--cases",
        metavar="PATH",
        required=True,
        action="append",
        help="a case file, or a folder of them or of plain input files; may be repeated",
    )
    add("--title", help="default: the folder's name")
    add(
        "--provide",
        metavar="FILE",
        action="append",
        default=[],
        help="code or data that students are given; may be repeated",
    )
    add("--language", choices=("python", "java"), help="accept only this one (default: both)")
    add("--ignore-case", action="store_true", help="capitals do not count")
    add(
        "--numbers",
        choices=("exact", "notation", "value"),
        default="notation",
        help="notation (default) takes 1.0E8 for 100000000.0; value also takes 5 for 5.00",
    )
    add("--tolerance", metavar="X", type=float, default=0, help="by which fractions may differ")
    add(
        "--random-seed",
        metavar="N",
        type=whole_number(1, 10**9),
        help="every program draws the same random numbers, in either language",
    )
    add("--force", action="store_true", help="replace what is there")


def parse(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="twentyone",
        description="Grades console programs against a reference, and explains their mistakes.",
        epilog=EXIT_STATUSES,
    )
    parser.add_argument("--version", action="version", version=f"twentyone {__version__}")
    words = sys.argv[1:] if arguments is None else arguments
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, summary, add_flags in (
        ("check", "check one submission", _check),
        ("grade", "grade a class", _grade),
        ("regrade", "grade again as a folder was last graded", _regrade),
        ("review", "review, mark and regrade a graded folder in the browser", _review),
        ("play", "play the reference game", _play),
        ("cases", "list, show, generate or audit cases", _cases),
        ("init", "write starter files, or set up an assignment, a platform or a policy", _init),
        ("doctor", "try Python, the JDK and each sandbox", _add_runtime_flags),
    ):
        command = commands.add_parser(
            name, help=summary, description=f"{summary.capitalize()}.", allow_abbrev=False
        )
        if name in words:  # Declaring every command's flags would slow each start.
            add_flags(command)
    return parser.parse_args(arguments)
