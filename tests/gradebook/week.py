"""A small course, and a grader who runs commands in it."""

import csv
import io
import json
import zipfile

from tests.commands import GRADER, grader, write_files

COURSE = {
    "course.yaml": """\
        title: Arithmetic
        timezone: Europe/Madrid
        assignments:
          - id: lab
            title: Lab 1
            exercises: [doubling]
        """,
    "exercises/doubling.yaml": """\
        title: Doubling
        reference: sums
        parts:
          - {name: double, kind: function, points: 6, examples: [double(1)], hidden: [double(4)]}
          - {name: why, kind: text, points: 4}
        """,
    "reference/sums.py": "def double(x):\n    return 2 * x\n",
}
RIGHT = "def double(x):\n    return x + x\n"
WRONG = "def double(x):\n    return x + 1\n"
WHY = "why = 'It adds x to itself.'\n"


class Week:
    def __init__(self, folder, gradebook=None):
        self.folder = folder
        self.course = write_files(folder / "course", COURSE)
        self.out = self.course / "grades" / "lab"
        self.where = ["--course", self.course, *(["--gradebook", gradebook] if gradebook else [])]

    def run(self, *arguments, **options):
        return grader(*arguments, *self.where, cwd=self.folder, **options)

    def command(self, *arguments):
        return [str(word) for word in (GRADER, *arguments, *self.where)]

    def table(self, *arguments, **options):
        return rows_of(self.run(*arguments, **options).stdout)

    def edit(self, name, old, new):
        text = (self.course / name).read_text()
        assert old in text
        (self.course / name).write_text(text.replace(old, new))

    def policy(self, *lines):
        self.edit("course.yaml", "assignments:", "\n".join([*lines, "assignments:"]))

    def zip(self, name, files):
        with zipfile.ZipFile(self.folder / name, "w") as archive:
            for inner, content in files.items():
                archive.writestr(inner, content)
        return self.folder / name

    def file(self, name, content):
        return write_files(self.folder, {name: content}) / name

    def students(self):
        results = json.loads((self.out / "results.json").read_text("utf-8"))
        return {student["id"]: student for student in results["students"]}

    def scores(self):
        return {id: student["score"] for id, student in self.students().items()}


def rows_of(text):
    return list(csv.reader(io.StringIO(text.lstrip("\ufeff"))))
