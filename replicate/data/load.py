"""Load a data set, whatever its origin, and prepare it as its spec says."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from replicate.config.datasets import DataSpec, Edits
from replicate.config.origins import Battery, OtherUciTable, OwnFile, OwnObject, Shipped, UciTable
from replicate.config.recipes import Shape
from replicate.data.dataset import NOISE, Dataset, labelled
from replicate.data.own import read_file, read_object
from replicate.data.shapes import draw_shape
from replicate.data.sources import Finder

_OUTLIER_RANGES = 3


def _shipped(origin: Shipped) -> Dataset:
    from sklearn import datasets

    found = getattr(datasets, origin.loader)()
    return labelled(found.data, [found.target + 1], [str(name) for name in found.target_names])


def _catalogue_table(path: Path) -> Dataset:
    frame = pd.read_csv(path, na_values="?").dropna()
    codes, names = pd.factorize(frame.pop("class"), sort=True)
    return labelled(frame, [codes + 1], [str(name) for name in names])


def _read(spec: DataSpec, finder: Finder) -> Dataset:
    match origin := spec.origin:
        case Shipped():
            return _shipped(origin)
        case Shape():
            return draw_shape(origin)
        case Battery():
            X, *labellings = map(np.loadtxt, finder.files(origin).values())
            return labelled(X, labellings)
        case UciTable():
            (path,) = finder.files(origin).values()
            return _catalogue_table(path)
        case OtherUciTable():
            (path,) = finder.files(origin).values()
            return read_file(path, replace(origin.reading, header=True), spec.name)
        case OwnFile():
            return read_file(origin.path, origin.reading, spec.name)
        case OwnObject():
            return read_object(origin.given, origin.reading, spec.name)


def _edited(data: Dataset, edits: Edits) -> Dataset:
    X, labellings = data.X, data.labellings
    for number, row in edits.replace_rows:
        X[number - 1] = row
    if edits.leave_out:
        keep = np.arange(1, len(X) + 1) % edits.leave_out.every != edits.leave_out.at
        X, labellings = X[keep], [labels[keep] for labels in labellings]
    extra = list(edits.append_noise)
    if edits.append_outlier:
        extra.append(X.max(axis=0) + _OUTLIER_RANGES * np.ptp(X, axis=0))
    if extra:
        X = np.vstack([X, extra])
        labellings = [np.append(labels, [NOISE] * len(extra)) for labels in labellings]
    kept = data.kept if len(X) == len(data.X) else None
    return replace(data, X=X, labellings=labellings, kept=kept)


def _scaled(X: NDArray[np.float64], scale: str) -> NDArray[np.float64]:
    """Constant columns become zero."""
    if scale == "none":
        return X
    shifted: NDArray[np.float64] = X - X.min(axis=0)  # makes a constant column exactly zero
    if scale == "minmax":
        spread = shifted.max(axis=0)
    else:
        shifted -= shifted.mean(axis=0)
        is_sample = scale == "zscore_sample" and len(X) > 1
        spread = shifted.std(axis=0, ddof=1 if is_sample else 0)
    return shifted / np.where(spread > 0, spread, 1)


def load(spec: DataSpec, finder: Finder) -> Dataset:
    data = _edited(_read(spec, finder), spec.edits)
    return replace(data, X=_scaled(data.X, spec.scale))
