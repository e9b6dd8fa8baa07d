"""Leaving statements out changes no answer."""

# ruff: noqa: E501

import functools
import random
from textwrap import dedent

import pytest

from grader.code.prepare import Needs, prepare
from grader.sandbox.calls import Call
from grader.sandbox.host.budget import Budget
from grader.sandbox.host.loading import LoadingAttempts
from grader.sandbox.host.session import Session
from grader.sandbox.wire.values import unpack_result
from grader.submission.model import Submission
from grader.submission.read import read

START = """
import numpy as np, random, functools, itertools, copy, collections, math
a, items, table = np.arange(6.0), [3, 1, 2], {"k": [1]}
rng, numbers, n = np.random.default_rng(1), iter(range(99)), 1
def f(x=1): return x + n
class Box:
    count, shared = 0, []
    def __init__(self, inner=None): self.inner = inner
    def size(self): Box.count += 1; return 0
    def head(self): self.inner.append(4)
box = Box(items)
"""
READS = [
    "a.tolist()",
    "items",
    "table",
    "rng.random()",
    "next(numbers)",
    "f()",
    "[Box.count, Box.shared]",
    "np.random.rand()",
    "random.random()",
    "np.random.default_rng().random()",
    "open('t.txt').read()",
    "np.load('t.npy').tolist()",
    "str(np.array([1 / 3]))",
    "float(np.mean([1, 2]))",
    "math.pi",
]
# Each changes one of those, without looking as if it did. `|` parts its statements.
TRAPS = """
b = a | b[0] = 9
v = a[1:] | v += 1
v = np.asarray(a).reshape(2, 3).T | v.fill(2)
np.add(a, 1, out=a)
np.sqrt(a, a)
np.cumsum(a, 0, None, a)
a.clip(0, 2, a)
options = {'out': a} | np.negative(a, **options)
np.add.at(a, [0], 1)
print(items.pop())
print(sorted([2, 1], key=items.append))
list(map(items.append, [7]))
push = items.append | push(8)
list.append(items, 5)
for row in table.values(): row.append(2)
for k, row in table.items(): row += [3]
copied = table.copy() | copied['k'].append(5)
copied = copy.copy(table) | copied['k'][0] = 6
both = [items] + [[]] | both[0].clear()
max([items, []], key=len).reverse()
table.get('k').append(0)
list(table.items())[0][1].append(0)
next(zip([items], [1]))[0].append(0)
next(itertools.repeat(items)).append(0)
dict(table).popitem()[1].append(0)
(None or items).append(0)
[0, items][1:][0].append(0)
cut = slice(1) | [items][cut][0].append(0)
rows = [a] | list(rows)[0][0] = 5
rows = [a] | rows.copy()[0][0] = 5
rows = [a] * 2 | rows[1][0] = 5
rows = [] | rows += [a] | rows[0][0] = 5
rows = np.array([table]) | rows.item(0)['k'] = 2
items = [] | np.savez('z', x=[1]) | saved = np.load('z.npz') | np.savez('z', x=[2]) | items = saved['x'].tolist()
import pathlib | found = pathlib.Path().glob('*.dat') | np.savetxt('new.dat', a) | items = list(map(str, found))
import glob | found = glob.iglob('*.dat') | np.savetxt('new.dat', a) | items = list(found)
import os | found = os.walk('.') | np.savetxt('new.dat', a) | items = ['new.dat' in files for _, _, files in found]
rows = np.empty(1, object) | rows[0] = a | rows[0][0] = 5
for row in sorted(a.reshape(2, 3), key=sum): row[0] = 5
for row in np.nditer(a, op_flags=['readwrite']): row[...] = 1
a.flat[0] = 4
def demo(*rows, **named): named['x'][0] = 3 | demo(x=a)
def demo(x): x.sort() | list(map(demo, [items]))
jobs = {'go': lambda: items.pop()} | for job in jobs.values(): job()
import dataclasses | @dataclasses.dataclass~class Pair:~ left: list | Pair(items).left.append(1)
class Walk:~ def __enter__(self): return items~ def __exit__(self, *_): pass | with Walk() as inner: inner.pop()
Box.head = lambda self: items.clear() | box.head()
class Sub(Box):~ def head(self): super().head() | Sub(items).head()
def twice(h):~ @functools.wraps(h)~ def call(*x): h(*x); h(*x)~ return call | @twice~def demo(x): x.pop() | demo(items)
dict(x=items)['x'].sort()
first, *rest = [0, items] | rest[0].append(1)
nest = [] | nest.append(items) | nest[0].append(9)
print(rng.normal())
np.random.shuffle(a)
random.shuffle(items)
print(np.random.rand(), random.random())
np.random.seed(3)
print(np.random.rand(later)) | np.random.seed(4) | later = 2
print(np.random.default_rng().random())
np.random.RandomState(0)
nest = [] | for one in (nest, [], items)[:1]: one.append(items) | nest[0].pop()
def demo(seed=0): np.random.default_rng(seed) | demo(None)
a.astype(float, copy=False)[0] = 5
a.astype(float, 'K', 'unsafe', True, False)[0] = 5
rows = [0] | for rows in [0]: a.reshape(2, 3)[rows][0] = 5
a.reshape(2, 3)[rng.choice(1)][0] = 5
rows = np.empty(1, object) | rows[0] = a | rows.T[[0]][0][0] = 5
rows = {True: items}.copy() | rows[len(rows) > 0].pop()
import os | os.makedirs('out') | def f(): np.save('out/a', a)
print(5 in numbers)
print(list(zip(numbers, 'ab')))
lazy = (items.pop() for _ in 'a') | print(sum(lazy))
lazy = map(lambda x: items.append(x), [1]) | print(list(lazy))
def g():~ yield items.append(2) | lazy = g() | print(*lazy)
def demo():~ global n~ n += 1 | demo()
def demo(x): x[0] = 50 | print(demo(a))
def demo(x=items): x.append(1) | demo()
def outer():~ def inner(): items.append(0)~ return inner | call = outer() | call()
def make():~ c = 0~ def h(x=0):~  nonlocal c~  c += 1~  return c~ return h | f = make() | print(f(), f())
def f(x=1, seen=[]):~ seen.append(x)~ return len(seen) | f(), f()
def register(h):~ items.append(6)~ return h | @register~def unused(): pass
@functools.cache~def f(x=1): return n | f() | n = 40
functools.partial(items.insert, 0)(4)
print(box.size())
box.head()
Box().shared.append(1)
class Child(Box):~ Box.count += 2
class Loud:~ def __repr__(self):~  items.append(1)~  return '' | loud = Loud() | print(loud)
class Sly:~ @property~ def shape(self): items.append(1) | Sly().shape
class Adder:~ def __add__(self, other): other.append(1) | Adder() + items
class Stack(list):~ def push(self): self[0].append(1) | Stack([items]).push()
table = collections.defaultdict(list) | table['new']
print = items.append | print(1)
len = lambda x: x.append(0) | len(items)
from random import shuffle as display | display(items)
np.mean = lambda x: 7
math.pi = 3
setattr(math, 'pi', 4)
exec('n = 5')
globals()['n'] = 6
f.__globals__['n'] = 7
import sys | sys.modules['__main__'].n = 8
np.set_printoptions(precision=2)
print('x', file=open('t.txt', 'w'), flush=True)
with open('t.txt', 'a') as out: out.write('y')
np.save('t', a)
out = open('t.txt', 'w') | out.write('z') | out = None
@np.errstate(all='ignore')~def demo(): items.pop() | demo()
class Old:~ size = property(lambda self: items.pop()) | Old().size
name = 't.' + 'txt' | np.savetxt(name, a)
print((n := 11))
for n in range(3): pass
del n
n = 12 | n = 1 / 0
b = items | b = 1 / 0 | b.append(1)
items.append(soon) | soon = 1
named = dict() | named['k'] = a | named['k'][0] = 5
rows = [None] * 2 | rows[0] = a | rows[0][0] = 5
named = {}.copy() | named['k'] = a | named['k'] += 1
rows = np.empty(1, 'O') | rows[0] = a | rows[0][0] = 5
items = a.reshape(2, 3).tolist() | copied = items.copy() | copied[0][0] = 5
items = a.reshape(2, 3).tolist() | copied = items + [] | copied[0][0] = 5
both = np.linalg.eig(np.eye(2)) | n = both | (both + ())[0][0] = 5
counts, edges = np.histogram([1], a) | edges[0] = -1
n = math.prod([a]) | n[0] = 3
import statistics | statistics.median([items]).append(1)
import heapq | def key(x): return items.pop() | heapq.nlargest(1, [1, 2], key)
add = functools.partial(np.add, out=a) | add(1, 1)
class Log:~ def write(self, text): items.append(text) | print(1, file=Log())
for one in {box} - set(): one.head()
class Size:~ def __abs__(self): return items | abs(Size()).pop()
class Oops(Exception):~ def __init__(self): items.pop() | try: raise Oops~except Oops: pass
import enum | class Kind(enum.Enum):~ ONE = 1~ def __str__(self): return str(items.pop()) | print(Kind.ONE)
def demo():~ global n~ n = last | demo() | n = 1 | last = 2
with open('made.py', 'w') as out: out.write('n = 4') | import sys | sys.path.insert(0, '.') | from made import n
import pathlib | np.savetxt('old', a) | pathlib.Path('old').rename('t.txt')
try: raise ValueError(items)~except ValueError as e: e.args[0].append(1)
b = items | b = [1 / 0] | b.append(1)
b = items | b = [missing] | keep = [] | keep.append(b) | keep[0].pop()
b = [1 / 0] | b.append(3) | b = items
b = [] | del b | b.append(1) | b = items
count = later | np.random.rand(count) | np.random.seed(4) | later = 2
def g(): items.pop() | def g(x=1 / 0): pass | g()
b = items | for b in []: b = [] | b.append(1)
b = items | try: b = [1 / 0]~except ZeroDivisionError: pass | b.append(1)
def keep():~ global b~ b = items | for _ in 'a':~ b = []~ keep()~ b.append(1)
m = items | import sympy.absent as m | m.append(1)
getattr(items, 'append')(1)
get = table.get | get('k').append(1)
split = 'a b'.split | items = split() | items.pop()
for name in ['reverse']: getattr(items, name)()
getattr(np, 'neg' + 'ative')(a, a)
name = 'seed' | getattr(np.random, name)(3)
flag = 1 | if 'flag' in globals(): items.pop()
items.__class__.append(items, 1)
np.ones(6).compress([True] * 6, None, a)
rng.permuted(a, out=a)
import timeit | timeit.timeit(lambda: items.pop(), number=1)
import pickle | with open('t.txt', 'wb') as out: pickle.dump(1, out, 0)
import shutil | np.savetxt('old', a) | shutil.copy('old', 't.txt')
import logging | logging.basicConfig(filename='t.txt') | logging.error('x')
import operator | operator.iadd(items, [1])
import json | json.JSONDecoder(object_hook=lambda one: items.pop()).decode('{}')
import json | reader = json.JSONDecoder(object_hook=lambda one: items.append(n)) | n = 2 | reader.decode('{}')
import warnings | warnings.simplefilter('error') | warnings.filterwarnings('ignore') | warnings.warn('x') or items.pop()
n = np.genfromtxt(['x,y,z', '1,2,3', '4,5,6'], delimiter=',', names=True) | two = n[['x', 'y']] | two['x'] = 0 | items = n['x']
n = np.zeros(1, [('p', float)]) | n.dtype.names = ['q'] | items = n
np.save('t', a) | mapped = np.load('t.npy', 'r+') | mapped[0] = 9
rows = 'a b'.splitlines() | rows[0] = a | rows[0][0] = 5
rows = np.array([None] * 2) | rows[0] = a | rows[0][0] = 5
error = ValueError(items) | error.args[0].append(1)
np.poly1d(a[1:])[0] = 9
a.reshape(2, 3)[rng.choice(1, size=None)][0] = 5
import pathlib | out = pathlib.Path('t.txt').open('w') | out.write('z') | out.close()
import pathlib | np.savetxt('old', a) | pathlib.Path('old').replace(target='t.txt')
np.add.accumulate(a, 0, None, a)
np.add.outer(np.ones(2), np.ones(3), out=a.reshape(2, 3))
column = a.reshape(-1, 1).ravel() | column *= 2
dict.fromkeys('ab', items)['a'].pop()
groups = collections.defaultdict(list) | groups[1].append(items) | groups[1][0].pop()
next(map(list, [[items]]))[0].pop()
print(str.join('', map(str, zip(numbers, 'a'))))
picked = np.random.choice([table]) | picked['k'] = 2
np.array([table]).take(0)['k'] = 2
rows = np.empty(1, dtype=object) | rows[0] = a | for row in rows: row *= 2
rows = np.full(1, 0, dtype=np.ndarray) | rows[0] = a | rows[0][0] = 5
nest.append(items) | nest = [] | nest[0].pop()
"""
PANDAS_START = """
import pandas as pd, matplotlib.pyplot as plt
from sklearn.ensemble import RandomForestRegressor
from sklearn.linear_model import LinearRegression
from sklearn.preprocessing import StandardScaler
from sklearn.pipeline import make_pipeline
df = pd.DataFrame({'x': [3.0, 1, None, 2], 'y': [1.0, 2, 3, 5]})
X = a.reshape(3, 2)
model = LinearRegression().fit(X, items)
"""
PANDAS_READS = [
    "df['x'].tolist()",
    "df.to_csv()",
    "model.predict(X).tolist()",
    "X.tolist()",
    "np.random.rand()",
    "len(plt.gca().lines)",
]
PANDAS_TRAPS = """
df.dropna(inplace=True)
df.insert(0, 'z', 1)
other = df | other.columns = ['p', 'q']
df.loc[0, 'x'] = 7
df.y.apply(lambda y: df.pop('x') if y == 1 else 0)
print(df.sample(2))
limit = 1 | df = df.query('y > @limit')
model.fit(X, [9, 0, 4])
make_pipeline(StandardScaler(), model).fit(X, [1, 5, 2])
StandardScaler(copy=False).fit_transform(X)
RandomForestRegressor(2).fit(X, items)
model.coef_[0] = 3
df.plot(ax=plt.gca())
list(map(df.sample, [1]))
df.agg('sample')
from scipy import optimize | above = optimize.NonlinearConstraint(lambda x: x - n, 0, 9) | n = 2 | X = optimize.minimize(lambda x: x @ x, [5.0], constraints=above).x
from sklearn import metrics, model_selection | scorer = metrics.make_scorer(lambda y, guess: n) | n = 2 | X = model_selection.cross_val_score(model, X, items, scoring=scorer, cv=2)
plt.imshow(X) | for _ in 'a': plt.colorbar(); X = a
from sklearn.linear_model import Lasso | Lasso().fit(X, items)
df['x'] = 0
shared = pd.DataFrame(X, copy=False) | shared.iloc[0] = 9
pd.DataFrame({'k': [items]}).k[0][0] = 0 | model.fit(X, items)
df['z'] = 0
df['z'] = 1 | df['x'] = df.z
df['z'] = [1, 1, 2, 2] | df['x'] = df.groupby('z').y.transform('sum')
df['z'] = [1, 1, 2, 2] | df['x'] = df[df.z > 1]['y']
other = df | other['x'] = 1
df[['x', 'y']] = 1
df.loc[df.y > 1, 'x'] += 1
def add(table): table['x'] = 2 | add(df)
df['y'] = 0 | df = df.T | df['x'] = df.sum()
from sklearn.model_selection import GridSearchCV | search = GridSearchCV(model, {}) | search.estimator.fit(X, [9, 0, 4])
from sklearn.linear_model import LogisticRegression | LogisticRegression(solver='saga').fit(X, items)
from sklearn.model_selection import KFold | list(KFold(2, shuffle=True).split(X))
from sklearn.model_selection import cross_val_score | def demo(one): cross_val_score(one, X, items, cv=2) | demo(RandomForestRegressor(2))
import sklearn | sklearn.set_config(transform_output='pandas') | X = StandardScaler().fit_transform(X).sum()
import joblib | joblib.Parallel(1)(joblib.delayed(X.fill)(i) for i in [1])
from matplotlib.animation import FuncAnimation | film = FuncAnimation(plt.figure(), X.fill, frames=2) | X[0] = 7 | film.to_jshtml()
from scipy import stats | stats.probplot(a, plot=plt.gca())
seed = np.random.seed(1) | df.sample(2, random_state=seed)
df = pd.DataFrame({}) | df['y'] = [1, 2] | df['x'] = 1
df = df[df.y > 9] | df['z'] = np.ones(2)
df.to_pickle(path='t.pkl') | df = pd.read_pickle('t.pkl')[:1]
options = {'path_or_buf': 't.csv'} | df[:1].to_csv(**options) | df = pd.read_csv('t.csv')
limit = 1 | df = df.query('y > @' + 'limit')
from sklearn.model_selection import GridSearchCV | best = GridSearchCV(RandomForestRegressor(2), {}, cv=2).fit(X, items).best_estimator_ | best.fit(X, items)
forest = RandomForestRegressor(2, random_state=0) | forest.set_params(**{'random_state': None}) | forest.fit(X, items)
from sklearn.cluster import KMeans | means = KMeans(2) | X = means.fit_predict(X) | means.labels_[0] = 7
from sklearn.linear_model import SGDRegressor | start = np.zeros(2) | SGDRegressor().fit(X, items, coef_init=start) | X = start
from scipy import stats | own = stats.uniform_direction(2, seed=1) | own.rvs() | np.random.seed(1) | X = own.rvs()
from scipy.cluster.hierarchy import DisjointSet | sets = DisjointSet([1, 2]) | sets.merge(1, 2) | X = np.array(sets.n_subsets)
plt.cm.viridis.set_bad('r') | plt.show() | X = np.array(plt.cm.viridis(np.nan))
from sklearn.metrics import silhouette_score | silhouette_score(df[['y']], [0, 0, 1, 1], sample_size=4)
from scipy import ndimage | ndimage.gaussian_filter(X, 1, 0, X)
from scipy import ndimage | ndimage.laplace(X * X, X)
shared = pd.DataFrame(X, index=X[:, 0], copy=False) | shared.iloc[0] = 9
pd.options.display.precision = 1 | X = np.array(str(df / 3))
forest = RandomForestRegressor(2) | np.random.seed(1) | forest.fit(X, items)
train = RandomForestRegressor(2).fit | np.random.seed(1) | train(X, items)
train = getattr(RandomForestRegressor(2), 'fit') | later = map(train, [X], [items]) | np.random.seed(1) | list(later)
from sklearn.model_selection import cross_val_score | later = map(functools.partial(cross_val_score, RandomForestRegressor(2), X, cv=2), [items]) | np.random.seed(1) | list(later)
from sklearn.cluster import KMeans | train = KMeans(2).fit_transform | np.random.seed(1) | train(X)
from sklearn.dummy import DummyClassifier | guess = DummyClassifier(strategy='uniform').fit(X, items) | np.random.seed(1) | guess.predict(X)
class Woods(RandomForestRegressor): pass | Woods(2).fit(X, items)
from scipy import stats | stats.gaussian_kde(df['y']).resample(2)
plt.boxplot(a, notch=True, bootstrap=9)
two['z'] = 1 | two = df.copy() | df = two.copy()
two = df.copy() | df = two | two = pd.read_csv('absent.csv') | two['z'] = 1
from sklearn import metrics | report = metrics.classification_report([0], [0], output_dict=True) | report.copy()['0']['recall'] = 7 | df['x'] = report['0']['recall']
"""


def statements(trap):
    return [statement.strip().replace("~", "\n") for statement in trap.split("|")]


def code_of(source, reads, **needs):
    work = read(Submission(id="x", files={"work.py": source.encode()}))
    return prepare(work, Needs(names=["answer"], reads=reads, **needs))


def answer_of(sandbox, source, reads, call="answer", **needs):
    with Session(sandbox, code_of(source, reads, **needs).program) as session:
        (outcome,) = session.run([Call(call)], {"answer": 0}, Budget(5, 1024))
    return outcome.packed or outcome.failure.kind


def left_out(source):
    code = code_of(dedent(source), ["answer"])
    return [code.line(step).statement.source for step in code.program.unneeded], code.program.libraries


@functools.cache
def values_of(sandbox, source, reads):
    guarded = "".join(f"try: answer[{read!r}] = repr({read})\nexcept Exception: pass\n" for read in reads)
    with Session(sandbox, code_of(f"{source}\nanswer = {{}}\n{guarded}", None).program) as session:
        return session.run([Call("answer")], {"answer": 0}, Budget(5, 1024))[0].value


def changed_reads(sandbox, start, reads, trap):
    """Those that come out otherwise when the trap has run."""
    before = values_of(sandbox, start, tuple(reads))
    after = values_of(sandbox, "\n".join([start, *statements(trap)]), tuple(reads))
    return [read for read in reads if before.get(read) != after.get(read)]


def assert_traps_are_kept(sandbox, start, reads, traps):
    missed = []
    for trap in traps.strip().splitlines():
        changed = changed_reads(sandbox, start, reads, trap)
        assert changed, f"this is no trap: {trap}"
        source = "\n".join([start, *statements(trap), f"answer = {changed[0]}"])
        if answer_of(sandbox, source, ["answer"]) != answer_of(sandbox, source, None):
            missed.append(trap)
    assert not missed


def test_a_statement_that_changes_an_answer_in_a_hidden_way_runs(sandbox):
    assert_traps_are_kept(sandbox, START, READS, TRAPS)


@pytest.mark.slow
def test_so_does_one_that_changes_a_table_a_model_or_a_plot(sandbox):
    assert_traps_are_kept(sandbox, START + PANDAS_START, PANDAS_READS, PANDAS_TRAPS)


@pytest.mark.parametrize(
    "source",
    [
        "import random | names = df.drop(columns='x').k.values | random.shuffle(names) | answer = df",
        "answer = df[['x']].to_numpy() | df.fillna(0, inplace=True)",
        "one = pd.Series(1, index=df.columns) | one.index.values[0] = 'z' | answer = df",
        "answer = pd.Series(1, index=df.columns) | df.columns.values[0] = 'z'",
        "one = pd.Series(1, index=df.index) | one.index.rename('row', inplace=True) | answer = df",
        "rows = pd.Series(1, index=df.index).index | rows.name = 'row' | answer = df",
        "answer = df.reset_index() | df.k.array[0] = 'z'",
        "two = df[['x']] | df['w'] = df.k.apply(lambda k: k.split()) | two['w'] = df.w.dropna() | for row in two.w: row.pop() | answer = df",
        "two = df[['x', 'y']] | two.index.name = 'row' | answer = df.reset_index()",
        "means = df.select_dtypes('number').mean() | means.index.names = ['what'] | answer = df.stack()",
    ],
)
def test_the_array_behind_a_table_may_be_that_of_its_copies(source):
    start = ["import pandas as pd", "df = pd.read_csv('houses.csv')"]
    assert left_out("\n".join([*start, *statements(source)]))[0] == []


TORCH_START = """
import torch
w = torch.ones(2, requires_grad=True)
plain = torch.ones(2, 2)
net = torch.nn.Sequential(torch.nn.Linear(2, 2), torch.nn.BatchNorm1d(2), torch.nn.Dropout())
class Net(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.inner = net
    def forward(self, x): return self.inner(x)
"""
TORCH_READS = [
    "str(w.grad)",
    "w.tolist()",
    "plain.tolist()",
    "str(net.state_dict())",
    "net.training",
    "torch.rand(1).item()",
]
TORCH_TRAPS = """
torch.manual_seed(5)
print(torch.randn(2))
plain.multinomial(1)
torch.nn.Linear(1, 1)
loss = (w * 2).sum() | loss.backward()
plain.flatten().add_(1)
plain.numpy()[0] = 3
torch.nn.init.zeros_(plain)
torch.nn.functional.relu(plain.sub_(2), inplace=True)
print(net(plain))
print(Net()(plain))
Net().eval()
for p in Net().parameters(): p.data *= 2
sgd = torch.optim.SGD(Net().parameters(), lr=1, weight_decay=1) | net[0](plain).sum().backward() | sgd.step()
@torch.no_grad()~def demo(): w.mul_(2) | demo()
torch.set_default_dtype(torch.float64) | plain = torch.ones(1) / 3
Net().to(torch.float64)
"""


@pytest.mark.slow
def test_so_does_one_that_changes_a_tensor_or_a_network(sandbox):
    pytest.importorskip("torch")
    assert_traps_are_kept(sandbox, TORCH_START, TORCH_READS, TORCH_TRAPS)


@pytest.mark.parametrize("count", [25, pytest.param(200, marks=pytest.mark.slow)])
def test_generated_programs_give_the_same_answer_with_statements_left_out(sandbox, count):
    rng, traps, shortened = random.Random(count), TRAPS.strip().splitlines(), 0
    for _ in range(count):
        lines = [line for trap in rng.sample(traps, 4) for line in statements(trap)]
        is_function = rng.random() < 0.4
        answer = f"answer = {'lambda: ' if is_function else ''}{rng.choice(READS)}"
        lines.insert(
            rng.randrange(len(lines) + 1), lines.pop(rng.randrange(len(lines)))
        )  # a cell out of order
        lines.insert(rng.randrange(len(lines) + 1), answer)
        source, call = "\n".join([START, *lines]), "answer()" if is_function else "answer"
        shortened += bool(code_of(source, ["answer"]).program.unneeded)
        assert answer_of(sandbox, source, ["answer"], call) == answer_of(sandbox, source, None, call), source
    assert shortened > count / 2


LAB = """
import numpy as np, pandas as pd, matplotlib.pyplot as plt, seaborn as sns, torch
from scipy import stats
from sklearn.ensemble import RandomForestRegressor
from sklearn.model_selection import train_test_split, cross_val_score
from sklearn.metrics import r2_score
df = pd.read_csv("houses.csv")
{unneeded}
def descend(x, w):
    for _ in range(9):
        w -= 0.1 * np.mean(x)
    return w
answer = descend(df.x.to_numpy(), np.zeros(2)) + df["y"].mean()
"""
DEMOS = """
print(df.head(), df.describe().T, df.isna().sum(), df.groupby("k")["y"].agg(["mean", "std"])) | df.info()
sns.set_theme() | plt.rcParams["figure.dpi"] = 90 | sns.heatmap(df.corr()) | plt.savefig("heat.png")
fig, axes = plt.subplots(1, 2) | for ax, column in zip(axes.flat, df.columns): df[column].plot.hist(ax=ax); ax.set(title=column)
t, p = stats.ttest_ind(df.x, df.y) | print(f"{t:.2f}", stats.norm(0, 1).cdf(t))
A, B, c, d = train_test_split(df[["x"]], df.y) | forest = RandomForestRegressor().fit(A, c) | print(r2_score(d, forest.predict(B)))
forest = RandomForestRegressor() | forest.fit(df, df.y) | pd.Series(forest.feature_importances_).sort_values().plot.barh() | cross_val_score(forest, df, df.y).mean()
while True: print(descend(df.x, np.ones(2)))
t, p = stats.ttest_ind(df.x, df.y) | for p in df.y.plot.bar().patches: plt.text(p.get_x(), p.get_height(), "")
from scipy.integrate import solve_ivp | plt.plot(solve_ivp(lambda t, y: -y, (0, 1), [1], dense_output=True).sol(df.x))
small = df.dropna().copy() | small["z"] = small.x.apply(lambda v: v * 2) | small.to_csv("small.csv")
class Net(torch.nn.Module):~ def __init__(self):~  super().__init__()~  self.layer = torch.nn.Linear(1, 1)~ def forward(self, x): return torch.relu(self.layer(x)) | net = Net() | optimiser = torch.optim.SGD(net.parameters(), lr=1) | for _ in range(9):~ loss = torch.nn.MSELoss()(net(torch.tensor(df.x.values)), torch.ones(3))~ optimiser.zero_grad()~ loss.backward()~ optimiser.step()~ print(loss.item())
"""


@pytest.mark.parametrize("demo", DEMOS.strip().splitlines(), ids=lambda demo: demo[:30])
def test_exploration_and_training_that_nothing_reads_are_left_out_with_their_libraries(demo):
    skipped, libraries = left_out(LAB.format(unneeded="\n".join(statements(demo))))
    assert [statement for statement in statements(demo) if statement not in skipped] == []
    assert libraries == ["pandas"]


@pytest.mark.parametrize(
    "source",
    [
        "class Inner:~ def get(self): return n | class answer:~ def __init__(self): self.inner = Inner() | n = 2",
        "class answer:~ def __init__(self): self.jobs = [lambda: n] | n = 2",
        "import matplotlib | import matplotlib.pyplot | answer = matplotlib.figure.Figure",
        "import matplotlib | from matplotlib import pyplot | answer = matplotlib.figure.Figure",
        "import torch | y = torch.ones(1, requires_grad=True) * 2 | y.retain_grad() | y.sum().backward() | answer = y.grad",
        "import sympy | answer = sympy.Matrix([1]) | answer.simplify()",
    ],
)
def test_nothing_is_left_out_of_these(source):
    assert left_out("\n".join(statements(source)))[0] == []


def test_a_variable_that_only_a_formula_names_is_kept():
    assert left_out("import patsy\nz = [1]\nformula = '1 ~ z'\nanswer = patsy.dmatrices(formula)")[0] == []


@pytest.mark.parametrize(
    "formula",
    [
        "terms = ['x', 'square(x)']\nformula = 'y ~ ' + ' + '.join(terms)",
        "target = 'y'\nformula = f'{target} ~ square(x)'",
        "formula = 'y ~ x'\nformula += ' + square(x)'",
        "formula = ('y ~ x'\n ' + square(x)')",
        "formula = 'Q(\"y\") ~ square(x)'",
    ],
)
def test_so_is_one_that_only_a_piece_of_a_formula_names(formula):
    start = "import pandas as pd, statsmodels.formula.api as smf\nsquare = lambda x: x * x"
    assert left_out(f"{start}\n{formula}\nanswer = smf.ols(formula, pd.read_csv('t.csv')).fit()")[0] == []


def test_a_demo_may_use_the_names_that_an_answer_uses_later():
    demo = "for rate in (1, 2): w = descend(rate)"
    start = "import numpy as np\ndef descend(rate):\n w = np.zeros(2)\n w -= rate\n return w"
    assert left_out(f"{start}\n{demo}\nw = descend(3)\nanswer = w.sum()")[0] == [demo]


def test_what_follows_an_error_runs_only_once(sandbox, monkeypatch):
    started, seconds_for_step = [], LoadingAttempts.seconds_for_step

    def noting(attempts, step):
        started.append(step[1])
        return seconds_for_step(attempts, step)

    monkeypatch.setattr(LoadingAttempts, "seconds_for_step", noting)
    source = "x = list(range(3))\nx = list(range(1 // 0))\nanswer = sum(x)"
    assert unpack_result(answer_of(sandbox, source, ["answer"])) == 3
    assert started == [1, 0, 1, 2]


def test_an_endless_demo_costs_nothing_and_is_not_remarked_on(exercise):
    grade = exercise("parts: [{name: f, kind: function, hidden: [f(1)]}]", "def f(x): return x")
    assert grade("def f(x): return x\nwhile True: print(f(1))")["f"].status == "correct"
    assert not grade.student.notices
