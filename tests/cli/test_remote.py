"""`dynaloop health` and `dynaloop dump`."""

import socket

import pytest
from conftest import PROGRAM, table

ITEM = {"id": {"S": "鍵"}, "n": {"N": "12345678901234567890123456789012345678"}}


def test_health_exits_0_while_the_server_answers(serve, run):
    server = serve()
    assert run("health", server.url).returncode == 0
    assert run("health", f"{server.url}/db/worker-1/").returncode == 0
    assert run("health", env={"DYNALOOP_PORT": str(server.port)}).returncode == 0


def test_localhost_may_be_a_server_that_listens_only_on_ipv6(serve, run):
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("this machine has no IPv6")
    server = serve("--host", "::1")
    assert run("health", f"http://localhost:{server.port}").returncode == 0


def test_health_with_wait_asks_again_until_a_server_answers(spawn, serve):
    with socket.create_server(("127.0.0.1", 0)) as rude:
        port = rude.getsockname()[1]
        health = spawn(PROGRAM, "health", "--wait", "60", f"127.0.0.1:{port}")
        rude.accept()[0].close()
    serve("--port", port)
    assert health.wait() == 0


@pytest.mark.parametrize("flags", [[], ["--wait", "1"]])
def test_health_names_the_address_that_refused(run, flags):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        result = run("health", *flags, f"http://{address}")
    assert result.returncode == 1
    assert f"{address}: Connection refused" in result.stderr


@pytest.mark.parametrize("url", ["https://127.0.0.1:0", "http://127.0.0.1:port", "127.0.0.1:0/a b"])
def test_a_url_that_cannot_be_used_is_quoted(run, url):
    result = run("health", url)
    assert result.returncode == 1
    assert f'"{url}" is not a URL' in result.stderr


@pytest.mark.parametrize(
    ("path", "variables"),
    [("/db/named", {}), ("/", {"AWS_ACCESS_KEY_ID": "mine", "AWS_REGION": "eu-west-1"})],
)
def test_a_dump_of_the_chosen_database_loads_back(serve, run, path, variables):
    server = serve("--split-by-credentials")
    caller = {"path": path, "key": "mine", "region": "eu-west-1"}
    server.call("CreateTable", table("orders"), **caller)
    server.call("PutItem", {"TableName": "orders", "Item": ITEM}, **caller)
    result = run("dump", server.url + path, "saved", env=variables)
    assert result.stdout == "wrote 1 table and 1 item to saved\n"
    assert serve("--load", "saved").call("Scan", {"TableName": "orders"})["Items"] == [ITEM]
