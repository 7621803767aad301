"""Files as people really save them."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from conftest import sweep, write
from hypothesis import given
from hypothesis import strategies as st
from own_files import CLEAN, FRAME, POINTS, SHUFFLED_NUMBERS, X, Y, assert_clean, read, save
from scipy import sparse

from replicate import ReplicateError
from replicate.config.reading import Reading
from replicate.data.dataset import NOISE
from replicate.data.own import read_object

SEMICOLONS = FRAME.to_csv(index=False, sep=";", decimal=",")
TABS = CLEAN.replace(",", "\t")
HEADER, *ROWS = CLEAN.splitlines()
FULL_WIDTH = str.maketrans("0123456789.", "０１２３４５６７８９．")

VARIANTS = {
    "clean": CLEAN,
    "semicolons": SEMICOLONS,
    "tabs": TABS,
    "one doubled tab": TABS.replace("\tf", "\t\tf", 1),
    "one doubled tab and no header": TABS.replace("\tf", "\t\tf", 1).split("\n", 1)[1],
    "doubled tabs in the header": TABS.replace("\t", "\t\t", 2),
    "doubled tabs under the header": "\n".join(
        [HEADER, *(r.replace(",", ",,", 1) for r in ROWS)]
    ).replace(",", "\t"),
    "doubled tabs everywhere": TABS.replace("\t", "\t\t"),
    "doubled tabs and r row names": (
        HEADER + "\n" + FRAME.to_csv(header=False).replace(",", ",,")
    ).replace(",", "\t"),
    "tabs doubled in other places": TABS.replace("\tc", "\t\tc")
    .replace("\t", "\t\t")
    .replace("\t\t\t\t", "\t\t\t"),
    "indented rows": TABS.replace("\n", "\n\t"),
    "wells": FRAME.assign(well=[f"{n}{row}" for n in (1, 2, 3) for row in "ABCD"]).to_csv(),
    "units": "\n".join([HEADER, "cm,kg,s,", *ROWS]),
    "units of every column": "\n".join([HEADER, "cm,kg,s,text", *ROWS]),
    "no units": "\n".join([HEADER, "-,-,-,", *ROWS]),
    "groups of columns": "Size,,Other,\n" + CLEAN,
    "code fence": f"```csv\n{CLEAN}```\n",
    "source": CLEAN + "\nSource: our survey\n",
    "statistics": CLEAN + "5,5,5,Mean\n2,2,2,SD\n",
    "a point called Max": FRAME.assign(name=[*"abcdefghijk", "Max"]).to_csv(index=False),
    "a class called target": "\n".join(ROWS).replace("é", "target"),
    "full-width digits": CLEAN.replace(ROWS[3], ROWS[3].translate(FULL_WIDTH)),
    "one unit": FRAME.assign(b=[f"{v} cm" for v in X[:, 1]]).to_csv(index=False),
    "currency": FRAME.assign(b=[f"${v}" for v in X[:, 1]]).to_csv(index=False),
    "dates as numbers": FRAME.assign(Date=np.arange(12) * 7 + 45000).to_csv(index=False),
    "sampled pandas index": FRAME.set_axis(SHUFFLED_NUMBERS).to_csv(),
    "repeated pandas index": FRAME.set_axis([0, 1, 2, 3] * 3).to_csv(),
    "two pandas indices": FRAME.set_axis([SHUFFLED_NUMBERS, [5, 9] * 6]).to_csv(),
    "index of an array": FRAME.set_axis(range(4), axis=1).set_axis(SHUFFLED_NUMBERS).to_csv(),
    "sampled r row names": HEADER + "\n" + FRAME.set_axis(SHUFFLED_NUMBERS).to_csv(header=False),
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
    assert_clean(read(VARIANTS[name]))


@pytest.mark.parametrize(
    ("encoding", "names", "classes"),
    [
        ("gbk", ["身高", "体重", "年龄"], ["苹果", "香蕉", "西瓜"]),
        ("shift_jis", ["高さ", "重さ", "価格"], ["りんご", "みかん", "ぶどう"]),
        ("cp1251", ["высота", "ширина", "возраст"], ["липа", "клён", "тополь"]),
        ("cp1252", ["Länge", "Breite", "Höhe"], ["Äpfel", "Birne", "Nuß"]),
        ("cp1252", ["año", "tamaño", "durée"], ["é", "è", "a"]),
        ("cp1250", ["długość", "szerokość", "wiek"], ["dąb", "buk", "jodła"]),
        ("cp1254", ["uzunluk", "genişlik", "ağırlık"], ["çam", "meşe", "kayın"]),
        ("euc_kr", ["무게", "높이", "나이"], ["사과", "포도", "수박"]),
        ("big5", ["體重", "身高", "年齡"], ["蘋果", "香蕉", "西瓜"]),
        ("utf-32", ["größe", "b", "c"], ["é", "f", "g"]),
    ],
)
def test_names_are_read_in_any_common_encoding(encoding, names, classes):
    frame = POINTS.set_axis(names, axis=1).assign(label=classes * 4)
    data = read(frame.to_csv(index=False).encode(encoding))
    assert_clean(data)
    assert (data.columns, set(data.classes)) == (names, set(classes))
    assert ("encoding=" in " ".join(data.notes)) == (encoding != "utf-32")


def test_the_users_encoding_is_obeyed_for_the_labels_too():
    save("truth.txt", "\n".join(["дуб", "вяз", "ель"] * 4).encode("koi8_r"))
    content = POINTS.set_axis(["рост", "b", "c"], axis=1).to_csv(index=False).encode("koi8_r")
    data = read(content, labels="truth.txt", encoding="koi8-r")
    assert (data.columns[0], data.classes) == ("рост", ["вяз", "дуб", "ель"])
    assert "Guessed" not in " ".join(data.notes)
    assert "Guessed that truth.txt" in " ".join(read(CLEAN, labels="truth.txt").notes)
    for encoding, message in ("utf-8", "not text in utf-8"), ("hex", "no encoding 'hex'"):
        with pytest.raises(ReplicateError, match=message):
            read(content, encoding=encoding)


@pytest.mark.parametrize(("unit", "encoding"), [("€", "cp1252"), ("кг", "utf-8"), ("₹", "utf-8")])
def test_a_unit_may_be_in_any_script(unit, encoding):
    frame = FRAME.assign(b=[f"{value} {unit}" for value in X[:, 1]])
    assert_clean(read(frame.to_csv(index=False).encode(encoding)))


@pytest.mark.parametrize("separator", ";\t,")
@pytest.mark.parametrize("n_small", [1, 300])
def test_a_point_that_may_mark_thousands_is_asked_about(separator, n_small):
    text = "pay,days\n" + "640,12\n" * n_small + "4.100,31\n17.250,28\n"
    text = text.replace(",", separator)
    with pytest.raises(ReplicateError, match=r"point of '4\.100' has two readings"):
        read(text)
    options = {"label_column": "none"}
    assert read(text, decimal="comma", **options).X[-3:, 0].tolist() == [640, 4100, 17250]
    assert read(text, decimal="point", **options).X[-1, 0] == 17.25
    assert read(text + f"0.125{separator}9\n", **options).X[-2, 0] == 17.25


def test_three_decimals_throughout_are_decimals():
    assert read("a,b\n1.200,3.125\n7.500,2.250\n").X[0].tolist() == [1.2, 3.125]


def test_a_cell_may_span_lines_but_not_rows():
    remarks = [f"seen twice,\nat {hour}, by Ann" for hour in range(12)]
    assert_clean(read(FRAME.assign(remark=remarks).to_csv(index=False)))
    for closing in "w", 'w 2"':
        names = ["p", "q", '"tall', "r", closing, *"abcdefg"]
        rows = [f"{name},{row}" for name, row in zip(names, ROWS, strict=True)]
        with pytest.raises(ReplicateError, match="line 4 opens a cell that spans the rows"):
            read("\n".join([f"name,{HEADER}", *rows]))


def test_spellings_that_are_taken_for_one_class_are_named():
    data = read(FRAME.assign(Class=["Oak", "OAK", "elm"] * 4).to_csv(index=False))
    assert data.classes == ["elm", "Oak"]
    assert "one class each: Oak = OAK." in " ".join(data.notes)


@given(st.lists(st.text("aåéµ°²€яжлс长さ", min_size=1), min_size=3, max_size=3))
def test_utf_8_is_never_taken_for_another_encoding(names):
    assert read(POINTS.set_axis(names, axis=1).to_csv(index=False)).columns == names


@pytest.mark.parametrize("negative", ["−{}", "–{}", "({})", "{}-"])
def test_negative_numbers_in_any_spelling(negative):
    frame = FRAME.assign(b=[negative.format(value) for value in X[:, 1]])
    np.testing.assert_array_equal(read(frame.to_csv(index=False, sep="\t")).X, X * [1, -1, 1])


@pytest.mark.parametrize(
    "name",
    [
        "customerid",
        "CUSTOMERID",
        "Customer No",
        "customer_number",
        "InvoiceNo",
        "ID_client",
        "storeid",
        "Ticket Nr.",
        "Patient #",
        "Sample code number",
        "Unnamed: 0.1",
        "level_0",
        "S.No",
        "Subject",
        "record_key",
    ],
)
def test_identifiers_are_not_features(name):
    assert_clean(read(FRAME.assign(**{name: SHUFFLED_NUMBERS}).to_csv(index=False)))


@pytest.mark.parametrize(
    ("name", "values"),
    [
        *[
            (name, SHUFFLED_NUMBERS)
            for name in (
                "amount_paid",
                "uric acid",
                "Humid",
                "No. of visits",
                "price index",
                "number of rooms",
                "points",
            )
        ],
        ("NO", X[:, 0] / 7),
        ("index", X[:, 0] / 7),
        ("education-num", [9, 13, 10, 9] * 3),
    ],
)
def test_measurements_with_names_like_identifiers_are_features(name, values):
    assert name in read(FRAME.assign(**{name: values}).to_csv(index=False)).columns


@pytest.mark.parametrize("name", ["region", "Home town"])
def test_text_under_another_name_is_not_taken_for_classes(name):
    text = FRAME.rename(columns={"Class": name}).to_csv(index=False)
    with pytest.raises(ReplicateError, match=f"in {name}.*label_column=(region|4).*=none"):
        read(text)
    assert_clean(read(text, label_column=name))
    assert read(text, label_column="none").labellings == []


@pytest.mark.parametrize("name", ["true_label", "ClassLabel", "Ground truth", "cluster_id", "y"])
def test_classes_are_found_by_name_beside_other_text(name):
    frame = POINTS.assign(**{name: FRAME["Class"], "region": ["north", "south"] * 6})
    assert_clean(read(frame.to_csv(index=False)))


@pytest.mark.parametrize(
    ("cells", "labelling"),
    [
        (["ash", "Noise", "elm"], [0, NOISE, 1]),
        (["10", "noise", "2"], [1, NOISE, 0]),
        (["signal", "noise", "signal"], [1, 0, 1]),
        (["hid", "hId", "hod"], [1, 0, 2]),
        (["BB", "Bb", "bb"], [0, 1, 2]),
        (["None", "mild", "NA"], [2, 0, 1]),
        (["1st", "2nd", "3rd"], [0, 1, 2]),
    ],
)
def test_how_classes_are_numbered(cells, labelling):
    data = read(FRAME.assign(Class=cells * 4).to_csv(index=False))
    assert data.labellings[0].tolist() == labelling * 4


def test_a_missing_cell_is_not_taken_for_a_doubled_tab():
    text = CLEAN.replace(ROWS[2], "1.5,,2.5,g").replace(",f", ",,f", 1).replace(",", "\t")
    with pytest.raises(ReplicateError, match="row 4 of b is missing"):
        read(text)
    np.testing.assert_array_equal(read(text, drop_missing=True).X, np.delete(X, 2, axis=0))


def test_amounts_over_plain_numbers_are_a_header():
    names = ["400 nm", "500 nm", "50%"]
    assert read(POINTS.set_axis(names, axis=1).to_csv(index=False)).columns == names


def test_a_table_may_be_very_wide():
    values = np.random.default_rng(0).normal(size=(4, 9000))
    text = pd.DataFrame(values).add_prefix("gene").to_csv(index=False)
    np.testing.assert_allclose(read(text).X, values, rtol=1e-10)


def test_objects_from_python():
    for each in FRAME, (POINTS, Y), (X, list("abc") * 4), (sparse.csr_array(X), Y):
        assert_clean(read_object(each, Reading(), "given"))
    counting = np.column_stack([np.arange(12), Y])
    np.testing.assert_array_equal(read_object(counting, Reading(), "given").X, counting)


@given(st.integers(0, 999), st.sampled_from(",;\t "), st.booleans(), st.booleans())
def test_any_table_of_floats_is_read_back(seed, separator, header, comma):
    rng = np.random.default_rng(seed)
    values = rng.normal(size=(rng.integers(3, 30), rng.integers(2, 6))) * 10.0 ** rng.integers(
        -8, 8
    )
    frame = pd.DataFrame(values).add_prefix("v")
    decimal = "," if comma else "."
    text = frame.to_csv(sep=separator, header=header, index=False, decimal=decimal)
    np.testing.assert_allclose(read(text).X, values, rtol=1e-10)  # pandas 2 drops last digits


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
        (
            FRAME.assign(b=[f"{v} {'cm' if v > 4 else 'in'}" for v in X[:, 1]]).to_csv(index=False),
            "row 2 of b is '.* cm'",
        ),
        (CLEAN.replace(ROWS[2], "1,5,2.5,3.5,g"), "Row 4 .* has 5 cells under 4 headings"),
        ("\n".join(["#DIV/0!,1.5,2.5,g", *ROWS]), "row 1 of column 1 is '#DIV/0!'"),
        ("x\n1,5\n2,25\n7,1\n", "decimal=comma for one"),
        ("name,x,y\np0\np1,1.5,2.5\np2,3.5,7.5\n", "row 2 of x is missing"),
        ("1.5\t\t3.5\n\t2.5\t3.1\n1.1\t2.2\t\n1.7\t\t3.3\n", "No row is complete"),
        ("a,b\nx,y\nz,w\n", "no column of numbers"),
        (HEADER, "a header and no data"),
        ("", "is empty"),
        (b"\x00\x81\x9d\xff\x00", "not text|no column"),
    ],
)
def test_what_is_ambiguous_or_wrong_is_named(content, message):
    with pytest.raises(ReplicateError, match=message):
        read(content)


def test_options_settle_what_is_ambiguous():
    assert read("x\n1,5\n2,25\n7\n8,1\n", decimal="comma").X[:, 0].tolist() == [1.5, 2.25, 7, 8.1]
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
