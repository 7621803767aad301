from pathlib import Path

import pandas as pd
from conftest import ROOT

from replicate import run
from tools.reference import drift, export

REFERENCE = ROOT / "results" / "reference"


def test_the_check_notices_a_changed_number_and_a_changed_verdict():
    result, folder = run("maxmin/table3"), Path("kept")
    export(result, folder)
    assert drift(result, folder) == []
    table = pd.read_csv(folder / "tables/maxmin_table3.csv")
    table.loc[0, "value"] += 0.001
    table.to_csv(folder / "tables/maxmin_table3.csv", index=False)
    claims = folder / "claims.csv"
    claims.write_text(claims.read_text().replace("differs", "reproduced", 1))
    assert len(drift(result, folder)) == 2


def test_the_reference_is_small_and_has_no_data_store_or_local_path():
    files = [path for path in REFERENCE.rglob("*") if path.is_file()]
    assert {path.suffix for path in files} == {".csv", ".md", ".png"}
    assert sum(path.stat().st_size for path in files) < 5_000_000
    for path in files:
        assert not any(start in path.read_bytes() for start in (b"/tmp/", b"/home/", b"/root/"))
