"""The words for a protocol."""

from collections.abc import Iterable, Iterator

from replicate.analysis.audit.candidates import Candidate, Reading
from replicate.analysis.audit.judging import Ruling
from replicate.analysis.audit.matching import Aspect, Axis
from replicate.analysis.audit.result import Audit
from replicate.analysis.audit.trials import Trial
from replicate.config.specs import NoiseRule, with_values
from replicate.published.paper import Statistic
from replicate.report.phrases import enumerated

_SCALES = {
    "none": "unscaled data",
    "minmax": "min–max scaling",
    "zscore": "z-scores",
    "zscore_sample": "z-scores with the sample deviation (n − 1)",
}
_NOISES: dict[str, str] = {
    "": "noise counted as one more cluster",
    NoiseRule.CLUSTER: "noise counted as one more cluster, also in scores of the points",
    NoiseRule.SINGLETONS: "each noise row counted as its own cluster",
    NoiseRule.DROPPED: "noise rows left unscored",
}
STATISTICS = {
    Statistic.MEAN: "the mean of several runs",
    Statistic.MEDIAN: "the median of several runs",
    Statistic.MIN: "the lowest of several runs",
    Statistic.MAX: "the highest of several runs",
    Statistic.BEST: "the best of several runs",
    Statistic.SINGLE: "a single run",
}
_VARIANTS = {
    "nmi": "NMI over the geometric mean of the entropies",
    "ami": "AMI over the arithmetic mean of the entropies",
    "accuracy": "accuracy by one-to-one matching",
    "accuracy_noise_matched": "accuracy in which noise may be matched to a class",
}


def joined(parts: Iterable[str], last: str = "and", most: int = 6) -> str:
    items = list(dict.fromkeys(parts))
    if len(items) > most + 1:
        items = [*items[:most], f"{len(items) - most} more"]
    return enumerated(items, last)


def choice_in_words(axis: Axis, value: str, audit: Audit) -> str:
    match axis.aspect:
        case Aspect.SCALE:
            return _SCALES[value]
        case Aspect.NOISE:
            return _NOISES[value]
        case Aspect.ROUNDING:
            return f"digits {value}"
        case Aspect.VARIANT if value in _VARIANTS:
            return _VARIANTS[value]
    title = audit.title(value).removesuffix(" (%)").replace(", ", " ")
    is_of_subject = title.casefold().startswith(axis.subject.casefold())
    if axis.aspect is Aspect.VERSION:
        return f"the version `{value}` of {audit.title(axis.subject)}"
    return title if is_of_subject else f"{axis.subject} read as {title}"


def method_of(trial: Trial) -> str:
    return with_values(trial.method, dict(trial.parameters))


def setting_of(trial: Trial) -> str:
    """Such as "eps=0.3, min_samples=5"."""
    other = [trial.method] if trial.method != trial.meaning else []
    values = [f"{name}={value}" for name, value in trial.parameters]
    return ", ".join([*other, *values]) or "the usual settings"


def _parts_of_protocol(ruling: Ruling, candidate: Candidate, reading: Reading) -> Iterator[str]:
    trial = candidate.trial
    yield f"dataset={trial.version}"
    yield f"scale={trial.scale}"
    yield f"method={method_of(trial)}"
    if trial.n_clusters:
        yield f"n_clusters={trial.n_clusters}"
    if trial.shuffled:
        yield "shuffle=true"
    if trial.random:
        yield f"{candidate.statistic or f'repeat={candidate.repeat}'} of {trial.runs} runs"
    yield f"metric={reading.name}"
    if ruling.is_cut_off:
        yield "cut off"


def protocol_of(ruling: Ruling | None) -> str:
    """All that it takes to compute our value, in the names that a config uses."""
    if ruling is None or ruling.candidate is None or ruling.reading is None:
        return ""
    return "; ".join(_parts_of_protocol(ruling, ruling.candidate, ruling.reading))
