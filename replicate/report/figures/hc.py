"""The figures of the HC paper, and a map of how its parameters matter."""

import numpy as np
from matplotlib.figure import Figure

from algorithms import HeuristicClustering
from replicate.report.figures.clusters import draw_evidence, draw_points, draw_silhouettes, refit
from replicate.report.figures.style import COLOURS, GREY, panels, wrapped_panels
from replicate.runs.jobs import Job
from replicate.tables import TableResult, grouped


def _hc_jobs(result: TableResult) -> list[Job]:
    jobs = [job for job in result.jobs.values() if job.first_labels]
    return [job for job in jobs if job.cell.method.target == "algorithms.HeuristicClustering"]


def decision_graphs(result: TableResult) -> Figure | None:
    """Figure 1: the points, the sorted k-distances, and the decision graph."""
    if not (jobs := _hc_jobs(result)):
        return None
    figure, axes = panels(len(jobs), 3)
    for job, (points, curves, graph) in zip(jobs, axes, strict=True):
        model = refit(job)
        draw_points(points, job, job.cell.data.name)
        for k, colour, line in zip((7, 11, 15), COLOURS, ("-", "--", "-."), strict=False):
            distances = HeuristicClustering(1, k).fit(job.data.X).k_distances_
            curves.plot(np.sort(distances), color=colour, ls=line, label=f"k = {k}")
        curves.axvline(model.n_important_, color=GREY, ls=":", label=f"N = {model.n_important_}")
        curves.set(title="Sorted k-distances", xlabel="points", ylabel="k-distance")
        curves.legend(loc="upper left")
        draw_evidence(graph, model)
    return figure


def silhouettes(result: TableResult) -> Figure | None:
    """Figure 2."""
    if not (jobs := _hc_jobs(result)):
        return None
    figure, axes = wrapped_panels(len(jobs), 3)
    for job, panel in zip(jobs, axes, strict=True):
        draw_silhouettes(panel, job, job.cell.data.name)
    return figure


def parameter_map(result: TableResult) -> Figure | None:
    """The table's first metric over the (k, N) grid, with each map's highest cells dotted."""
    metric = result.table.metrics[0]
    on_grid = [s for s in result.scores if {"n_neighbors", "n_important"} <= set(s.method.point)]
    if not (maps := grouped([s for s in on_grid if s.metric is metric], "dataset")):
        return None
    figure, axes = wrapped_panels(len(maps), 5, 2.5, 2.7)
    figure.set_figwidth(figure.get_figwidth() + 0.6)
    values = [score.value for group in maps.values() for score in group]
    for (name, group), panel in zip(maps.items(), axes, strict=True):
        points = np.array(
            [[s.method.point[p] for p in ("n_important", "n_neighbors")] for s in group]
        )
        (xs, x), (ys, y) = (np.unique(each, return_inverse=True) for each in points.T)
        grid = np.full((len(ys), len(xs)), np.nan)
        grid[y, x] = [score.value for score in group]
        limits = {"vmin": np.nanmin(values), "vmax": np.nanmax(values)}
        mesh = panel.pcolormesh(xs, ys, grid, cmap="viridis", rasterized=True, **limits)
        top = grid[y, x] == np.nanmax(grid)
        panel.plot(*points[top].T, ls="", marker=".", ms=2, mew=0, color="black")
        label = f"N / n; {top.sum()} of {len(top)} reach {np.nanmax(grid):.4g}"
        panel.set(title=name, xlabel=label, ylabel="k")
    figure.colorbar(mesh, ax=figure.axes, label=metric.title, fraction=0.05, pad=0.02, aspect=30)
    return figure
