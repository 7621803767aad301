"""Printed names can be typed as they are printed."""

import pytest
from hydra.core.override_parser.overrides_parser import OverridesParser

from replicate.config.command import from_shell


def parsed(argument):
    return OverridesParser.create().parse_override(from_shell(argument, multirun=False)).value()


@pytest.mark.parametrize(
    ("typed", "aliases"),
    [
        ("{KM:kmeans,Ours:my.Method}", {"KM": "kmeans", "Ours": "my.Method"}),
        ("{层次聚类:ward}", {"层次聚类": "ward"}),
        ("{'Ours (a, b)': x.Y, Иерарх:ward}", {"Ours (a, b)": "x.Y", "Иерарх": "ward"}),
        ("{ℓ1-DPC:density_peaks,Soy:uci:91}", {"ℓ1-DPC": "density_peaks", "Soy": "uci:91"}),
    ],
)
def test_aliases(typed, aliases):
    assert dict(parsed(f"aliases={typed}")) == aliases


@pytest.mark.parametrize(
    ("typed", "names"),
    [("Ours(full)", "Ours(full)"), ("[本文算法,A (b, c)]", ["本文算法", "A (b, c)"])],
)
def test_the_proposed_methods(typed, names):
    assert parsed(f"audit.proposed={typed}") == names
