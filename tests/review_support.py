"""A class with something to decide about everyone, and `twentyone review` running on it."""

import contextlib
import json
import re
import subprocess
import time
import urllib.error
import urllib.parse
import urllib.request

from copies_support import disguised, examples
from course_support import HEADER, WRONG_CASE, Course, zipped
from support import COMMAND, REFERENCE, edited, write

MARKUP = "</textarea></script><img src=x onerror=alert(1)>"
WRONG_TIE = edited(REFERENCE, ("It's a tie!", "It's a Tie!"))
ORIGINAL = examples()["python-correct-functions"]
# By Canvas id. Wording is worth 4 of the 100 points, and the gradebook's column is out of 50.
STUDENTS = {
    "11": ("Capital Win", {"game.py": WRONG_CASE + f"# {MARKUP}\n"}),
    "12": ("Capital Tie", {"game.py": WRONG_TIE}),
    "13": (
        "Missing Colon",
        {"game.py": edited(REFERENCE, ("-> None:\n    rng", "-> None\n    rng"))},
    ),
    "14": ("Two Programs", {"first.py": WRONG_CASE, "second.py": REFERENCE}),
    "15": ("Sent Pdf", {"essay.pdf": "%PDF"}),
    "16": ("Original Work", {"game.py": ORIGINAL}),
    "17": ("Renamed Work", {"game.py": disguised(ORIGINAL, "python")}),
    "18": ("Sent Nothing", {}),
}


def download(**replaced):
    """Canvas's, with one student's files given as in id11={...}."""
    return zipped(
        {
            f"{name.lower().replace(' ', '')}_{id}_9{id}_{file}": text
            for id, (name, files) in STUDENTS.items()
            for file, text in replaced.get(f"id{id}", files).items()
        }
    )


def graded_class(folder):
    rows = [f"{name},{id},00{id},s{id}@school.test,A,\n" for id, (name, _) in STUDENTS.items()]
    files = {"policy.yaml": "", "private.yaml": "", "export.csv": HEADER + "".join(rows)}
    write(folder, {"submissions.zip": download(), **files})
    return Course(folder).grade(gradebook="export.csv", private="private.yaml")


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


class Server(contextlib.AbstractContextManager):
    def __init__(self, course):
        self.course = course
        self.process = subprocess.Popen(
            [*COMMAND, "review", str(course.out), "--no-browser"], stdout=subprocess.PIPE, text=True
        )
        self.address = next(line.strip() for line in self.process.stdout if "http:" in line)
        self.origin = re.match(r"http://127\.0\.0\.1:\d+", self.address)[0]

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()

    def ask(self, path, fields=None, **headers):
        """The status and the text of the answer. With `fields` it posts, as a page would."""
        if fields is not None:
            headers = {"Origin": self.origin, **headers}
            fields = urllib.parse.urlencode(fields).encode()
        headers = {name: value for name, value in headers.items() if value}
        request = urllib.request.Request(urllib.parse.urljoin(self.address, path), fields, headers)
        try:
            answer = urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request)
        except urllib.error.HTTPError as error:
            answer = error
        with answer:
            return answer.status, answer.read().decode("utf-8", "replace")

    def form(self, id):
        """What each form of a student's page holds unseen."""
        page = self.ask(f"student?page={id}")[1]
        names = ("seen", "basis", "page")
        return {name: re.search(f'name="{name}" value="(.*?)"', page)[1] for name in names}

    def decide(self, id, kind, **fields):
        status, text = self.ask("decide", {**self.form(id), "kind": kind, **fields})
        assert status == 200, text
        return json.loads(text)["number"]

    @property
    def status(self):
        return json.loads(self.ask("status")[1])

    @property
    def files(self):
        """The course, once its files have caught up."""
        wait_for(lambda: self.status["state"] == "current")
        return self.course
