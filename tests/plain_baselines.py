"""Slow versions of the baselines that follow their definitions line by line."""

import numpy as np
import plain


def genie(X, k, threshold):
    """No spanning tree: every merge looks at all pairs of rows."""
    labels = np.arange(len(X))
    i, j = np.triu_indices(len(X), 1)
    distances = plain.distances(X)[i, j]
    for count in range(len(X), k, -1):
        sizes = np.unique(labels, return_counts=True)[1]
        gini = np.abs(sizes[:, None] - sizes).sum() / 2 / ((count - 1) * len(X))
        allowed = labels[i] != labels[j]
        if gini > threshold:
            in_smallest = np.bincount(labels)[labels] == sizes.min()
            allowed &= in_smallest[i] | in_smallest[j]
        pair = np.where(allowed, distances, np.inf).argmin()
        low, high = sorted([labels[i[pair]], labels[j[pair]]])
        labels[labels == high] = low
    return np.unique(labels, return_inverse=True)[1]


def pam(X, k):
    """The medoids after BUILD and after SWAP. Every choice is priced from scratch."""
    distances, rows = plain.distances(X), range(len(X))

    def cost(medoids):
        return distances[:, medoids].min(axis=1).sum()

    def first_best(choices):
        costs = [cost(choice) for choice in choices]
        return choices[np.flatnonzero(np.array(costs) <= min(costs) * (1 + 1e-12))[0]]

    built = []
    for _ in range(k):
        built = first_best([[*built, row] for row in rows])
    medoids = built
    while True:
        swaps = [[*medoids[:at], row, *medoids[at + 1 :]] for row in rows for at in range(k)]
        best = first_best(swaps)
        if cost(best) >= cost(medoids) * (1 - 1e-12):
            return built, medoids
        medoids = best


def fuzzy_cmeans(X, memberships, m, steps):
    for _ in range(steps):
        weights = memberships**m
        centers = weights.T @ X / weights.sum(axis=0)[:, None]
        d = np.sqrt(plain.squared(X, centers))
        memberships = 1 / ((d[:, :, None] / d[:, None, :]) ** (2 / (m - 1))).sum(axis=2)
    return centers, memberships


def mean_bwp(X, labels):
    distances, scores = plain.squared(X, X), []
    for row, own in enumerate(labels):
        mates = (labels == own) & (np.arange(len(X)) != row)
        b = min(distances[row, labels == other].mean() for other in set(labels) - {own})
        w = distances[row, mates].mean() if mates.any() else b
        scores.append((b - w) / (b + w))
    return np.mean(scores)


def breathing(X, start, depth, tol, rng):
    """The best centres, and the number of breaths."""

    def settle(centers):
        centers = plain.lloyd(X, centers, tol=tol)[0]
        return centers, plain.squared(X, centers).min(axis=1).sum()

    best, lowest = centers, sse = settle(start)
    breaths = 0
    while depth:
        table = plain.squared(X, centers)
        errors = [table[table.argmin(axis=1) == j, j].sum() for j in range(len(centers))]
        worst = sorted(range(len(centers)), key=lambda j: -errors[j])[:depth]
        offsets = 0.01 * np.sqrt(sse / len(X)) * (rng.random((depth, X.shape[1])) - 0.5)
        centers, _ = settle(np.vstack([centers, centers[worst] + offsets]))

        table = plain.squared(X, centers)
        without = [np.delete(table, j, axis=1).min(axis=1).sum() for j in range(len(centers))]
        neighbor = plain.squared(centers, centers).argsort(axis=1)[:, 1]
        removed = []
        for j in np.argsort(without):
            if len(removed) < depth and j not in neighbor[removed]:
                removed.append(j)
        centers, sse = settle(np.delete(centers, removed, axis=0))

        breaths += 1
        if sse >= lowest * (1 - tol):
            depth -= 1
        if sse < lowest:
            best, lowest = centers, sse
    return plain.lloyd(X, best)[0], breaths
