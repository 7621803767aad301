"""Small papers and runs for the audit's tests, with no fit."""

import math
from dataclasses import replace
from functools import cache

import numpy as np

from algorithms import metrics
from replicate.audit.checks import findings_on
from replicate.audit.checks.finding import Facts
from replicate.audit.groups import groups_of
from replicate.audit.subjects import Subjects
from replicate.config.command import from_python
from replicate.config.compose import Composer
from replicate.config.settings import settings_of
from replicate.config.tables import checked_values
from replicate.published.paper import Name, Paper, PublishedCell, Statistic

SIZES = {"iris": (50, 50, 50), "wine": (59, 71, 48), "wdbc": (212, 357)}
ONE_RUN = {"statistic": Statistic.SINGLE}


@cache
def subjects(**keys):
    command = from_python({"experiment": "audit", **keys}, None)
    composer = Composer(command)
    job = composer.compose(command.overrides, 0)
    sources = settings_of(checked_values(composer.library, job)).sources
    return Subjects(composer.library, job, sources)


def name(text):
    """A capital letter makes it unknown."""
    return Name(text, text if text.islower() else None)


def cell(dataset, method, metric, value, table="Table 1", **more):
    return PublishedCell(table, name(dataset), name(method), name(metric), value, **more)


def row(dataset, method, values, **more):
    return [cell(dataset, method, metric, value, **more) for metric, value in values.items()]


def printed(value, digits=4, rounding=round, percent=False):
    decimals = digits - 2 * percent
    return f"{rounding(round(value * 10**digits, 9)) / 10**decimals:.{decimals}f}"


def truth_of(sizes):
    return np.repeat(np.arange(len(sizes)), sizes)


def partition(truth, rng, n_clusters=None):
    n_clusters = n_clusters or rng.choice([1, 2, 3, 7, len(truth)])
    is_moved = rng.random(len(truth)) < rng.choice([0.01, 0.05, 0.3, 0.6, 1])
    return np.where(is_moved, rng.integers(0, n_clusters, len(truth)), truth)


def scores(truth, labels, names):
    return np.array([getattr(metrics, name)(truth, labels) for name in names])


def any_style(rng):
    rounding = [round, math.trunc, math.ceil][rng.integers(3)]
    return {"digits": rng.integers(2, 7), "rounding": rounding}


def findings(cells, class_sizes=None, given=(), **of_paper):
    """`class_sizes` stand in for those of each group's data."""
    paper = Paper(tuple(cells), (), **of_paper)
    groups = groups_of(paper, subjects())
    if class_sizes:
        groups = [replace(group, class_sizes=tuple(class_sizes)) for group in groups]
    return findings_on(Facts(paper, groups, given=given))


def levels(cells, **options):
    """By position: the level of the weightiest finding."""
    found = reversed(findings(cells, **options))
    return {value.position: finding.level for finding in found for value in finding.values}
