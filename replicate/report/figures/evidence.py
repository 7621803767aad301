"""Why a method chose its clusters, drawn from what was kept of its fitted model."""

from typing import Any

import numpy as np
from matplotlib.ticker import LogLocator

from replicate.report.figures.style import COLOURS, sample_of
from replicate.runs.kept import Kept, kept_of

ATTRIBUTES = (
    *("n_clusters_", "evidence_"),
    *("chain_", "gaps_", "neighbor_gaps_", "representatives_"),
    *("density_", "delta_", "center_indices_"),
)
_MOST_CANDIDATES = 6
_HIGHEST_ALWAYS_SHOWN = 500  # points of a decision graph, however the rest is sampled


def _draw_regions(axes: Any, kept: Kept) -> None:
    distances, counts = kept["evidence_.distances"], kept["evidence_.counts"]
    n_regions, contrast = kept["evidence_.n_regions"], kept["evidence_.contrast"]
    axes.step([*distances, 1.5 * distances[-1]], [*counts, 1], where="post", color=COLOURS[0])
    label = f"{n_regions} lasting; gap {contrast:.1f} × chance"
    axes.axhline(n_regions, color=COLOURS[5], ls="--", lw=0.9, label=label)
    axes.set(xlabel="linking distance", ylabel="dense regions", xscale="log")
    axes.set(title=f"{kept['n_clusters_']} after splits at valleys")
    axes.set_ylim(0, 1.35 * counts.max() + 0.5)
    axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5), numticks=9))
    axes.xaxis.set(major_formatter="{x:g}", minor_formatter="")
    axes.locator_params("y", integer=True)
    axes.legend(loc="upper right", fontsize=7.5, handlelength=1)


def _draw_candidates(axes: Any, kept: Kept) -> None:
    prefix, chosen = "evidence_.cuts.", str(kept["evidence_.chosen"])
    cuts = {key.removeprefix(prefix): float(cut) for key, cut in kept.items() if prefix in key}
    others = sorted(set(cuts) - {chosen}, key=lambda name: (cuts[name], name))
    names = [chosen, *others][:_MOST_CANDIDATES]
    colours = [COLOURS[5] if name == chosen else COLOURS[0] for name in names]
    axes.barh(names, [cuts[name] for name in names], color=colours)
    axes.set(title=f"Chosen: {chosen}", xlabel="normalised cut")
    axes.tick_params("y", labelsize=7)
    axes.invert_yaxis()


def _draw_decision_graph(axes: Any, kept: Kept) -> None:
    if "chain_" in kept:
        x, y, x_name, y_name = kept["gaps_"], kept["neighbor_gaps_"], "Δg", "Δnng"
        peaks = np.isin(kept["chain_"], kept["representatives_"][1:])
    else:
        x, y, x_name, y_name = kept["density_"], kept["delta_"], "ρ", "δ"
        peaks = kept["center_indices_"]
    shown = np.union1d(sample_of(len(x)), np.argsort(-y)[:_HIGHEST_ALWAYS_SHOWN])
    axes.plot(x[shown], y[shown], ls="", marker="o", ms=2.5, mew=0, color=COLOURS[0])
    box = {"marker": "s", "ms": 9, "mfc": "none", "mec": COLOURS[5], "clip_on": False}
    axes.plot(x[peaks], y[peaks], ls="", **box)
    axes.set(title=f"Decision graph: {kept['n_clusters_']} clusters", xlabel=x_name, ylabel=y_name)


# By the attribute that tells which kind of model it was.
_DRAWERS = {
    "evidence_.counts": _draw_regions,
    "evidence_.chosen": _draw_candidates,
    "neighbor_gaps_": _draw_decision_graph,
    "delta_": _draw_decision_graph,
}


def has_evidence(kept: Kept) -> bool:
    return "n_clusters_" in kept and not _DRAWERS.keys().isdisjoint(kept)


def draw_kept_evidence(axes: Any, kept: Kept) -> None:
    next(draw for sign, draw in _DRAWERS.items() if sign in kept)(axes, kept)


def draw_evidence(axes: Any, model: Any) -> None:
    """For a fitted HeuristicClustering, DensityPeaks or AutoCluster."""
    draw_kept_evidence(axes, kept_of(model, ATTRIBUTES))
