"""The student's side of a pair: runs the notebook statement by statement, and serves the tests in between."""

import builtins
import collections
import contextlib
import importlib
import inspect
import linecache
import marshal
import sys
import types
from typing import Any

from grader.sandbox.child.failures import describe
from grader.sandbox.child.figures import Gallery
from grader.sandbox.child.pair.copies import overwrite
from grader.sandbox.child.pair.operations import ON_STUDENTS_OBJECTS
from grader.sandbox.child.pair.peer import Line, Peer
from grader.sandbox.child.pair.stand_in import origin_of
from grader.sandbox.child.printed import Printed
from grader.sandbox.child.shared_start import Begun
from grader.sandbox.child.stand_ins.workers import student_globals
from grader.sandbox.wire.pair import Begin, Done, EndCell, Order, RunStatement

CALLS_BEFORE_COPYING = 2000  # of one function of the test's; each such call is a trip between processes


class StudentSide:
    def __init__(self, line: Line, begin: Begin, begun: Begun | None) -> None:
        sys.modules["__main__"] = main = begun.module if begun else types.ModuleType("__main__")
        self.names = vars(main)
        self.names["__builtins__"] = builtins
        student_globals[:] = [self.names]
        for name, text in begin.sources.items():
            linecache.cache[name] = (len(text), None, [f"{line}\n" for line in text.split("\n")], name)
        operations: dict[str, Any] = ON_STUDENTS_OBJECTS | {
            "names": lambda wanted: {name: self.names[name] for name in wanted if name in self.names},
            "bind": self.bind,
            "patch": self.patch,
            "change": self.change,
            "import": importlib.import_module,
            "source": inspect.getsourcelines,
            "hasattr": hasattr,
            "evaluate": self.evaluate,
            "pyplot": lambda name, args: getattr(importlib.import_module("matplotlib.pyplot"), name)(*args),
        }
        self.peer = Peer(line, begin, operations, self.ask)
        self.printed = begun.printed if begun else Printed()
        self.calls: collections.Counter[int] = collections.Counter()
        self.unpatched: dict[tuple[str, str], Any] = {}
        self.formulas: dict[int, Any] = {}
        if begun:
            begun.join_pair(self.peer.files, begin.shared)
            self.peer.generators.forget()

    def bind(self, values: dict[str, Any], deleted: list[str]) -> None:
        self.names.update(values)
        for name in deleted:
            self.names.pop(name, None)

    def evaluate(self, how: str, text: str, known: dict[str, Any]) -> tuple[Any, dict[str, Any]]:
        """The value, and the names that the text has bound."""
        before = self.names | known
        value = getattr(builtins, how)(text, after := dict(before))
        return value, {
            name: one for name, one in after.items() if name not in before or before[name] is not one
        }

    def patch(self, news: list[tuple[str, str, str, Any]]) -> None:
        for module_name, name, what, value in news:
            module = importlib.import_module(module_name)
            original = self.unpatched.setdefault((module_name, name), getattr(module, name, None))
            setattr(module, name, value if what == "set" else original)
            if what == "deleted":
                delattr(module, name)

    def change(self, news: list[tuple[Any, str, Any]]) -> None:
        for owner, name, copy in news:
            with contextlib.suppress(TypeError, ValueError, AttributeError):  # it is another object by now
                overwrite(self.names.get(name) if owner is None else getattr(owner, name), copy)

    def ask(self, operation: str, *args: Any) -> Any:
        if operation == "call" and (origin := origin_of(args[0])):
            self.calls[origin.number] += 1
            if self.calls[origin.number] == CALLS_BEFORE_COPYING and (
                found := self.peer.ask("formula", args[0])
            ):
                code, names, defaults = found
                self.formulas[origin.number] = types.FunctionType(marshal.loads(code), names, None, defaults)
            if formula := self.formulas.get(origin.number):
                return formula(*args[1], **args[2])
        return self.peer.ask(operation, *args)

    def obey(self, order: Order) -> Done:
        self.printed.start()
        try:
            if isinstance(order, RunStatement):
                code = marshal.loads(order.code)
                result = eval(code, self.names)
                if code.co_flags & inspect.CO_COROUTINE:
                    importlib.import_module("asyncio").run(result)
            elif isinstance(order, EndCell) and (plt := sys.modules.get("matplotlib.pyplot")):
                figures = [plt.figure(number) for number in plt.get_fignums()[-4:] if order.wants_figure]
                figure = Gallery.as_png([one for one in figures if one.get_axes()]) if figures else None
                plt.close("all")  # as Jupyter does, so that the next cell draws in a new figure
                return Done(figure=figure)
        except BaseException as error:
            return Done(failure=describe(error, self.peer.cells))
        return Done()
