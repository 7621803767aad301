"""The density family on a whole distance matrix, step by step as the papers have it."""

from collections import deque

import numpy as np
from scipy.sparse.csgraph import connected_components, minimum_spanning_tree


def nearest(D, k):
    """Without the row itself."""
    return np.argsort(D - np.eye(len(D)), axis=1, kind="stable")[:, 1 : k + 1]


def with_self(D, k):
    return np.column_stack([np.arange(len(D)), nearest(D, k - 1)])


def decision_graph(D, density):
    order = np.argsort(-density, kind="stable")
    parent, delta = np.full(len(D), order[0]), np.zeros(len(D))
    for position, row in enumerate(order[1:], 1):
        parent[row] = order[D[row, order[:position]].argmin()]
        delta[row] = D[row, parent[row]]
    delta[order[0]] = delta.max()
    return order, parent, delta


def seeds(density, delta, c):
    centers = np.sort(np.argsort(-density * delta, kind="stable")[:c])
    labels = np.full(len(density), -1)
    labels[centers] = range(c)
    return centers, labels


def follow(labels, order, parent):
    for row in order:
        if labels[row] < 0:
            labels[row] = labels[parent[row]]
    return labels


def dpc_knn(D, c, k):
    density = np.exp(-(np.sort(D, axis=1)[:, 1 : k + 1] ** 2).mean(axis=1))
    order, parent, delta = decision_graph(D, density)
    return follow(seeds(density, delta, c)[1], order, parent)


def dpcsa(D, c):
    terms = np.exp(-np.sort(D, axis=1)[:, 1:])
    density = terms[:, :5].sum(axis=1) + (terms[:, 5:] / np.arange(1, len(D) - 5) ** 2).sum(axis=1)
    order, parent, delta = decision_graph(D, density)
    delta[order[0]] = D[order[0]].max()
    labels = follow(seeds(density, delta, c)[1], order[delta[order] < delta.mean()], parent)
    to_labelled = np.where(labels >= 0, D, np.inf)
    gap, source = to_labelled.min(axis=1), to_labelled.argmin(axis=1)
    while (labels < 0).any():
        row = np.where(labels < 0, gap, np.inf).argmin()
        labels[row] = labels[source[row]]
        source, gap = np.where(D[row] < gap, row, source), np.minimum(gap, D[row])
    return labels


def fknn_dpc(D, c, k, variant="authors"):
    N = nearest(D, k)
    d = np.take_along_axis(D, N, axis=1)
    density = np.exp(-d).sum(axis=1)
    centers, labels = seeds(density, decision_graph(D, density)[2], c)
    is_outlier, mean = d[:, -1] > d[:, -1].mean(), d.mean(axis=1)
    for label, center in enumerate(centers):
        queue = deque(q for q in N[center] if variant == "authors" or labels[q] < 0)
        labels[list(queue)] = label
        while queue:
            p = queue.popleft()
            for q in N[p]:
                if labels[q] < 0 and not is_outlier[q] and D[p, q] <= mean[q]:
                    labels[q] = label
                    queue.append(q)
    W = (1 / (1 + d)).sum(axis=1)

    def vote(i, j):
        return (1 / (1 + D[i, j])) ** 2 / W[i if variant == "authors" else j]

    scores = np.zeros((len(D), c))
    for i in np.flatnonzero(labels < 0):
        for j in N[i][labels[N[i]] >= 0]:
            scores[i, labels[j]] += vote(i, j)
    while scores.max() > 0:
        i, label = np.unravel_index(scores.argmax(), scores.shape)
        labels[i], scores[i] = label, 0
        for j in N[i] if variant == "authors" else np.flatnonzero((i == N).any(axis=1)):
            if labels[j] < 0:
                scores[j, label] += vote(i, j) if variant == "authors" else vote(j, i)
    for i in np.flatnonzero(labels < 0):
        labels[i] = labels[np.where(labels >= 0, D[i], np.inf).argmin()]
    return labels


def snn_dpc(D, c, k):
    by_distance = with_self(D, len(D))
    N = by_distance[:, :k]
    sets, density = [set(line) for line in N.tolist()], np.zeros(len(D))
    for i in range(len(D)):
        for j in N[i, 1:]:
            if i in sets[j]:
                S = list(sets[i] & sets[j])
                density[i] += len(S) ** 2 / (D[i, S] + D[j, S]).sum()
    sums = np.take_along_axis(D, N, axis=1).sum(axis=1)
    centers, labels = seeds(density, decision_graph(D * (sums[:, None] + sums), density)[2], c)
    queue = deque(centers)
    while queue:
        a = queue.popleft()
        for b in N[a]:
            if labels[b] < 0 and len(sets[a] & sets[b]) >= k / 2:
                labels[b] = labels[a]
                queue.append(b)
    while len(rest := np.flatnonzero(labels < 0)):
        votes = (labels[by_distance[rest, :k], None] == np.arange(c)).sum(axis=1)
        if votes.max() == 0:
            k += 1
            continue
        for at, label in np.argwhere(votes == votes.max()):
            labels[rest[at]] = label
    return labels


def quickshift_pp(D, k, beta, columns):
    N = with_self(D, k)
    r, sets = D[range(len(D)), N[:, -1]], [set(line) for line in N.tolist()]
    order = np.argsort(r, kind="stable")
    part, labels = np.full(len(D), -1), np.full(len(D), -1)
    to_admit, to_take = deque(order), deque(order)
    for i in order:
        while r[to_admit[0]] < r[i]:
            x = to_admit.popleft()
            part[x] = x
            for y in N[x]:
                if part[y] not in (-1, part[x]) and x in sets[y]:
                    part[part == part[x]] = part[y]
        while r[to_take[0]] < r[i] * (1 - beta) ** (1 / columns):
            component = part == part[to_take.popleft()]
            if (labels[component] < 0).all():
                labels[component] = labels.max() + 1
    if (labels < 0).all():
        return labels + 1
    for i in order:
        if labels[i] < 0:
            labels[i] = labels[np.where(r < r[i], D[i], np.inf).argmin()]
    return labels


def rnn_dbscan(D, k):
    N, labels, longest = nearest(D, k), np.full(len(D), -1), []
    is_neighbor = np.zeros(D.shape, bool)
    np.put_along_axis(is_neighbor, N, True, axis=1)
    is_core = is_neighbor.sum(axis=0) >= k
    for start in np.flatnonzero(is_core):
        if labels[start] >= 0:
            continue
        labels[start], queue = len(longest), deque([start])
        longest.append(0)
        labels[N[start][~is_core[N[start]]]] = labels[start]
        while queue:
            i = queue.popleft()
            longest[-1] = D[i, N[i][is_core[N[i]]]].max(initial=longest[-1])
            for j in [*N[i], *np.flatnonzero(is_neighbor[:, i] & is_core)]:
                if labels[j] < 0:
                    labels[j] = labels[start]
                    queue.extend([j] if is_core[j] else [])
    for i in np.flatnonzero(labels < 0):
        within = [j for j in N[i] if is_core[j] and D[i, j] <= longest[labels[j]]]
        labels[i] = labels[within[0]] if within else -1
    return labels


def ldp_mst(D, c, least_share=0.018):
    n, N = len(D), with_self(D, len(D))
    counts, k, before = np.zeros(n, int), 0, None
    while (unchosen := (counts == 0).sum()) not in (0, before):
        k, before = k + 1, unchosen
        np.add.at(counts, N[:, k], 1)
    density = counts / np.take_along_axis(D, N[:, : counts.max() + 1], axis=1).sum(axis=1)
    root = np.array([line[density[line].argmax()] for line in N[:, : k + 1]])
    while (root != root[root]).any():
        root = root[root]
    peaks, group = np.unique(root, return_inverse=True)
    reach = [set(N[root == peak, : k + 1].ravel().tolist()) for peak in peaks]
    between = D[np.ix_(peaks, peaks)]
    lengths = between.max() * (1 + between)
    for p, q in np.ndindex(lengths.shape):
        if S := list(reach[p] & reach[q]):
            lengths[p, q] = between[p, q] / (len(S) * density[S].sum())
    tree = minimum_spanning_tree(lengths / lengths[lengths > 0].min(initial=1)).toarray()
    for p, q in sorted(np.argwhere(tree).tolist(), key=lambda edge: -tree[*edge]):
        if connected_components(tree, directed=False)[0] == c:
            break
        tree[p, q] = 0
        labels = connected_components(tree, directed=False)[1]
        if min((labels[group] == labels[end]).sum() for end in (p, q)) < least_share * n:
            tree[p, q] = 1
    return connected_components(tree, directed=False)[1][group]


def dpc_ce(D, c):
    D, pairs = D.copy(), np.sort(D[np.triu_indices(len(D), 1)])
    dc = pairs[int(len(pairs) * 0.02 + 0.5) - 1]
    density = np.where((dc > D) & (D > 0), np.exp(-((D / dc) ** 2)), 0).sum(axis=1)
    order, parent, delta = decision_graph(D, density)
    candidates = order[np.isin(order, np.argsort(-delta, kind="stable")[:20])]
    for turn, a in enumerate(candidates[1:], 1):
        first_parent = parent[a]
        for b in dict.fromkeys([first_parent, *candidates[:turn]]):
            t = 0.25 * D[a, b]
            if D[a, b] < 2 * dc and (D[a] < t).sum() > 1:
                continue
            reached = wave = np.arange(len(D)) == a
            hops = 0
            while wave.any() and not reached[b]:
                wave = (D[wave] < t).any(axis=0) & ~reached
                reached, hops = reached | wave, hops + 1
            if reached[b]:
                lines = D[reached]
                m = lines.mean(axis=1, where=lines < t).max()
                D[a, b] = D[b, a] = m + t * (1 + 0.3 * (hops - 4))
                if D[a, b] < delta[a]:
                    delta[a], parent[a] = D[a, b], b
            elif b == first_parent:
                D[a, b] = D[b, a] = delta[a] = 1.1 * D[b, reached].max()
    delta[order[0]] = delta[order[1:]].max()
    return follow(seeds(density, delta, c)[1], order, parent)
