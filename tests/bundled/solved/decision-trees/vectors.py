import numpy as np

student_id = "vectors"
hand_entropy = 1.41


def label_entropy(labels):
    p = np.unique(labels, return_counts=True)[1] / len(labels)
    return -(p @ np.log2(p))


greatest_entropy = 5
in_other_units = [0.652, 0.283]
base_changes = "mixed, difference"


def entropy_in_base(counts, base):
    c = np.asarray(counts)
    p = c[c > 0] / c.sum()
    return -(p @ np.log(p)) / np.log(base)


def gini(counts):
    p = np.asarray(counts) / np.sum(counts)
    return 1 - p @ p


hand_entropies = [0.722, 0.918, 0.414]
hand_gain = 0.207


def information_gain(values, labels):
    values, labels = np.array(values), np.array(labels)
    kinds, n = np.unique(values, return_counts=True)
    return label_entropy(labels) - np.average([label_entropy(labels[values == v]) for v in kinds], weights=n)


weather_gains = [0.247, 0.029, 0.152, 0.048]
root_attribute = "Outlook"
date_gain = 0.94


def best_attribute(rows, attributes, target):
    import pandas as pd

    d = pd.DataFrame(rows)
    return attributes[np.argmax([information_gain(d[a], d[target]) for a in attributes])]


rainy_attribute = "Wind"


def id3(rows, attributes, target):
    import pandas as pd

    d = pd.DataFrame(rows)
    labels, n = np.unique(d[target].tolist(), return_counts=True)
    if len(labels) == 1 or not attributes:
        return labels[n.argmax()]
    a = best_attribute(d, attributes, target)
    rest = [b for b in attributes if b != a]
    return {"attribute": a, "branches": {v: id3(g, rest, target) for v, g in d.groupby(a)}}


def classify(tree, row, default):
    while isinstance(tree, dict):
        tree = tree["branches"].get(row[tree["attribute"]], default)
    return tree


second_question = "Hot"


def purest_value(rows, attributes, target):
    y = np.array([r[target] for r in rows])
    pairs, scores = [], []
    for a in attributes:
        x = np.array([r[a] for r in rows])
        values = np.unique(x)
        if len(values) > 1:
            pairs += [(a, v) for v in values]
            scores += [label_entropy(y[x == v]) for v in values]
    return pairs[np.argmin(scores)] if pairs else None


def binary_tree(rows, attributes, target):
    rows = np.array(rows)
    labels, n = np.unique([r[target] for r in rows], return_counts=True)
    best = purest_value(rows, attributes, target)
    if len(labels) == 1 or best is None:
        return labels[n.argmax()]
    a, v = best
    equal = np.array([r[a] for r in rows]) == v
    return {
        "attribute": a,
        "value": v,
        "equal": binary_tree(rows[equal], attributes, target),
        "other": binary_tree(rows[~equal], attributes, target),
    }
