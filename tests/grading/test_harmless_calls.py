"""The calls that are listed as changing nothing really change nothing: each is made, on several kinds of argument."""

import collections
import contextlib
import importlib
import inspect
import io
import pickle
import random
import warnings

import numpy as np
import pytest

from grader.code.slicing import library
from grader.code.slicing.columns import NO_COLUMNS

pytestmark = pytest.mark.slow

HARMLESS = ("plain", "new", "copy", "view", "lazy", "draw")
MODULES = """numpy numpy.linalg numpy.fft numpy.random random pandas scipy.linalg scipy.special scipy.stats
    scipy.ndimage numpy.ma sklearn.metrics sklearn.preprocessing statsmodels.stats.stattools statsmodels.stats.diagnostic
    statsmodels.stats.proportion statsmodels.tsa.stattools torch torch.nn.functional""".split()  # noqa: SIM905
DRAWN = []


def samples(library_name):
    matrix = np.array([[3.0, 1, 0], [1, 2, 1], [0, 1, 4]])
    for array in (matrix, np.array([2, 0, 1])):
        yield importlib.import_module("torch").from_numpy(array) if library_name == "torch" else array


@pytest.fixture(autouse=True)
def entropy(monkeypatch):
    """Counts what is drawn from the system."""
    monkeypatch.setattr("numpy.random.bit_generator.randbits", lambda count: DRAWN.append(count) or 1)


def state_of(values, draws):
    generators = {
        library.NUMPY: np.random.get_state,
        library.PYTHON: random.getstate,
        library.ENTROPY: lambda: len(DRAWN),
    }
    kept = [get() for name, get in generators.items() if name not in draws]
    return repr(values), pickle.dumps(kept), np.get_printoptions(), np.geterr()


def changes_something(call, values, draws):
    before = state_of(values, draws)
    with (
        contextlib.suppress(Exception),
        contextlib.redirect_stdout(io.StringIO()),
        warnings.catch_warnings(action="ignore"),
    ):
        call()
    return state_of(values, draws) != before


@pytest.mark.parametrize("module_name", MODULES)
def test_functions(module_name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    module, wrong, tried = pytest.importorskip(module_name), set(), 0
    for name in dir(module):
        path = f"{module_name}.{name}"
        if library.function_rule(path) not in HARMLESS or not callable(function := getattr(module, name)):
            continue
        tried += 1
        for count in range(1, min(2, library.first_output(path)) + 1):
            for values in zip(*(samples(module_name.partition(".")[0]) for _ in range(count)), strict=True):
                if changes_something(lambda: function(*values), values, library.generators_of(path)):  # noqa: B023
                    wrong.add(name)
    assert tried and not wrong
    assert not list(tmp_path.iterdir())


def test_methods():
    pd, plt = pytest.importorskip("pandas"), pytest.importorskip("matplotlib.pyplot")
    plt.switch_backend("Agg")
    makers = [
        lambda: [2, 0, 1],
        lambda: {1: 2},
        lambda: {1, 2},
        lambda: collections.deque([2, 1]),
        lambda: collections.Counter("aab"),
        lambda: np.array([2.0, 0, 1]),
        lambda: pd.Series([2.0, None, 1]),
        lambda: pd.DataFrame({0: [2.0, None, 1], 1: [1, 2, 3]}),
        lambda: pd.Series([2.0, 1], pd.date_range("2020", periods=2)),
        lambda: pd.Index([2, 0, 1]),
        lambda: pd.Categorical([2, 0, 1]),
    ]
    wrong = set()
    for make in makers:
        for name in dir(make()):
            if name.startswith("_") or library.method_rule(name) not in HARMLESS:
                continue
            for arguments in ([], [1], [make()]):
                owner, draws = make(), library.generators_of_method(name)
                if changes_something(lambda: getattr(owner, name)(*arguments), [owner, arguments], draws):  # noqa: B023
                    wrong.add(name)
            plt.close("all")
    assert not wrong


def test_fitting_a_model_changes_neither_its_data_nor_an_unlisted_generator():
    estimators = pytest.importorskip("sklearn.utils.discovery").all_estimators()
    rng, wrong, tried = np.random.default_rng(0), set(), 0
    for name, estimator in estimators:
        path = f"{estimator.__module__.partition('._')[0]}.{name}"
        if library.function_rule(path) == "model" and not name.endswith("CV") and "Learning" not in name:
            tried += 1
            data = [rng.uniform(1, 2, (12, 2)), np.arange(12) % 2]
            own = () if library.is_steady_in("", path) else library.generators_of(path)
            draws = (*own, library.ENTROPY)  # any model is taken to use that
            if changes_something(lambda: estimator().fit(*data), data, draws):  # noqa: B023
                wrong.add(name)
    assert tried > 100 and not wrong


@pytest.mark.filterwarnings("ignore")
def test_the_models_that_are_taken_to_draw_only_to_fit_predict_without_drawing():
    estimators = pytest.importorskip("sklearn.utils.discovery").all_estimators()
    rng, wrong, tried = np.random.default_rng(0), set(), 0
    data = [rng.uniform(1, 2, (20, 2)), np.arange(20) % 2]
    for name, estimator in estimators:
        if library.draws_only_to_fit(f"{estimator.__module__.partition('._')[0]}.{name}"):
            try:
                model = estimator().fit(*data)
            except (TypeError, ValueError):  # it needs inner models, or several targets
                continue
            tried += 1
            for method in library.PREDICTING:
                given = data if method == ".score" else data[:1]
                if changes_something(lambda: getattr(model, method[1:])(*given), data, [library.ENTROPY]):  # noqa: B023
                    wrong.add(name)
    assert tried > 50 and not wrong


def test_plots_leave_their_table_alone():
    sns, pd, plt = map(pytest.importorskip, ("seaborn", "pandas", "matplotlib.pyplot"))
    plt.switch_backend("Agg")
    table = pd.DataFrame({"x": [1, 2, 2, 3], "y": [2.0, 1, 4, 3]})
    for name in dir(sns):
        if name.endswith(("plot", "map")) and name not in ("dogplot", "miscplot"):  # the first one downloads
            draws = library.generators_of(f"seaborn.{name}")
            for axes in ({}, {"x": "x", "y": "y"}):
                assert not changes_something(lambda: getattr(sns, name)(table, **axes), table, draws), name  # noqa: B023
                plt.close("all")


def test_the_plots_that_are_taken_to_draw_no_random_numbers_draw_none():
    sns, pd, plt = map(pytest.importorskip, ("seaborn", "pandas", "matplotlib.pyplot"))
    plt.switch_backend("Agg")
    table = pd.DataFrame({"x": [1, 2, 2, 3], "y": [2.0, 1, 4, 3]})
    before = pickle.dumps(np.random.get_state())
    for plot in (sns.regplot, sns.lmplot, sns.residplot):
        plot(table, x="x", y="y")
    for kind in ("swarm", "box", "violin", "boxen", "point", "bar", "count"):
        sns.catplot(table, x="x", kind=kind)
    sns.pairplot(table, kind="reg")
    sns.jointplot(table, x="x", y="y", kind="reg")
    pd.plotting.scatter_matrix(table)
    pd.plotting.lag_plot(table.y)
    pd.plotting.autocorrelation_plot(table.y)
    plt.close("all")
    assert pickle.dumps(np.random.get_state()) == before


def test_a_regression_leaves_its_table_alone():
    sm, smf, pd = map(pytest.importorskip, ("statsmodels.api", "statsmodels.formula.api", "pandas"))
    table, fits = pd.DataFrame({"x": [1, 2, 2, 3, 5], "y": [0.0, 1, 0, 1, 0]}), []
    for name in ("OLS", "WLS", "GLS", "GLM", "Logit", "Probit", "Poisson"):

        def fit(name=name):
            fits.append(getattr(sm, name)(table.y, sm.add_constant(table[["x"]])).fit().summary())
            fits.append(getattr(smf, name.lower())("y ~ x", table).fit().predict(table))

        assert not changes_something(fit, table, ())
    assert len(fits) == 14


def test_no_attribute_of_a_table_is_taken_for_a_column():
    pd = pytest.importorskip("pandas")
    kinds = (pd.DataFrame, pd.Series, pd.api.typing.DataFrameGroupBy)
    names = {
        name for kind in kinds for name in dir(kind) if not inspect.isfunction(getattr(kind, name, None))
    }
    unlisted = {name for name in names - NO_COLUMNS if library.method_rule(name) == "unknown"}
    assert not {name for name in unlisted if not name.startswith(("_", "from_"))}
