"""Three assignments with only a reference and cases, each solved in both languages."""

from support import ROOT, edited, twentyone, write

ASSIGNMENTS = ROOT / "tests" / "assignments"
GIVEN = {
    "calculator": ("calculator.py", "cases.yaml"),
    "converter": ("Converter.java", "inputs"),
    "connect_four": ("connect_four.py", "cases.yaml"),
}


def init_assignment(folder, reference, cases, *flags):
    return twentyone(
        "init", "assignment", folder, "--reference", reference, "--cases", cases, *flags
    )


def make(name, folder):
    reference, cases = (ASSIGNMENTS / name / each for each in GIVEN[name])
    done = init_assignment(folder / name, reference, cases)
    assert done.returncode == 0, done.stderr
    return folder / name, done.stdout


def solution(name, language):
    """As one file."""
    files = sorted((ASSIGNMENTS / name).glob("*.py" if language == "python" else "*.java"))
    return files[0].name, "".join(file.read_text() for file in files)


def hand_in(folder, name, language, *replacements):
    file, text = solution(name, language)
    return write(folder, {file: edited(text, *replacements)})
