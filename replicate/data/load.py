"""Load a data set, whatever its origin, and prepare it as its spec says."""

from dataclasses import replace
from itertools import compress
from pathlib import Path

import numpy as np
import pandas as pd

from replicate.config.datasets import DataSpec, Edits
from replicate.config.origins import Battery, KnownTable, OtherUciTable, OwnFile, OwnObject, Shipped
from replicate.config.recipes import Gaussians, Shape
from replicate.data.dataset import CLASS_COLUMN, NOISE, Dataset, labelled
from replicate.data.gaussians import draw_gaussians
from replicate.data.own import read_file, read_object
from replicate.data.preparation import prepared
from replicate.data.shapes import draw_shape
from replicate.data.sources import Finder, read_csv
from replicate.errors import ReplicateError

_OUTLIER_RANGES = 3


def _shipped(origin: Shipped) -> Dataset:
    from sklearn import datasets

    found = getattr(datasets, origin.loader)()
    return labelled(found.data, [found.target + 1], [str(name) for name in found.target_names])


def _known_table(path: Path, edits: Edits) -> Dataset:
    frame = read_csv(path.read_bytes())
    if edits.fill_gaps:
        with_gaps = frame.columns[frame.isna().any()].drop(CLASS_COLUMN, errors="ignore")
        frame = frame.fillna(frame[with_gaps].mean())
    frame = frame.dropna()
    if CLASS_COLUMN not in frame:
        return labelled(frame, [])
    codes, names = pd.factorize(frame[CLASS_COLUMN], sort=True)
    features = frame.drop(columns=CLASS_COLUMN)
    X = np.column_stack([features, codes]) if edits.class_as_feature else features
    return labelled(X, [codes + 1], [str(name) for name in names])


def _other_uci_table(origin: OtherUciTable, name: str, finder: Finder) -> Dataset:
    path, *note_files = finder.files(origin).values()
    data = read_file(path, replace(origin.reading, header=True), name)
    notes = [line for file in note_files for line in file.read_text("utf-8").splitlines()]
    return replace(data, notes=[*data.notes, *notes])


def _read(spec: DataSpec, finder: Finder) -> Dataset:
    match origin := spec.origin:
        case Shipped():
            return _shipped(origin)
        case Shape():
            return draw_shape(origin)
        case Gaussians():
            return draw_gaussians(origin)
        case Battery():
            X, *labellings = map(np.loadtxt, finder.files(origin).values())
            return labelled(X, labellings)
        case KnownTable():
            (path,) = finder.files(origin).values()
            return _known_table(path, spec.edits)
        case OtherUciTable():
            return _other_uci_table(origin, spec.name, finder)
        case OwnFile():
            return read_file(origin.path, origin.reading, spec.name)
        case OwnObject():
            return read_object(origin.given, origin.reading, spec.name)


def _varying_columns(data: Dataset, name: str) -> Dataset:
    varies = np.ptp(data.X, axis=0) > 0
    if not varies.any():
        raise ReplicateError(f"No column of {name} varies. Check the data.")
    X = np.ascontiguousarray(data.X[:, varies])
    return replace(data, X=X, columns=list(compress(data.columns, varies)))


def _with_edited_rows(data: Dataset, edits: Edits) -> Dataset:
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


def load(spec: DataSpec, finder: Finder) -> Dataset:
    data = _read(spec, finder)
    if spec.edits.drop_constant_columns:
        data = _varying_columns(data, spec.name)
    return prepared(_with_edited_rows(data, spec.edits), spec.preparation)
