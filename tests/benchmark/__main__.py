"""The benchmark: `python -m tests.benchmark [SECTION...]`. Every ratio is of times taken in the same run."""

import collections
import compileall
import itertools
import math
import statistics
import tempfile
from pathlib import Path

import click

from tests.benchmark import graders, lab, work
from tests.benchmark.timing import peak_megabytes, seconds_for
from tests.commands import GRADER, REPOSITORY, write_files

STEPS = 100
FUNCTIONS = work.Functions(STEPS)
PEERS = {"pytest": graders.pytest_per_student, "nbgrader": graders.nbgrader, "otter": graders.otter}


class Bench:
    def __init__(self, folder, size, peers, rounds):
        self.folders = (folder / str(number) for number in itertools.count())
        self.size, self.peers, self.rounds = size, peers, rounds

    def time(self, grader, people, *settings, repeats=1, **options):
        """The median of fresh runs, each with every score checked."""
        times = []
        for _ in range(repeats):
            commands, scores = grader(next(self.folders), people, *settings, **options)
            times.append(seconds_for(commands, worst_status=int(grader is graders.pytest_per_student)))
            if scores and scores() != {student.id: student.score for student in people}:
                raise SystemExit(f"{grader.__name__} gave wrong scores: {scores()}")
        self.last_commands = commands
        return statistics.median(times)

    def compare(self, title, people, task, peers):
        """Ours and the floor are timed before and after each peer, so that a slow spell of the machine hits all."""
        times = collections.defaultdict(list)
        for peer in [*peers, None]:
            for _ in range(self.rounds):
                times["floor"].append(self.time(graders.floor, people, task, True))
                times["--no-hints"].append(self.time(graders.ours, people, task, True, ["--no-hints"]))
                times["exercise-grader"].append(self.time(graders.ours, people, task, True))
            if peer:
                times[peer].append(self.time(PEERS[peer], people, task, True))
        seconds = {name: statistics.median(all_runs) for name, all_runs in times.items()}
        print(f"\n{title:28}seconds  times the floor  times ours")
        for name, taken in seconds.items():
            floor, ours = taken / seconds["floor"], taken / seconds["exercise-grader"]
            print(f"  {name:24}{taken:9.2f}{floor:17.2f}{ours:12.2f}", flush=True)

    def labs(self):
        """Lab notebooks that explore a large table and fit a model, beside the peers."""
        people = list(lab.students(self.size // 2))
        self.compare(f"{len(people)} lab notebooks", people, lab, self.peers)

    def bare(self):
        """Notebooks of five functions and little else, beside the peers."""
        people, task = list(work.students(self.size)), work.Functions(5 * STEPS)
        self.compare(f"{self.size} bare notebooks", people, task, self.peers)

    def parts(self):
        """An assignment of 500 functions, beside one of 50."""
        times = []
        for count in (50, 500):
            code = "".join(f"def f{n}(x):\n    return x + {n}\n" for n in range(count))
            parts = [
                f"{{name: f{n}, kind: function, examples: [f{n}(1)], hidden: [f{n}(2)]}}"
                for n in range(count)
            ]
            files = {
                "course.yaml": "title: T\nassignments: [{id: a, exercises: [e]}]",
                "exercises/e.yaml": f"title: E\nreference: r\nparts: [{', '.join(parts)}]",
                "reference/r.py": code,
            } | {f"class/s{n}.py": f"{code}# {n}" for n in range(max(1, self.size // 10))}
            folder = write_files(next(self.folders), files)
            times.append(
                seconds_for([[GRADER, "grade", folder / "class", "--course", folder, "--jobs", "2"]])
            )
        print(f"\n500 parts take {times[1]:.2f} s, {times[1] / times[0]:.1f} times as long as 50")

    def light(self):
        """Students' code that takes next to no time, so that only our own cost is left."""
        self.compare(f"{self.size} light notebooks", list(work.students(self.size)), work.Functions(1), [])

    def again(self):
        """The bare class once more: after one case is corrected, and after each student changes one function."""
        people, task = list(work.students(self.size)), work.Functions(5 * STEPS)
        first = self.time(graders.ours, people, task, False)
        (command,) = self.last_commands
        exercise = command[command.index("--course") + 1] / "exercises/five.yaml"
        exercise.write_text(exercise.read_text().replace(task.calls()["entropy"][-1], "entropy(np.ones(3))"))
        corrected = seconds_for([command])
        for file in command[2].iterdir():
            file.write_text(file.read_text().replace("def square(m):", "def square(m):\n    m = np.array(m)"))
        changed = seconds_for([command])
        print(f"\n{self.size} scripts: {first:.2f} s at first")
        print(f"  after a corrected case: {corrected:.2f} s, {corrected / first:.2f} of that")
        print(f"  second attempts: {changed:.2f} s, {changed / first:.2f} of that")

    def scale(self):
        """Ten and a hundred times the class, with memory; then again with nothing changed."""
        for size in (10 * self.size, 100 * self.size):
            people = list(work.students(size))
            with peak_megabytes() as peak:
                ours = self.time(graders.ours, people, FUNCTIONS, False)
            again = seconds_for(self.last_commands)
            floor = self.time(graders.floor, people, FUNCTIONS, False)
            print(
                f"\n{size} scripts: {ours:.1f} s, {1000 * ours / size:.1f} ms each, {ours / floor:.2f} times the floor, {peak[0]:.0f} MB"
            )
            print(f"  again, nothing changed: {again:.2f} s, {again / ours:.3f} of the first run", flush=True)

    def stuck(self):
        """One student in twenty never ends."""
        usual = self.time(
            graders.ours, list(work.students(self.size)), work.Functions(STEPS, 1), False, repeats=3
        )
        stuck = self.time(
            graders.ours, list(work.students(self.size, stuck_every=20)), work.Functions(STEPS, 1), False
        )
        print(
            f"\nEach stuck part costs {2 * (stuck - usual) / math.ceil(self.size / 20):.2f} time limits of one worker"
        )

    def large(self):
        """Results of 1,000 by 1,000 numbers, beside the same work returning its first number."""
        times = []
        for ending in ("", "[0, 0]"):
            code = (
                "import numpy as np\ndef f(n):\n    return (np.arange(1e6).reshape(1000, 1000) + n{})"
                + ending
            )
            files = {
                "course.yaml": "title: T\nassignments: [{id: a, exercises: [e]}]",
                "exercises/e.yaml": "title: E\nreference: r\nparts: [{name: f, kind: function, hidden: [f(1), f(2), f(3), f(4)]}]",
                "reference/r.py": code.format(""),
            } | {
                f"class/s{n}.py": code.format(f" + {n + 1}e-11") for n in range(50)
            }  # right, but not to the last bit
            folder = write_files(next(self.folders), files)
            times.append(
                seconds_for([[GRADER, "grade", folder / "class", "--course", folder, "--jobs", "1"]])
            )
        print(f"\nA large result costs {1000 * (times[0] - times[1]) / 200:.1f} ms more than a small one")

    def check(self):
        """A student's cold `grader check` in a handout, beside plain pytest on the same examples."""
        folder = next(self.folders)
        work.write_course(folder / "course", STEPS)
        seconds_for([[GRADER, "release", "--course", folder / "course", "--out", folder / "handout"]])
        examples = {name: lines[:2] for name, lines in work.assertions(STEPS).items()}
        files = {"handout/mine.py": work.REFERENCE, "test_examples.py": graders.pytest_file(examples)}
        mine = write_files(folder, files) / "handout/mine.py"
        commands = [
            [GRADER, "check", mine],
            graders.pytest_command(folder / "test_examples.py", mine),
            [GRADER, "--help"],
        ]
        check, plain, usage = (
            statistics.median(seconds_for([command]) for _ in range(9)) for command in commands
        )
        print(f"\ngrader check: {check:.2f} s, {check / plain:.2f} times plain pytest; --help: {usage:.3f} s")


SECTIONS = ["labs", "bare", "light", "again", "parts", "scale", "stuck", "large", "check"]


@click.command(epilog="\b\n" + "\n".join(f"{name}: {getattr(Bench, name).__doc__}" for name in SECTIONS))
@click.argument("sections", nargs=-1, type=click.Choice(SECTIONS))
@click.option("--size", default=200, help="Students in a class.")
@click.option("--peer", "peers", multiple=True, type=click.Choice([*PEERS, "none"]), help="By default, all.")
@click.option("--rounds", default=2, help="Runs of ours and the floor, before and after each peer.")
def main(sections, size, peers, rounds):
    """Time the grader. With no SECTIONS, all are run."""
    compileall.compile_dir(REPOSITORY / "grader", quiet=1)  # as an install does, and as the peers are
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder), size, [peer for peer in peers or PEERS if peer != "none"], rounds)
        for section in sections or SECTIONS:
            getattr(bench, section)()


if __name__ == "__main__":
    main()
