"""The formats that clustering data comes in, and the limits on their size."""

import bz2
import gzip
import lzma
import re
import tracemalloc
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from own_files import CLEAN, FRAME, SHUFFLED_NUMBERS, X, Y, assert_clean, read, save
from scipy import sparse
from scipy.io import savemat
from sklearn.datasets import dump_svmlight_file

from replicate import ReplicateError
from replicate.data import files
from replicate.data.dataset import NOISE

ATTRIBUTES = "@relation r\n@attribute größe numeric\n@attribute b real\n@attribute c real\n"
BODY = FRAME.to_csv(index=False, header=False)
ARFF = f"{ATTRIBUTES}@attribute kind {{é,f,g}}\n@data\n{BODY}"
ARFF_VARIANTS = {
    "plain": ARFF,
    "capitals and tabs": ARFF.replace("@attribute ", "@ATTRIBUTE\t").replace("@data", "@DATA"),
    "spaces without quotes": ARFF.replace(",f", ",red elm"),
    "old mac": ARFF.replace("\n", "\r"),
    "comments": "% about\n" + ARFF.replace("\n", " % it's 5%\n"),
    "tabs between values": ARFF.replace(BODY, BODY.replace(",", "\t")),
    "trailing commas": ARFF.replace(BODY, BODY.replace("\n", ",\n")),
    "weights": ARFF.replace(BODY, BODY.replace("\n", ", {2}\n")),
    "fractions called integers": ARFF.replace("real", "integer"),
    "ranges": ARFF.replace("real", "real [0.0, 10.0]"),
    "a relation with spaces": ARFF.replace("@relation r", "@relation my own data"),
    "quotes": ARFF.replace("kind {é,f,g}", "'its kind'{ é, 'f, 5%' , g }").replace(
        ",f\n", ",'f, 5%'\n"
    ),
    "classes that differ in case": ARFF.replace("é", "Ash").replace(",f", ",ash"),
    "classes that are numbers": ARFF.replace("é", "1").replace(",f", ",2").replace(",g", ",3"),
    "strings and dates": ARFF.replace(
        BODY, "".join(f"'7',2020-01-01,{r}\n" for r in BODY.split())
    ).replace("@relation r", "@relation r\n@attribute s string\n@attribute d date 'yyyy-MM-dd'"),
}


@pytest.mark.parametrize("name", ARFF_VARIANTS)
def test_arff_variants_give_the_clean_result(name):
    data = read(ARFF_VARIANTS[name], "a.arff")
    assert_clean(data)
    assert data.columns == ["größe", "b", "c"]


def test_sparse_arff_with_numbers_for_nominal_values_and_noise():
    header = "@relation r\n@attribute a real\n@attribute grade {5,9}\n@attribute class {p,q,noise}"
    data = read(header + "\n@data\n{0 1.5}\n{1 9, 2 q}\n{}\n{0 7, 2 noise}\n", "a.arff")
    assert data.X.tolist() == [[1.5, 5], [0, 9], [0, 5], [7, 5]]
    assert (data.labellings[0].tolist(), data.classes) == ([0, 1, 0, NOISE], ["p", "q"])


@given(st.integers(0, 999), st.booleans())
def test_libsvm_is_read_back(seed, zero_based):
    rng = np.random.default_rng(seed)
    values = rng.integers(1, 9, (8, 4)) * (rng.random((8, 4)) < 0.4) / 4
    values[-1] = 1  # or a column of zeros at either end would be lost
    dump_svmlight_file(values, [-1, 1] * 4, "points", zero_based=zero_based, comment="made up")
    data = read(None, "points")
    np.testing.assert_array_equal(data.X, values)
    assert data.classes == ["-1", "1"]


@pytest.mark.parametrize("labels", [(0, 0), (0.5, 1.5)])
def test_libsvm_labels_may_be_no_classes(labels):
    assert read("{} 1:2 2:3\n{} 2:4\n".format(*labels), "a.txt").labellings == []


def lrn(names="% Key\ta\tb\tc\tskip\n", rows=12):
    body = pd.DataFrame(X, SHUFFLED_NUMBERS).assign(skip=0.5).to_csv(sep="\t", header=False)
    return f"# made up\n% {rows}\n% 5\n% 9\t1\t1\t1\t0\n{names}{body}"


@pytest.mark.parametrize("text", [lrn(), lrn(names="")])
def test_lrn_takes_its_classes_from_the_cls_beside_it_by_key(text):
    alone = read(text, "a.lrn")
    np.testing.assert_array_equal(alone.X, X)
    assert alone.labellings == []
    by_key = pd.Series(Y + 1, SHUFFLED_NUMBERS).sort_index()
    save("a.cls", "% 12\n% 1 first 255 0 0\n" + by_key.to_csv(sep="\t", header=False))
    assert_clean(read(None, "a.lrn"))
    assert read(None, "a.lrn", label_column="none").labellings == []


MAT_VARIANTS = {
    "X and Y": {"X": X, "Y": Y[:, None]},
    "fea and gnd": {"fea": X, "gnd": Y.astype(np.uint8), "k": 3, "trainIdx": np.arange(12)},
    "data and label": {"data": X, "label": Y + 1.0, "W": np.eye(12)},
    "sparse": {"X": sparse.csc_array(X), "y": sparse.csc_array(Y[:, None] + 1.0)},
    "a structure": {"set": {"X": X, "gnd": Y, "name": "trees"}},
    "a large graph beside them": {"X": X, "Y": Y, "A": sparse.csc_array((50_000, 50_000))},
    "transposed": {"X": X.T, "Y": Y},
    "one-hot": {"X": X, "Y": np.eye(3)[Y]},
    "transposed one-hot": {"X": X.T, "Y": np.eye(3)[Y].T},
    "cells of strings": {"meas": X, "species": np.array(["ash", "elm", "rowan"] * 4, object)},
}


@pytest.mark.parametrize("name", MAT_VARIANTS)
def test_mat_variants_give_the_clean_result(name):
    savemat("a.mat", MAT_VARIANTS[name], do_compression=True)
    assert_clean(read(None, "a.mat"))


def test_variables_with_other_names_are_asked_for():
    savemat("a.mat", {"A": X, "B": X * 2, "c": Y})
    with pytest.raises(ReplicateError, match=r"may be A, B.*sheet="):
        read(None, "a.mat")
    with pytest.raises(ReplicateError, match="label_column=c"):
        read(None, "a.mat", sheet="A")
    assert_clean(read(None, "a.mat", sheet="a", label_column="c"))


@pytest.mark.parametrize(
    ("variables", "message"),
    [
        ({"X": X, "Y": Y[:-1]}, "one label per point"),
        ({"X": np.fromiter([X, X[:, :2]], object), "Y": Y}, "cell array"),
        ({"k": 3, "about": "nothing"}, "no matrix"),
        ({"X": sparse.csc_array((100_000, 100_000))}, "over the limit"),
    ],
)
def test_a_mat_file_without_usable_points_is_refused(variables, message):
    savemat("a.mat", variables)
    with pytest.raises(ReplicateError, match=message):
        read(None, "a.mat")


def test_arrays_and_frames():
    FRAME.to_parquet("a.parquet")
    np.save("a.npy", np.column_stack([X, Y]))
    np.savez_compressed("a.npz", X=X, y=Y)
    assert_clean(read(None, "a.parquet"))
    assert_clean(read(None, "a.npy", label_column=-1))
    assert_clean(read(None, "a.npz"))


@pytest.mark.parametrize("stray", ["XFD20000", "XFD1", "B20000", "F20000", "H5"])
def test_a_stray_cell_in_a_workbook_is_skipped_in_little_memory(stray):
    FRAME.to_excel("a.xlsx", startrow=2, startcol=1, index=False)
    book = openpyxl.load_workbook("a.xlsx")
    book.active[stray] = "oops"
    book.save("a.xlsx")
    tracemalloc.start()
    try:
        data = read(None, "a.xlsx")
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert_clean(data)
    assert "Skipped" in data.notes[0]
    assert peak < 20e6


def test_the_sheet_with_the_table_is_found():
    with pd.ExcelWriter("a.xlsx") as book:
        pd.DataFrame({"key": ["by", "of"], "value": ["us", "trees"]}).to_excel(book, index=False)
        FRAME.to_excel(book, sheet_name="Trees")
    assert_clean(read(None, "a.xlsx"))
    with pd.ExcelWriter("a.xlsx", mode="a") as book:
        FRAME.head(6).to_excel(book, sheet_name="Half")
    with pytest.raises(ReplicateError, match=r"Trees, Half.*sheet="):
        read(None, "a.xlsx")
    assert len(read(None, "a.xlsx", sheet="half").X) == 6


def test_numbers_in_a_workbook_keep_their_value_beside_text_with_decimal_commas():
    pd.DataFrame({"a": [1.234, "2,5", "3,5", "4,5"], "b": X[:4, 0]}).to_excel("a.xlsx", index=False)
    assert read(None, "a.xlsx").X[:, 0].tolist() == [1.234, 2.5, 3.5, 4.5]


def zipped(content):
    with zipfile.ZipFile("made.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("folder/a.csv", content)
        archive.writestr("__MACOSX/folder/._a.csv", "junk")
    return Path("made.zip").read_bytes()


COMPRESSORS = {"gz": gzip.compress, "bz2": bz2.compress, "xz": lzma.compress, "zip": zipped}


@pytest.mark.parametrize("suffix", COMPRESSORS)
def test_compressed_files_are_read_up_to_the_limit(suffix, monkeypatch):
    compress, name = COMPRESSORS[suffix], f"a.csv.{suffix}"
    assert_clean(read(compress(ARFF.encode()), name))
    with pytest.raises(ReplicateError, match="Cannot read"):
        read(compress(CLEAN.encode())[:-20], name)
    content = CLEAN.encode() + b"\n" * 5000
    monkeypatch.setattr(files, "MAX_FILE_BYTES", len(content))
    assert_clean(read(compress(content), name))
    with pytest.raises(ReplicateError, match="over the limit"):
        read(compress(content + b"\n"), name)


def test_what_a_file_unpacks_to_counts_against_the_limits(monkeypatch):
    FRAME.to_excel("a.xlsx")
    FRAME.to_parquet("a.parquet")
    np.savez_compressed("a.npz", X=np.zeros((1000, 3)))
    savemat("a.mat", {"k": 3, "set": {"X": np.zeros((1000, 3))}}, do_compression=True)
    save("a.csv", CLEAN * 100)
    save("a.arff", ARFF)
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 9000)
    for name in "a.xlsx", "a.npz", "a.mat", "a.csv":
        with pytest.raises(ReplicateError, match="over the limit of 2 GiB"):
            read(None, name)
    monkeypatch.setattr(files, "MAX_CELLS", 40)
    for name in "a.parquet", "a.arff":
        with pytest.raises(ReplicateError, match="48 cells"):
            read(None, name)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.arff", ARFF.replace(",g\n", ",h\n", 1), "h not found.*line 9"),
        ("a.arff", ARFF.replace(BODY, "1,?,2,f\n" + BODY), "row 1 of b is missing"),
        ("a.arff", ARFF.replace("b real", "b relational"), "Line 3 .* 'relational'"),
        ("a.arff", ARFF.replace(BODY, ""), "has no data"),
        ("a.svm", "1 1:2 2000000000:1\n2 1:3\n", "over the limit"),
        ("a.svm", "1,2 1:2\n2 1:3\n", "one number for its label"),
        ("a.lrn", lrn(rows=13), "declares 13 rows, but has 12"),
        ("a.mat", b"MATLAB 7.3 MAT-file".ljust(124) + b"\x00\x02IM" + bytes(400), "'-v7'"),
        ("a.mat", "not a matrix", "Cannot read"),
        ("a.xls", "anything", ".xls is not read"),
        ("a.pa", "1\n2\n", "labels=a.pa"),
    ],
)
def test_a_faulty_file_is_named_with_its_fault(name, content, message):
    with pytest.raises(ReplicateError, match=message):
        read(content, name)


def test_arff_values_may_all_be_quoted():
    rows = "'4','0.5','oak'\n'6','1.5','oak'\n'8','7.5','elm'\n"
    header = "@attribute legs {'4','6','8'}\n@attribute b real\n@attribute class {'oak','elm'}\n"
    data = read(f"@relation r\n{header}@data\n{rows}", "data.arff")
    assert (data.X.tolist(), data.classes) == ([[4, 0.5], [6, 1.5], [8, 7.5]], ["elm", "oak"])


def save_with_formulas(formulas, stored):
    """`stored` ends the tag of each cell with a formula, and gives its value."""
    FRAME.assign(twice=formulas).to_excel("plain.xlsx", index=False, engine="openpyxl")
    with zipfile.ZipFile("plain.xlsx") as plain, zipfile.ZipFile("data.xlsx", "w") as edited:
        for name in plain.namelist():
            cell = r"><f>[^<]*</f><v(?: ?/>|></v>)"
            edited.writestr(name, re.sub(cell, stored, plain.read(name).decode()))


def test_formulas_are_read_by_their_stored_values():
    formulas = [f"=2*B{row}" for row in range(2, 14)]
    save_with_formulas(formulas, "><f>1</f><v>2.5</v>")
    assert read(None, "data.xlsx").X[:, -1].tolist() == [2.5] * 12
    save_with_formulas(formulas, ' t="str"><f>1</f><v></v>')
    assert_clean(read(None, "data.xlsx"))
    for stored in "><f>1</f>", "><f>1</f><v>0</v>":
        save_with_formulas(formulas, stored)
        with pytest.raises(ReplicateError, match="formulas from E2 down have no stored values"):
            read(None, "data.xlsx")
    save_with_formulas([*X[1:, 0], "=2*B13"], "><f>1</f>")
    with pytest.raises(ReplicateError, match="row 13 of twice is 'a formula with no stored value'"):
        read(None, "data.xlsx")
