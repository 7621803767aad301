"""The critical-difference diagram."""

import textwrap

from matplotlib.figure import Figure

from replicate.analysis.ranking import ALPHA, Ranking
from replicate.analysis.tables import TableResult
from replicate.errors import listing
from replicate.report.display import Names, names_in
from replicate.report.figures.style import COLOURS
from replicate.report.grids import marked
from replicate.report.notes import ranking_note

# In inches.
_AXIS_WIDTH, _PER_LETTER, _TITLE_HEIGHT = 3.0, 0.068, 0.6
_BAR_STEP, _LABEL_STEP, _NOTE_STEP = 0.09, 0.2, 0.15
_NOTE_LETTERS_PER_INCH = 15


def _caption(ranking: Ranking, names: Names) -> str:
    parts = [f"Bars join methods that Holm-corrected Wilcoxon tests do not tell apart at {ALPHA}."]
    if apart := ranking.ties_across_stretches():
        pairs = listing((" and ".join(map(names.of_label, pair)) for pair in apart), 6)
        parts.append(f"Nor do they tell apart {pairs}.")
    return " ".join([*parts, names.in_prose(ranking_note(ranking))])


def critical_difference(result: TableResult, ranking: Ranking) -> Figure:
    """Mean ranks on a line. A bar never passes a method that differs from one on that bar."""
    ranks, bars = ranking.mean_ranks, ranking.tied_stretches()
    names, methods = names_in([result.table]), result.table.methods
    labels = {
        name: f"{names.of_label(marked(name, methods[name]))} ({rank:.2f})"
        for name, rank in ranks.items()
    }
    side = 0.35 + _PER_LETTER * max(map(len, labels.values()))
    width, on_the_left = _AXIS_WIDTH + 2 * side, (len(ranks) + 1) // 2
    caption = textwrap.wrap(_caption(ranking, names), int(width * _NOTE_LETTERS_PER_INCH))
    first_label = _BAR_STEP * (len(bars) + 1) + _LABEL_STEP / 2
    depth, below = first_label + _LABEL_STEP * on_the_left, _NOTE_STEP * len(caption) + 0.05
    height = _TITLE_HEIGHT + depth + below

    figure = Figure((width, height))
    axes = figure.add_axes((side / width, below / height, _AXIS_WIDTH / width, depth / height))
    axes.set(xlim=(1, len(ranks)), ylim=(depth, 0), yticks=[])
    axes.xaxis.tick_top()
    axes.locator_params("x", integer=True)
    for name, spine in axes.spines.items():
        spine.set_visible(name == "top")
    overhang = 0.03 * (len(ranks) - 1)
    for position, (name, rank) in enumerate(ranks.items()):
        is_left = position < on_the_left
        y = first_label + _LABEL_STEP * (position if is_left else len(ranks) - 1 - position)
        x = 1 - overhang if is_left else len(ranks) + overhang
        axes.plot([rank, rank, x], [0, y, y], color=COLOURS[0], lw=0.9, clip_on=False)
        axes.text(x, y, f" {labels[name]} ", ha="right" if is_left else "left", va="center")
    for number, bar in enumerate(bars, 1):
        positions, depths = [ranks[name] for name in bar], [_BAR_STEP * number] * len(bar)
        axes.plot(positions, depths, color="black", lw=2, marker="o", ms=3.5, clip_on=False)
    figure.suptitle(f"Mean rank by {ranking.metric.title}; 1 is best", y=1 - 0.08 / height)
    figure.text(0.5, 0.04 / height, "\n".join(caption), ha="center", va="bottom", fontsize=8)
    return figure
