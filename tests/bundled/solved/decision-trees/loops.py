import math

student_id = "loops"
hand_entropy = 1.46


def label_entropy(labels):
    h = 0
    for label in set(labels):
        p = labels.count(label) / len(labels)
        h -= p * math.log2(p)
    return h


greatest_entropy = 5
in_other_units = [0.652, 0.283]
base_changes = "mixed, difference"


def entropy_in_base(counts, base):
    n = sum(counts)
    return -sum(c / n * math.log(c / n, base) for c in counts if c)


def gini(counts):
    return 1 - sum((c / sum(counts)) ** 2 for c in counts)


hand_entropies = [0.787, 0.811, 0.391]
hand_gain = 0.297


def information_gain(values, labels):
    gain = label_entropy(labels)
    for v in set(values):
        part = [l for a, l in zip(values, labels) if a == v]
        gain -= len(part) / len(labels) * label_entropy(part)
    return gain


weather_gains = [0.247, 0.029, 0.152, 0.048]
root_attribute = "Outlook"
date_gain = 0.94


def best_attribute(rows, attributes, target):
    labels = [r[target] for r in rows]
    return max(attributes, key=lambda a: information_gain([r[a] for r in rows], labels))


rainy_attribute = "Wind"


def id3(rows, attributes, target):
    labels = [r[target] for r in rows]
    if len(set(labels)) == 1 or not attributes:
        return max(sorted(labels), key=labels.count)
    a = best_attribute(rows, attributes, target)
    rest = [b for b in attributes if b != a]
    return {
        "attribute": a,
        "branches": {v: id3([r for r in rows if r[a] == v], rest, target) for v in set(r[a] for r in rows)},
    }


def classify(tree, row, default):
    while isinstance(tree, dict):
        tree = tree["branches"].get(row[tree["attribute"]], default)
    return tree


second_question = "Hot"


def purest_value(rows, attributes, target):
    best, low = None, math.inf
    for a in attributes:
        for v in sorted(set(r[a] for r in rows)):
            part = [r[target] for r in rows if r[a] == v]
            if len(part) < len(rows) and label_entropy(part) < low:
                best, low = (a, v), label_entropy(part)
    return best


def binary_tree(rows, attributes, target):
    labels = [r[target] for r in rows]
    pair = purest_value(rows, attributes, target)
    if len(set(labels)) == 1 or pair is None:
        return max(sorted(labels), key=labels.count)
    a, v = pair
    return {
        "attribute": a,
        "value": v,
        "equal": binary_tree([r for r in rows if r[a] == v], attributes, target),
        "other": binary_tree([r for r in rows if r[a] != v], attributes, target),
    }
