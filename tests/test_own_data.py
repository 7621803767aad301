"""Files as people really save them."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from conftest import sweep, write
from hypothesis import given
from hypothesis import strategies as st

from replicate import ReplicateError
from replicate.data import text as text_module
from replicate.data.columns import as_dataset
from replicate.data.files import read_table

X = np.random.default_rng(0).normal(5, 2, (12, 3)).round(2)
FRAME = pd.DataFrame(X, columns=["größe", "b", "c"]).assign(Class=["é", "f", "g"] * 4)
CLEAN = FRAME.to_csv(index=False)
SEMICOLONS = FRAME.to_csv(index=False, sep=";", decimal=",")
HEADER, *ROWS = CLEAN.splitlines()


def read(content, name="data.csv", **options):
    if content is not None:
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return as_dataset(read_table(Path(name), options), options, name)


def assert_clean(data):
    np.testing.assert_array_equal(data.X, X)
    assert data.labellings[0].tolist() == [0, 1, 2] * 4


VARIANTS = {
    "clean": CLEAN,
    "semicolons": SEMICOLONS,
    "tabs": CLEAN.replace(",", "\t"),
    "spaces": "  " + CLEAN.replace(",", "   "),
    "padded": CLEAN.replace(",", " , "),
    "quoted decimal commas": FRAME.to_csv(index=False, decimal=","),
    "byte-order mark": SEMICOLONS.encode("utf-8-sig"),
    "windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "no header": "\n".join(ROWS),
    "title": "Survey of 2020\n\n" + CLEAN,
    "padded title": "Survey;;;\nExported;2020;;\n;;;\n" + SEMICOLONS,
    "title and no header": "Survey\n" + "\n".join(ROWS),
    "comments": "# made by hand\n" + CLEAN + "# the end\n",
    "empty rows": CLEAN.replace("\n", "\n,,,\n\n"),
    "empty column": CLEAN.replace("\n", ",\n"),
    "pandas index": FRAME.to_csv(),
    "numbered header": FRAME.set_axis(range(4), axis=1).to_csv(index=False),
    "r row names": HEADER + "\n" + FRAME.to_csv(header=False),
    "identifiers": FRAME.assign(SampleID=np.arange(12) ** 2, n=range(5, 17)).to_csv(index=False),
    "repeated header": "\n".join([HEADER, *ROWS[:6], HEADER, *ROWS[6:]]),
    "totals": CLEAN + "1.5,2.5,3.5,Total\n",
    "class in two cases": CLEAN.replace("f\n", "ff\n").replace("ff", "FF", 1).replace("é", "e"),
}


@pytest.mark.parametrize("name", VARIANTS)
def test_text_variants_give_the_clean_result(name):
    data = read(VARIANTS[name])
    np.testing.assert_array_equal(data.X, X)
    assert pd.factorize(data.labellings[0])[0].tolist() == [0, 1, 2] * 4


def test_other_formats_give_the_clean_result():
    plain = FRAME.assign(Class=list("abc") * 4)
    plain.to_excel("a.xlsx", startrow=2, startcol=1)
    plain.to_parquet("a.parquet")
    np.save("a.npy", np.column_stack([X, [0, 1, 2] * 4]))
    attributes = "".join(f"@attribute {name} numeric\n" for name in ("größe", "b", "c"))
    body = FRAME.replace({"é": "à", "f": "é", "g": "ö"}).to_csv(index=False, header=False)
    write("a.arff", f"@relation r\n{attributes}@attribute kind {{à,é,ö}}\n@data\n{body}")
    for name in "a.xlsx", "a.parquet", "a.arff":
        assert_clean(read(None, name))
    assert_clean(read(None, "a.npy", label_column=-1))


@given(st.integers(0, 999), st.sampled_from(",;\t "), st.booleans(), st.booleans())
def test_any_table_of_floats_is_read_back_exactly(seed, separator, header, comma):
    rng = np.random.default_rng(seed)
    values = rng.normal(size=(rng.integers(3, 30), rng.integers(2, 6))) * 10.0 ** rng.integers(
        -8, 8
    )
    frame = pd.DataFrame(values).add_prefix("v")
    decimal = "," if comma else "."
    text = frame.to_csv(sep=separator, header=header, index=False, decimal=decimal)
    np.testing.assert_array_equal(read(text).X, values)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN.replace(ROWS[2], "1.5,,2.5,g"), "row 4 of b is missing.*drop_missing=true"),
        ("Title\n\n" + CLEAN.replace(ROWS[2], "1.5,oops,2.5,g"), "row 6 of b is 'oops'"),
        ("\n".join(["1.5,oops,2.5,g", *ROWS]), "row 1 of column 2 is 'oops'"),
        (CLEAN.replace(ROWS[2], "1.5,inf,2.5,g"), "row 4 of b is 'inf'"),
        ("a\tb\n1,234\t5\n2,345\t7\n", "two readings.*decimal=comma"),
        ("2019,2020\n1.5,2.5\n3.5,1.1\n", "header=true"),
        (FRAME.assign(Class=[0, 1] * 6).to_csv(index=False, header=False), "label_column=4"),
        (FRAME.assign(label=[0, 1] * 6).to_csv(index=False), "may be in Class, label"),
        (FRAME.assign(b=[f"{v} cm" for v in X[:, 1]]).to_csv(index=False), "row 2 of b is '.* cm'"),
        ("a,b\nx,y\nz,w\n", "no column of numbers"),
        ("", "is empty"),
        (b"\x00\x81\x9d\xff\x00", "not text|no column"),
    ],
)
def test_what_is_ambiguous_or_wrong_is_named(content, message):
    with pytest.raises(ReplicateError, match=message):
        read(content)


def test_options_settle_what_is_ambiguous():
    assert read("a\tb\n1,234\t5\n2,345\t7.5\n", decimal="point").X[0, 0] == 1234
    assert read("a;b\n1.234,5;5,1\n2.345;7,2\n").X[:, 0].tolist() == [1234.5, 2345]
    assert len(read("2019,2020\n1.5,2.5\n3.5,1.1\n", header=True).X) == 2
    assert read(CLEAN, columns=["C", 1], label_column="CLASS").columns == ["größe", "c"]
    assert (
        read(
            CLEAN.replace("é", "1").replace("f", "2").replace("g\n", "3\n"), label_column="none"
        ).X.shape[1]
        == 3
    )


def test_a_file_over_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(text_module, "MAX_FILE_BYTES", 10)
    with pytest.raises(ReplicateError, match="over the limit"):
        read(CLEAN)


def test_labels_follow_the_rows_of_the_file_and_the_run_names_its_columns(cli):
    write("mes données/été (1).csv", "id,x,y\n1,0.1,0\n2,9.1,9\n3,?,1\n4,0.2,0.5\n5,9.2,9.5\n")
    arguments = "datasets=[mes données/été (1).csv]", "drop_missing=true", "n_clusters=[2,3]"
    done = cli(*arguments, "methods=[crcc]", "figures=false")
    assert "Features: x, y. No class column. Left out: id (row numbers)." in done.stdout
    (path,) = Path("results/compare/labels").iterdir()
    assert pd.read_csv(path)["crcc k=2"].fillna(-9).tolist() == [0, 1, -9, 0, 1]


def test_without_classes_methods_that_find_k_still_run():
    write("points.txt", pd.DataFrame(X).to_csv(index=False, header=False))
    result = sweep(datasets=["points.txt"], methods=None, metrics=None)
    assert {"hc", "density_peaks"} <= set(result.runs["method"])
    assert "ari" not in result.runs
    with pytest.raises(ReplicateError, match="n_clusters=3"):
        sweep(datasets=["points.txt"])


def test_a_possible_class_column_in_the_middle_is_pointed_out():
    data = read(FRAME.drop(columns="Class").assign(b=[0, 1] * 6).to_csv(index=False))
    assert "could be classes: b." in " ".join(data.notes)
