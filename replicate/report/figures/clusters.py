"""Pictures of one clustering: its points, its silhouettes, and the evidence for its k."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

from algorithms import metrics
from replicate.report.figures.style import COLOURS, GREY, look, panels
from replicate.report.grids import method_label
from replicate.runs.batch import unpack_labels
from replicate.runs.jobs import Job
from replicate.runs.models import Builder
from replicate.tables import TableResult

_MOST_POINTS = 5000
_MOST_GROUPS = 42
_WITH_EVIDENCE = ("HeuristicClustering", "DensityPeaks", "AutoCluster")


def _sample(count: int) -> Any:
    if count <= _MOST_POINTS:
        return np.arange(count)
    return np.sort(np.random.default_rng(0).choice(count, _MOST_POINTS, replace=False))


def refit(job: Job) -> Any:
    """The fitted model of the first repeat; runs keep only their labels."""
    return Builder(job.cell.method, job.n_clusters).build(job.seed(0)).fit(job.data.X)


def draw_points(axes: Any, job: Job, title: str) -> None:
    rows, names = _sample(len(job.data.X)), job.data.columns or ["x", "y"]
    X, labels = job.data.X[rows], unpack_labels(job.first_labels or b"")[rows]
    if X.shape[1] > 2:
        centred, names = X - X.mean(axis=0), ["principal component 1", "principal component 2"]
        X = centred @ np.linalg.svd(centred, full_matrices=False)[2][:2].T
    if X.shape[1] == 1:
        X, names = np.column_stack([X[:, 0], rows + 1]), [names[0], "row"]
    groups = np.where(labels < 0, -1, labels % _MOST_GROUPS)
    for group in np.unique(groups):
        style = look(group) if group >= 0 else {"color": GREY, "marker": "x"}
        size = 3 if len(X) < 1500 else 1.5
        axes.plot(*X[groups == group].T, ls="", ms=size, mew=0.7 * (group < 0), **style)
    axes.set(title=title, xlabel=names[0], ylabel=names[1])


def draw_silhouettes(axes: Any, job: Job, title: str = "Silhouettes") -> None:
    labels = unpack_labels(job.first_labels or b"")
    rows = np.flatnonzero(labels >= 0)
    sampled, rows = len(rows) > _MOST_POINTS, rows[_sample(len(rows))]
    if len(np.unique(labels[rows])) < 2:
        axes.set_axis_off()
        axes.text(0.5, 0.5, "no silhouette: fewer than two clusters", ha="center")
        return
    values, labels = metrics.silhouette_samples(job.data.X[rows], labels[rows]), labels[rows]
    order = np.lexsort((-values, labels))
    values, colours = values[order], labels[order] % _MOST_GROUPS % len(COLOURS)
    for colour in np.unique(colours):
        where, options = colours == colour, {"color": COLOURS[colour], "lw": 0}
        axes.fill_betweenx(np.arange(len(values)), values, where=where, **options)
    axes.axvline(values.mean(), color="black", ls="--", lw=0.8)
    label = f"silhouette (mean {values.mean():.2f}{' in a sample' * sampled})"
    axes.set(title=title, xlabel=label, yticks=[], ylim=(len(values), 0), ylabel="rows by cluster")
    axes.set_xlim(right=1)


def draw_evidence(axes: Any, model: Any) -> None:
    """The decision graph with the chosen peaks boxed, or AutoCluster's support for each k."""
    if hasattr(model, "evidence_"):
        counts, support = list(model.evidence_), list(model.evidence_.values())
        axes.plot(counts, support, marker="o", ms=2.5, lw=0.8, color=COLOURS[0])
        x, y = np.array([model.n_clusters_]), np.array([model.evidence_[model.n_clusters_]])
        axes.set(title="Evidence", xlabel="number of clusters", ylabel="support")
    else:
        if hasattr(model, "chain_"):
            x, y, names = model.gaps_, model.neighbor_gaps_, ("Δg", "Δnng")
            peaks = np.isin(model.chain_, model.representatives_[1:])
        else:
            x, y, names, peaks = model.density_, model.delta_, ("ρ", "δ"), model.center_indices_
        shown = np.union1d(_sample(len(x)), np.argsort(-y)[:500])
        axes.plot(x[shown], y[shown], ls="", marker="o", ms=2.5, mew=0, color=COLOURS[0])
        x, y = x[peaks], y[peaks]
        title = f"Decision graph: {model.n_clusters_} clusters"
        axes.set(title=title, xlabel=names[0], ylabel=names[1])
    axes.plot(x, y, ls="", marker="s", ms=9, mfc="none", mec=COLOURS[5], clip_on=False)


def _has_evidence(job: Job) -> bool:
    return job.cell.method.target in [f"algorithms.{name}" for name in _WITH_EVIDENCE]


def per_dataset(result: TableResult) -> dict[str, Figure]:
    """A figure per data set, with a row per method."""
    figures = {}
    for name, data in result.data.items():
        jobs = [j for j in dict.fromkeys(result.jobs.values()) if j.data is data and j.first_labels]
        if not jobs:
            continue
        figures[name], axes = panels(len(jobs), 2 + any(map(_has_evidence, jobs)))
        for job, (points, silhouettes, *evidence) in zip(jobs, axes, strict=True):
            found = metrics.clusters_found(unpack_labels(job.first_labels or b""))
            draw_points(points, job, f"{method_label(job.cell.method)}: {found} clusters")
            draw_silhouettes(silhouettes, job, f"Silhouettes on {name.rpartition('/')[2]}")
            if _has_evidence(job):
                draw_evidence(evidence[0], refit(job))
            elif evidence:
                evidence[0].remove()
    return figures
