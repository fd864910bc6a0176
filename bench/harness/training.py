"""The load whose profile a release is optimised by. Usage: python3 -m harness.training BUILD_FOLDER

It is a help desk. It shares no table, item or expression with the benchmark's workload, so that the
benchmark's figures hold for requests that the compiler has not seen.
"""

from __future__ import annotations

import ctypes
import http.client
import json
import random
import sys
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from .server import Server, serve
from .tools import MeasurementError, find_tool

Object = dict[str, Any]
Request = tuple[str, bytes]

_TABLE = "help-desk"
_TEAMS, _TICKETS = 40, 50
_REQUESTS = 8_000
_DIMENSIONS = 256
_WORDS = ["the", "printer", "will", "not", "start", "after", "an", "update", "of", "its", "driver"]
_HEADERS = {
    "Content-Type": "application/x-amz-json-1.0",
    "User-Agent": "Boto3/1.40.0 ua/2.1 os/linux lang/python#3.12 Botocore/1.40.0",
    "X-Amz-Date": "20260101T000000Z",
    "Authorization": "AWS4-HMAC-SHA256 Credential=test/20260101/eu-west-2/dynamodb/aws4_request, "
    f"SignedHeaders=content-type;host;x-amz-date;x-amz-target, Signature={'0' * 64}",
}


def _typed(value: object) -> Object:
    if isinstance(value, bool):
        return {"BOOL": value}
    if isinstance(value, int | float):
        return {"N": str(value)}
    if isinstance(value, set):
        return {"SS": sorted(value)}
    if isinstance(value, list):
        return {"L": [_typed(element) for element in value]}
    return {"M": _attributes(value)} if isinstance(value, dict) else {"S": value}


def _attributes(values: Object) -> Object:
    return {name: _typed(value) for name, value in values.items()}


def _values(**values: object) -> Object:
    return {"ExpressionAttributeValues": _attributes({f":{n}": v for n, v in values.items()})}


def _schema(partition: str, sort: str) -> Object:
    kinds = {partition: "HASH", sort: "RANGE"}
    return {"KeySchema": [{"AttributeName": n, "KeyType": kind} for n, kind in kinds.items()]}


class HelpDesk:
    """Makes the requests, the same on every run."""

    def __init__(self) -> None:
        self.random = random.Random(1)
        self.keys = [
            {"team": f"team-{team:x}", "ticket": ticket * 37}
            for team in range(_TEAMS)
            for ticket in range(_TICKETS)
        ]

    def text(self, most_words: int) -> str:
        words = self.random.choices(_WORDS, k=self.random.randint(1, most_words))
        return " ".join(words) + self.random.choice([""] * 18 + [" – café", '\n"again"'])

    def agent(self) -> str:
        return f"agent{self.random.randrange(150)}@example.com"

    def ticket(self, key: Object) -> Object:
        ticket = key | {
            "assignee": self.agent(),
            "opened": f"2025-{self.random.randint(1, 12):02}-{self.random.randint(1, 28):02}T09:30",
            "title": self.text(8),
            "description": self.text(60),
            "version": self.random.randrange(1, 500),
        }
        extras = {
            "hours": self.random.randrange(1000) / 8,
            "closed": self.random.random() < 0.5,
            "labels": set(self.random.sample(_WORDS, 3)),
            "contact": {"name": self.text(2), "floor": self.random.randrange(9)},
            "history": [self.text(5), {"by": self.agent()}],
        }
        return _attributes(ticket | {n: v for n, v in extras.items() if self.random.random() < 0.3})

    def create(self) -> Object:
        types = {"team": "S", "ticket": "N", "assignee": "S", "opened": "S"}
        index = {"IndexName": "agents", "Projection": {"ProjectionType": "ALL"}}
        return _schema("team", "ticket") | {
            "TableName": _TABLE,
            "BillingMode": "PAY_PER_REQUEST",
            "AttributeDefinitions": [
                {"AttributeName": name, "AttributeType": kind} for name, kind in types.items()
            ],
            "GlobalSecondaryIndexes": [index | _schema("assignee", "opened")],
        }

    def fill(self, keys: list[Object]) -> Object:
        return {"RequestItems": {_TABLE: [{"PutRequest": {"Item": self.ticket(k)}} for k in keys]}}

    def find(self, key: Object) -> Object:
        return {"TableName": _TABLE, "Key": _attributes(key)}

    def put(self, key: Object) -> Object:
        guard = {"ConditionExpression": "attribute_not_exists(team) OR version > :none"}
        guard = guard | _values(none=0) if self.random.random() < 0.3 else {}
        return {"TableName": _TABLE, "Item": self.ticket(key)} | guard

    def update(self, key: Object) -> Object:
        changes: list[Object] = [
            {"UpdateExpression": "SET title = :t, version = version + :step"}
            | {"ConditionExpression": "version < :most AND attribute_exists(title)"}
            | _values(t=self.text(8), step=1, most=100_000),
            {"UpdateExpression": "SET #0 = :a REMOVE closed"}
            | {"ExpressionAttributeNames": {"#0": "assignee"}}
            | _values(a=self.agent()),
            {"UpdateExpression": "ADD hours :h, labels :l"} | _values(h=0.25, l={"seen"}),
        ]
        return self.find(key) | self.random.choice(changes)

    def query(self, key: Object) -> Object:
        queries: list[Object] = [
            {"KeyConditionExpression": "team = :t AND ticket >= :n", "Limit": 12}
            | _values(t=key["team"], n=key["ticket"]),
            {"KeyConditionExpression": "assignee = :a", "IndexName": "agents"}
            | {"ScanIndexForward": self.random.random() < 0.7}
            | _values(a=self.agent()),
        ]
        return {"TableName": _TABLE} | self.random.choice(queries)

    def scan(self, key: Object) -> Object:
        filters: list[Object] = [
            {"FilterExpression": "contains(title, :w) AND version < :v"}
            | _values(w="driver", v=99),
            {"FilterExpression": "begins_with(opened, :month)"} | _values(month="2025-03"),
            {"FilterExpression": "closed = :c", "ProjectionExpression": "title"} | _values(c=True),
        ]
        page = {"TableName": _TABLE, "Limit": 200, "ExclusiveStartKey": _attributes(key)}
        return page | self.random.choice(filters)

    def embedding(self) -> list[object]:
        return [round(self.random.gauss(0, 0.05), 6) for _ in range(_DIMENSIONS)]

    def search_articles(self) -> Iterator[tuple[str, Object]]:
        index = {
            "IndexName": "meaning",
            "DistanceFunction": "COSINE",
            "Dimensions": _DIMENSIONS,
            "VectorAttribute": {"AttributeName": "embedding"},
            "Projection": {"ProjectionType": "ALL"},
        }
        table = {
            "TableName": "articles",
            "BillingMode": "PAY_PER_REQUEST",
            "KeySchema": [{"AttributeName": "slug", "KeyType": "HASH"}],
            "AttributeDefinitions": [{"AttributeName": "slug", "AttributeType": "S"}],
        }
        yield "CreateTable", table | {"VectorIndexes": [index]}
        for number in range(300):
            article = {"slug": f"article-{number}", "embedding": self.embedding()}
            yield "PutItem", {"TableName": "articles", "Item": _attributes(article)}
        for _ in range(30):
            search = {"TopK": 3, "SearchVector": _typed(self.embedding())["L"]}
            yield "SearchVectors", {"TableName": "articles", "IndexName": "meaning"} | search

    def write_seed(self, folder: Path) -> None:
        (folder / "table.json").write_text(json.dumps(self.create()))
        lines = (json.dumps(self.ticket(key)) + "\n" for key in self.keys)
        (folder / f"{_TABLE}.jsonl").write_text("".join(lines))

    def steps(self) -> Iterator[tuple[str, Object]]:
        yield "CreateTable", self.create()
        for start in range(0, len(self.keys), 20):
            yield "BatchWriteItem", self.fill(self.keys[start : start + 20])
        for _ in range(_REQUESTS):
            key, other = self.random.sample(self.keys, 2)
            kind = self.random.randrange(100)
            if kind < 30:
                yield "GetItem", self.find(key)
            elif kind < 50:
                yield "PutItem", self.put(key)
            elif kind < 70:
                returned = self.random.choice(["NONE", "NONE", "ALL_NEW"])
                yield "UpdateItem", self.update(key) | {"ReturnValues": returned}
            elif kind < 88:
                yield "Query", self.query(key)
            elif kind < 91:
                yield "Scan", self.scan(key)
            elif kind < 97:
                actions = [{"Update": self.update(key)}, {"Put": self.put(other)}]
                yield "TransactWriteItems", {"TransactItems": actions}
            else:
                yield "DeleteItem", self.find(key)
                yield "PutItem", self.put(key)
        yield from self.search_articles()

    def requests(self) -> Iterator[Request]:
        """Python's SDK puts spaces in its JSON, and the others do not."""
        for operation, body in self.steps():
            separators = self.random.choice([(",", ":"), (",", ":"), (", ", ": ")])
            text = json.dumps(body, separators=separators, ensure_ascii=False)
            yield f"DynamoDB_20120810.{operation}", text.encode()


def _check(target: str, status: int, body: bytes) -> None:
    if status != 200:
        raise MeasurementError(f"{target} failed: {body.decode()}")


def _play_over_http(server: Server, requests: Iterable[Request]) -> None:
    connection = http.client.HTTPConnection("127.0.0.1", server.port)
    for target, body in requests:
        connection.request("POST", "/", body, _HEADERS | {"X-Amz-Target": target})
        reply = connection.getresponse()
        _check(target, reply.status, reply.read())


class _Reply(ctypes.Structure):
    _fields_ = (("status", ctypes.c_int), ("body", ctypes.c_char_p))


def _play_in_process(path: Path, requests: Iterable[Request]) -> None:
    library = ctypes.CDLL(str(path))
    library.dynaloop_database_call.restype = ctypes.POINTER(_Reply)
    emulator, database = ctypes.c_void_p(), ctypes.c_void_p()
    library.dynaloop_open(None, ctypes.c_size_t(0), ctypes.byref(emulator))
    library.dynaloop_database_open(emulator, None, ctypes.byref(database))
    for target, body in requests:
        size = ctypes.c_size_t(len(body))
        reply = library.dynaloop_database_call(database, target.encode(), None, body, size)
        _check(target, reply.contents.status, reply.contents.body)
        library.dynaloop_reply_free(reply)


def train(build: Path) -> None:
    requests = list(HelpDesk().requests())
    _play_in_process(build / "libdynaloop.so", requests)
    program = find_tool("dynaloop", build)
    with serve(program, pinned=False) as server:
        _play_over_http(server, requests)
    with tempfile.TemporaryDirectory() as folder:
        # The second start reads what the first wrote.
        for part in requests[:1000], requests[1000:2000]:
            with serve(program, "--data-dir", folder, pinned=False) as server:
                _play_over_http(server, part)
    with tempfile.TemporaryDirectory() as folder:
        HelpDesk().write_seed(Path(folder))
        with serve(program, "--load", folder, pinned=False):
            pass
    # Or the benchmark would compare a trained server with an untrained one.
    with serve(find_tool("floor", build), "500", pinned=False) as server:
        _play_over_http(server, requests)


if __name__ == "__main__":
    train(Path(sys.argv[1]).resolve())
