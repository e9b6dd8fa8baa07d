"""In the child: keeps the matplotlib figures that a student's code draws, and turns them into a picture."""

import functools
import io
import marshal
import sys
from collections import deque
from typing import Any

import numpy as np

from grader.sandbox.wire.protocol import Module, StepId

LONGEST_SIDE = 1000  # pixels
MAX_KEPT = 60
MAX_PICTURES = 4


class Gallery:
    """As on a screen, `plt.show()` and the end of a cell finish a figure, and the next plot starts a new one."""

    def __init__(self) -> None:
        self.drawn: deque[tuple[int, StepId | None, Any]] = deque(maxlen=MAX_KEPT)  # each with its number
        self.count = 0
        self.step: StepId | None = None
        self.cells: dict[int, str] = {}  # per module, the one that is running
        self.cell_of: dict[int, str] = {}  # by a figure's number, where it was begun at the top level
        self.at_top_level: dict[int, tuple[StepId, Any]] = {}
        self.successors: dict[Any, Any] = {}  # what stands in for a figure after `plt.clf()`
        self.finished: Any = None  # the figure that was current at the last `show()` or end of a cell
        self.predecessors: dict[Any, Any] = {}  # what `gcf()` meant, where it had to make a new figure
        self.plt: Any = None

    def open(self) -> None:
        """matplotlib is loaded by now, if the work or a part is known to need it."""
        self.plt = plt = sys.modules.get("matplotlib.pyplot")
        if not plt:
            return
        construct, current = plt.Figure.__init__, plt.gcf

        @functools.wraps(construct)
        def construct_and_keep(figure: Any, *args: Any, **kwargs: Any) -> None:
            construct(figure, *args, **kwargs)
            self.count += 1
            self.drawn.append((self.count, self.step, figure))
            if self.step:
                self.cell_of[self.count] = self.cells[self.step[0]]

        def show(*args: object, **kwargs: object) -> None:
            self.finish()

        def gcf() -> Any:
            if self.finished and not plt.get_fignums():
                self.predecessors[current()] = self.finished
            return current()

        def clear() -> None:
            """What was saved to a file and then cleared away is still the student's figure."""
            if plt.get_fignums() and plt.gcf().get_axes():
                cleared = plt.gcf()
                plt.close()
                self.successors[cleared] = plt.figure(figsize=cleared.get_size_inches())

        plt.Figure.__init__ = construct_and_keep
        vars(plt).update(show=show, clf=clear, gcf=gcf)

    def finish(self) -> None:
        if self.plt.get_fignums():
            self.finished = self.meant_by(self.plt.gcf())
        self.plt.close("all")

    def meant_by(self, answer: Any) -> Any:
        figure = _figure_in(answer)
        return figure if figure and _has_data(figure) else self.predecessors.get(figure, figure)

    def note_step(self, step: StepId, modules: list[Module]) -> None:
        if self.plt:
            self.note_cell(step, marshal.loads(modules[step[0]].steps[step[1]].code).co_filename)

    def note_cell(self, step: StepId, cell: str) -> None:
        if self.plt:
            if self.cells.get(step[0]) != cell:
                self.finish()
            self.step, self.cells[step[0]] = step, cell

    def rename_steps(self, steps: list[int], cells: list[str]) -> None:
        """A shared start knew its steps only by their order. These are each one's step and cell in the file."""
        drawn = list(self.drawn)
        self.drawn.clear()
        self.drawn.extend((number, step and (0, steps[step[1]]), figure) for number, step, figure in drawn)
        self.cell_of = {number: cells[step[1]] for number, step, _ in drawn if step}
        self.step, self.cells[0] = (0, steps[len(cells) - 1]), cells[-1]

    def finish_loading(self) -> None:
        if self.plt:  # else a case would draw into whichever demo came last
            self.finish()
        self.step = None
        self.at_top_level = {number: (step, figure) for number, step, figure in self.drawn if step}

    # The parent calls these.

    def unnamed(self, *answers: Any) -> list[tuple[int, int, int]]:
        """Of the top level's figures that none of these holds: the number, and the module and step that began it."""
        named = [self.meant_by(answer) for answer in answers]
        drawn = _without_blanks([figure for _, figure in self.at_top_level.values() if figure not in named])
        return [(number, *step) for number, (step, figure) in self.at_top_level.items() if figure in drawn]

    def numbered(self, numbers: list[int]) -> list[Any]:
        return [self.at_top_level[number][1] for number in numbers]

    def named(self, answer: Any) -> list[Any]:
        """`answer` is a figure, anything drawn in one, or a function that draws."""
        drawn = []
        if callable(answer):
            import matplotlib.pyplot as plt

            plt.close("all")
            self.finished = None
            before, answer = self.count, answer()
            drawn = [figure for number, _, figure in self.drawn if number > before]
        held = [figure] if (figure := self.meant_by(answer)) else []
        while held and held[-1] in self.successors:
            held.append(self.successors[held[-1]])
        return list(filter(_has_data, held))[-MAX_PICTURES:] or _without_blanks(drawn)

    def pictures(self, cell: str) -> list[bytes | None]:
        """For the web page's Run: what this field drew, and what the calls since then have."""
        own = [figure for number, _, figure in self.drawn if self.cell_of.get(number, cell) == cell]
        return [self.as_png([figure]) for figure in _without_blanks(own)[:MAX_PICTURES]]

    @staticmethod
    def as_png(figures: list[Any]) -> bytes | None:
        """Several stand one above the other."""
        from PIL import Image  # which comes with matplotlib

        pictures = [io.BytesIO() for _ in figures]
        for figure, picture in zip(figures, pictures, strict=True):
            dpi = min(100, LONGEST_SIDE / max(figure.get_size_inches()))
            figure.savefig(picture, format="png", dpi=dpi, metadata={"Software": None})
        if len(pictures) < 2:
            return pictures[0].getvalue() if pictures else None
        images = [Image.open(picture) for picture in pictures]
        whole = Image.new(
            "RGB", (max(one.width for one in images), sum(one.height for one in images)), "white"
        )
        for index, image in enumerate(images):
            whole.paste(image, (0, sum(one.height for one in images[:index])))
        whole.save(picture := io.BytesIO(), "png")
        return picture.getvalue()


def _has_data(figure: Any) -> bool:
    return any(axes.has_data() or axes.texts or axes.tables for axes in figure.get_axes())


def _without_blanks(figures: list[Any]) -> list[Any]:
    """Bare axes count only where there is nothing else."""
    return list(filter(_has_data, figures)) or [figure for figure in figures if figure.get_axes()]


def _figure_in(answer: Any) -> Any:
    from matplotlib.figure import Figure

    while isinstance(answer, list | tuple | np.ndarray) and getattr(answer, "shape", True) and len(answer):
        answer = answer[-1]  # `plt.hist` gives its bars last
    figure = getattr(answer, "figure", None)
    return figure if isinstance(figure, Figure) else None
