"""Why a method chose its clusters, drawn from what was kept of its fitted model."""

from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.ticker import MaxNLocator

from replicate.report.figures.style import COLOURS, sample_of
from replicate.runs.kept import Kept, kept_of

ATTRIBUTES = (
    *("n_clusters_", "evidence_"),
    *("chain_", "gaps_", "neighbor_gaps_", "representatives_"),
    *("density_", "delta_", "center_indices_"),
)
_MOST_CANDIDATES = 6
_REFUSED_SHOWN = 5  # the strongest of the splits that were not made
_HIGHEST_ALWAYS_SHOWN = 500  # points of a decision graph, however the rest is sampled


def _verdict(kept: Kept) -> str:
    count = int(kept["n_clusters_"])
    return f"{count} cluster{'s' * (count > 1)}; runner-up {kept['evidence_.runner_up']}"


def _draw_splits(axes: Any, kept: Kept) -> None:
    drawn = slice(int(kept["n_clusters_"]) - 1 + _REFUSED_SHOWN)
    strengths, signs = kept["evidence_.strengths"][drawn], kept["evidence_.signs"][drawn]
    counts = np.arange(len(strengths)) + 2
    for colour, sign in zip(cycle(COLOURS), dict.fromkeys(signs)):
        for is_shown, face in (strengths >= 1, colour), (strengths < 1, "none"):
            shown = is_shown & (signs == sign)
            axes.bar(counts[shown], strengths[shown], facecolor=face, edgecolor=colour, lw=0.9)
        axes.plot([], [], ls="", marker="s", color=colour, label=str(sign))
    axes.axhline(1, color="0.3", ls="--", lw=0.9, label="needed")
    axes.set(
        title=_verdict(kept), xlabel="clusters after the split", ylabel="strength of the split"
    )
    axes.set(xlim=(1.3, len(strengths) + 1.7), ylim=(0, 1.35 * strengths.max(initial=1.3)))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.legend(loc="upper right", fontsize=7.5, handlelength=1.4)


def _draw_scores(axes: Any, kept: Kept) -> None:
    counts, scores = kept["evidence_.counts"], kept["evidence_.scores"]
    axes.plot(counts, scores, marker="o", ms=3, color=COLOURS[0])
    marks = ("chosen", "n_clusters_", COLOURS[5]), ("runner-up", "evidence_.runner_up", "none")
    for label, count, face in marks:
        at = counts == kept[count]
        style = {"ls": "", "marker": "s", "ms": 8, "mfc": face, "mec": COLOURS[5]}
        axes.plot(counts[at], scores[at], label=label, **style)
    axes.set(title=_verdict(kept), xlabel="clusters", ylabel="silhouette +\n1.5 × modularity")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    low, high = axes.get_ylim()
    axes.set_ylim(low - (high - low), high + (high - low) / 10)  # the legend goes below the curve
    against_one = f"against one cluster:\n{kept['evidence_.structure']:.1f} × needed"
    axes.legend(title=against_one, loc="lower center", fontsize=7, title_fontsize=7, handlelength=1)


def _draw_candidates(axes: Any, kept: Kept) -> None:
    prefix, chosen = "evidence_.cuts.", str(kept["evidence_.chosen"])
    cuts = {key.removeprefix(prefix): float(cut) for key, cut in kept.items() if prefix in key}
    others = sorted(set(cuts) - {chosen}, key=lambda name: (cuts[name], name))
    names = [chosen, *others][:_MOST_CANDIDATES]
    colours = [COLOURS[5] if name == chosen else COLOURS[0] for name in names]
    axes.barh(names, [cuts[name] for name in names], color=colours)
    axes.set(title=f"Chosen: {chosen}", xlabel=f"normalised cut\n({kept['evidence_.reason']})")
    axes.xaxis.set_major_locator(MaxNLocator(4))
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
    "evidence_.strengths": _draw_splits,
    "evidence_.scores": _draw_scores,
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
