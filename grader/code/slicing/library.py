"""What the libraries' calls do. A call that is not listed may change whatever it can reach.

`module.*` is every name directly in a module, and `module.**` every name below it. The tests make these calls, and
see that nothing else has changed.
"""

import builtins
import functools
import inspect
import sys
from typing import Literal

import numpy as np

Rule = Literal[
    # These change nothing.
    "plain",  # it gives a number or a string
    "new",  # it gives numbers or a table that shares nothing with the arguments
    "copy",  # it gives a new collection of the same elements
    "view",  # it may give an argument, or a part of one
    "lazy",  # it gives an iterator or a wrapper over its arguments
    "generator",  # it gives a random generator
    "model",
    # These change one thing.
    "change",  # the first argument, or a method's object, which may keep the other arguments
    "shuffle",  # the arguments
    "train",  # a model, with all its parts
    "fit",
    "backward",
    "seed",
    "draw",
    "style",  # of later plots
    "read",
    "write",
    "open",
    "setting",  # of the whole process, so it always runs
    "unknown",
    "anything",  # the program's own variables among it
]


def _table(rules: dict[Rule, str]) -> dict[str, Rule]:
    """`module:` stands before the names in that module."""
    table = {}
    for rule, words in rules.items():
        prefix = ""
        for word in words.split():
            if word.endswith(":"):
                prefix = f"{word[:-1]}."
            else:
                table[prefix + word] = rule
    return table


_FUNCTIONS = _table(
    {
        "plain": """builtins: print display len range int float complex bool str repr ascii format isinstance
            issubclass callable hasattr hash id ord chr bin hex oct bytes all any input help exit quit slice
            math: * cmath: * string: * textwrap: fill dedent shorten
            time: time perf_counter process_time monotonic sleep time_ns perf_counter_ns strftime ctime
            asctime localtime gmtime calendar: monthrange isleap traceback: print_exc format_exc
            tqdm: tqdm.write auto.tqdm.write notebook.tqdm.write pandas: get_option
            datetime: ** fractions: Fraction decimal: Decimal pprint: pprint pformat pp json: dumps sys: exit getsizeof
            os.path: join basename dirname splitext split re: sub match search fullmatch escape compile
            random: random randint randrange uniform gauss normalvariate expovariate betavariate triangular getrandbits
            numpy: shape ndim size allclose array_equal isscalar array2string numpy.testing: assert_allclose
            assert_almost_equal assert_array_equal assert_array_almost_equal assert_equal assert_array_less
            tabulate: tabulate
            pandas.api.types: * pandas.testing: * IPython.display: * typing: TypeVar warnings: warn gc: collect
            os: getcwd cpu_count path.abspath platform: python_version system timeit: timeit default_timer
            google.colab: drive.mount files.download
            torch: device is_tensor allclose equal cuda.is_available
            backends.mps.is_available cuda.manual_seed cuda.manual_seed_all cuda.empty_cache cuda.device_count""",
        "new": """builtins: abs round pow divmod bytearray statistics: mean stdev pstdev variance pvariance fmean
            timeit: repeat json: loads numpy: zeros ones empty zeros_like ones_like empty_like eye identity arange linspace logspace
            mean median std var average percentile quantile nanmean nanmedian nanstd nanvar nansum sum prod cumsum
            min max amin amax ptp argmin argmax argsort nonzero count_nonzero bincount corrcoef cov dot outer
            inner trace all any isclose isin polyfit polyval interp gradient cross clip random.* linalg.* fft.*
            pandas: isna isnull notna notnull crosstab date_range Timestamp Timedelta Timestamp.now DateOffset period_range
            Period Interval timedelta_range bdate_range interval_range RangeIndex Timestamp.today value_counts
            Series.value_counts Series.nunique Series.count Series.mean Series.median Series.std
            numpy.polynomial: legendre.leggauss hermite.hermgauss
            scipy.stats: ttest_ind ttest_rel ttest_1samp linregress pearsonr spearmanr kendalltau shapiro normaltest
            f_oneway mannwhitneyu wilcoxon kruskal levene kstest ks_2samp chi2_contingency zscore describe sem skew
            kurtosis iqr entropy trim_mean
            statsmodels: api.stats.anova_lm api.stats.durbin_watson api.tsa.adfuller tools.eval_measures.*
            statsmodels.stats: anova.anova_lm outliers_influence.variance_inflation_factor stattools.durbin_watson
            stattools.jarque_bera diagnostic.het_breuschpagan diagnostic.acorr_ljungbox multicomp.pairwise_tukeyhsd
            proportion.proportions_ztest proportion.proportion_confint weightstats.ztest
            statsmodels.tsa.stattools: adfuller kpss acf pacf
            scipy: stats.** special.* integrate.* spatial.distance.* cluster.hierarchy.linkage
            sklearn: metrics.* datasets.* model_selection.cross_val_score model_selection.cross_val_predict
            model_selection.learning_curve model_selection.validation_curve inspection.permutation_importance
            feature_selection.chi2 feature_selection.f_classif feature_selection.f_regression tree.export_text
            utils.class_weight.* model_selection.permutation_test_score calibration.calibration_curve
            feature_selection.mutual_info_classif feature_selection.mutual_info_regression
            torch: tensor zeros ones empty full eye arange linspace rand randn randint randperm normal zeros_like
            ones_like rand_like randn_like mean sum std var max min argmax argmin exp log sqrt abs sin cos tanh sigmoid
            relu softmax log_softmax matmul mm bmm dot norm pow square clamp round sign where eq cat stack sort topk
            argsort unique all any isnan multinomial bernoulli""",
        "copy": """builtins: list tuple set frozenset dict sorted str.* copy: copy deepcopy re: findall split
            collections: Counter OrderedDict deque heapq: nlargest nsmallest random: sample choices
            numpy: array copy sort unique concatenate stack vstack hstack column_stack append insert delete where
            tile repeat full full_like pad random.permutation random.choice
            pandas: concat merge get_dummies pivot_table melt cut qcut Series.mode sklearn.model_selection: train_test_split""",
        "view": """builtins: min max sum next object type super staticmethod classmethod dict.fromkeys statistics: *
            random: choice math: prod sumprod operator: itemgetter add sub mul truediv neg bisect: bisect bisect_left bisect_right
            collections: namedtuple dataclasses: dataclass asdict astuple abc: abstractmethod enum: auto
            functools: reduce total_ordering pathlib: Path numpy: * polynomial.polynomial.* ma.array ma.masked_where
            linalg.diagonal linalg.matrix_transpose linalg.matrix_power ma.masked_invalid lib.stride_tricks.sliding_window_view
            ma.masked_array ma.masked_equal ma.masked_less ma.masked_greater
            pandas: DataFrame DataFrame.from_dict DataFrame.from_records Series Index MultiIndex.from_tuples
            MultiIndex.from_product MultiIndex.from_arrays Categorical CategoricalDtype Grouper NamedAgg DatetimeIndex
            to_datetime to_numeric to_timedelta unique factorize pivot json_normalize merge_asof option_context array
            wide_to_long merge_ordered
            statsmodels: api.add_constant tools.add_constant tools.tools.add_constant tsa.seasonal.seasonal_decompose
            api.tsa.seasonal_decompose
            scipy: linalg.* optimize.* signal.* ndimage.* fft.* sparse.* sparse.linalg.* spatial.* cluster.hierarchy.*
            cluster.vq.* sklearn: metrics.pairwise.* preprocessing.* utils.shuffle utils.resample base.clone
            model_selection.cross_validate sympy: *
            torch: from_numpy as_tensor Tensor FloatTensor LongTensor reshape flatten squeeze unsqueeze transpose
            permute split einsum nn.Parameter nn.functional.* linalg.* utils.data.TensorDataset utils.data.Subset
            utils.data.random_split""",
        "lazy": """builtins: iter map filter zip enumerate reversed property itertools: * re: finditer csv: reader DictReader
            writer DictWriter io: StringIO BytesIO collections: defaultdict dataclasses: field
            functools: partial wraps cache lru_cache cached_property cmp_to_key numba: jit njit
            tqdm: tqdm trange auto.tqdm auto.trange notebook.tqdm notebook.trange
            warnings: catch_warnings numpy: errstate printoptions
            vectorize frompyfunc nditer ndindex ndenumerate broadcast poly1d polynomial.Polynomial
            scipy: interpolate.* stats.gaussian_kde stats.multivariate_normal stats.multivariate_t
            cluster.hierarchy.DisjointSet sympy: lambdify torch: no_grad enable_grad inference_mode utils.data.DataLoader""",
        "generator": """random: Random numpy.random: default_rng RandomState Generator PCG64 MT19937 Philox SFC64
            SeedSequence torch: Generator""",
        "model": """sklearn: linear_model.* tree.* ensemble.* neighbors.* svm.* naive_bayes.* cluster.* mixture.*
            decomposition.* manifold.* neural_network.* discriminant_analysis.* dummy.* pipeline.* compose.* impute.*
            feature_extraction.DictVectorizer
            feature_extraction.text.* feature_selection.* model_selection.* multiclass.* calibration.* kernel_ridge.*
            gaussian_process.* gaussian_process.kernels.* multioutput.* cross_decomposition.* isotonic.IsotonicRegression
            statsmodels: api.OLS api.WLS api.GLS api.GLM api.Logit api.Probit api.Poisson api.families.* formula.api.*
            regression.linear_model.OLS tsa.arima.model.ARIMA api.tsa.ARIMA tsa.statespace.sarimax.SARIMAX
            tsa.holtwinters.* xgboost: XGBRegressor XGBClassifier torch: nn.* optim.* optim.lr_scheduler.*""",
        "change": """heapq: heappush heappop heapify heappushpop heapreplace bisect: insort
            numpy: put put_along_axis putmask place copyto fill_diagonal""",
        "shuffle": "random: shuffle numpy.random: shuffle torch.nn: init.* utils.clip_grad_norm_",
        "seed": "random: seed numpy.random: seed torch: manual_seed",
        "draw": """matplotlib: pyplot.** patches.* lines.* colors.** cm.** ticker.* dates.* gridspec.* figure.Figure
            animation.FuncAnimation collections.* colormaps.get_cmap statsmodels: api.qqplot graphics.gofplots.qqplot graphics.tsaplots.*
            mpl_toolkits: mplot3d.Axes3D seaborn: * missingno: * pandas.plotting: * plotly: express.* graph_objects.* subplots.*
            scipy: cluster.hierarchy.dendrogram sklearn: tree.plot_tree metrics.ConfusionMatrixDisplay
            metrics.ConfusionMatrixDisplay.* metrics.RocCurveDisplay metrics.RocCurveDisplay.* metrics.PrecisionRecallDisplay.*
            metrics.PrecisionRecallDisplay metrics.PredictionErrorDisplay.* inspection.PartialDependenceDisplay.*
            inspection.DecisionBoundaryDisplay.*""",
        "style": """matplotlib: use rc rcParams rcParams.* style.* pyplot.rc pyplot.rcParams pyplot.rcParams.* pyplot.style.*
            pyplot.rcdefaults pyplot.set_cmap pyplot.xkcd pyplot.ion pyplot.ioff pyplot.gray pyplot.jet pyplot.viridis
            pyplot.hot pyplot.cool pyplot.bone pyplot.copper pyplot.hsv pyplot.inferno pyplot.magma pyplot.plasma
            pyplot.autumn pyplot.spring pyplot.summer pyplot.winter pyplot.pink pyplot.flag pyplot.prism
            pyplot.nipy_spectral pyplot.colormaps.register colormaps.register
            seaborn: set set_theme set_style set_context set_palette set_color_codes reset_defaults reset_orig""",
        "read": """numpy: loadtxt genfromtxt load fromfile pandas: read_csv read_table read_excel read_json read_fwf
            read_parquet json: load os: listdir walk path.getsize path.isdir path.exists path.isfile
            glob: glob matplotlib: pyplot.imread image.imread""",
        "write": "numpy: save savetxt savez savez_compressed json: dump matplotlib.pyplot: savefig imsave torch: save "
        "pickle: dump joblib: dump os: makedirs mkdir",
        "open": "builtins: open",
        "setting": """numpy: set_printoptions seterr pandas: set_option reset_option
            warnings: filterwarnings simplefilter sys: setrecursionlimit""",
        "unknown": """numpy: memmap fromregex setbufsize seterrcall array_repr info ndarray random.set_state random.get_state
            random.set_bit_generator random.get_bit_generator seaborn: load_dataset sympy: init_printing preview plot
            matplotlib.pyplot: switch_backend scipy: sparse.save_npz sparse.load_npz stats.qmc.** stats.sampling.**
            sklearn: datasets.dump_svmlight_file datasets.load_svmlight_file datasets.load_files tree.export_graphviz
            torch.nn.functional: batch_norm instance_norm embedding embedding_bag""",
        "anything": """builtins: eval exec compile globals locals vars dir getattr setattr delattr breakpoint
            __import__ __builtins__ __main__: ** inspect: ** gc: get_objects get_referrers importlib: ** ctypes: **
            sys: modules _getframe settrace setprofile meta_path doctest: ** unittest: ** pytest: ** timeit: Timer
            cProfile: ** pdb: ** runpy: ** pandas: eval sympy: var operator: attrgetter methodcaller given: **""",
    }
)
_METHODS = _table(
    {
        "new": """item tobytes index count startswith endswith find rfind isdigit isalpha isalnum isspace isnumeric
            islower isupper is_integer bit_length issubset issuperset isdisjoint info equals dim numel total_seconds
            strftime isoformat encode decode format zfill ljust rjust center get_n_splits get_depth get_n_leaves
            mean median std var sum prod min max ptp cumsum cumprod cummax cummin argmax argmin argsort idxmax
            idxmin nonzero all any trace dot describe corr corrwith cov autocorr quantile skew kurt kurtosis sem nunique
            value_counts isna isnull notna notnull isin between duplicated size memory_usage rank diff pct_change abs
            searchsorted eq ne lt le gt ge contains len lower upper strip lstrip rstrip title capitalize day_name
            month_name pdf pmf cdf ppf sf isf logpdf logpmf interval rvs toarray matmul mm exp log sqrt pow norm
            sigmoid softmax tanh relu square clamp topk normal standard_normal uniform integers random randint randn
            rand binomial poisson exponential multivariate_normal gamma beta gauss randrange lognormal
            predict predict_proba predict_log_proba decision_function score score_samples kneighbors
            get_feature_names_out get_support sol product ngroup cumcount get_dummies first_valid_index last_valid_index
            summary summary2 conf_int forecast get_forecast get_prediction summary_frame cost_complexity_pruning_path
            match fullmatch swapcase casefold removeprefix removesuffix istitle isdecimal weekday
            compare to_pydatetime
            mod floordiv radd rsub rmul rdiv rtruediv factorize get_indexer ohlc extractall rindex rpartition isascii
            isidentifier hex as_integer_ratio chisquare dirichlet geometric gumbel laplace logistic multinomial
            negative_binomial pareto rayleigh standard_t triangular weibull isoweekday
            get_influence outlier_test t_test f_test cov_params get_margeff aic bic decision_path get_feature_names""",
        "copy": """astype agg aggregate applymap map copy clone tolist to_list to_dict repeat take unique mode most_common
            union intersection
            difference symmetric_difference nlargest nsmallest sample drop dropna drop_duplicates fillna
            ffill bfill interpolate replace rename rename_axis reindex reset_index set_index set_axis sort_values
            sort_index assign merge join pivot pivot_table melt stack unstack explode select_dtypes filter where mask
            shift clip query nth first last tz_localize tz_convert normalize floor ceil asfreq between_time
            add_prefix add_suffix swaplevel reorder_levels reindex_like at_time asof case_when combine compress permutation
            choices splitlines rsplit findall""",
        "view": """reshape ravel squeeze unsqueeze transpose swapaxes permute view diagonal conj conjugate round
            get keys values to_numpy to_frame to_series to_period to_timestamp convert_dtypes infer_objects groupby
            get_group rolling expanding ewm resample apply transform inverse_transform pipe
            xs droplevel get_level_values get_loc combine_first sub mul multiply div divide truediv extract
            choice detach numpy cpu cuda to float double long int contiguous type t expand todense tocsr group groups
            head tail flatten get_params state_dict subs evalf eval highlight_max highlight_min background_gradient
            set_caption set_properties set_table_styles hide isocalendar align to_records to_flat_index set_names slice
            translate pad wrap add_categories remove_categories remove_unused_categories rename_categories
            reorder_categories set_categories as_ordered cat highlight_null highlight_between text_gradient deriv""",
        "lazy": "items iterrows itertuples elements split finditer parameters named_parameters children staged_predict",
        "change": """append appendleft extend extendleft insert pop popleft popitem remove clear sort reverse rotate add
            discard update setdefault move_to_end difference_update intersection_update symmetric_difference_update
            subtract fill simplify put resize partition byteswap setflags setfield isetitem
            read readline readlines write writelines writerow writerows writeheader seek close flush getvalue
            set_description set_postfix""",
        "shuffle": "shuffle",
        "train": "partial_fit set_params set_output step zero_grad train load_state_dict",
        "fit": "fit fit_transform fit_predict",
        "backward": "backward",
        "draw": """plot hist boxplot scatter bar barh line pie box kde density area hexbin imshow legend grid axis
            set_title set_xlabel set_ylabel set_xlim set_ylim set_xticks set_yticks set_xticklabels set_yticklabels
            axhline axvline tick_params text annotate get_height get_width get_x get_y bar_label fill_between errorbar
            tight_layout suptitle loglog semilogx semilogy contour contourf set_aspect""",
        "read": "read_text read_bytes exists is_file",
        "write": "to_csv to_excel to_json to_string to_markdown to_html to_latex tofile dump savefig write_text "
        "save mkdir to_parquet to_pickle write_html write_image",
        "anything": "exec_module",
    }
)
CONSTANTS = frozenset(
    """numpy.pi numpy.e numpy.inf numpy.nan numpy.newaxis math.pi math.e math.inf math.nan math.tau pandas.NA
    pandas.NaT torch.float torch.float32 torch.float64 torch.long torch.int64 sys.maxsize sys.stdout sys.stderr
    builtins.NotImplemented builtins.Ellipsis string.punctuation string.digits string.whitespace string.ascii_letters
    string.ascii_lowercase string.ascii_uppercase sys.version os.sep""".split()  # noqa: SIM905
)
_EXCEPTIONS = frozenset(
    name for name, one in vars(builtins).items() if isinstance(one, type) and issubclass(one, BaseException)
)
ARRAY_MAKERS = ("numpy.r_", "numpy.c_", "numpy.mgrid", "numpy.ogrid", "numpy.s_")
PLAIN_ATTRIBUTES = ("shape", "ndim", "dtype", "nbytes", "__name__", "__doc__", "__version__")
PLAIN_BASES = (
    "builtins.",
    "abc.",
    "enum.",
    "typing.",
    "collections.",
    "sklearn.",
    "torch.nn.",
    "torch.utils.",
)
SETTINGS = ("os.environ", "torch.backends.", "plotly.io.")  # that may be assigned to
NUMERICAL = frozenset(("numpy", "math", "scipy", "pandas", "sklearn", "torch", "seaborn", "matplotlib"))
PLOTTING = ("matplotlib", "mpl_toolkits", "seaborn", "pylab", "plotly")
# The unlisted calls of these change no other library. Those of any other may change the whole process.
SELF_CONTAINED = frozenset(
    """sklearn torch torchvision torchsummary torchinfo matplotlib mpl_toolkits seaborn plotly statsmodels xgboost
    lightgbm catboost imblearn mlxtend yellowbrick shap umap missingno wordcloud graphviz pydotplus networkx nltk PIL
    cv2 skimage tensorflow keras sympy altair folium ipywidgets IPython google otter requests bs4 joblib pickle logging
    json re csv glob shutil zipfile pathlib hashlib urllib textwrap tabulate""".split()  # noqa: SIM905
)
ANY_LIBRARY = "any other library"
BUILT_ON = {
    **dict.fromkeys(
        ("xgboost", "lightgbm", "imblearn", "mlxtend", "yellowbrick", "shap", "umap"), ("sklearn",)
    ),
    **dict.fromkeys(("seaborn", "mpl_toolkits", "pylab"), ("matplotlib",)),
    "torchvision": ("torch", "PIL"),
    "keras": ("tensorflow",),
    "tensorflow": ("keras",),
}
# Importing one of these changes nothing for code that does not use it.
QUIET_IMPORTS = frozenset(
    {*(path.partition(".")[0] for path in _FUNCTIONS), *SELF_CONTAINED, *sys.stdlib_module_names, "pylab"}
)

NUMPY, PYTHON, TORCH, ENTROPY = "numpy's generator", "Python's generator", "torch's generator", "entropy"
GENERATORS = (NUMPY, PYTHON, TORCH, ENTROPY)
RANDOM_METHODS = ("sample", "rvs", "resample")
SEED_KEYWORDS = ("random_state", "seed", "rng")
_NEVER_DRAW = frozenset(
    """LinearRegression StandardScaler MinMaxScaler RobustScaler MaxAbsScaler Normalizer
    LabelEncoder OneHotEncoder OrdinalEncoder LabelBinarizer PolynomialFeatures SimpleImputer KNeighborsClassifier
    KNeighborsRegressor NearestNeighbors GaussianNB MultinomialNB BernoulliNB Pipeline make_pipeline ColumnTransformer
    DictVectorizer CountVectorizer TfidfVectorizer DBSCAN AgglomerativeClustering GridSearchCV LeaveOneOut cross_val_score
    cross_val_predict cross_validate make_column_transformer TimeSeriesSplit""".split()  # noqa: SIM905
)
PREDICTING = (".predict", ".predict_proba", ".decision_function", ".score")
_STEADY_PREDICTORS = (
    "sklearn.tree.",
    "sklearn.ensemble.",
    "sklearn.svm.",
    "sklearn.linear_model.",
    "sklearn.neural_network.MLP",
    "sklearn.cluster.KMeans",
    "sklearn.decomposition.PCA",
)
_SCIPY_DRAWS = """rvs resample bootstrap permutation monte_carlo power fit random rand svds eigs lobpcg kmeans
    differential_evolution basinhopping dual_annealing shgo quadratic_assignment dunnett sobol qmc Method multiscale
    expm logm fractional_matrix onenormest clarkson multivariate fisher_exact matrix_ kstest""".split()  # noqa: SIM905
_TORCH_DRAWS = (
    "rand",
    "seed",
    "normal",
    "multinomial",
    "bernoulli",
    "dropout",
    "rrelu",
    "gumbel",
    "Loader",
    "fractional",
)
_SEABORN_REGRESSES = ("regplot", "lmplot", "jointplot", "pairplot", "residplot")
_SEABORN_JITTERS = ("stripplot", "catplot", *_SEABORN_REGRESSES)
_STEADY_PLOTS = (
    "pandas.plotting.scatter_matrix",
    "pandas.plotting.lag_plot",
    "pandas.plotting.autocorrelation_plot",
    "sklearn.metrics.ConfusionMatrixDisplay.",
    "sklearn.metrics.RocCurveDisplay.",
    "sklearn.metrics.PrecisionRecallDisplay.",
    "sklearn.tree.plot_tree",
)
_SEABORN_RESAMPLES = ("barplot", "pointplot", "lineplot", "relplot")
# These draw from numpy's generator only with such a solver or option.
_DRAW_IF_TOLD = {
    **dict.fromkeys(("LogisticRegression", "Ridge"), ("'sag", '"sag', "liblinear")),
    **dict.fromkeys(("KFold", "StratifiedKFold"), ("shuffle",)),
    **dict.fromkeys(_SEABORN_REGRESSES, ("jitter",)),
    "silhouette_score": ("sample_size",),
}
# Those of `scipy.ndimage` whose second argument is no output.
_TAKE_A_SETTING = """gaussian_filter gaussian_filter1d median_filter uniform_filter maximum_filter minimum_filter
    convolve correlate sobel rotate shift zoom label binary_erosion binary_dilation""".split()  # noqa: SIM905
# The position from which a method's argument may be an `out` array or an `inplace` switch.
_METHOD_OUTPUTS = {
    **dict.fromkeys(
        ("max", "min", "any", "all", "argmax", "argmin", "round", "dot", "ptp", "query", "eval"), 1
    ),
    **dict.fromkeys(("sum", "prod", "mean", "std", "var", "cumsum", "cumprod", "clip", "take"), 2),
    "trace": 4,
    "astype": 1,
    "compress": 2,
    "transform": 1,
    "inverse_transform": 1,
    "random": 2,
    "standard_normal": 2,
}


@functools.lru_cache(maxsize=4096)
def function_rule(path: str) -> Rule:
    if rule := _FUNCTIONS.get(path):
        return rule
    module, _, name = path.rpartition(".")
    if name.startswith("_"):
        return _FUNCTIONS.get(f"{module}.**", "unknown") if module == "__main__" else "unknown"
    rule = _FUNCTIONS.get(f"{module}.*")
    outer = path
    while outer and not rule:
        rule = _FUNCTIONS.get(f"{outer}.**")
        outer = outer.rpartition(".")[0]
    if rule == "draw" and ".cm." in path and name.startswith("set_"):
        return "style"  # all plots share that colour map
    if rule in ("draw", "style", "anything"):
        return rule
    is_class = name[:1].isupper()
    if "plot_" in name or name.endswith("Display"):
        return "unknown"
    if name.startswith(("fetch_", "test", "set_", "seterr", "use_")) or (
        name.endswith("_") and module.startswith("torch") and rule != "shuffle"
    ):
        return "unknown"
    if module.startswith("sklearn.") and rule in ("model", "view"):
        return "model" if is_class or name.startswith("make_") else "view"
    if (module == "numpy" and isinstance(vars(np).get(name), np.ufunc)) or _is_ufunc_method(path):
        return "new"
    if module == "builtins" and name in _EXCEPTIONS:
        return "view"
    if module.startswith("scipy.") and rule == "new" and (is_class or module == "scipy.stats"):
        return (
            "lazy" if is_class and module != "scipy.stats" else "view"
        )  # a distribution keeps its arguments
    return rule or "unknown"


def _is_ufunc_method(path: str) -> bool:
    """Such as `numpy.maximum.accumulate`. Not `at`, which works in place."""
    match path.split("."):
        case ["numpy", function, "reduce" | "accumulate" | "outer"]:
            return isinstance(vars(np).get(function), np.ufunc)
    return False


def method_rule(name: str) -> Rule:
    if name.endswith("_") and not name.endswith("__"):
        return "train"  # torch's way to say "in place"
    return _METHODS.get(name, "unknown")


def only_configures(path: str) -> bool:
    """Whether it changes a setting that no other library reads."""
    return path.startswith(("torch.backends.", "torch.set_num_", "torch.set_default_", "torch.use_"))


def keeps_functions(path: str) -> bool:
    """Whether its result may call a function among its arguments at a later time."""
    module, _, name = path.rpartition(".")
    is_object = name[:1].isupper() or name in ("ode", "complex_ode", "make_scorer")
    return is_object and module.startswith(("scipy.", "sklearn.metrics")) and function_rule(path) != "unknown"


def changes_its_object(name: str) -> bool:
    return _METHODS.get(name) in ("change", "shuffle", "train", "fit", "backward", "write")


@functools.lru_cache(maxsize=4096)
def generators_of(path: str) -> tuple[str, ...]:
    """Those that a function, or the model that it makes, may draw from unless it is given a seed."""
    module, _, name = path.rpartition(".")
    library = path.partition(".")[0]
    if function_rule(path) == "generator":
        return (ENTROPY,)
    if path.startswith(_STEADY_PLOTS) or path == "scipy.stats.norm.fit":
        return ()
    if module in ("random", "numpy.random"):
        return (PYTHON if module == "random" else NUMPY,)
    if library == "seaborn":
        if name in _SEABORN_JITTERS:
            return (NUMPY, ENTROPY)
        return (ENTROPY,) if name in _SEABORN_RESAMPLES else ()
    if library == "sklearn":
        is_steady = module == "sklearn.metrics" and name != "silhouette_score"
        return () if is_steady or name in _NEVER_DRAW or name.startswith("load_") else (NUMPY,)
    if library == "scipy" and any(word in path for word in _SCIPY_DRAWS) and name != "curve_fit":
        return (NUMPY, ENTROPY)
    if library == "torch" and (
        module in ("torch.nn", "torch.nn.init") or any(w in name for w in _TORCH_DRAWS)
    ):
        return (TORCH,)
    return (NUMPY, PYTHON) if module == "pandas.plotting" or path == "statistics.NormalDist" else ()


def draws_only_to_fit(path: str) -> bool:
    """Whether the model gives its predictions and its fitted parts without a random number."""
    return path.startswith(_STEADY_PREDICTORS)


def is_steady_in(text: str, path: str) -> bool:
    """Whether it surely leaves numpy's generator alone in a program of this text."""
    words = _DRAW_IF_TOLD.get(path.rpartition(".")[2]) if path.startswith(("sklearn.", "seaborn.")) else None
    return bool(words) and not any(word in text for word in words or ())


def generators_of_method(name: str) -> tuple[str, ...]:
    if name in RANDOM_METHODS:
        return (NUMPY,)
    return (TORCH,) if name.endswith("_") or name == "multinomial" else ()


@functools.lru_cache(maxsize=4096)
def first_output(path: str) -> int:
    """The first position at which an argument may be written to, or may allow that. A method's path is `.name`."""
    module, _, name = path.rpartition(".")
    if not module:
        return _METHOD_OUTPUTS.get(name, 99)
    if module == "scipy.special":
        return 1  # they are ufuncs, of which few take more
    if module == "scipy.ndimage":
        return 2 if name in _TAKE_A_SETTING else 1
    if path == "numpy.rot90":
        return 1  # it changes the count of turns, if that is an array
    if _is_ufunc_method(path):
        return 2 if name == "outer" else 3
    function = getattr({"numpy": np, "numpy.linalg": np.linalg, "numpy.fft": np.fft}.get(module), name, None)
    if isinstance(function, np.ufunc):
        return function.nin
    try:
        parameters = list(inspect.signature(function).parameters) if callable(function) else []
    except ValueError:
        return 2
    return next((at for at, name in enumerate(parameters) if name != "order" and allows_writing(name)), 99)


def allows_writing(keyword: str) -> bool:
    if keyword.startswith(("copy", "overwrite")) or keyword in ("coef_init", "intercept_init"):
        return True
    return keyword in ("out", "output", "inplace", "buf", "warm_start", "memory")
