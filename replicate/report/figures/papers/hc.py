"""The figures of the HC paper, and a map of how its parameters matter."""

import numpy as np
from matplotlib.figure import Figure
from scipy.spatial import KDTree

from replicate.analysis.tables import TableResult
from replicate.config.specs import Cell
from replicate.report.figures.clusters import draw_points, draw_silhouettes
from replicate.report.figures.evidence import draw_kept_evidence
from replicate.report.figures.style import COLOURS, GREY, panels, wrapped_panels

_NEIGHBOURS_AND_LINES = ((7, "-"), (11, "--"), (15, "-."))  # the paper's three curves
_N, _K = "clusterer.hc.n_important", "clusterer.hc.n_neighbors"


def _hc_cells(result: TableResult) -> list[Cell]:
    return [cell for cell in result.labelled_cells if cell.method.name == "hc"]


def decision_graphs(result: TableResult) -> dict[str, Figure]:
    """Figure 1: the points, the sorted k-distances, and the decision graph."""
    if not (cells := _hc_cells(result)):
        return {}
    figure, axes = panels(len(cells), 3)
    for cell, (points, curves, graph) in zip(cells, axes, strict=True):
        data, kept = result.data_of(cell), result.kept[cell.key]
        draw_points(points, data, result.labels_of(cell), cell.data.name)
        tree = KDTree(data.X)
        for (k, line), colour in zip(_NEIGHBOURS_AND_LINES, COLOURS, strict=False):
            distances = tree.query(data.X, [k + 1])[0]  # a row is its own first neighbour
            curves.plot(np.sort(distances, axis=None), color=colour, ls=line, label=f"k = {k}")
        n_important = int(kept["n_important_"])
        curves.axvline(n_important, color=GREY, ls=":", label=f"N = {n_important}")
        curves.set(title="Sorted k-distances", xlabel="points", ylabel="k-distance")
        curves.legend(loc="upper left")
        draw_kept_evidence(graph, kept)
    return {"": figure}


def silhouettes(result: TableResult) -> dict[str, Figure]:
    """Figure 2."""
    if not (cells := _hc_cells(result)):
        return {}
    figure, axes = wrapped_panels(len(cells), 3)
    for cell, panel in zip(cells, axes, strict=True):
        draw_silhouettes(panel, result.data_of(cell), result.labels_of(cell), cell.data.name)
    return {"": figure}


def parameter_map(result: TableResult) -> dict[str, Figure]:
    """The table's first metric over the (k, N) grid, with each map's highest cells dotted."""
    metric, summary = result.table.metrics[0], result.summary
    if not {_N, _K} <= set(result.coordinates):
        return {}
    on_grid = summary[summary["metric"] == metric.name].dropna(subset=[_N, _K, "value"])
    if on_grid.empty:
        return {}
    maps = on_grid.groupby("dataset", sort=False)
    figure, axes = wrapped_panels(len(maps), 5, 2.5, 2.7)
    figure.set_figwidth(figure.get_figwidth() + 0.6)
    limits = {"vmin": on_grid["value"].min(), "vmax": on_grid["value"].max()}
    for (name, scores), panel in zip(maps, axes, strict=True):
        grid = scores.pivot_table("value", _K, _N)
        mesh = panel.pcolormesh(grid.columns, grid.index, grid, rasterized=True, **limits)
        highest = scores[scores["value"] == scores["value"].max()]
        panel.plot(highest[_N], highest[_K], ls="", marker=".", ms=2, mew=0, color="black")
        label = f"N / n; {len(highest)} of {len(scores)} reach {scores['value'].max():.4g}"
        panel.set(title=name, xlabel=label, ylabel="k")
    figure.colorbar(mesh, ax=figure.axes, label=metric.title, fraction=0.05, pad=0.02, aspect=30)
    return {"": figure}
