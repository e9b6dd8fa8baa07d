"""What the program's text as a whole rules out: an option that it never spells cannot be passed anywhere."""

import ast
import functools
import re
from collections import Counter
from collections.abc import Callable, Collection

from grader.code.slicing.columns import is_list
from grader.code.slicing.things import CannotFollow

_QUERY_NAME = re.compile(r"@\s*(\w+)")
_UNFINISHED_QUERY = re.compile(r"""@\w*(\{|%|["'] *\+)""")
_FORMULA = re.compile(r"(^|[\w)])\s*~(?![/\\])")
_TERMS = re.compile(r"[~+]|\w\(|^\s*[\w:*]+\s*$")
_WRITING = re.compile(r"\b(out|output|inplace|copy\w*|overwrite\w*)\s*[\"'=]")
_WARNING_FILTERS = re.compile(r"""["'](error|always|default|once|module|all)["']""")
_SEABORN_COLOURS = re.compile("rocket|mako|flare|crest|vlag|icefire")
_IN_BRACKETS = re.compile(r"\[[^][]*:[^][]*\]")  # as in `x[:, None]`
_NO_SEED = re.compile(r"(?<!is )(?<!is not )\bNone\b|time|\.get\(|= *[\w.]*[sS]eed\w*\(")
_RECORDS = re.compile(r"\bnames\s*=|dtype\s*=\s*[\[{]|np\.dtype|rec(array|ords|\.)|\.np[yz]")


class Mentions:
    def __init__(self, trees: list[ast.stmt], text: str, figures: bool, own_modules: Collection[str]) -> None:
        self.trees, self.text = trees, text
        self.figures = figures  # whether somebody looks at one
        self.own_modules = own_modules

    @functools.cached_property
    def query_names(self) -> set[str]:
        if _UNFINISHED_QUERY.search(self.text):
            raise CannotFollow
        return set(_QUERY_NAME.findall(self.text))

    @functools.cached_property
    def formulas(self) -> list[str]:
        """With each text that could be a piece of one, as in `"y ~ " + " + ".join(terms)`."""
        nodes = self._nodes if "~" in self.text else []
        texts = [one.value for one in nodes if isinstance(one, ast.Constant) and isinstance(one.value, str)]
        return list(filter(_TERMS.search, texts)) if any(map(_FORMULA.search, texts)) else []

    @functools.cached_property
    def kept_texts(self) -> list[str]:
        """Those that are put in a variable, as a query is."""
        values = [
            node.value for tree in self.trees for node in ast.walk(tree) if isinstance(node, ast.Assign)
        ]
        written = [one for one in values if isinstance(one, ast.Constant | ast.JoinedStr | ast.BinOp)]
        constants = [
            node.value for one in written for node in ast.walk(one) if isinstance(node, ast.Constant)
        ]
        return [text for text in constants if isinstance(text, str)]

    @functools.cached_property
    def writing(self) -> bool:
        """Whether `**options` may hold `out` or the like."""
        return bool(_WRITING.search(self.text))

    @functools.cached_property
    def other_warning_filters(self) -> bool:
        return any(_WARNING_FILTERS.search(line) for line in self.text.split("\n") if "include=" not in line)

    @functools.cached_property
    def objects(self) -> bool:
        """Whether an array may be told to hold them."""
        return any(word in self.text for word in ("object", "'O'", '"O"'))

    @functools.cached_property
    def missing_seeds(self) -> bool:
        """Whether a variable that serves as a seed may hold the time, or None, as after `s = np.random.seed(1)`."""
        return bool(_NO_SEED.search(_IN_BRACKETS.sub("", self.text)))

    @functools.cached_property
    def records(self) -> bool:
        """Whether an array may have named fields, of which a list picks a view and no copy."""
        return bool(_RECORDS.search(self.text))

    @functools.cached_property
    def imports_matplotlib(self) -> bool:
        return self.figures or "import matplotlib" in self.text or "from matplotlib" in self.text

    @functools.cached_property
    def needs_plotting_imports(self) -> bool:
        """Whether importing seaborn or the like could change a plot that does not use it."""
        return not self.imports_matplotlib or bool(_SEABORN_COLOURS.search(self.text))

    @functools.cached_property
    def whole_numbers(self) -> set[str]:
        """The names that stand for a fixed number wherever they are used, as `SEED` does."""
        return self._always(lambda value: type(getattr(value, "value", None)) is int)

    @functools.cached_property
    def lists(self) -> set[str]:
        """The names that stand for a list or an array wherever they are used."""
        return self._always(is_list)

    def _always(self, fits: Callable[[ast.expr], bool]) -> set[str]:
        fitting = Counter(
            node.targets[0].id
            for node in self._nodes
            if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name) and fits(node.value)
        )
        bound = Counter(
            node.id for node in self._nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
        )
        bound.update(node.arg for node in self._nodes if isinstance(node, ast.arg))
        return {name for name, count in fitting.items() if bound[name] == count}

    @functools.cached_property
    def _nodes(self) -> list[ast.AST]:
        return [node for tree in self.trees for node in ast.walk(tree)]
