"""Which pictures of its clusterings a study's table gets."""

import math
from collections.abc import Iterator
from dataclasses import replace

from replicate.analysis.tables import TableResult
from replicate.config.preparation import Preparation
from replicate.config.specs import Drawing, Part
from replicate.data.dataset import Dataset
from replicate.data.load import load
from replicate.data.sources import Finder
from replicate.names import table_file_name

_GALLERY = "replicate.report.figures.gallery"
_MOST_GRID_ROWS, _MOST_PICTURE_SETS = 8, 4  # in one figure


def unprepared(result: TableResult, name: str) -> Dataset:
    """The data set before its scaling and PCA, whose rows may be pictures."""
    spec, part = next(s for s in result.table.datasets if s.name == name), result.table.part
    if spec.preparation == Preparation() or not (part and part.sources):
        return result.data[name]
    return load(replace(spec, preparation=Preparation()), Finder(part.sources))


def _sheets(drawing: Drawing, datasets: list[str], most: int) -> Iterator[Drawing]:
    """The drawing for each of as few equal shares of the data sets as need be."""
    count = math.ceil(len(datasets) / most)
    for at in range(count):
        share = datasets[len(datasets) * at // count : len(datasets) * (at + 1) // count]
        yield replace(
            drawing,
            name=table_file_name(f"{drawing.name}_part{at + 1}" if at else drawing.name),
            title=f"{drawing.title}, continued" if at else drawing.title,
            options={**drawing.options, "datasets": share},
        )


def clusterings(result: TableResult, part: Part, wants_all: bool) -> Iterator[Drawing]:
    """Of the sets in the plane and of pictures; with `wants_all`, of the other sets too."""
    table = result.table
    datasets = list(dict.fromkeys(cell.data.name for cell in result.labelled_cells))
    pictures = [name for name in datasets if unprepared(result, name).image_shape]
    flat = [name for name in datasets if result.data[name].shape[1] <= 2]
    as_points = datasets if wants_all else flat
    note = "The first run behind each row of the table. Black crosses are noise."
    if as_points != flat:
        note += " Wider data is projected by PCA."
    target, title = f"{_GALLERY}.points_grid", f"{table.title}: the clusters"
    grid = Drawing(f"{table.name}_clusters", target, title=title, note=note)
    yield from _sheets(grid, as_points, _MOST_GRID_ROWS)

    ranked = result.rankings[0].mean_ranks if result.rankings else table.methods
    methods = sorted(ranked, key=lambda label: label != part.own)[:2]
    note = "A line for each of the largest clusters. A frame marks a class other than its main one."
    target, title = f"{_GALLERY}.pictures_by_cluster", f"{table.title}: samples by cluster"
    samples = Drawing(f"{table.name}_samples", target, {"methods": methods}, title=title, note=note)
    yield from _sheets(samples, pictures, _MOST_PICTURE_SETS)
