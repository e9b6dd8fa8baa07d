"""The benchmark's assignment, and classes of students whose scores are known and whose files all differ."""

import random
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import yaml

from tests.commands import notebook, write_files

CASES = 10
# Per function: right ways to write it, then a wrong one. {v} is a variable that each student names otherwise.
FUNCTIONS = {
    "mse(y, guess)": [
        "{v} = np.asarray(y) - guess\nreturn np.mean({v} ** 2)",
        "{v} = 0\nfor a, b in zip(y, guess):\n    {v} += (a - b) ** 2\nreturn {v} / len(y)",
        "{v} = np.asarray(y) - guess\nreturn np.sum({v} ** 2)",
    ],
    "descend(x, y, rate, steps)": [
        "w = b = 0.0\nfor _ in range(steps):\n    {v} = w * x + b - y\n"
        "    w, b = w - rate * 2 * np.mean({v} * x), b - rate * 2 * np.mean({v})\nreturn w, b",
        "{v} = np.zeros(2)\nX = np.column_stack([x, np.ones(len(x))])\nfor _ in range(steps):\n"
        "    {v} -= rate * 2 * X.T @ (X @ {v} - y) / len(x)\nreturn {v}",
        "w = b = 0.0\nfor _ in range(steps):\n    {v} = w * x + b - y\n"
        "    w, b = w - rate * np.mean({v} * x), b - rate * np.mean({v})\nreturn w, b",
    ],
    "entropy(counts)": [
        "{v} = counts[counts > 0] / counts.sum()\nreturn -np.sum({v} * np.log2({v}))",
        "{v} = sum(counts)\nreturn -sum(c / {v} * np.log2(c / {v}) for c in counts if c)",
        "{v} = counts[counts > 0] / counts.sum()\nreturn -np.sum({v} * np.log({v}))",
    ],
    "square(m)": ["{v} = m @ m\nreturn {v}", "{v} = np.dot(m, m)\nreturn {v}", "{v} = m * m\nreturn {v}"],
    "predict(X, y, query, k)": [
        "{v} = np.argsort(np.linalg.norm(X - query, axis=1))[:k]\nreturn y[{v}].mean()",
        "{v} = sorted((np.sqrt(((row - query) ** 2).sum()), t) for row, t in zip(X, y))\n"
        "return sum(t for _, t in {v}[:k]) / k",
        "{v} = np.argsort(np.linalg.norm(X - query, axis=1))[1 : k + 1]\nreturn y[{v}].mean()",
    ],
}
NAMES = [signature.partition("(")[0] for signature in FUNCTIONS]


def definition(signature, body, variable="value"):
    return f"def {signature}:\n" + "".join(f"    {line}\n" for line in body.format(v=variable).splitlines())


REFERENCE = "import numpy as np\n" + "".join(definition(s, ways[0]) for s, ways in FUNCTIONS.items())


def calls(steps):
    """Per function, its cases as source text. `steps` of descent set how much work the students' code is."""
    rng = np.random.default_rng(0)

    def array(*shape):
        return f"np.array({rng.uniform(0, 3, shape).round(3).tolist()})"

    def one_of_each(n):
        return [
            f"mse({array(n)}, {array(n)})",
            f"descend({array(n)}, {array(n)}, 0.02, {steps})",
            f"entropy(np.array({rng.integers(1, 30, n // 3).tolist()}))",
            f"square({array(n // 3, n // 3)})",
            f"predict({array(n, 2)}, {array(n)}, {array(2)}, 3)",
        ]

    return dict(zip(NAMES, map(list, zip(*map(one_of_each, range(8, 8 + CASES)), strict=True)), strict=True))


def assertions(steps):
    """Per function, its cases as the peers want them: statements that hold the expected values."""
    names = {}
    exec(REFERENCE, names)
    return {
        name: [
            f"np.testing.assert_allclose({call}, {np.asarray(eval(call, names)).tolist()}, rtol=1e-6)"
            for call in texts
        ]
        for name, texts in calls(steps).items()
    }


def write_course(folder, steps, seconds=5):
    parts = [
        {"name": name, "kind": "function", "examples": texts[:2], "hidden": texts[2:]}
        for name, texts in calls(steps).items()
    ]
    exercise = {
        "title": "Five functions",
        "prompt": "Write them, with $x^2$.",
        "reference": "five",
        "parts": parts,
    }
    settings = {
        "title": "Benchmark",
        "limits": {"seconds": seconds},
        "assignments": [{"id": "five", "exercises": ["five"]}],
    }
    files = {
        "course.yaml": yaml.dump(settings),
        "exercises/five.yaml": yaml.dump(exercise, width=10**6),
        "reference/five.py": REFERENCE,
    }
    return write_files(folder, files)


@dataclass
class Functions:
    """This assignment, as the graders take one. The module `lab` is the other."""

    steps: int
    seconds: float = 5

    def files(self):
        return {}

    def calls(self):
        return calls(self.steps)

    def assertions(self):
        return assertions(self.steps)

    def write_course(self, folder):
        return write_course(folder, self.steps, self.seconds)


@dataclass
class Student:
    id: str
    cells: list[str]  # the imports and a demo come first, then one per function
    score: int


def students(count, stuck_every=0):
    """One function in eight is wrong."""
    rng = random.Random(count)
    for number in range(count):
        ways = [2 if rng.random() < 1 / 8 else rng.randrange(2) for _ in NAMES]
        cells = [
            definition(s, FUNCTIONS[s][way], f"v{number}") for s, way in zip(FUNCTIONS, ways, strict=True)
        ]
        if stuck_every and number % stuck_every == 0:
            cells[0], ways[0] = "def mse(y, guess):\n    while True:\n        pass\n", 2
        cells[-2] += f"\nprint(square(np.eye(2) * {number}))\n"
        yield Student(f"s{number:05}", ["import numpy as np\n", *cells], sum(way != 2 for way in ways))


def write_class(folder: Path, people, notebooks):
    folder.mkdir(parents=True)
    for student in people:
        content = notebook(*student.cells) if notebooks else "\n".join(student.cells).encode()
        (folder / f"{student.id}.{'ipynb' if notebooks else 'py'}").write_bytes(content)
    return folder
