"""The libraries that are loaded before student code, so that their cost is not the student's."""

import contextlib
import importlib
import importlib.util
import io
import os
import sys
from collections.abc import Iterable

# Per library, the modules to load with it. The lists are fixed, so that what one submission finds loaded
# never depends on what its classmates import.
PRELOADED = {
    "matplotlib": ["pyplot", "backends.backend_agg"],
    "pandas": ["io.formats.format", "io.formats.string", "io.formats.info", "io.formats.csvs"],
    "scipy": ["linalg", "optimize", "sparse", "spatial", "special", "stats"],
    "sklearn": [
        "datasets",
        "linear_model",
        "metrics",
        "model_selection",
        "neighbors",
        "preprocessing",
        "tree",
    ],
    "seaborn": [],
    "sympy": [],
    "torch": [],
    "IPython": ["display"],
}
# Per library, the modules that are loaded together for code that imports any of them.
_FURTHER = {
    "matplotlib": "animation image mlab patheffects",
    "scipy": "cluster constants fft fftpack integrate interpolate io ndimage odr signal",
    "sklearn": """calibration cluster compose covariance cross_decomposition decomposition discriminant_analysis dummy
        ensemble feature_extraction feature_selection gaussian_process impute inspection isotonic kernel_ridge manifold
        mixture multiclass multioutput naive_bayes neural_network pipeline svm""",
    "statsmodels": "api formula stats tsa",
    "torchvision": "datasets models transforms utils",
    "networkx": "",
}
FURTHER = "+"  # after a library's name, it stands for those
_BUILT_ON = {
    "statsmodels": ["pandas", "scipy"],
    "torchvision": ["torch"],
    "sklearn": ["scipy"],
    "seaborn": ["matplotlib", "pandas", "scipy"],
    "pylab": ["matplotlib"],
}
_USUAL = ["collections", "copy", "csv", "dataclasses", "heapq", "json", "math", "statistics", "typing"]


def libraries_for(imports: Iterable[str]) -> list[str]:
    """Which libraries to load, in order, for code that imports these modules."""
    names = [(*name.split("."), "") for name in imports]
    wanted = {library for name in names for library in (name[0], *_BUILT_ON.get(name[0], ()))}
    further = {
        top for top, inner, *_ in names if top not in PRELOADED or inner in _FURTHER.get(top, "").split()
    }
    return [library for library in PRELOADED if library in wanted] + [
        library + FURTHER for library in _FURTHER if library in further
    ]


def preload_numpy() -> None:
    import numpy as np

    for name in _USUAL:
        importlib.import_module(name)
    # BLAS takes its buffers at first use, and ends the process if a memory limit refuses them.
    np.linalg.inv(np.eye(128) @ np.eye(128))
    np.unique(np.median([[1.0]], axis=0))  # these import parts of numpy at first use
    repr(np.ones(2))


def preload(library: str) -> None:
    if library.endswith(FURTHER):
        _preload_further(library.removesuffix(FURTHER))
        return
    if importlib.util.find_spec(library) is None:
        return  # the student's own import fails, and says so
    importlib.import_module(library)
    for name in PRELOADED[library]:
        if importlib.util.find_spec(f"{library}.{name}"):
            importlib.import_module(f"{library}.{name}")
    if library == "matplotlib":
        _prepare_plots()
    if library == "pandas":
        _prepare_tables()
    if library == "scipy":
        import numpy as np
        import scipy.linalg

        scipy.linalg.inv(scipy.linalg.blas.dgemm(1, np.eye(128), np.eye(128)))  # it has a BLAS of its own
    if library == "sklearn":
        from sklearn.cluster import KMeans

        KMeans(1).fit([[0.0]])  # the first fit searches the process for thread pools
    if library == "torch":
        _prepare_training()


def _preload_further(library: str) -> None:
    for name in [library, *(f"{library}.{name}" for name in _FURTHER[library].split())]:
        with contextlib.suppress(Exception):  # the student's own import then fails, and says why
            importlib.import_module(name)


def _prepare_training() -> None:
    """An optimiser's first step imports seconds' worth of code."""
    torch = sys.modules["torch"]
    torch.optim.SGD([torch.zeros(1, requires_grad=True)], lr=1).step()
    os.environ.pop("TORCHINDUCTOR_CACHE_DIR", None)  # it has just been set to a folder outside the scratch


def _prepare_tables() -> None:
    """pandas imports much of itself at first use."""
    import pandas

    table = pandas.read_csv(io.StringIO("x,y,k\n1,2.5,a"))
    repr(table.groupby("k").mean().describe())
    if plt := sys.modules.get("matplotlib.pyplot"):
        table.plot(x="x", y="y")
        plt.close("all")


def _prepare_plots() -> None:
    import matplotlib
    import matplotlib.pyplot as plt
    from matplotlib.figure import Figure

    plt.plot([0, 1], label="warm")
    plt.legend()
    plt.savefig(io.BytesIO(), format="png")
    plt.close("all")

    def do_nothing(*args: object, **kwargs: object) -> None:
        """There is no screen to wait at."""

    for owner, names in ((matplotlib, ["use"]), (plt, ["pause"]), (Figure, ["ginput", "waitforbuttonpress"])):
        for name in names:
            setattr(owner, name, do_nothing)
