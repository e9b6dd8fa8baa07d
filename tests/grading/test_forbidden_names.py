import pytest

FORBIDDEN = [
    "def f(x): return np.array(x) @ [[0, 1], [1, 0]]",
    "def ranked(x): return list(sorted(x))\ndef f(x): return ranked(x)",
    "def f(x): return np.sort(x)",
    "import numpy as other\ndef f(x): return other.sort(x)",
    "from numpy import sort as tidy\ndef f(x): return tidy(x)",
    "from numpy import *\ndef f(x): return sort(x)",
    "from numpy import sort as f",
    "f = np.sort",
    "f = lambda x: sorted(x)",
    "def f(x):\n import numpy as n\n return n.sort(x)",
    "n = np\nm = n\ndef f(x): return m.sort(x)",
    "def f(x): return np.ma.sort(x)",
    "def f(x): return getattr(np, 'sort')(x)",
    "def f(x): return __import__('numpy').sort(x)",
    "def f(x): return g(x)\ndef g(x): return sorted(x)",
    "def f(x, how=sorted): return how(x)",
    "def f(x, sorted=sorted): return sorted(x)",
    "import builtins\ndef f(x): return builtins.sorted(x)",
    "ways = {}\nways['a'] = sorted\ndef f(x): return ways['a'](x)",
    "class Tool:\n def go(self, x): return sorted(x)\ndef f(x): return Tool().go(x)",
    "def f(x): return np.array(x)[np.array(x).argsort()]",
    "from heapq import nsmallest\ndef f(x): return nsmallest(9, x)",
    "import tools\ndef f(x): return tools.go(x)",
    "from tools import go\ndef f(x): return go(x)",
    "try:\n from numpy import sort\nexcept ImportError:\n pass\ndef f(x): return sort(x)",
]
OWN = "def f(x): return [min(x), max(x)]"
ALLOWED = [
    "def f(x):\n mine = [min(x), max(x)]\n theirs = sorted(x)\n if mine != theirs: print('bug')\n return mine",
    "class Own:\n def argsort(self, x): return [min(x), max(x)]\ndef f(x): return Own().argsort(x)",
    "def ranked(x): return sorted(x)\ndef f(x): return ranked(x)",
    f"# not np.sort, nor sorted\n{OWN}",
    f"{OWN}\nprint(f([2, 1]) == sorted([2, 1]))\nnp.sort([1])\nx = np.sort([1])",
    f"import heapq\n{OWN}\ndef check(): return heapq.nsmallest(1, [1])",
    f"def f(x): return sorted(x)\n{OWN}",
    "def f(x):\n 'Like sorted.'\n sorted = [min(x), max(x)]\n return sorted",
    "def sorted(x): return [min(x), max(x)]\ndef f(x): return sorted(x)",
    "def f(x):\n mine = [min(x), max(x)]\n assert mine == sorted(x)\n print(np.sort(x))\n return mine",
    "np.sort([1])\ndef f(x): return [np.min(x), np.max(x)]",
    "import tools\ndef f(x): return tools.own(x)",
]
TOOLS = {"tools.py": "def go(x): return sorted(x)\ndef own(x): return [min(x), max(x)]"}


@pytest.fixture(scope="module")
def grade(exercise):
    return exercise(
        """
        forbid: [np.sort, sorted, heapq, .argsort, "@"]
        given: "def ranked(x): return sorted(x)"
        parts:
          - {name: f, kind: function, examples: ["f([2, 1])"]}
          - {name: least, kind: number, answer: 1}
        """,
        "def f(x): return [min(x), max(x)]",
    )


@pytest.mark.parametrize("code", FORBIDDEN)
def test_a_forbidden_name_is_found(grade, code):
    part = grade(code, **TOOLS)["f"]
    assert (part.status, part.mistake, part.score) == ("wrong", "forbidden", 0)


@pytest.mark.parametrize("code", ALLOWED)
def test_comments_cross_checks_and_own_names_are_allowed(grade, code):
    assert grade(code, **TOOLS)["f"].status == "correct"


def test_typed_answers(grade):
    assert grade("order = sorted([2, 1])\nleast = order[0]")["least"].place.line == 2
    assert grade("least = sorted([2, 1])[0]\nleast += 0")["least"].mistake == "forbidden"
    assert grade("least = sorted([2, 1])[0]\nleast = 1")["least"].status == "correct"
