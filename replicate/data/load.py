"""Load a data set, whatever its source, and prepare it as its entry says."""

from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from replicate.config.datasets import DataSpec
from replicate.config.reading import READING_KEYS, Reading
from replicate.data.dataset import NOISE, Dataset, labelled
from replicate.data.own import read_file, read_object
from replicate.data.shapes import generate
from replicate.data.sources import Finder
from replicate.errors import unknown

_OUTLIER_RANGES = 3


def _shipped(entry: dict[str, Any]) -> Dataset:
    # Reading scikit-learn's file spares its import, a third of a repeated sweep's time.
    package = Path(str(getattr(find_spec("sklearn"), "origin", ""))).parent
    path, has_header = package / "datasets" / "data" / entry["file"], entry["file"][-4:] == ".csv"
    table = np.loadtxt(path, delimiter=",", skiprows=int(has_header))
    names = path.read_text().partition("\n")[0].split(",")[2:] if has_header else range(10)
    return labelled(table[:, :-1], [table[:, -1] + 1], [str(name) for name in names])


def _read(spec: DataSpec, finder: Finder) -> Dataset:
    entry = spec.entry
    reading = Reading(**{key: entry[key] for key in READING_KEYS if key in entry})
    match entry["source"]:
        case "sklearn":
            return _shipped(entry)
        case "generated":
            return generate(entry)
        case "battery":
            X, *labellings = map(np.loadtxt, finder.files(entry).values())
            return labelled(X, labellings)
        case "uci":
            (path,) = finder.files(entry).values()
            if "shape" not in entry:
                return read_file(path, replace(reading, header=True), spec.name)
            frame = pd.read_csv(path, na_values="?").dropna()
            codes, names = pd.factorize(frame.pop("class"), sort=True)
            return labelled(frame, [codes + 1], [str(name) for name in names])
        case "file":
            return read_file(Path(entry["path"]), reading, spec.name)
        case "python":
            return read_object(spec.given, reading, spec.name)
    raise unknown("source of data", entry["source"], ("generated", "uci", "battery", "file"))


def _edited(data: Dataset, entry: dict[str, Any]) -> Dataset:
    X, labellings = data.X, data.labellings
    for row, values in entry.get("replace_rows", {}).items():
        X[row - 1] = values
    if rule := entry.get("leave_out"):
        keep = np.arange(1, len(X) + 1) % rule["every"] != rule["at"]
        X, labellings = X[keep], [each[keep] for each in labellings]
    extra = list(entry.get("append_noise", []))
    if entry.get("outlier"):
        extra.append(X.max(axis=0) + _OUTLIER_RANGES * np.ptp(X, axis=0))
    if extra:
        X = np.vstack([X, *extra])
        labellings = [np.append(each, [NOISE] * len(extra)) for each in labellings]
    kept = data.kept if len(X) == len(data.X) else None
    return replace(data, X=X, labellings=labellings, kept=kept)


def _scaled(X: Any, scale: str) -> Any:
    """Constant columns become zero."""
    if scale == "none":
        return X
    shifted = X - X.min(axis=0)
    if scale == "zscore":
        shifted -= shifted.mean(axis=0)
    spread = shifted.max(axis=0) if scale == "minmax" else shifted.std(axis=0)
    return shifted / np.where(spread > 0, spread, 1)


def load(spec: DataSpec, finder: Finder) -> Dataset:
    data = _edited(_read(spec, finder), spec.entry)
    return replace(data, X=_scaled(data.X, spec.scale))
