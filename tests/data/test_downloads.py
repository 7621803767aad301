"""Downloads, against a server on loopback."""

import gzip
import hashlib
import io
import json
import signal
import socket
import ssl
import subprocess
import sys
import threading
import time
import zipfile
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import urlopen

import numpy as np
import pytest
import trustme
from conftest import COMMAND, write

from replicate.config.datasets import data_spec
from replicate.config.library import Library
from replicate.config.origins import Pinned
from replicate.config.preparation import Preparation
from replicate.config.reading import Reading
from replicate.config.sources import Sources
from replicate.data import network, openml
from replicate.data.load import load
from replicate.data.mirror import fill_mirror
from replicate.data.sources import Finder
from replicate.errors import DataUnavailableError, ReplicateError

TABLE = (
    b"n,a,b,kind,other\n1,0.1,0.2,x,p\n2,0.2,?,x,q\n3,5.1,5.2,y,p\n4,5.3,5.1,y,q\n5,0.3,0.1,x,p\n"
)
POINTS, LABELS = gzip.compress(b"0 0\n0 1\n9 9\n9 8\n"), gzip.compress(b"1\n1\n2\n2\n")
CHECKSUMS = [hashlib.sha256(each).hexdigest() for each in (POINTS, LABELS)]
CATALOGUE = Library().catalogue | {"toy": {"source": "battery", "sha256": CHECKSUMS}}
ROLES = {"n": "ID", "kind": "Target", "other": "Other"}  # any other name is a feature's


class Handler(BaseHTTPRequestHandler):
    def listing(self):
        server = self.server
        variables = [{"name": v, "role": server.roles.get(v, "Feature")} for v in server.variables]
        about = {"data_url": f"{server.url}/data.csv", "num_instances": server.listed_rows}
        about |= {"name": "Toy", "additional_info": None, "intro_paper": None}
        return json.dumps({"status": 200, "data": about | {"variables": variables}}).encode()

    def do_GET(self):
        server = self.server
        server.requests.append(self.path)
        body = (
            self.listing()
            if self.path.startswith("/api/dataset")
            else server.files.get(self.path, b"")
        )
        fault = server.faults.pop(0) if server.faults and server.faulty in self.path else None
        if fault == "stall":
            server.stalled.set()
            server.released.wait(20)
            return
        if isinstance(fault, float):
            time.sleep(fault)
        body = fault if isinstance(fault, bytes) else body
        self.send_response(fault if isinstance(fault, int) else 200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[:20] if fault == "cut" else body)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(monkeypatch, request):
    made = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    scheme = getattr(request, "param", "http")
    if scheme == "https":
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        made.authority = trustme.CA()
        made.authority.issue_cert("127.0.0.1").configure_cert(context)
        made.socket = context.wrap_socket(made.socket, server_side=True)
    made.url = f"{scheme}://127.0.0.1:{made.server_port}"
    made.sources = Sources(
        None, Path(".cache"), False, made.url, f"{made.url}/api/dataset", made.url
    )
    made.files = {"/data.csv": TABLE, "/toy.data.gz": POINTS, "/toy.labels0.gz": LABELS}
    made.variables, made.roles, made.listed_rows = ["n", "a", "b", "kind", "other"], ROLES, 5
    made.requests, made.faults, made.faulty = [], [], ""
    made.stalled, made.released = threading.Event(), threading.Event()
    threading.Thread(target=made.serve_forever, args=[0.01], daemon=True).start()
    monkeypatch.setattr(network, "_PAUSES", (0.01, 0.01))
    yield made
    made.released.set()
    made.shutdown()
    made.server_close()


def spec(name, **reading):
    return data_spec(CATALOGUE, name, name, Preparation(), Reading(drop_missing=True, **reading))


def fetch(server, name, **sources):
    return load(spec(name), Finder(replace(server.sources, **sources)))


def cached():
    return [path for path in Path(".cache").rglob("*") if path.is_file()]


@pytest.mark.parametrize("name", ["toy", "uci:9999"])
def test_a_502_is_retried_and_a_warm_cache_works_offline(server, name):
    server.faults = [502, 502]
    assert fetch(server, name).X.shape == (4, 2)
    server.requests.clear()
    assert len(fetch(server, name, offline=True).classes) == 2
    assert len(fetch(server, name).classes) == 2
    assert server.requests == []


@pytest.mark.parametrize(
    ("name", "faulty", "fault", "message"),
    [
        ("toy", "data.gz", 502, "HTTP 502"),
        ("toy", "data.gz", 404, "HTTP 404"),
        ("toy", "data.gz", "cut", "incomplete"),
        ("toy", "data.gz", b"<html>", "wrong checksum"),
        ("toy", "data.gz", "stall", "stopped answering"),
        ("uci:9999", "api", b"<html>", "damaged"),
        ("uci:9999", "api", b"[]", "damaged"),
        ("uci:9999", "api", b'{"status": 404, "message": "No such set"}', "UCI says: No such set"),
        ("uci:9999", "api", b'{"status": 200, "data": {"name": "A", "data_url": null}}', "import"),
        ("uci:9999", "api", 503, "HTTP 503"),
        ("uci:9999", "api", "stall", "stopped answering"),
        ("uci:9999", "csv", 502, "HTTP 502"),
        ("uci:9999", "csv", b"", "damaged"),
        ("uci:9999", "csv", b"<html>\n<p>Busy</p>\n", "damaged"),
        ("uci:9999", "csv", "cut", "incomplete"),
        ("uci:9999", "csv", "stall", "stopped answering"),
        ("glass", "", None, "another shape"),
        ("seeds", "zip", b"<html>", "damaged archive"),
    ],
)
def test_a_bad_download_is_explained_and_never_cached(
    server, monkeypatch, name, faulty, fault, message
):
    monkeypatch.setattr(network, "LONGEST_SILENCE", 0.5 if fault == "stall" else 30)
    server.faulty, server.faults = faulty, [fault] * 9
    with pytest.raises(DataUnavailableError, match=message):
        fetch(server, name)
    assert cached() == []


def test_a_download_past_the_size_limit_is_given_up(server, monkeypatch):
    monkeypatch.setattr(network, "MAX_MEBIBYTES", 1)
    server.files["/toy.data.gz"] = bytes(2**20 + 1)
    with pytest.raises(DataUnavailableError, match="limit of 1 MiB"):
        fetch(server, "toy")
    assert len(server.requests) == 1


@pytest.mark.parametrize("url", ["", "127.0.0.1/data", "http://[1"])
def test_an_address_that_is_none_is_explained(server, url):
    with pytest.raises(DataUnavailableError, match=r"no request could be sent|not a web address"):
        fetch(server, "toy", battery_url=url)


def test_a_cache_that_cannot_be_written_is_named(server):
    with pytest.raises(DataUnavailableError, match="cache taken cannot be written"):
        fetch(server, "toy", cache=write("taken", "a file"))


@pytest.mark.parametrize("listed", [3, 7])
def test_ucis_wrong_count_of_rows_is_noted_in_every_run(server, listed):
    server.listed_rows = listed
    assert fill_mirror([spec("uci:9999")], server.sources, Path("m")) == 0
    for where in {}, {"mirror": Path("m"), "cache": Path("other")}:
        data = fetch(server, "uci:9999", offline=True, **where)
        assert data.X.shape == (4, 2)
        assert f"UCI lists {listed} rows, but its table has 5." in data.notes


def test_a_table_cut_between_rows_is_not_taken_for_a_wrong_count(server):
    lines = TABLE.splitlines(keepends=True)
    server.faulty, server.faults = "csv", [b"".join(lines[:end]) for end in (3, 4, 5, 4)]
    with pytest.raises(DataUnavailableError, match="3 of the 5 rows"):
        fetch(server, "uci:9999")
    server.faults = [b"".join(lines[:4])]
    data = fetch(server, "uci:9999")
    assert len(data.X) == 4
    assert not any("UCI lists" in note for note in data.notes)


def serve_rows(server, variables, header, end=""):
    rows = ["0.1,0.2,0.3,x", "0.4,0.5,0.6,x", "5.1,5.2,5.3,y", "5.4,5.5,5.6,y"]
    server.variables, server.listed_rows = variables.split(), len(rows)
    server.files["/data.csv"] = "\r\n".join([header, *(row + end for row in rows), ""]).encode()


@pytest.mark.parametrize(
    ("variables", "header", "end", "columns"),
    [
        ("a a b kind", "a,a,b,kind", "", ["a", "a (2)", "b"]),
        ("a a a kind", "a,a,a,kind", "", ["a", "a (2)", "a (3)"]),
        ("kind a b c", "\ufeffa,b,c,kind", "", ["a", "b", "c"]),
        ("a b c kind", "a,b,c,kind,", "", ["a", "b", "c"]),
        ("a b c kind", "a,b,c,kind,unlisted", ",7", ["a", "b", "c"]),
        ("a b c kind", "a,b,c,kind", " ", ["a", "b", "c"]),
    ],
)
def test_every_column_keeps_its_values_under_an_odd_header(server, variables, header, end, columns):
    serve_rows(server, variables, header, end)
    data = fetch(server, "uci:9999")
    assert (data.columns, data.classes) == (columns, ["x", "y"])
    assert data.X[0].tolist() == [0.1, 0.2, 0.3]


@pytest.mark.parametrize(
    ("variables", "header", "end", "message"),
    [
        ("a b c kind", "a,b,c,kind", ",z", "more cells than its header"),
        ("a b c kind", "a,b,c,kind", ",", "more cells than its header"),
        ("a b c d kind", "a,b,c,kind", "", "damaged.*'d'"),
        ("a a c kind", "a,b,c,kind", "", r"a \(2\), which its table lacks"),
    ],
)
def test_columns_that_cannot_be_told_apart_are_refused(server, variables, header, end, message):
    serve_rows(server, variables, header, end)
    with pytest.raises(DataUnavailableError, match=message):
        fetch(server, "uci:9999")
    assert cached() == []


def test_uci_targets_may_be_absent_or_several(server):
    server.roles = ROLES | {"kind": "Other"}
    assert fetch(server, "uci:1001").labellings == []
    server.roles = ROLES | {"other": "Target"}
    with pytest.raises(ReplicateError, match="label_column"):
        fetch(server, "uci:1002")
    data = load(spec("uci:1002", label_column="Other"), Finder(server.sources))
    assert (data.classes, data.columns) == (["p", "q"], ["a", "b"])


def made_up(name):
    """Features and classes of a catalogue set's shape."""
    entry = CATALOGUE[name]
    X = np.random.default_rng(0).integers(-99, 99, entry["shape"]) / 8
    return X, np.arange(len(X)) % entry.get("classes", [1])[0]


def lines(separator, *columns):
    rows = np.column_stack(columns)
    return "".join(separator.join(f"{cell:g}" for cell in row) + "\n" for row in rows)


def test_a_named_set_is_checked_by_its_shape_and_not_by_ucis_count(server):
    X, y = made_up("parkinsons")
    server.variables, server.listed_rows = ["jitter"] * 22 + ["kind"], 197
    server.files["/data.csv"] = (",".join(server.variables) + "\n" + lines(",", X, y)).encode()
    np.testing.assert_array_equal(fetch(server, "parkinsons").X, X)
    assert server.requests == ["/api/dataset?id=174", "/data.csv"]


def serve_archive(server, name, members):
    entry, packed = CATALOGUE[name], io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for member, text in members.items():
            archive.writestr(member, text)
    path = f"/static/public/{entry['uci']}/{entry['archive']['name']}.zip"
    server.files[path] = packed.getvalue()


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("seeds", lambda X, y: lines("\t\t", X, y)),
        ("thyroid", lambda X, y: lines(",", y, X)),
        ("vowel", lambda X, y: lines("  ", y % 2, y, y % 2, X, y)),
        ("libras", lambda X, y: lines(",", X, y)),
        ("cloud", lambda X, y: f"First base\n\n{lines(' ', X)}Second base\n{lines(' ', -X)}"),
    ],
)
def test_a_set_comes_out_of_ucis_archive(server, name, text):
    X, y = made_up(name)
    member = CATALOGUE[name]["archive"]["member"]
    serve_archive(server, name, {"Index": "Prose", "decoy": text(X + 1, y), member: text(X, y)})
    data = fetch(server, name)
    np.testing.assert_array_equal(data.X, X)
    np.testing.assert_array_equal(data.labellings, [] if name == "cloud" else [y])
    assert fetch(server, name, offline=True).fingerprint == data.fingerprint


def test_vehicle_is_joined_from_the_parts_of_its_archive(server):
    X, y = made_up("vehicle")
    kinds = np.array(["bus", "opel", "saab", "van"])[y]
    rows = [f"{row} {kind} \n" for row, kind in zip(lines(" ", X).splitlines(), kinds, strict=True)]
    parts = {f"xa{end}.dat": "".join(rows[94 * at :][:94]) for at, end in enumerate("abcdefghi")}
    serve_archive(server, "vehicle", {"Index": "Prose", **dict(reversed(parts.items()))})
    data = fetch(server, "uci:149")
    np.testing.assert_array_equal(data.X, X)
    np.testing.assert_array_equal(data.labellings, [y])


def test_an_archives_file_is_known_by_its_shape(server):
    X, y = made_up("seeds")
    serve_archive(server, "seeds", {"seeds_dataset.txt": lines("\t", X[1:], y[1:])})
    with pytest.raises(DataUnavailableError, match="catalogue's shape"):
        fetch(server, "seeds")
    assert cached() == []
    serve_archive(server, "seeds", {"data/renamed.txt": lines("\t", X, y)})
    np.testing.assert_array_equal(fetch(server, "seeds").X, X)


@pytest.mark.parametrize(("name", "slow"), [("toy", "data"), ("uci:1", "api"), ("uci:1", "csv")])
def test_a_slow_reply_is_not_a_failed_attempt(server, monkeypatch, name, slow):
    monkeypatch.setattr(network, "PATIENCE", 0.7)
    server.faulty, server.faults = slow, [1.0]
    assert fetch(server, name).X.shape == (4, 2)
    assert len(server.requests) == 2


@pytest.mark.parametrize("server", ["https"], indirect=True)
@pytest.mark.parametrize(
    ("variable", "name"),
    [("REQUESTS_CA_BUNDLE", "toy"), ("SSL_CERT_FILE", "toy"), ("SSL_CERT_FILE", "uci:9999")],
)
def test_a_private_authority_is_trusted_only_once_named(server, monkeypatch, variable, name):
    trustme.CA().cert_pem.write_to_path("another.pem")
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", "another.pem")
    with pytest.raises(DataUnavailableError, match="certificate"):
        fetch(server, name)
    assert server.requests == []
    server.authority.cert_pem.write_to_path("private.pem")
    monkeypatch.setenv(variable, "private.pem")
    assert fetch(server, name).X.shape == (4, 2)


def test_a_silent_host_is_waited_for_once(monkeypatch):
    monkeypatch.setattr(network, "PATIENCE", 0.5)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url, started = f"http://127.0.0.1:{silent.getsockname()[1]}", time.monotonic()
        finder = Finder(Sources(None, Path(".cache"), False, url, url))
        for name in ["toy", "glass", "seeds", "uci:9999"] * 3:
            with pytest.raises(DataUnavailableError, match="does not answer"):
                load(spec(name), finder)
    assert time.monotonic() - started < 4


@pytest.mark.skipif(sys.platform == "win32", reason="SIGINT cannot be sent to a process there")
def test_ctrl_c_ends_a_download(server):
    server.faulty, server.faults = "csv", ["stall"]
    keys = ["datasets=[uci:9999]", "offline=false", f"uci_url={server.sources.uci_url}"]
    with subprocess.Popen(
        [*COMMAND, *keys],
        stderr=subprocess.PIPE,
        # A test run in the background passes on that SIGINT is ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as command:
        assert server.stalled.wait(60)
        command.send_signal(signal.SIGINT)
        assert command.wait(2) == 130
        assert b"Traceback" not in command.stderr.read()
    assert cached() == []


def test_offline_never_opens_a_socket(server, monkeypatch):
    monkeypatch.setattr(socket, "socket", lambda *_, **__: pytest.fail("opened a socket"))
    for name in "toy", "glass", "seeds", "uci:9999", "yale", "openml:7":
        with pytest.raises(DataUnavailableError, match="offline"):
            fetch(server, name, offline=True)


def test_a_set_with_no_address_comes_from_a_mirror_only(server, capsys):
    with pytest.raises(DataUnavailableError, match=r"mirror only, as other/ruspini\.csv"):
        fetch(server, "ruspini")
    assert server.requests == []
    assert fill_mirror([spec("ruspini")], server.sources, Path("m")) == 1
    assert fill_mirror([spec("ruspini"), spec("toy")], server.sources, Path("m")) == 0
    assert "Left out ruspini" in capsys.readouterr().out
    write("m/other/ruspini.csv", "x,y\n" + lines(",", made_up("ruspini")[0]))
    assert fetch(server, "ruspini", mirror=Path("m")).labellings == []


def test_a_filled_mirror_serves_a_machine_with_no_network(server, capsys):
    specs = [spec(name) for name in ("toy", "toy+outlier", "uci:9999", "iris")]
    assert fill_mirror(specs, server.sources, Path("m")) == 0
    assert "2 data sets" in capsys.readouterr().out
    elsewhere = {"mirror": Path("m"), "offline": True, "cache": Path("other")}
    for name in "toy", "uci:9999":
        assert len(fetch(server, name, **elsewhere).X) == 4
    write("m/clustering-data-v1/toy.data.gz", "damaged")
    with pytest.raises(DataUnavailableError, match="mirror's copy is damaged"):
        fetch(server, "toy", **elsewhere)
    assert len(fetch(server, "toy", mirror=Path("m"), offline=True).X) == 4
    assert fill_mirror([*specs, spec("glass")], server.sources, Path("m")) == 1


def test_a_pinned_file_may_be_anywhere(server):
    urls = [f"{server.url}/toy.data.gz", f"{server.url}/toy.labels0.gz"]
    catalogue = {"mine": {"source": "pinned", "url": urls, "sha256": CHECKSUMS}}
    # The user's keys for reading are for their own files.
    mine = data_spec(catalogue, "mine", "mine", Preparation(), Reading(header=True))
    server.faults = [b"<html>"] * 3
    with pytest.raises(DataUnavailableError, match="wrong checksum"):
        load(mine, Finder(server.sources))
    assert cached() == []
    data = load(mine, Finder(server.sources))
    assert (data.X[-1].tolist(), data.labellings[0].tolist()) == ([9, 8], [0, 0, 1, 1])
    del catalogue["mine"]["sha256"]
    with pytest.raises(ReplicateError, match="a 'sha256' for each"):
        data_spec(catalogue, "mine", "mine", Preparation(), Reading())


def test_every_pinned_address_fills_a_mirror(server, mirror):
    specs = [made for made in map(spec, CATALOGUE) if isinstance(made.origin, Pinned)]
    files = {file for made in specs for file in made.origin.files}
    server.files = {urlsplit(file.url).path: (mirror / file.path).read_bytes() for file in files}
    assert fill_mirror(specs, server.sources, Path("m")) == 0
    assert sorted(server.requests) == sorted(server.files)
    assert fetch(server, "vote", mirror=Path("m"), offline=True, cache=Path("none")).classes


def serve_openml(server, monkeypatch, rows, kind="ARFF"):
    """scikit-learn has no setting for OpenML's address, so its requests are turned to loopback."""
    monkeypatch.setattr(openml, "SITE", server.url)
    monkeypatch.setattr(
        "sklearn.datasets._openml.urlopen",
        lambda request: urlopen(server.url + urlsplit(request.full_url).path),
    )
    types = {"a": "numeric", "b": "numeric", "kind": "{x,y}"}
    attributes = "".join(f"@attribute {name} {declared}\n" for name, declared in types.items())
    content = f"@relation toy\n{attributes}@data\n{rows}".encode()
    about = {"name": "toy", "status": "active", "format": kind, "description": "", "file_id": "5"}
    about["default_target_attribute"] = "kind"
    about["url"] = f"{server.url}/data/v1/download/5"
    about["md5_checksum"] = hashlib.md5(content).hexdigest()
    plain = {"is_ignore": "false", "is_row_identifier": "false", "number_of_missing_values": "0"}
    features = [
        plain
        | {"index": str(index), "name": name, "is_target": str(name == "kind").lower()}
        | {"data_type": "nominal" if name == "kind" else "numeric"}
        for index, name in enumerate(types)
    ]
    quality = {"name": "NumberOfInstances", "value": "4"}
    replies = {
        "7": {"data_set_description": about},
        "features/7": {"data_features": {"feature": features}},
        "qualities/7": {"data_qualities": {"quality": [quality]}},
    }
    server.files = {f"/api/v1/json/data/{p}": json.dumps(it).encode() for p, it in replies.items()}
    server.files["/data/v1/download/5"] = content


@pytest.mark.parametrize(
    ("kind", "rows"),
    [
        ("ARFF", "0.5,0,x\n0,1.5,x\n7.5,0,y\n8.5,2.5,y\n"),
        ("Sparse_ARFF", "{0 0.5}\n{1 1.5}\n{0 7.5,2 y}\n{0 8.5,1 2.5,2 y}\n"),
    ],
)
def test_openml_comes_through_scikit_learn_and_then_from_the_cache(server, monkeypatch, kind, rows):
    serve_openml(server, monkeypatch, rows, kind)
    for offline in False, True:
        data = fetch(server, "openml:7", offline=offline)
        assert data.X.tolist() == [[0.5, 0], [0, 1.5], [7.5, 0], [8.5, 2.5]]
        assert data.labellings[0].tolist() == [0, 0, 1, 1]


@pytest.mark.parametrize(
    ("faulty", "fault", "message"),
    [
        ("json/data/7", 412, "not found"),
        ("json/data/7", b"{}", "damaged"),
        ("download", b"@relation other", "checksum"),
        ("download", 503, "HTTP 503"),
    ],
)
def test_a_bad_reply_of_openml_is_explained(server, monkeypatch, faulty, fault, message):
    serve_openml(server, monkeypatch, "1,2,x\n")
    server.faulty, server.faults = faulty, [fault] * 30
    with pytest.raises(DataUnavailableError, match=message):
        fetch(server, "openml:7")
    assert cached() == []
