"""Tables as researchers publish them: with no header, or with one of numbers."""

import numpy as np
import pandas as pd
import pytest
from own_files import read

from replicate import ReplicateError

RANDOM = np.random.default_rng(0)
MEASURES = RANDOM.normal(size=(90, 3)).round(4)
ANSWERS = RANDOM.integers(1, 6, size=(90, 12))
CODES = RANDOM.permutation([1, 2, 3] * 30)
WORDS = RANDOM.permutation(["ash", "elm"] * 45)


def table(*parts, header=False, separator=","):
    frame = pd.concat(map(pd.DataFrame, parts), axis=1)
    return frame.to_csv(index=False, header=header, sep=separator)


@pytest.mark.parametrize(
    ("text", "X", "codes"),
    [
        (table(MEASURES, CODES), MEASURES, CODES),
        (table(np.sort(CODES), MEASURES), MEASURES, np.sort(CODES)),
        (table(ANSWERS, np.sort(CODES)), ANSWERS, np.sort(CODES)),
        (table(ANSWERS, np.sort(CODES), header=True), ANSWERS, np.sort(CODES)),
    ],
    ids=["last", "first", "sorted", "under the header 0,1,…,11,0"],
)
def test_codes_that_stand_out_are_the_classes(text, X, codes):
    data = read(text)
    np.testing.assert_array_equal(data.X, X)
    np.testing.assert_array_equal(data.labellings, [codes - 1])
    assert "label_column=none" in " ".join(data.notes)
    assert read(text, label_column="none").labellings == []


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (table(ANSWERS), "column 12 has only 5 whole values"),
        (table(np.sort(CODES), CODES, MEASURES), "column 1 has only 3"),
        (table(CODES % 2, MEASURES), "column 1 has only 2"),
        (table(MEASURES, CODES + 2019), "column 4 has only 3"),
        (table(MEASURES, CODES, header=["a", "b", "c", "rooms"]), "rooms has only 3"),
        (table(WORDS, MEASURES, CODES), "may be in column 1, column 5"),
        ("3,1,4,kind\n" + table(ANSWERS[:, :3], WORDS), "only row 1 has the class 'kind'"),
        (table(ANSWERS, header=[*range(1, 13)]), "may be a header or a point"),
    ],
    ids=["answers", "grid", "flag", "years", "named", "words or codes", "odd header", "from 1"],
)
def test_what_could_be_either_is_asked(text, message):
    with pytest.raises(ReplicateError, match=message):
        read(text)


def test_words_are_the_classes_beside_columns_that_are_all_alike():
    assert read(table(WORDS, ANSWERS)).classes == ["ash", "elm"]


def test_a_first_ranking_in_order_is_no_header():
    rankings = np.array([np.arange(12), *(RANDOM.permutation(12) for _ in range(8))])
    np.testing.assert_array_equal(read(table(rankings), label_column="none").X, rankings)


def test_spaces_may_stand_for_a_tab():
    lines = table(MEASURES, separator="\t").splitlines()
    lines[70] = lines[70].replace("\t", "    ", 1)
    np.testing.assert_array_equal(read("\n".join(lines)).X, MEASURES)
