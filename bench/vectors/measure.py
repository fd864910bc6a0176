"""Times exact top-10 searches in dynaloop, over HTTP, and in NumPy, and checks that they agree.

It prints the seconds of processor time as one JSON object.
"""

from __future__ import annotations

import argparse
import http.client
import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np
import threadpoolctl
from numpy.typing import NDArray

Floats = NDArray[np.float32]

TOP_K = 10
BATCH_ITEMS = 25
# Elements are multiples of 1 / SCALE between -1 and 1, so a table gives the JSON of each.
SCALE = 10_000
ELEMENTS = np.array(
    [f'{{"N":"{n / SCALE:g}"}}'.ljust(15).encode() + b"," for n in range(-SCALE, SCALE + 1)]
)
DISTANCES = ("COSINE", "DOT_PRODUCT", "EUCLIDEAN")


class Client:
    def __init__(self, url: str, pid: int) -> None:
        self._connection = http.client.HTTPConnection(url.removeprefix("http://"))
        self._pid = pid

    def server_seconds(self) -> float:
        """The server's processor time, on the clock that clock_getcpuclockid(3) gives."""
        return time.clock_gettime((~self._pid << 3) | 2)

    def call(self, operation: str, body: bytes) -> Any:
        headers = {"X-Amz-Target": f"DynamoDB_20120810.{operation}"}
        self._connection.request("POST", "/", body, headers)
        response = self._connection.getresponse()
        reply = json.loads(response.read())
        if response.status != http.HTTPStatus.OK:
            sys.exit(f"{operation} failed: {reply}")
        return reply


def list_json(row: NDArray[np.int16]) -> bytes:
    return b"[%b]" % ELEMENTS[row + SCALE].tobytes()[:-1]


def load(client: Client, rows: NDArray[np.int16]) -> None:
    table = {
        "TableName": "vectors",
        "BillingMode": "PAY_PER_REQUEST",
        "KeySchema": [{"AttributeName": "id", "KeyType": "HASH"}],
        "AttributeDefinitions": [{"AttributeName": "id", "AttributeType": "N"}],
        "VectorIndexes": [
            {
                "IndexName": distance,
                "DistanceFunction": distance,
                "Dimensions": rows.shape[1],
                "VectorAttribute": {"AttributeName": "v"},
                "Projection": {"ProjectionType": "KEYS_ONLY"},
            }
            for distance in DISTANCES
        ],
    }
    client.call("CreateTable", json.dumps(table).encode())
    for start in range(0, len(rows), BATCH_ITEMS):
        puts = b",".join(
            b'{"PutRequest":{"Item":{"id":{"N":"%d"},"v":{"L":%b}}}}' % (number, list_json(row))
            for number, row in enumerate(rows[start : start + BATCH_ITEMS], start)
        )
        client.call("BatchWriteItem", b'{"RequestItems":{"vectors":[%b]}}' % puts)


def numpy_rankings(matrix: Floats) -> dict[str, Callable[[Floats], Floats]]:
    """NumPy at its best: lengths are worked out beforehand, so a search is one matrix product."""
    squares = np.einsum("ij,ij->i", matrix, matrix)
    lengths = np.sqrt(squares)
    return {
        "COSINE": lambda query: -(matrix @ query) / lengths,
        "DOT_PRODUCT": lambda query: -(matrix @ query),
        "EUCLIDEAN": lambda query: squares - 2 * (matrix @ query),
    }


def compare(
    client: Client, distance: str, rank: Callable[[Floats], Floats], queries: NDArray[np.int16]
) -> dict[str, float]:
    """The median processor seconds of dynaloop and of NumPy, which take turns."""
    ours, theirs = [], []
    for query in queries:
        request = b'{"TableName":"vectors","IndexName":"%b","TopK":%d,"SearchVector":%b}' % (
            distance.encode(),
            TOP_K,
            list_json(query),
        )
        floats = (query / SCALE).astype(np.float32)
        start = client.server_seconds()
        reply = client.call("SearchVectors", request)
        ours.append(client.server_seconds() - start)
        start = time.thread_time()
        nearest = np.argpartition(rank(floats), TOP_K)[:TOP_K]
        theirs.append(time.thread_time() - start)
        if {int(result["Item"]["id"]["N"]) for result in reply["SearchResults"]} != set(nearest):
            sys.exit(f"dynaloop and NumPy found different neighbours by {distance}")
    return {"dynaloop": statistics.median(ours), "numpy": statistics.median(theirs)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("--vectors", type=int, default=100_000)
    parser.add_argument("--dimensions", type=int, default=768)
    parser.add_argument("--searches", type=int, default=50)
    options = parser.parse_args()

    shape = (options.vectors + options.searches, options.dimensions)
    drawn = np.random.default_rng(1).integers(-SCALE, SCALE, shape, dtype=np.int16)
    rows, queries = drawn[: options.vectors], drawn[options.vectors :]
    rankings = numpy_rankings(rows.astype(np.float32) / np.float32(SCALE))
    threadpoolctl.threadpool_limits(1)

    command = [options.program, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env={}) as server:
        try:
            assert server.stdout is not None
            client = Client(server.stdout.readline().split()[-1], server.pid)
            load(client, rows)
            load_seconds = client.server_seconds()
            searches = {name: compare(client, name, rankings[name], queries) for name in DISTANCES}
            print(json.dumps({"load_seconds": load_seconds, "searches": searches}))
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
