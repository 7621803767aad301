"""One look for all figures. Colours are Okabe and Ito's, which colour-blind readers tell apart."""

import math
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import LogFormatter, LogFormatterMathtext

from replicate.report.maths import split_formulas

COLOURS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#000000")
MARKERS = ("o", "s", "^", "D", "v", "P")
LOOKS = len(COLOURS) * len(MARKERS)  # their counts share no factor, so all pairs occur
GREY = "#999999"
PAGE_WIDTH, COLUMN_WIDTH = 6.8, 3.3  # inches, of a two-column page
_MOST_POINTS = 5000
_LEFT, _RIGHT, _BOTTOM, _TOP = 0.62, 0.15, 0.44, 0.36  # inches around each panel
SETTINGS: Any = {
    "font.size": 8,
    "axes.titlesize": 8,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "pdf.fonttype": 42,
    "text.parse_math": False,  # a name with dollar signs is text
    "text.usetex": False,
}


def finish(figure: Figure) -> None:
    """Keep colour bars as vectors, and logarithmic ticks readable without formulas."""
    legends = [*figure.legends, *filter(None, (axes.get_legend() for axes in figure.axes))]
    holders: list[Any] = [figure, *figure.axes, *legends]
    texts = [text for holder in holders for text in holder.texts]
    for axes in figure.axes:
        texts += [axes.title, axes.xaxis.label, axes.yaxis.label]
    for text in texts:
        if "$" not in "".join(split_formulas(text.get_text())[::2]):
            text.set_parse_math(True)
    for axes in figure.axes:
        for drawn in *axes.collections, *axes.images:
            if drawn.colorbar and drawn.colorbar.solids:
                drawn.colorbar.solids.set(rasterized=False, edgecolor="face")
        for axis in axes.xaxis, axes.yaxis:
            if isinstance(axis.get_major_formatter(), LogFormatterMathtext):
                axis.set_major_formatter("{x:g}")
            if isinstance(axis.get_minor_formatter(), LogFormatterMathtext):
                axis.set_minor_formatter(LogFormatter())


def sample_of(count: int) -> Any:
    """The positions, out of `count`, that a picture shows."""
    if count <= _MOST_POINTS:
        return np.arange(count)
    return np.sort(np.random.default_rng(0).choice(count, _MOST_POINTS, replace=False))


def look(number: int) -> dict[str, Any]:
    return {"color": COLOURS[number % len(COLOURS)], "marker": MARKERS[number % len(MARKERS)]}


def panels(rows: int, columns: int, width: float = 2.5, height: float = 2.0) -> tuple[Figure, Any]:
    """A grid of axes with fixed margins, which draws several times faster than a solved layout."""
    figure = Figure((columns * width, rows * height))
    across, down = _LEFT + _RIGHT, _BOTTOM + _TOP
    margins = {
        "left": _LEFT / (columns * width),
        "right": 1 - _RIGHT / (columns * width),
        "bottom": _BOTTOM / (rows * height),
        "top": 1 - _TOP / (rows * height),
        "wspace": across / (width - across),
        "hspace": down / (height - down),
    }
    axes = figure.subplots(rows, columns, squeeze=False, gridspec_kw=margins)
    for each in axes.flat:
        each.locator_params(nbins=4)
    return figure, axes


def wrapped_panels(count: int, per_row: int, *size: float) -> tuple[Figure, list[Any]]:
    """Exactly `count` axes, in as many rows as they need."""
    figure, axes = panels(math.ceil(count / per_row), min(count, per_row), *size)
    for spare in axes.flat[count:]:
        spare.remove()
    return figure, list(axes.flat[:count])
