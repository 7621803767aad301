"""--verify, as a colleague runs it on a folder and the code that came with it."""

import json
import shutil
from pathlib import Path

import pytest
from conftest import sweep, write

from replicate.app.recorded_command import recorded_command

MODULE = """from pathlib import Path

import helper

Path("imported").touch()


def mine(X, n_clusters):
    return X[helper.FIRST : helper.FIRST + n_clusters]
"""


def edit_manifest(folder, **changes):
    path = Path(folder, "manifest.json")
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


def test_the_users_code_is_recorded_runs_only_if_allowed_and_is_compared(cli):
    write("verified.py", MODULE)
    write("helper.py", "import rich\nFIRST = 0\n")
    keys = "datasets=[iris] methods=[verified.mine,random] metrics=[sse] repeats=2 figures=false"
    assert cli(*keys.split(), "output=out").returncode == 0
    manifest = json.loads(Path("out/manifest.json").read_text())
    assert manifest["methods"]["verified.mine"] == "verified.mine"
    assert (list(manifest["code"]), list(manifest["packages"])) == (
        ["helper.py", "verified.py"],
        ["rich"],
    )

    Path("imported").unlink()
    refused = cli("--verify", "out")
    assert (refused.returncode, Path("imported").exists()) == (2, False)
    assert refused.stderr.endswith("add --allow=verified.mine\n")
    assert cli("--verify", "out", "--allow=verified.mine").returncode == 0

    write("helper.py", "FIRST = 49\n")
    Path("out/report.html").unlink()
    write("out/tables/compare_sse.tex", "better numbers")
    done = cli("--verify", "out", "--allow=verified.mine")
    assert done.returncode == 1
    for finding in (
        "Differs: the code in helper.py",
        "Differs: runs.csv, compare, iris, verified.mine, 0: sse is",
        "Differs: tables/compare_sse.tex was changed",
        "Missing: the file report.html",
    ):
        assert finding in done.stdout
    assert "iris, random" not in done.stdout


def test_a_folder_of_format_2_is_verified_by_its_numbers_and_not_by_its_store(cli):
    output = shutil.move(sweep(metrics=["sse", "seconds"]).output, "moved")
    edit_manifest(output, format_version=2, digests={}, code={}, methods={}, packages={})
    runs = Path(output, "runs.csv")
    runs.write_text(runs.read_text().replace(",78.94", ",70.94"))
    done = cli("--verify", output)
    (finding,) = [line for line in done.stdout.splitlines() if line.startswith(("Diff", "Miss"))]
    assert (done.returncode, "sse is 70.94" in finding) == (1, True)


@pytest.mark.parametrize("version", [1, 2])
def test_folders_of_earlier_formats_are_run_in_again(version):
    edit_manifest(sweep().output, format_version=version)
    assert sweep().reused == 1


def test_what_cannot_be_run_again_is_named(cli):
    def first_rows(X, n_clusters):
        return X[:n_clusters]

    output = sweep(methods=[first_rows]).output
    assert "Missing: the Python objects" in cli("--verify", str(output)).stderr
    edit_manifest(output, format_version=1, config={})
    assert "has no command" in cli("--verify", str(output)).stderr
    assert "no manifest.json" in cli("--verify", "nowhere").stderr


@pytest.mark.parametrize(
    ("arguments", "names"),
    [
        ("experiment=study methods=[crcc,ward] clusterer.dbscan.eps=0.3 ablate={a:0.5}", []),
        ("-m datasets=[my.csv] scale=none,zscore 'title=$k$' output=/ battery_url=x", []),
        (
            "--config-dir theirs methods=[a.b,crcc] metric=c.d tune=e.f",
            ["theirs", "a.b", "c.d", "e.f"],
        ),
        ("aliases={KM:a.b} ++methods.x=c.d", ["KM:a.b", "c.d"]),
        *(
            (f"'{override}'", [override])
            for override in (
                "++clusterer.x._target_=a.b",
                "clusterer={x:{_target_:a.b}}",
                "+clusterer.ward.memory=cache",
                "++draw.x.title=y",
                "++study.rivals.clusterer=[a.b]",
                "reading=theirs.yaml",
                "hydra/launcher=joblib",
                "--config-path=theirs",
                "title=${oc.env:HOME}",
            )
        ),
    ],
)
def test_whatever_can_name_code_needs_consent(arguments, names):
    command = recorded_command(f"python -m replicate {arguments}")
    assert list(command.needing_consent()) == names
    assert not [word for word in command.arguments() if word.startswith(("output", "battery"))]
