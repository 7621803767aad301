"""An estimator's labels at many settings, with the work that the settings share done once."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import singledispatch
from typing import Any

from algorithms._types import Floats, Ints
from algorithms.dbscan_sweep import DBSCANSweep, SweptDBSCAN

Settings = Sequence[Mapping[str, Any]]

_LABELS_AT_ONCE = 4_000_000


@singledispatch
def labels_by_setting(estimator: Any, X: Floats, settings: Settings) -> Iterator[tuple[int, Ints]]:
    """Each setting's position and labels, in any order. One that is refused is left out."""
    refusals, given = [], estimator.get_params(deep=False)
    for position, setting in enumerate(settings):
        try:
            labels = type(estimator)(**{**given, **setting}).fit_predict(X)
        except ValueError as refusal:
            refusals.append(refusal)
        else:
            yield position, labels
    if refusals and len(refusals) == len(settings):
        raise refusals[0]


@labels_by_setting.register
def _dbscan(estimator: SweptDBSCAN, X: Floats, settings: Settings) -> Iterator[tuple[int, Ints]]:
    radii = [setting.get("eps", estimator.eps) for setting in settings]
    if not min(radii) > 0:
        raise ValueError(f"eps must be above 0, not {min(radii)}.")
    by_samples = defaultdict(list)
    for position, setting in enumerate(settings):
        by_samples[setting.get("min_samples", estimator.min_samples)].append(position)
    sweep, at_once = DBSCANSweep(X, max(by_samples)), max(_LABELS_AT_ONCE // len(X), 1)
    for min_samples, positions in by_samples.items():
        for start in range(0, len(positions), at_once):
            part = positions[start : start + at_once]
            yield from zip(part, sweep.labels([radii[at] for at in part], min_samples), strict=True)
