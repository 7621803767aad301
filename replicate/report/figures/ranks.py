"""The critical-difference diagram."""

import pandas as pd
from matplotlib.figure import Figure
from scikit_posthocs import critical_difference_diagram

from replicate.ranking import ALPHA, Ranking
from replicate.report.figures.style import COLOURS
from replicate.report.grids import method_label
from replicate.tables import TableResult


def critical_difference(result: TableResult, ranking: Ranking) -> Figure:
    labels = {name: method_label(result.table.methods[name]) for name in ranking.mean_ranks}
    p_values = pd.DataFrame(1.0, list(labels.values()), list(labels.values()))
    # Pairs count as different only if the Friedman test finds a difference at all.
    for pair in () if ranking.friedman_p >= ALPHA else ranking.pairs.itertuples():
        a, b = labels[pair.method], labels[pair.rival]
        p_values.loc[a, b] = p_values.loc[b, a] = pair.p_holm
    height, side = 1.3 + 0.2 * len(labels), 0.7 + 0.075 * max(map(len, labels.values()))
    figure = Figure((width := 4.5 + 2 * side, height))
    axes = figure.add_axes((side / width, 0.4 / height, 4.5 / width, 1 - 1.0 / height))
    critical_difference_diagram(
        {labels[name]: rank for name, rank in ranking.mean_ranks.items()},
        p_values,
        ax=axes,
        alpha=ALPHA,
        label_fmt_left="{label} ({rank:.2f}) ",
        label_fmt_right=" ({rank:.2f}) {label}",
        color_palette=[COLOURS[0]] * len(labels),
        elbow_props={"lw": 0.9},
    )
    figure.suptitle(f"Mean rank by {ranking.metric.title}; 1 is best", y=1 - 0.08 / height)
    note = f"Bars join methods that Holm-corrected Wilcoxon tests do not tell apart at {ALPHA}."
    figure.supxlabel(f"{note}\n{ranking.note}", fontsize=8, y=0.04 / height)
    return figure
