"""The figures of the max–min paper, and how its K depends on θ."""

import numpy as np
from matplotlib.figure import Figure

from replicate.report.figures.style import GREY, look, panels, wrapped_panels
from replicate.tables import Score, TableResult, grouped


def _first_metric(result: TableResult) -> list[Score]:
    return [score for score in result.scores if score.metric is result.table.metrics[0]]


def per_sample(result: TableResult) -> Figure:
    """Figure 3, with each single run of a random method as a faint mark."""
    figure, ((axes,),) = panels(1, 1, 7.5, 3.4)
    names = list(result.data)
    for number, (method, scores) in enumerate(grouped(_first_metric(result), "method").items()):
        x, random = [names.index(score.dataset) for score in scores], len(scores[0].values) > 1
        label = f"{method}, mean and single runs" if random else method
        axes.plot(x, [score.value for score in scores], label=label, **look(number))
        axes.plot(x, [score.values for score in scores], ls="", ms=3, alpha=0.3, **look(number))
    axes.set_xticks(range(len(names)), names)
    axes.set(title="Accuracy per sample", ylabel=result.table.metrics[0].title)
    axes.margins(y=0.2)
    axes.legend(loc="upper center", ncols=3)
    return figure


def per_run(result: TableResult) -> Figure:
    """Figure 4: each run on the table's last data set."""
    figure, ((axes,),) = panels(1, 1, 7.5, 3.4)
    name = list(result.data)[-1]
    runs = np.arange(1, result.table.repeats + 1)
    for number, score in enumerate(s for s in _first_metric(result) if s.dataset == name):
        values = np.broadcast_to(score.values, runs.shape)
        axes.plot(runs, values, label=score.method.name, **look(number))
        if score.published:
            label = f"{score.method.name}, published mean"
            axes.axhline(float(score.published), color=GREY, ls="--", label=label)
    axes.set(title=f"Each run on {name}", xlabel="run", ylabel=result.table.metrics[0].title)
    axes.locator_params("x", nbins=10, integer=True)
    axes.legend()
    return figure


def against_threshold(result: TableResult) -> Figure | None:
    """K against θ for each sample; the paper's range is shaded."""
    on_grid = [score for score in _first_metric(result) if "threshold" in score.method.point]
    if not (curves := grouped(on_grid, "dataset")):
        return None
    figure, axes = wrapped_panels(len(curves), 3, 3.0, 2.2)
    for (name, scores), panel in zip(curves.items(), axes, strict=True):
        thresholds = [score.method.point["threshold"] for score in scores]
        panel.axvspan(0.45, 0.55, color=GREY, alpha=0.25, lw=0)
        panel.axhline(3, color=GREY, lw=0.6)
        panel.step(thresholds, [s.value for s in scores], where="post", color=look(0)["color"])
        panel.set(title=name, xlabel="θ (shaded: the paper's range)", ylabel="K")
        panel.locator_params("y", nbins=8, integer=True)
    return figure
