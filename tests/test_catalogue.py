import numpy as np
import pytest
from conftest import sweep

from replicate.config.datasets import data_spec
from replicate.config.library import Library
from replicate.config.reading import Reading
from replicate.config.settings import make_config
from replicate.data.load import load
from replicate.data.sources import Finder

LIBRARY = Library()


def get(name, scale="none"):
    finder = Finder(make_config(LIBRARY, {}, "").sources)
    return load(data_spec(LIBRARY.catalogue, name, name, scale, Reading()), finder)


def test_every_downloaded_set_has_the_catalogue_shape_and_classes(mirror):
    for name, entry in LIBRARY.catalogue.items():
        if "classes" in entry and name != "breast_cancer_original":
            data = get(name)
            assert list(data.X.shape) == entry["shape"]
            assert [each.max() + 1 for each in data.labellings] == entry["classes"]
    assert get("uci:15").X.shape == (683, 9)


@pytest.mark.parametrize("name", ["iris_fisher", "wine", "wdbc", "digits"])
def test_shipped_sets_equal_scikit_learns(name):
    from sklearn import datasets

    loader = {"iris_fisher": "iris", "wdbc": "breast_cancer"}.get(name, name)
    expected, data = getattr(datasets, f"load_{loader}")(), get(name)
    np.testing.assert_array_equal(data.X, expected.data)
    np.testing.assert_array_equal(data.labellings[0], expected.target)
    assert data.classes == [str(each) for each in expected.target_names]


def test_ucis_iris_differs_in_two_rows():
    assert (np.flatnonzero((get("iris").X != get("iris_fisher").X).any(1)) + 1).tolist() == [35, 38]
    runs = sweep(datasets=["iris", "iris_fisher"], methods=["maxmin"], metrics=["boundary_points"])
    assert runs.runs["boundary_points"].tolist() == [14, 13]


@pytest.mark.parametrize("name", ["flame", "compound", "aggregation", "pathbased", "spiral"])
def test_generated_shapes_resemble_the_originals(mirror, name):
    original, generated = get(name), get(f"{name}_generated")
    assert (
        np.bincount(generated.labellings[0]).tolist()
        == np.bincount(original.labellings[0]).tolist()
    )
    nearest = np.square(generated.X[:, None] - original.X).sum(axis=2).argmin(axis=1)
    assert (original.labellings[0][nearest] == generated.labellings[0]).mean() > 0.95


@pytest.mark.parametrize("rows", [6, 77, 20_000])
def test_generated_shapes_come_in_any_size(rows):
    data = get(f"compound_generated:{rows}")
    assert (len(data.X), len(np.unique(data.labellings[0]))) == (rows, 6)
    assert data.fingerprint == get(f"compound_generated:{rows}").fingerprint


def test_scaling_keeps_constant_columns_at_zero():
    assert set(get("digits", "minmax").X.max(axis=0)) == {0, 1}
    assert set(get("digits", "zscore").X.std(axis=0).round(9)) == {0, 1}
