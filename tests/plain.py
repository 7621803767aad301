"""Slow versions of the methods that follow their definitions line by line."""

import numpy as np

from algorithms._origin import far_origin


def squared(A, B):
    total = np.zeros((len(A), len(B)))
    for column in range(A.shape[1]):
        total += (A[:, column, None] - B[None, :, column]) ** 2
    return total


def distances(X):
    return np.sqrt(squared(X, X))


def lloyd(X, centers, max_iter=300, tol=0.0, weights=None):
    """Returns centres, labels, passes."""
    centers, before, sse_before = centers.copy(), None, np.inf
    weights = np.ones(len(X)) if weights is None else weights
    for passes in range(1, max_iter + 2):
        table = squared(X, centers)
        labels, sse = table.argmin(axis=1), (table.min(axis=1) * weights).sum()
        settled = sse_before - sse <= tol * sse if tol else np.array_equal(labels, before)
        if settled or passes > max_iter:
            break
        before, sse_before = labels, sse
        filled = np.unique(labels[weights > 0])
        for j in filled:
            w = weights[labels == j]
            centers[j] = (X[labels == j] * w[:, None]).cumsum(axis=0)[-1] / w.cumsum()[-1]
        far = np.where(weights > 0, squared(X, centers)[np.arange(len(X)), labels], -1)
        for j in sorted(set(range(len(centers))) - set(filled)):
            centers[j] = X[far.argmax()]
            far = np.minimum(far, squared(X, centers[[j]])[:, 0])
    return centers, labels, min(passes, max_iter)


def kmeans(X, centers, **options):
    """`lloyd`, with far columns measured from the origin that `KMeans` takes."""
    origin = far_origin(X)
    origin = 0.0 if origin is None else origin
    centers, labels, passes = lloyd(X - origin, centers - origin, **options)
    return centers + origin, labels, passes


def slice_means(X, scores, k):
    return np.array([X[g].mean(0) for g in np.array_split(np.argsort(scores, kind="stable"), k)])


def farthest_first(X, first, k):
    centers = [first]
    while len(centers) < k:
        centers.append(X[squared(X, np.array(centers)).min(axis=1).argmax()])
    return np.array(centers)


def nearest_neighbor(X, k):
    rest, centers = X, []
    for _ in range(k):
        group = np.argsort(squared(rest, rest[:1])[:, 0], kind="stable")[: len(X) // k]
        centers.append(rest[group].mean(axis=0))
        rest = np.delete(rest, group, axis=0)
    return np.array(centers)


def d2_sampling(X, k, draws, seed):
    shares = np.random.default_rng(seed).random((k, draws))
    centers = X[[int(shares[0, 0] * len(X))]]
    for share in shares[1:]:
        weights = squared(X, centers).min(axis=1)
        candidates = X[weights.cumsum().searchsorted(share * weights.sum(), side="right")]
        costs = np.minimum(squared(X, candidates), weights[:, None]).sum(axis=0)
        centers = np.vstack([centers, candidates[costs.argmin()]])
    return centers


def pagerank(X, k):
    """Returns importance, k-distances."""
    D = distances(X)
    np.fill_diagonal(D, np.inf)
    radius = np.sort(D, axis=1)[:, k - 1]
    links = radius[:, None] >= D
    walk = (links / links.sum(axis=1, keepdims=True)).T
    rank = np.full(len(X), 1 / len(X))
    while True:
        rank, before = 0.95 * walk @ rank + 0.05 / len(X), rank
        if np.abs(rank - before).sum() < 1e-6:
            return rank, radius


def chain(X):
    """Returns the order, Δg and Δnng of lexicographically sorted points."""
    D = distances(X)
    start = np.unravel_index(D.argmax(), D.shape)[0]
    order = np.argsort(D[start], kind="stable")
    nearest = [0] + [D[order[i], order[:i]].min() for i in range(1, len(X))]
    return order, np.diff(D[start, order], prepend=0), np.array(nearest)


def spread(X, representatives):
    D, labels = distances(X), np.full(len(X), -1)
    labels[representatives] = range(len(representatives))
    while (labels < 0).any():
        done, rest = np.flatnonzero(labels >= 0), np.flatnonzero(labels < 0)
        block = D[np.ix_(done, rest)]
        shortest = [(done[a], rest[b]) for a, b in np.argwhere(block == block.min())]
        source, target = min(shortest, key=sorted)
        labels[target] = labels[source]
    return labels


def links(X, height):
    """Returns the falling order, and each row's nearest higher row with its distance."""
    D, order = distances(X), np.argsort(-height, kind="stable")
    parent, length = np.full(len(X), order[0]), np.zeros(len(X))
    for position, row in enumerate(order[1:], 1):
        higher = np.sort(order[:position])
        parent[row], length[row] = higher[D[row, higher].argmin()], D[row, higher].min()
    return order, parent, length


def follow(order, parent, roots):
    labels = np.full(len(order), -1)
    labels[roots] = range(len(roots))
    for row in order:
        if labels[row] < 0:
            labels[row] = labels[parent[row]]
    return labels


def maxmin(X, threshold):
    kept = np.arange(len(X))
    while True:
        rest = X[kept]
        D = distances(rest)
        edge = np.flatnonzero(((rest == rest.min(0)) | (rest == rest.max(0))).any(axis=1))
        centers = list(edge[list(np.unravel_index(D[np.ix_(edge, edge)].argmax(), 2 * edge.shape))])
        while True:
            labels = squared(rest, rest[centers]).argmin(axis=1)
            lone = [c for j, c in enumerate(centers) if (labels == j).sum() == 1]
            if lone:
                kept = np.delete(kept, lone[0])
                break
            far = squared(rest, rest[centers]).min(axis=1)
            between = D[np.ix_(centers, centers)][np.triu_indices(len(centers), 1)]
            if np.sqrt(far.max()) < threshold * between.mean():
                result = np.full(len(X), -1)
                result[kept] = labels
                return result
            centers.append(far.argmax())


def reachability_tree(X, core):
    """Kruskal over all pairs in the order (mutual reachability, distance, i, j)."""
    D, part, edges = distances(X), np.arange(len(X)), []
    pairs = zip(*np.triu_indices(len(X), 1), strict=True)
    in_order = sorted((max(D[i, j], core[i], core[j]), D[i, j], i, j) for i, j in pairs)
    for length, _, i, j in in_order:
        if part[i] != part[j]:
            part[part == part[j]] = part[i]
            edges.append((i, j, length))
    return edges
