"""One look for all figures. Colours are Okabe and Ito's, which colour-blind readers tell apart."""

from typing import Any

from matplotlib.figure import Figure

COLOURS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#000000")
MARKERS = ("o", "s", "^", "D", "v", "P")  # six against seven colours: 42 different pairs
GREY = "#999999"
SETTINGS: Any = {
    "font.size": 9,
    "axes.titlesize": 9.5,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "savefig.dpi": 130,
    "pdf.fonttype": 42,
    "text.parse_math": False,  # a name with dollar signs is text
    "text.usetex": False,
}


def look(number: int) -> dict[str, Any]:
    return {"color": COLOURS[number % len(COLOURS)], "marker": MARKERS[number % len(MARKERS)]}


def panels(rows: int, columns: int, width: float = 3.2, height: float = 2.5) -> tuple[Figure, Any]:
    """A grid of axes with fixed margins, which draws several times faster than a solved layout."""
    figure = Figure((columns * width, rows * height))
    margins = {"left": 0.62 / (columns * width), "right": 1 - 0.15 / (columns * width)}
    margins |= {"bottom": 0.48 / (rows * height), "top": 1 - 0.3 / (rows * height)}
    margins |= {"wspace": 0.77 / (width - 0.77), "hspace": 0.78 / (height - 0.78)}
    axes = figure.subplots(rows, columns, squeeze=False, gridspec_kw=margins)
    for each in axes.flat:
        each.locator_params(nbins=4)
    return figure, axes


def wrapped_panels(count: int, per_row: int, *size: float) -> tuple[Figure, list[Any]]:
    """Exactly `count` axes, in as many rows as they need."""
    figure, axes = panels(-(-count // per_row), min(count, per_row), *size)
    for spare in axes.flat[count:]:
        spare.remove()
    return figure, list(axes.flat[:count])
