"""Pictures of one clustering: its points, its silhouettes, and the evidence for its k."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator

from algorithms import metrics
from algorithms.auto import Candidates, Evidence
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


def _draw_regions(axes: Any, evidence: Evidence, n_clusters: int) -> None:
    distances = np.append(evidence.distances, 1.5 * evidence.distances[-1])
    axes.step(distances, [*evidence.counts, 1], where="post", color=COLOURS[0])
    label = f"{evidence.n_regions} lasting; gap {evidence.contrast:.1f} × chance"
    axes.axhline(evidence.n_regions, color=COLOURS[5], ls="--", lw=0.9, label=label)
    axes.set(xlabel="linking distance", ylabel="dense regions", xscale="log")
    axes.set(title=f"Evidence: {n_clusters} after splits at valleys")
    axes.set_ylim(0, 1.35 * evidence.counts.max() + 0.5)
    axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5), numticks=9))
    axes.xaxis.set(major_formatter="{x:g}", minor_formatter="")
    axes.locator_params("y", integer=True)
    axes.legend(loc="upper right", fontsize=8)


def _draw_candidates(axes: Any, evidence: Candidates) -> None:
    names = sorted(evidence.cuts, key=lambda n: (n != evidence.chosen, evidence.cuts[n]))[:6]
    colours = [COLOURS[5]] + [COLOURS[0]] * (len(names) - 1)
    axes.barh(names, [evidence.cuts[name] for name in names], color=colours)
    axes.set(title=f"Chosen: {evidence.chosen}", xlabel="normalised cut")
    axes.tick_params("y", labelsize=7)
    axes.invert_yaxis()


def _draw_decision_graph(axes: Any, model: Any) -> None:
    if hasattr(model, "chain_"):
        x, y, names = model.gaps_, model.neighbor_gaps_, ("Δg", "Δnng")
        peaks = np.isin(model.chain_, model.representatives_[1:])
    else:
        x, y, names, peaks = model.density_, model.delta_, ("ρ", "δ"), model.center_indices_
    shown = np.union1d(_sample(len(x)), np.argsort(-y)[:500])
    axes.plot(x[shown], y[shown], ls="", marker="o", ms=2.5, mew=0, color=COLOURS[0])
    axes.plot(
        x[peaks], y[peaks], ls="", marker="s", ms=9, mfc="none", mec=COLOURS[5], clip_on=False
    )
    axes.set(
        title=f"Decision graph: {model.n_clusters_} clusters", xlabel=names[0], ylabel=names[1]
    )


def draw_evidence(axes: Any, model: Any) -> None:
    """Why a fitted HeuristicClustering, DensityPeaks or AutoCluster chose its clusters."""
    evidence = getattr(model, "evidence_", None)
    if isinstance(evidence, Evidence):
        _draw_regions(axes, evidence, model.n_clusters_)
    elif isinstance(evidence, Candidates):
        _draw_candidates(axes, evidence)
    else:
        _draw_decision_graph(axes, model)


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
