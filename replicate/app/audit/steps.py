"""All that the search could do for one group, as steps with a rough cost."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice, product

from replicate.analysis.audit.entries import Entry
from replicate.analysis.audit.trials import Trial, finer_values, hinted_settings
from replicate.analysis.settings_for_data import Lengths, settings_in
from replicate.app.audit.subjects import Subjects, meanings_of
from replicate.config.search import SearchGrid
from replicate.config.specs import KUse, Parameters

_REFINED_STAGE = 3
_SWEPT_TARGET, _SWEPT_AXES = "sklearn.cluster.DBSCAN", {"eps", "min_samples"}
_WITHOUT_CONSTANTS = "+varying"
# Around the nearest settings: how many of them, the digits of each step, and how far it goes.
_REFINED_IN_SWEEP, _REFINED_BY_FITS = (60, 3, 0.1), (2, 2, 0.2)
_SECONDS_PER_REFINED_SWEEP = 0.3  # per 1,000 rows
_MOST_SWEPT_ROWS = 50_000  # the sweep's time is quadratic
_SECONDS_PER_SWEPT = 0.00004  # per setting and printed metric, on 1,000 rows, with its scoring
_SECONDS_PER_PAIR = 1e-9  # of rows, for a metric such as the silhouette
_DISTINCT_SHARE = 0.3  # of a sweep's settings, about, that give a partition of their own
# A slow random method starts with fewer runs. It gets more where they could decide a verdict.
_FEWEST_RUNS, _SECONDS_PER_TRIAL = 2, 1.0


@dataclass(frozen=True, eq=False)
class Step:
    """One trial, or else a whole grid that one sweep of DBSCAN covers."""

    trial: Trial
    seconds: float
    swept: tuple[SearchGrid, ...] = ()


class StepMaker:
    def __init__(self, subjects: Subjects) -> None:
        self._subjects = subjects
        self._lengths: dict[tuple[str, str], Lengths] = {}

    def lengths(self, version: str, scale: str) -> Lengths:
        if (version, scale) not in self._lengths:
            self._lengths[version, scale] = Lengths(self._subjects.data(version, scale).X)
        return self._lengths[version, scale]

    def steps_for(self, entries: Sequence[Entry]) -> list[Step]:
        """Each setting comes once, at the earliest stage that has it."""
        subjects, cell = self._subjects, entries[0].cell
        versions = subjects.versions_of(cell.dataset)
        places = product(versions, subjects.scales, meanings_of(cell.method))
        steps: dict[object, Step] = {}
        for version, scale, meaning in places:
            whole = version.removesuffix(_WITHOUT_CONSTANTS)
            if subjects.methods[meaning].is_bundled and whole != version and whole in versions:
                continue  # a constant column changes no distance, and so none of these methods
            for stage, grids in enumerate(subjects.methods[meaning].search.stages):
                for grid in grids:
                    base = self._trial(entries[0], version, scale, meaning, grid, stage)
                    for step in self._steps(entries, base, grid):
                        steps.setdefault(step if step.swept else step.trial, step)
        return list(steps.values())

    def _trial(
        self, entry: Entry, version: str, scale: str, meaning: str, grid: SearchGrid, stage: int
    ) -> Trial:
        method = self._subjects.methods[grid.method or meaning]
        finds_k, is_random = method.k is KUse.FOUND, method.random or grid.shuffle
        return Trial(
            version,
            scale,
            meaning,
            method.name,
            n_clusters=None if finds_k else self._subjects.n_clusters_for(entry.cell),
            shuffled=grid.shuffle,
            random=is_random,
            finds_k=finds_k,
            runs=grid.runs if is_random else 1,
            stage=stage,
        )

    def _with(self, base: Trial, setting: Parameters) -> Trial:
        """A value that the method's file has anyway is left out, so that equal trials are equal."""
        fixed = self._subjects.fixed_parameters(base.method, ())
        usual = self._subjects.methods[base.method].parameters
        changed = {
            name: value
            for name, value in setting.items()
            if name in fixed or name not in usual or usual[name] != value
        }
        return replace(base, parameters=tuple(sorted(changed.items())))

    def _steps(self, entries: Sequence[Entry], base: Trial, grid: SearchGrid) -> Iterator[Step]:
        subjects, group = self._subjects, entries[0].group
        method, shape = subjects.methods[base.method], subjects.data(base.version).X.shape
        fixed = subjects.fixed_parameters(base.method, group.parameters)
        settings = settings_in(grid, self.lengths(base.version, base.scale), fixed)
        quadratic = [each for each in entries if subjects.metric(each.scoring.readings[0]).max_rows]
        to_score = len(quadratic) * _SECONDS_PER_PAIR * shape[0] ** 2
        is_sweep = method.target == _SWEPT_TARGET and method.parameters.keys() == _SWEPT_AXES
        are_valid = all(isinstance(each, int | float) and each > 0 for each in fixed.values())
        if is_sweep and are_valid and len(settings) > 1:
            each = _SECONDS_PER_SWEPT * len(entries) * (0.5 + shape[0] / 2000)
            seconds = len(settings) * (each + _DISTINCT_SHARE * to_score)
            if shape[0] <= _MOST_SWEPT_ROWS:
                trial = replace(base, parameters=tuple(fixed.items()))
                yield Step(trial, seconds + 10 * grid.cost.seconds(*shape), (grid,))
            return
        if is_sweep and base.stage > 0 and not are_valid:
            return  # the first stage reports the failure
        if base.stage == 0:
            names = subjects.methods[base.meaning].search.hinted
            hinted = list(hinted_settings(group.settings, names, method.parameters))
            settings = [{**a, **b, **fixed} for b in hinted for a in settings] + settings
        per_run = grid.cost.seconds(*shape) + to_score
        runs = min(base.runs, max(int(_SECONDS_PER_TRIAL / per_run), _FEWEST_RUNS))
        for setting in settings:
            yield Step(self._with(replace(base, runs=runs), setting), runs * per_run)


def refinements(
    nearest: Iterable[Trial],
    done: Mapping[Trial, Step],
    n_rows: int,
    refined: Mapping[str, str | None],
) -> list[Step]:
    """Fine steps of one parameter around some trials, which come the nearest first."""
    usable = (
        (trial, name)
        for trial in nearest
        if (name := refined[trial.meaning] or "") in dict(trial.parameters)
    )
    first = next(usable, None)
    if first is None:
        return []
    is_swept = first[0] not in done  # a sweep is one step, whose settings are not listed
    count, digits, reach = _REFINED_IN_SWEEP if is_swept else _REFINED_BY_FITS
    steps, grids = [], dict[Trial, list[SearchGrid]]()
    for trial, name in [first, *islice(usable, count - 1)]:
        setting = dict(trial.parameters)
        values = finer_values(setting[name], digits, reach)
        if trial not in done:
            base = replace(trial, parameters=(), stage=_REFINED_STAGE)
            grids.setdefault(base, []).append(SearchGrid(setting | {name: values}))
            continue
        for value in values:
            finer = tuple(sorted((setting | {name: value}).items()))
            steps.append(
                Step(replace(trial, parameters=finer, stage=_REFINED_STAGE), done[trial].seconds)
            )
    seconds = _SECONDS_PER_REFINED_SWEEP * (0.5 + n_rows / 1000)
    steps += [Step(base, seconds, tuple(own)) for base, own in grids.items()]
    return list(
        {step.trial: step for step in steps if step.swept or step.trial not in done}.values()
    )
