"""Random programs in which a few names are bound, shared and changed again and again, as in a long notebook."""

import re

NAMES = "pqr"
LISTS = (
    "import copy, numpy as np\np, q = [1], [2]",
    """
    A = [K]; A = B; A = list(B); A = [B]; A = B + C; A = [1 / (K - 1)]; A = B[-1]; A = B[:]; A = sorted(B, key=str)
    A, B = B, A; A = B if K else C; A.append(K); A.append(B); A[-1].append(K); A += [K]; A[0] = K; A.clear(); del A
    print(A); A.append(np.random.randint(9)); np.random.seed(K); A = [np.random.randint(9), len(B)]
    for A in [B][:K]: A.append(K); for _ in range(K):~ A = [K]~ A.append(len(B)); if len(A) > K: B = A
    try: A = B[K]~except Exception: C.append(K); def f(x): x.append(K); def f(x): return A; def f(x=A): return [x]
    def f(x):~ global A~ A = x; A = f(B); f(A); A = getattr(B, 'copy')(); A = list(map(f, [B]))
    A = {K: B}; A = B[K]; A[K] = B; A = B.pop(); A.extend(B); A = copy.copy(B); A = max([B, C], key=len); A = [*B, C]
    A = (B, C)[K]; A.insert(0, [B]); A = [x for x in B]; A = next(iter(B)); f = A.append; f = lambda x: x[-1]; A = B * 2
    """,
    ["repr(A)", "A", "[len(A), np.random.randint(99)]", "lambda: repr(A)", "lambda: repr(f(A))"],
)
TABLES = (
    """import numpy as np, pandas as pd
from sklearn.linear_model import LinearRegression, SGDRegressor
p = pd.get_dummies(pd.DataFrame({'x': [1.0, 2, 4], 'y': [3.0, 1, 2]})); q = p.copy(); r = p.dropna()
m = LinearRegression().fit(p[['x']], p.y)""",
    """
    A = B; A = B.copy(); A = B[B.x > K]; A = B[['y', 'x']]; A = B.dropna(); A = B['x']; A = B.T; A = B.sample(2)
    A['x'] = K; A['y'] = B['x'] + K; A['z'] = A.y * 2; A['x'] += 1; A.loc[A.x > K, 'y'] = 0; A.x = A.y; del A['y']
    A['x'] = A.groupby('y')['x'].transform('sum'); A.sort_values('y', inplace=True); A.columns = A.columns[::-1]
    A = B.rename(columns={'x': 'y', 'y': 'x'}); A['y'] = m.predict(A[['x']]); print(A.describe()); A = B.astype(int)
    m = LinearRegression(); m = SGDRegressor(); m = LinearRegression(absent=K); m.fit(A[['x']], A.y); np.random.seed(K)
    def f(t): t['x'] = K; f(A); for t in (A, B): t['y'] = K; A = pd.concat([A, B]); A.iloc[0] = K; A = B.loc[B.y > K, ['x', 'y']]
    """,
    ["A['x'].tolist()", "A.y.sum()", "A.to_csv()", "A", "A['y']", "m.coef_", "lambda: A.x.tolist()"],
)


def generated(rng, kind, length):
    """The source, and what to ask for."""
    start, text, answers = kind
    forms = [form.strip() for line in text.strip().splitlines() for form in line.split(";")]
    chosen, answer = rng.choices(forms, k=length), rng.choice(answers)
    chosen.insert(rng.randrange(length // 2, length + 1), f"answer = {answer}")
    lines = [start]
    for form in chosen:
        values = dict(zip("ABCK", [*rng.choices(NAMES, k=3), str(rng.randrange(3))], strict=True))
        lines.append(re.sub(r"\b[ABCK]\b", lambda found: values[found[0]], form).replace("~", "\n"))  # noqa: B023
    return "\n".join(lines), "answer()" if answer.startswith("lambda") else "answer"
