"""A small course for the tests of what surrounds grading: marks, times, gradebooks, feedback."""

import csv
import io
import json
import shutil
import zipfile
from pathlib import Path

from support import REFERENCE, edited, write
from twentyone import Options, grade_class
from twentyone.course.batch import rescore

WRONG_CASE = edited(REFERENCE, ('You win!\\n")\n        return', 'You Win!\\n")\n        return'))
HEADER = "Student,ID,SIS User ID,SIS Login ID,Section,Blackjack (31)\n    Points Possible,,,,,50\n"
ROWS = {
    "11": '"Passing, Émile",11,0071,passing@school.test,A',
    "12": '"Late, Student",12,0072,late@school.test,A and B',
    "13": '"Pdf, Student",13,0073,pdf@school.test,B',
    "14": '"Absent, Student",14,0074,absent@school.test,B',
}
UPLOADS = {
    "passingémile_11_901_BlackJack.py": REFERENCE,
    "latestudent_LATE_12_902_game-1.py": WRONG_CASE,  # It loses the 4 points of wording.
    "pdfstudent_13_903_essay.pdf": "%PDF",
}


def export(**grades):
    """Canvas's, with grades given as in id11=40."""
    return HEADER + "".join(f"{row},{grades.get(f'id{id}', '')}\n" for id, row in ROWS.items())


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


class Course:
    """A folder with the instructor's files, and `graded` among them."""

    def __init__(self, folder):
        self.folder, self.out = folder, folder / "graded"

    @classmethod
    def on_canvas(cls, folder):
        files = {"policy.yaml": "", "private.yaml": "", "export.csv": export()}
        write(folder, {"submissions.zip": zipped(UPLOADS), **files})
        return cls(folder).grade(gradebook="export.csv", private="private.yaml")

    def grade(self, source="submissions.zip", **files):
        policy = self.folder / "policy.yaml"
        options = Options(policy=policy if policy.exists() else None, explore=0)
        paths = {name: self.folder / file for name, file in files.items()}
        grade_class(self.folder / source, self.out, options, jobs=1, **paths)
        return self

    def copy(self, folder):
        return Course(shutil.copytree(self.folder, folder / "course"))

    def change(self, **texts):
        """Rewrites files, or sets flags, as the instructor would, and rescores."""
        remembered = self.out / ".saved" / "inputs"
        inputs = json.loads(remembered.read_text())
        for name, text in texts.items():
            if name in ("replace_grades", "section"):
                inputs["flags"][name] = text
                continue
            file = f"{name}.{'yaml' if name in ('policy', 'private') else 'csv'}"
            write(self.folder, {file: text})
            if name in ("marks", "times"):
                inputs["flags"][name] = str(Path(inputs["out"]).with_name(file))
        remembered.write_text(json.dumps(inputs))
        rescore(self.out)
        return self

    @property
    def summary(self):
        return json.loads((self.out / "results.json").read_text())

    @property
    def results(self):
        return {result["id"]: result for result in self.summary["submissions"]}

    @property
    def scores(self):
        return {id: result["score"] for id, result in self.results.items()}

    @property
    def warnings(self):
        return " ".join(self.summary["warnings"])

    def flags(self, id):
        return {note["code"] for note in self.results[id]["review"]} - {"near-copy"}

    def page(self, id):
        return (self.out / self.results[id]["feedback"]).read_text("utf-8")

    def rows(self, name="gradebook.csv", codec="utf-8-sig", separator=","):
        text = (self.out / name).read_bytes().decode(codec)
        return list(csv.reader(io.StringIO(text), delimiter=separator))

    @property
    def grades(self):
        """Of Canvas's gradebook."""
        return {row[1]: row[5] for row in self.rows()[2:]}
