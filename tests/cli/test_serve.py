import json
import os
import re
import signal
import socket
import sys
import time
import zlib

import pytest
from conftest import PROGRAM, Server, free_port, table

TEMPLATE = """
Parameters:
  Stage: {Type: String}
  Regions: {Type: CommaDelimitedList}
Resources:
  Table:
    Type: AWS::DynamoDB::Table
    Properties:
      TableName: !Join ["-", [!Ref Stage, !Select [1, !Ref Regions]]]
      BillingMode: PAY_PER_REQUEST
      AttributeDefinitions: [{AttributeName: id, AttributeType: S}]
      KeySchema: [{AttributeName: id, KeyType: HASH}]
"""


def test_one_line_says_where_it_listens_and_that_is_loopback(serve):
    server = serve(env={"DYNALOOP_HOST": ""})
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+", server.url)
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.2", server.port))
    assert server.tables() == []
    assert server.banner + server.stop() == ""


def test_a_reply_has_its_checksum_and_a_new_request_id(serve):
    server = serve()
    replies = [server.request("GET", path) for path in ("/", "/", "/_dynaloop/health")]
    assert [response.status for response, _ in replies] == [400, 400, 200]
    assert len({response.headers["x-amzn-RequestId"] for response, _ in replies}) == 3
    for response, body in replies:
        assert int(response.headers["x-amz-crc32"]) == zlib.crc32(body)


@pytest.mark.parametrize(
    ("operation", "body", "status"),
    [
        ("ListTables", "{broken", 400),
        ("PutItem", "[" * 1_000_000, 400),
        ("NoSuchOperation", "{}", 400),
        ("PutItem", " " * (16 * 1024 * 1024 + 1), 413),
    ],
    ids=["broken", "deep", "unknown", "large"],
)
def test_a_bad_request_is_refused_and_the_server_goes_on(serve, operation, body, status):
    server = serve()
    headers = {"X-Amz-Target": f"DynamoDB_20120810.{operation}"}
    response, reply = server.request("POST", "/", body, headers)
    assert response.status == status
    assert "__type" in json.loads(reply)
    assert server.tables() == []


@pytest.mark.parametrize(
    ("arguments", "variables", "named"),
    [
        (["--prot", "1"], {}, "--prot"),
        (["--port", "65536"], {}, "--port"),
        (["--port"], {}, "--port"),
        ([], {"DYNALOOP_PORT": "http"}, "DYNALOOP_PORT"),
        (["--host", "not an address"], {}, "not an address"),
        (["--parameter", "Stage"], {}, "NAME=VALUE"),
        (["--load", "missing.yaml"], {}, "missing.yaml"),
        (["--faults", "missing.json"], {}, "missing.json"),
        (["dump"], {}, "URL"),
    ],
)
def test_a_bad_setting_stops_the_start_and_is_named(run, arguments, variables, named):
    result = run(*arguments, env=variables)
    assert result.returncode in (1, 2)
    assert result.stdout == ""
    assert named in result.stderr


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'{"seed": 7,\n}', ":2: invalid JSON: a comma comes before the closing bracket"),
        (b'{\n\n// slow\n"seed": 7}', ":3: invalid JSON: comments are not allowed"),
        ('{"seed": 7}'.encode("utf-16"), ": the file is UTF-16; save it as UTF-8"),
    ],
)
def test_a_broken_faults_file_is_named_with_its_line_and_cause(run, tmp_path, content, cause):
    path = tmp_path / "faults.json"
    path.write_bytes(content)
    result = run("--faults", path)
    assert result.returncode == 1
    assert f"{path}{cause}" in result.stderr


def test_a_faults_file_as_windows_saves_it_reaches_every_database(serve, tmp_path):
    path = tmp_path / "faults.json"
    path.write_bytes(b'\xef\xbb\xbf{\r\n"maxPageItems": 2\r\n}\r\n')
    server = serve("--faults", path)
    server.tables(path="/db/new")
    _, body = server.request("GET", "/_dynaloop/databases/new/faults")
    assert json.loads(body)["maxPageItems"] == 2


def test_a_taken_port_stops_the_start_and_is_named(serve, run):
    port = serve().port
    result = run("--port", port)
    assert result.returncode == 1
    assert re.search(rf"127.0.0.1:{port}: Address (already )?in use", result.stderr)


def test_a_flag_outweighs_its_variable(serve):
    port = free_port()
    assert serve("--port", port, env={"DYNALOOP_PORT": "nonsense"}).port == port


def test_a_switch_is_set_by_its_variable(serve):
    for value, visible in (("true", []), ("1", []), ("false", ["orders"]), ("", ["orders"])):
        server = serve(env={"DYNALOOP_SPLIT_BY_CREDENTIALS": value})
        server.call("CreateTable", table("orders"), key="one")
        assert server.tables(key="two") == visible


def test_lists_come_from_repeated_flags_or_from_variables(serve, tmp_path):
    (tmp_path / "stack.yaml").write_text(TEMPLATE)
    (tmp_path / "orders.json").write_text(json.dumps(table("orders")))
    flags = "--load stack.yaml --load orders.json --parameter Stage=dev --parameter Regions=a,b"
    variables = {
        "DYNALOOP_LOAD": "stack.yaml,orders.json",
        "DYNALOOP_PARAMETER": "Regions=a,b,Stage=dev",
    }
    for server in (serve(*flags.split()), serve(env=variables)):
        assert server.tables() == server.tables(path="/db/worker-1") == ["dev-b", "orders"]


def test_help_and_version_exit_at_once(run):
    assert re.fullmatch(r"dynaloop \d+\.\d+\.\d+\n", run("--version").stdout)
    assert "--exit-with-parent" in run("--help").stdout
    assert "--sharedDb" in run("local", "-help").stdout


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_ends_it_despite_open_connections(serve, how):
    server = serve()
    server.tables()
    with socket.create_connection(("127.0.0.1", server.port)) as unfinished:
        unfinished.sendall(b"POST / HTTP/1.1\r\n")
        server.stop(how)
    assert server.process.returncode == 0


def test_it_exits_when_its_parent_is_killed_but_not_when_a_thread_ends(spawn):
    parent = f"""
import subprocess, sys, threading, time
def start():
    subprocess.Popen([{PROGRAM!r}, "--exit-with-parent"])
    sys.stdin.readline()
thread = threading.Thread(target=start)
thread.start()
thread.join()
print("thread ended", flush=True)
time.sleep(600)
"""
    server = Server(spawn(sys.executable, "-c", parent, stdin=-1))
    server.process.stdin.close()
    assert server.process.stdout.readline() == "thread ended\n"
    time.sleep(0.3)
    assert server.tables() == []
    # The pipe ends only when the server, which holds it too, has gone.
    assert server.stop(signal.SIGKILL) == ""


def test_log_requests_prints_a_line_for_each(serve):
    server = serve("--log-requests")
    server.call("CreateTable", table("orders"))
    server.call("Scan", {"TableName": "absent"})
    created, failed = server.process.stdout.readline(), server.process.stdout.readline()
    assert server.stop() == ""
    assert "CreateTable" in created and "orders" in created
    assert "Scan" in failed and "ResourceNotFoundException" in failed


@pytest.mark.parametrize("closed", [False, True])
def test_a_stdout_that_nobody_reads_holds_nothing_up(serve, closed):
    server = serve("--log-requests")
    if closed:
        server.process.stdout.close()
    for _ in range(1000):
        assert "NotFound" in server.call("Scan", {"TableName": "t" * 255})["__type"]
    server.process.terminate()
    assert server.process.wait(timeout=30) == 0


def test_it_serves_with_its_standard_streams_closed(spawn, run):
    port = free_port()
    process = spawn(PROGRAM, "--port", port, preexec_fn=lambda: os.closerange(0, 3))
    while run("health", f"127.0.0.1:{port}").returncode != 0:
        assert process.poll() is None
