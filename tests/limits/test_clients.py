"""Slow, stalled and vanished clients, against the program within 2 GB and 512 KB stacks."""

import contextlib
import http.client
import json
import re
import resource
import select
import socket
import struct
import subprocess
import time
from pathlib import Path

import pytest
from conftest import BUILD, KB, KEY, MB, STACK_BYTES, TABLE

DESCRIPTORS = 256
PATIENCE_SECONDS = 60


def head(operation, length, more=""):
    return (
        f"POST / HTTP/1.1\r\nX-Amz-Target: DynamoDB_20120810.{operation}\r\n"
        f"Content-Length: {length}\r\n{more}\r\n"
    ).encode()


def post(operation, body):
    body = json.dumps(body).encode()
    return head(operation, len(body)) + body


def read_reply(client):
    reply = http.client.HTTPResponse(client)
    reply.begin()
    return reply.status, json.loads(reply.read())


class Server:
    def __init__(self, process, clients):
        self.process, self.clients = process, clients
        self.port = int(process.stdout.readline().rpartition(b":")[2])

    def connect(self, first_bytes=b""):
        client = socket.create_connection(("127.0.0.1", self.port), PATIENCE_SECONDS)
        self.clients.enter_context(client).sendall(first_bytes)
        return client

    def ask(self, request):
        with self.connect(request) as client:
            return read_reply(client)

    def assert_serves(self):
        """A small request and the largest, each from a new client."""
        get = json.dumps({"TableName": "things", "Key": KEY}).encode()
        for size in len(get), 16 * MB:
            assert self.ask(head("GetItem", size) + get.ljust(size)) == (200, {"Item": KEY})

    def sockets(self):
        return sum(link.is_socket() for link in Path(f"/proc/{self.process.pid}/fd").iterdir())

    def peak_resident_bytes(self):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) * KB


@pytest.fixture
def server():
    limits = f"ulimit -s {STACK_BYTES // KB} -n {DESCRIPTORS}"
    command = ["bash", "-c", f'{limits} && exec "$0" --port 0', BUILD / "dynaloop"]
    # Each of malloc's arenas reserves 64 MB of the cap, and a large machine would have many.
    environment = {"MALLOC_ARENA_MAX": "2"}
    process = subprocess.Popen(command, stdout=subprocess.PIPE, env=environment)
    with process, contextlib.ExitStack() as clients:
        clients.callback(process.kill)
        server = Server(process, clients)
        assert server.ask(post("CreateTable", TABLE))[0] == 200
        assert server.ask(post("PutItem", {"TableName": "things", "Item": KEY}))[0] == 200
        yield server
        server.assert_serves()


def test_a_head_may_be_64_kb(server):
    def padded(size):
        return head("ListTables", 2, f"X: {'x' * (size - len(head('ListTables', 2)) - 5)}\r\n")

    assert server.ask(padded(64 * KB) + b"{}")[0] == 200
    assert server.ask(padded(64 * KB + 100) + b"{}")[0] == 431


def test_a_body_past_16_mb_is_refused_before_it_is_sent(server):
    assert server.ask(head("ListTables", 16 * MB + 1))[0] == 413
    chunked = b"POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n"
    assert server.ask(chunked + b"1000001\r\n")[0] == 413
    assert server.ask(chunked + b"1;" + b"x" * (65 * KB))[0] == 431


def test_the_deepest_request_runs_on_a_server_thread(server):
    deepest = b'{"a":' + b"[" * 999 + b"]" * 999 + b"}"
    assert server.ask(head("ListTables", len(deepest)) + deepest)[0] == 200


def test_a_trickled_request_holds_up_nobody_and_is_answered(server):
    slow = server.connect()
    for byte in post("ListTables", {}):
        assert server.ask(post("ListTables", {}))[0] == 200
        slow.send(bytes([byte]))
    assert read_reply(slow) == (200, {"TableNames": ["things"]})


def test_clients_that_reset_in_mid_request_leave_nothing_behind(server):
    put = post("PutItem", {"TableName": "things", "Item": {**KEY, "a": {"S": "changed"}}})
    sockets = server.sockets()
    for attempt in range(4 * DESCRIPTORS):
        with server.connect(put[: attempt % len(put)]) as client:
            client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    server.assert_serves()
    deadline = time.monotonic() + PATIENCE_SECONDS
    while server.sockets() > sockets:
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_clients_that_promise_3_gb_and_send_none_keep_nobody_out(server):
    for _ in range(200):
        server.connect(head("ListTables", 16 * MB) + b"{")


@pytest.mark.parametrize(
    "start",
    [
        head("ListTables", 16 * MB),
        b"POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\nffffff\r\n",
    ],
    ids=["counted", "chunked"],
)
def test_stalled_uploads_pin_bounded_memory(server, start):
    upload = start + b" " * (15 * MB)
    for _ in range(90):
        server.connect(upload)
    assert server.peak_resident_bytes() < 1200 * MB


def test_unread_replies_pin_bounded_memory(server):
    keys = [{"pk": {"S": str(n)}} for n in range(40)]
    for key in keys:
        item = {**key, "a": {"S": "x" * (399 * KB)}}
        assert server.ask(post("PutItem", {"TableName": "things", "Item": item}))[0] == 200
    get = post("BatchGetItem", {"RequestItems": {"things": {"Keys": keys}}})
    for _ in range(110):
        deaf = server.connect(get * 3)
        assert select.select([deaf], [], [], PATIENCE_SECONDS)[0]
    assert server.peak_resident_bytes() < 1200 * MB
    assert len(server.ask(get)[1]["Responses"]["things"]) == len(keys)


def test_idle_clients_stay_until_descriptors_run_out_and_then_make_way(server):
    resource.setrlimit(resource.RLIMIT_NOFILE, [resource.getrlimit(resource.RLIMIT_NOFILE)[1]] * 2)
    first = server.connect()
    for _ in range(DESCRIPTORS // 2):
        server.connect()
    server.assert_serves()
    first.sendall(post("ListTables", {}))
    assert read_reply(first)[0] == 200
    for _ in range(DESCRIPTORS // 2):
        server.connect(b"POST / HTTP/1.1\r\nHalf a hea")
    server.assert_serves()
    assert first.recv(1) == b""


def test_a_delayed_reply_outlasts_a_shortage_of_descriptors(server):
    faults = b'{"rules": [{"operation": "ListTables", "times": 1, "delayMs": 3000}]}'
    route = b"PUT /_dynaloop/databases/default/faults HTTP/1.1\r\nContent-Length: %d\r\n\r\n"
    assert server.ask(route % len(faults) + faults)[0] == 200
    waiting = server.connect(post("ListTables", {}))
    for _ in range(DESCRIPTORS):
        server.connect()
    assert read_reply(waiting)[0] == 200


def test_an_upload_that_keeps_moving_outlasts_silent_ones(server):
    parts = 120
    part = b" " * (64 * KB)
    moving = server.connect(head("ListTables", parts * len(part) + 2))
    for _ in range(parts):
        server.connect(head("ListTables", 16 * MB) + b"{")
        moving.sendall(part)
        assert server.ask(post("ListTables", {}))[0] == 200
    moving.sendall(b"{}")
    assert read_reply(moving)[0] == 200
