"""Downloads, against a server on loopback."""

import gzip
import hashlib
import json
import socket
import ssl
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
import trustme
from conftest import sweep, write

from replicate import ReplicateError, run
from replicate.data import network

TABLE = (
    b"n,a,b,kind,other\n1,0.1,0.2,x,p\n2,0.2,?,x,q\n3,5.1,5.2,y,p\n4,5.3,5.1,y,q\n5,0.3,0.1,x,p\n"
)
POINTS, LABELS = gzip.compress(b"0 0\n0 1\n9 9\n9 8\n"), gzip.compress(b"1\n1\n2\n2\n")


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        server.requests.append(self.path)
        roles = {"n": "ID", "a": "Feature", "b": "Feature"} | dict.fromkeys(
            server.targets, "Target"
        )
        about = {"name": "t", "data_url": f"{server.url}/data.csv", "num_instances": 5}
        about |= {"additional_info": None, "intro_paper": None}
        about["variables"] = [{"name": name, "role": role} for name, role in roles.items()]
        files = {"/data.csv": TABLE, "/toy.data.gz": POINTS, "/toy.labels0.gz": LABELS}
        body = files.get(self.path, json.dumps({"status": 200, "data": about}).encode())
        fault = server.faults.pop(0) if server.faults and server.faulty in self.path else None
        if fault == "stall":
            server.released.wait(20)
            return
        body = {"empty": b"", "html": b"<html>", "short": body[:45]}.get(fault, body)
        body = b'{"status": 404, "message": "No such set"}' if fault == "unknown" else body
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
        trustme.CA().issue_cert("127.0.0.1").configure_cert(context)
        made.socket = context.wrap_socket(made.socket, server_side=True)
    made.url = f"{scheme}://127.0.0.1:{made.server_port}"
    made.requests, made.faults, made.faulty, made.targets = [], [], "", ["kind"]
    made.released = threading.Event()
    threading.Thread(target=made.serve_forever, args=[0.01], daemon=True).start()
    monkeypatch.setenv("REPLICATE_OFFLINE", "0")
    monkeypatch.setenv("REPLICATE_UCI_URL", f"{made.url}/api")
    monkeypatch.setenv("REPLICATE_BATTERY_URL", made.url)
    monkeypatch.setattr(network, "_PAUSES", (0.01, 0.01))
    sums = [hashlib.sha256(each).hexdigest() for each in (POINTS, LABELS)]
    write("conf/dataset/toy.yaml", json.dumps({"source": "battery", "sha256": sums}))
    yield made
    made.released.set()
    made.shutdown()
    made.server_close()


def fetch(name, **options):
    result = sweep(datasets=[name], config_dir="conf", drop_missing=True, **options)
    return result.table_results[0].data[name]


def cached():
    return [path for path in Path(".cache").rglob("*") if path.is_file()]


@pytest.mark.parametrize("name", ["toy", "uci:9999"])
def test_a_502_is_retried_and_a_warm_cache_works_offline(server, name):
    server.faults = [502, 502]
    assert fetch(name).X.shape == (4, 2)
    server.requests.clear()
    assert len(fetch(name, offline=True).classes) == 2
    assert len(fetch(name).classes) == 2
    assert server.requests == []


@pytest.mark.parametrize(
    ("name", "faulty", "fault", "message"),
    [
        ("toy", "data.gz", 502, "HTTP 502"),
        ("toy", "data.gz", 404, "HTTP 404"),
        ("toy", "data.gz", "cut", "incomplete"),
        ("toy", "data.gz", "html", "wrong checksum"),
        ("toy", "data.gz", "stall", "stopped answering"),
        ("uci:9999", "api", "html", "damaged"),
        ("uci:9999", "api", "unknown", "UCI says: No such set"),
        ("uci:9999", "api", "stall", "stopped answering"),
        ("uci:9999", "csv", 502, "HTTP 502"),
        ("uci:9999", "csv", "empty", "damaged"),
        ("uci:9999", "csv", "cut", "incomplete"),
        ("uci:9999", "csv", "short", "3 of the 5 rows"),
        ("uci:9999", "csv", "stall", "stopped answering"),
        ("glass", "", None, "another shape"),
    ],
)
def test_a_bad_download_is_explained_and_never_cached(
    server, monkeypatch, name, faulty, fault, message
):
    monkeypatch.setattr(network, "PATIENCE", 1.0 if fault == "stall" else 7.0)
    server.faulty, server.faults = faulty, [fault] * 9
    with pytest.raises(ReplicateError, match=message):
        fetch(name)
    assert cached() == []


@pytest.mark.parametrize("server", ["https"], indirect=True)
@pytest.mark.parametrize("name", ["toy", "uci:9999"])
def test_an_unknown_certificate_is_refused(server, name):
    with pytest.raises(ReplicateError, match="certificate"):
        fetch(name)
    assert server.requests == []


def test_uci_targets_may_be_absent_or_several(server):
    server.targets = []
    assert fetch("uci:1001", n_clusters=2).labellings == []
    server.targets = ["kind", "other"]
    with pytest.raises(ReplicateError, match="label_column"):
        fetch("uci:1002")
    data = fetch("uci:1002", label_column="Other")
    assert (data.classes, data.columns) == (["p", "q"], ["a", "b"])


def test_a_silent_host_is_waited_for_once_in_the_whole_command(monkeypatch):
    monkeypatch.setattr(network, "PATIENCE", 1.0)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url, started = f"http://127.0.0.1:{silent.getsockname()[1]}", time.monotonic()
        result = run("crcc/table1", offline=False, uci_url=url, battery_url=url)
    assert time.monotonic() - started < 9  # ten sets are missing
    assert "does not answer" in result.table_results[0].notes[0]
    assert not result.problems


def test_offline_never_opens_a_socket(server, monkeypatch):
    monkeypatch.setattr(socket, "socket", lambda *_, **__: pytest.fail("opened a socket"))
    for table in "hc/table1", "crcc/table1":
        assert "offline" in run(table, offline=True).table_results[0].notes[0]


def test_a_filled_mirror_serves_a_machine_with_no_network(server, cli):
    assert cli("-cd", "conf", "--fill-mirror", "m", "datasets=[toy,uci:9999,iris]").returncode == 0
    for name in "toy", "uci:9999":
        assert len(fetch(name, mirror="m", offline=True, cache="other").X) == 4
    write("m/clustering-data-v1/toy.data.gz", "damaged")
    with pytest.raises(ReplicateError, match="mirror's copy is damaged"):
        fetch("toy", mirror="m", offline=True, cache="other")
    assert len(fetch("toy", mirror="m", offline=True).X) == 4
