"""Classes in a file of their own."""

import gzip

import numpy as np
import pandas as pd
import pytest
from own_files import FRAME, POINTS, SHUFFLED_NUMBERS, Y, assert_clean, read, save
from scipy.io import savemat

from replicate import ReplicateError
from replicate.data.dataset import NOISE
from replicate.data.text import split_rows

DATA = POINTS.assign(id=SHUFFLED_NUMBERS).to_csv(index=False)
LIST = "1\n2\n3\n" * 4
BY_ID = pd.DataFrame({"ID": SHUFFLED_NUMBERS, "region": FRAME["Class"]})
VARIANTS = {
    "numbers": LIST,
    "numpy's numbers": "".join(f"{label:.18e}\n" for label in Y),
    "words": "ash\nred elm\ntarget\n" * 4,
    "words that end in numbers": "type 1\ntype 2\ntype 3\n" * 4,
    "a header": "Class\n" + LIST,
    "any header": "tree\n" + "ash\nelm\noak\n" * 4,
    "one line": LIST.replace("\n", " "),
    "one line with commas and spaces": ", ".join(LIST.split()),
    "one line of words": "ash,elm,oak," * 4,
    "comments and windows": "# made up\r\n" + LIST.replace("\n", "\r\n") + "\r\n",
    "partition": "VQ PARTITIONING 2.0\n3\n12\n# made up\n" + "-" * 37 + "\n" + LIST,
    "pandas series": pd.Series(Y).to_csv(),
    "r vector": '"x"\n' + pd.Series(Y, range(1, 13)).to_csv(header=False, sep=" "),
    "names and words": "".join(f"s{row},{label}\n" for row, label in enumerate("abc" * 4)),
    "a whole table": FRAME.assign(half=[0, 1] * 6).to_csv(index=False),
    "another order": BY_ID.sort_values("ID").to_csv(index=False),
    "another order and no header": BY_ID.sort_values("ID").to_csv(index=False, header=False),
    "more rows": BY_ID[::-1].to_csv(index=False) + "5000,f\n",
}


@pytest.mark.parametrize("name", VARIANTS)
def test_variants_give_the_clean_result(name):
    save("labels.txt", VARIANTS[name])
    assert_clean(read(DATA, labels="labels.txt"))


def test_binary_formats():
    np.save("y.npy", Y)
    savemat("y.mat", {"gnd": Y})
    BY_ID[::-1].to_excel("y.xlsx", index=False)
    BY_ID[::-1].to_parquet("y.parquet")
    for name in "y.npy", "y.mat", "y.xlsx", "y.parquet":
        assert_clean(read(DATA, labels=name))


def test_the_file_replaces_the_class_column_and_follows_dropped_rows():
    save("y.txt", "a\n" * 6 + "b\n" * 6)
    frame = FRAME.assign(b=FRAME["b"].mask(FRAME.index == 1), Class=Y)
    data = read(frame.to_csv(index=False), labels="y.txt", drop_missing=True)
    assert data.labellings[0].tolist() == [0] * 5 + [1] * 6
    assert data.columns == ["größe", "b", "c"]


def test_label_column_picks_a_column_of_the_labels():
    save("y.csv", BY_ID.assign(half=[0, 1] * 6).to_csv(index=False))
    with pytest.raises(ReplicateError, match=r"region, half.*label_column="):
        read(DATA, labels="y.csv")
    assert_clean(read(DATA, labels="y.csv", label_column="region"))


def test_zero_is_noise_only_in_the_files_of_the_collection():
    for name, first in ("a.labels0.gz", NOISE), ("a.txt.gz", 0):
        save(name, gzip.compress(b"0\n1\n2\n" * 4))
        assert read(DATA, labels=name).labellings[0][0] == first


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (LIST + "1\n", "13 labels, but data.csv has 12 rows"),
        ("ash\nelm\n" * 6 + "ash\n", "13 labels"),
        ("class\n" + LIST[2:], "11 labels"),
        (BY_ID[1:].to_csv(index=False), "no label for the id 412"),
        (POINTS.to_csv(index=False), "no column of classes"),
        ("# nothing\n", "no column of classes"),
        (LIST.replace("2", "?", 1), "row 3 of y.txt is missing"),
    ],
)
def test_labels_that_do_not_fit_are_refused(content, message):
    save("y.txt", content)
    with pytest.raises(ReplicateError, match=message):
        read(DATA, labels="y.txt")


def test_labels_on_the_command_line(cli):
    save("points.txt", POINTS.to_csv(index=False, header=False, sep=" "))
    save("points.pa", VARIANTS["partition"])
    done = cli("datasets=[points.txt]", "labels=points.pa", "methods=[crcc]", "figures=false")
    assert done.returncode == 0
    assert "Classes: points.pa (1: 4, 2: 4, 3: 4)." in done.stdout


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("1, 2", [["1", "2"]]),
        ("a, b\n1, 2\n3, 4", [["a", "b"], ["1", "2"], ["3", "4"]]),
        ("1, ash\n2, elm", [["1", "ash"], ["2", "elm"]]),
        ("1, 2,\n3, 4", [["1", "2", ""], ["3", "4"]]),
        ("1,5 2,5\n3,5 4", [["1,5", "2,5"], ["3,5", "4"]]),
    ],
)
def test_a_comma_before_a_space_separates(text, rows):
    assert list(split_rows(text)[1].values()) == rows
