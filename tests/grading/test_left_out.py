"""What is left out of a lab notebook, whatever kinds of part it answers."""

# ruff: noqa: E501

import random
from textwrap import dedent

import pytest
from msgspec.structs import replace

from grader.authoring.handout.notebook import _CHECK_CELL
from grader.code.prepare import Needs, prepare
from grader.grading.pytest_layer.session import grade_batch
from grader.submission.model import Submission
from grader.submission.read import read
from tests.grading import generated_programs
from tests.grading.test_shortcuts import answer_of, code_of, left_out, statements
from tests.notebooks.masters import cell, saved


@pytest.mark.parametrize(
    ("kind", "count"),
    [
        pytest.param(generated_programs.LISTS, 25, id="lists"),
        pytest.param(generated_programs.LISTS, 150, marks=pytest.mark.slow, id="more lists"),
        pytest.param(generated_programs.TABLES, 30, marks=pytest.mark.slow, id="tables"),
    ],
)
def test_programs_that_reuse_their_names_give_the_same_answer(sandbox, kind, count):
    rng, shortened = random.Random(count), 0
    for _ in range(count):
        source, call = generated_programs.generated(rng, kind, 9)
        shortened += bool(code_of(source, ["answer"]).program.unneeded)
        assert answer_of(sandbox, source, ["answer"], call) == answer_of(sandbox, source, None, call), source
    assert shortened > count / 2


START = """
import numpy as np, pandas as pd, matplotlib.pyplot as plt, seaborn as sns
from sklearn.ensemble import RandomForestRegressor as Forest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
df = pd.read_csv("houses.csv")
X = df[["x"]]
"""
# Each statement with a `!` is left out.
LABS = """
model = Forest() | !model.fit(X, df.y) | !guess = model.predict(X) | model = LogisticRegression() | model.fit(X, df.y) | guess = model.predict(X) | answer = guess[0]
model = LogisticRegression().fit(X, df.y) | answer = model | !GridSearchCV(model, {}).fit(X, df.y) | model = Forest() | !model.fit(X, df.y)
!df["guess"] = Forest().fit(X, df.y).predict(X) | answer = df.groupby("k").y.mean() + df.loc[df.x > 1, "y"].sum()
values = X.values | !df["guess"] = Forest().fit(values, df.y).predict(values) | answer = values.sum()
!big = df[df.x > 1] | !big["y"] = 0 | !two = df[["x", "y"]] | !two.dropna(inplace=True) | answer = df.sum()
!from google.colab import drive | !drive.mount("/content/drive") | !import warnings | !warnings.filterwarnings("ignore") | answer = len(df)
answer = df.y.mean() | !import shap | !shap.summary_plot(shap.Explainer(Forest().fit(X, df.y))(X), df)
!print(df.select_dtypes([np.number]).agg([np.mean, len]).columns.tolist()) | !df.resample("W").mean().plot() | answer = df.sample(2)
!import statsmodels.formula.api as smf | !print(smf.ols("y \\x7e x", df).fit().summary()) | answer = df.y.std()
!import statsmodels.formula.api as smf | !print(smf.ols("y \\x7e np.log(x)", df).fit().summary()) | answer = df.y.std()
!drawn = np.random.choice(df.x, 9) | !drawn.sort() | answer = df.x.sum()
!print(getattr(df, "shape"), dir(df), df.__class__.__name__, "df" in globals()) | answer = df.x.max() | !for name in ("min", "max"): print(getattr(df, name)())
def answer(x):~ with np.errstate(all="ignore"): return 1 / x | !import timeit | !timeit.timeit(lambda: answer(df.x))
!import torch | !torch.backends.cudnn.benchmark = True | !class Net(torch.nn.Module):~ def forward(self, x): return x.view(-1) | !net = Net().to("cpu") | !torch.optim.SGD(net.parameters()).step() | !net(torch.from_numpy(X.values)) | answer = X.sum()
df = df.rename(columns=str.lower) | df["k"] = df.k.apply(str.strip) | !df.hist() | !print(dict.fromkeys(df, 0), df.apply(pd.Series.nunique)) | answer = df.y.sum()
import string | def clean(text): return text.translate(str.maketrans("", "", string.punctuation)).lower() | answer = df.k.apply(clean) | !answer.hist()
from collections import defaultdict | groups = defaultdict(list) | for k, y in zip(df.k, df.y): groups[k].append(y) | answer = len(groups) | !plt.plot(groups["a"]) | !for row in map(list, df.k): row.sort()
from pathlib import Path | df = pd.read_csv(Path("houses.csv")) | !df.k.replace({"a": 1}).hist() | answer = df.y.sum()
!import traceback | !try: Forest().fit(X, df.y)~except ValueError: traceback.print_exc(); raise SystemExit(1) | answer = X.sum()
!from tqdm import tqdm | !bar = tqdm(range(9)) | !for _ in bar: bar.set_postfix(n=len(X)); tqdm.write("") | answer = X.sample(2)
!Forest().fit(X, df.y) | pd.options.display.max_rows = 5 | answer = str(df)
!peak = np.maximum.accumulate(df.x) | !plt.imshow(np.rot90(np.subtract.outer(peak, df.y))) | answer = df.x.sum()
!from scipy import ndimage | image = X.values | !plt.imshow(ndimage.gaussian_filter(image, 2)) | answer = image.sum()
A = np.arange(4.0).reshape(2, 2) | !total = np.zeros(2) | !for row in A: total += 2 * row | answer = A.sum()
!rank = pd.Series(Forest().fit(X, df.y).feature_importances_, index=X.columns) | !rank.sort_values(inplace=True) | answer = X.sum()
!sns.pairplot(df) | !sns.lmplot(df, x="x", y="y") | !sns.catplot(df, x="k", kind="box") | !pd.plotting.scatter_matrix(df) | answer = df.sample(2)
!from sklearn import metrics | !metrics.silhouette_score(X, df.k) | !metrics.ConfusionMatrixDisplay.from_predictions(df.k, df.k) | answer = df.sample(2)
import statsmodels.api as sm | fit = sm.OLS(df.y, X).fit() | !plt.stem(fit.get_influence().cooks_distance[0]) | !print(fit.t_test("x = 0")) | answer = fit.params
model = Forest().fit(X, df.y) | !GridSearchCV(Forest(), {}).fit(X, df.y) | answer = model.score(X, df.y), model.feature_importances_.max()
def error(one): return (one.predict(X) - df.y).std() | model = Forest().fit(X, df.y) | !print(error(Forest().fit(X, df.y))) | answer = error(model)
model = Forest().fit(X, df.y) | !plt.plot(model.predict(X)) | answer = df.sample(2)
"""


@pytest.mark.parametrize("lab", LABS.strip().splitlines(), ids=lambda lab: lab[:30])
def test_what_learners_write_around_an_answer_is_left_out(lab):
    lines = [line.replace("\\x7e", "~") for line in statements(lab)]
    skipped, libraries = left_out("\n".join([START, *(line.removeprefix("!") for line in lines)]))
    assert [line for line in lines if line[0] == "!" and line[1:] not in skipped] == []
    assert {"matplotlib", "seaborn", "torch"}.isdisjoint(libraries)


@pytest.mark.parametrize(
    "plot",
    ["stripplot(df)", "catplot(df)", "catplot(df, kind='strip')", "lmplot(df, x='x', y='y', x_jitter=0.1)"],
)
def test_a_plot_that_moves_its_points_at_random_runs_before_a_random_answer(plot):
    assert f"sns.{plot}" not in left_out(f"{START}\nsns.{plot}\nanswer = df.sample(2)")[0]


def test_a_plot_that_resamples_runs_before_a_generator_without_a_seed():
    assert "sns.lmplot(df)" not in left_out(f"{START}\nsns.lmplot(df)\nanswer = np.random.default_rng()")[0]


def test_the_cell_that_ends_a_handout_keeps_nothing_running():
    closing = _CHECK_CELL.format(advice="''", language="'en'")
    assert "print(sorted([1]))" in left_out(f"answer = 1\nprint(sorted([1]))\n{closing}")[0]


def test_a_variable_that_only_a_kept_query_names_runs():
    assert left_out("import duckdb\nrows = [1]\nquery = 'from rows'\nanswer = duckdb.sql(query)")[0] == []


def test_a_file_that_another_imports_runs_whole_and_so_does_each_use_of_it():
    main = "from stock import rest\nprint(next(rest))\nprint(sorted([1]))\nanswer = next(rest)"
    files = {"work.py": main.encode(), "stock.py": b"rest = iter([1, 2])\nprint(3)"}
    code = prepare(read(Submission(id="x", files=files)), Needs(names=["answer"], reads=["answer"]))
    assert [code.line(step).statement.source for step in code.program.unneeded] == ["print(sorted([1]))"]


def with_and_without(sandbox, key, cells):
    """The result, which must not depend on the shortcuts, and the notices of each way."""
    submission = Submission(id="x", files={"lab.ipynb": saved([cell(one) for one in cells])})
    short, whole = grade_batch([submission, replace(submission, takes_shortcuts=False)], key, sandbox)
    assert short.parts == whole.parts
    return short.parts, short.notices, whole.notices


PLOTTING = "import matplotlib.pyplot as plt\nplt.rcParams['figure.figsize'] = 1, 1"
BROKEN_PLOT = "plt.plot([1, 2], [1, 2, 3])"
FIGURES = {
    "a function": (["plt.plot([3, 1])", BROKEN_PLOT, "def chart(): plt.bar([1], [2])", "plt.style.use('ggplot')"], True),
    "a variable": ([BROKEN_PLOT, "chart, ax = plt.subplots()\nplt.plot([2, 1])", "ax.set_title('t')", BROKEN_PLOT], True),
    "up to show": ([f"{BROKEN_PLOT}\nplt.show()\nplt.plot([5, 1])\nchart = plt.plot([2, 1])\nplt.grid()"], True),
    "the last figure": (["plt.plot([2, 1])", "chart = plt.gcf()"], False),
    "a title alone": (["early = plt.plot([1, 2])", "plt.plot([2, 1])", "plt.title(str(len(early)))\nchart = plt.gcf()"], False),
    "a moved point": (["import numpy as np\nat = np.zeros(2)\nchart = plt.gca().add_patch(plt.Circle(at, 0.2))", "at += 0.5"], False),
    "a formatter": (["chart = plt.plot([2, 1])\nplt.gca().xaxis.set_major_formatter(lambda *_: unit)", "unit = 'm'"], False),
    "a late plot": (["draw()\nplt.show()\nchart = plt.plot([5, 3])\ndef draw(): plt.plot([1, 4])"], False),
    "no name": (["plt.plot([2, 1])", "print(1 / 0)"], True),
    "a function that draws nothing": (["def chart(): print('below')", "plt.plot([2, 1])"], False),
}  # fmt: skip


@pytest.fixture(scope="module")
def figure_key(exercise):
    return exercise("parts: [{name: chart, kind: figure}]").key


@pytest.mark.slow
@pytest.mark.parametrize(("cells", "has_unneeded_error"), FIGURES.values(), ids=FIGURES)
def test_a_figure_is_the_same_without_the_other_plots(sandbox, figure_key, cells, has_unneeded_error):
    (part,), notices, all_notices = with_and_without(sandbox, figure_key, [PLOTTING, *cells])
    assert part.status == "manual" and part.figure
    assert not notices and bool(all_notices) == has_unneeded_error


def test_checks_see_all_that_changes_any_part(sandbox, exercise):
    parts = "parts: [{name: rows, kind: value, checks: c.py}, {name: last, kind: function, hidden: [last()]}]"
    checks = """
        def test_rows(student):
            assert student.rows == [1, 2] and student.last() == 3
    """
    key = exercise(parts, "def last(): return 3", {"exercises/c.py": dedent(checks)}).key
    cells = ["rows = [1]", "def last(): return n", "same = rows\nsame.append(2)\nn = 3", "print(rows[9])"]
    parts, notices, all_notices = with_and_without(sandbox, key, cells)
    assert [part.status for part in parts] == ["correct", "correct"]
    assert all_notices and not notices
