"""The parts of a run. Each returns its figures as JSON-ready data, in seconds and bytes."""

from __future__ import annotations

import json
import statistics
import sys
import tempfile
import time
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .server import Client, Server, serve
from .tools import PEER_VERSIONS, ROOT, MeasurementError, Tool, output_of, peers_folder

Figures = dict[str, Any]

OPERATIONS = [
    "GetItem",
    "PutItem",
    "UpdateItem",
    "Query",
    "QueryIndex",
    "Scan",
    "TransactWriteItems",
]
MANY_CONNECTIONS = 1_000
_QUICK_STARTS = 31
_SLOW_STARTS = 3
_IDLE_SECONDS = 2
_UNBOUNDED_SECONDS = 3_600


def progress(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


@dataclass
class Run:
    build: Path
    tools: dict[str, Tool]
    operations: list[str]
    items: int
    seconds: float
    rounds: int
    load_seconds: float
    # What was left out or cut down, for the report.
    notes: list[str] = field(default_factory=list)
    # Whether dynaloop or the floor failed. A peer's failure is only noted.
    failed: bool = False

    @property
    def client(self) -> Client:
        return Client(self.build / "bench_client")

    @contextmanager
    def attempt(self, name: str, what: str) -> Iterator[None]:
        progress(f"{name}: {what}")
        try:
            yield
        except MeasurementError as error:
            self.note_failure(name, what, str(error))

    def note_failure(self, name: str, what: str, error: str) -> None:
        self.failed |= name not in PEER_VERSIONS
        self.notes.append(f"{name} failed at {what}: `{error}`")
        progress(f"  failed: {error}")

    def load(self, server: Server, what: str) -> Figures:
        tool = server.tool
        items = min(self.items, tool.max_items or self.items)
        seconds = self.load_seconds if tool.name in PEER_VERSIONS else _UNBOUNDED_SECONDS
        loaded: Figures = self.client.load(server, items, seconds)
        if loaded["items"] < self.items:
            why = (
                "its requests slow down in step with the table"
                if loaded["items"] == tool.max_items
                else f"loading stopped after {seconds:g} s"
            )
            self.notes.append(f"{tool.name} held {loaded['items']:,} items for {what}: {why}.")
        return loaded


def _median(runs: list[Figures], key: str = "rate") -> Figures:
    return sorted(runs, key=lambda run: run[key])[len(runs) // 2]


def _idle(server: Server) -> Figures:
    request = urllib.request.Request(
        f"http://127.0.0.1:{server.port}/",
        b"{}",
        {
            "X-Amz-Target": "DynamoDB_20120810.ListTables",
            "Content-Type": "application/x-amz-json-1.0",
            "X-Amz-Date": "20260101T000000Z",
            "Authorization": "AWS4-HMAC-SHA256 Credential=bench/20260101/us-east-1/dynamodb/"
            "aws4_request, SignedHeaders=host, Signature=0",
        },
    )
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as reply:
        reply.read()
    time.sleep(0.2)
    cpu_before = server.cpu_seconds()
    time.sleep(_IDLE_SECONDS)
    return {
        "idle_bytes": server.resident_bytes(),
        "idle_cpu_share": (server.cpu_seconds() - cpu_before) / _IDLE_SECONDS,
    }


def measure_start(run: Run) -> Figures:
    figures: Figures = {}
    for name, tool in run.tools.items():
        arguments = ["17"] if name == "floor" else []  # The size of an empty ListTables reply.
        with run.attempt(name, "start and idle"):
            times = [run.client.start_seconds(tool, *arguments)]
            count = _QUICK_STARTS if times[0] < 0.1 else _SLOW_STARTS
            times += [run.client.start_seconds(tool, *arguments) for _ in range(count - 1)]
            with serve(tool, *arguments, pinned=False) as server:
                figures[name] = {"seconds": statistics.median(times), **_idle(server)}
    return figures


def _beside_floor(run: Run, repeat: Callable[[Server], Figures], server: Server) -> Figures:
    """Alternates between dynaloop and a floor whose reply is as long, so drift hits both alike.

    Returns the pair of rounds whose ratio is the median.
    """
    ours = [repeat(server)]
    if "floor" not in run.tools:
        return {"dynaloop": _median(ours + [repeat(server) for _ in range(run.rounds - 1)])}
    with serve(run.tools["floor"], str(round(ours[0]["reply_bytes"]))) as floor:
        floors = [repeat(floor)]
        for _ in range(run.rounds - 1):
            ours.append(repeat(server))
            floors.append(repeat(floor))
    pairs = sorted(zip(ours, floors, strict=True), key=lambda two: two[0]["rate"] / two[1]["rate"])
    return dict(zip(["dynaloop", "floor"], pairs[len(pairs) // 2], strict=True))


def _operation(run: Run, server: Server, operation: str, items: int) -> Figures:
    def repeat(target: Server) -> Figures:
        return run.client.repeat(target, operation, items, run.seconds)

    if server.tool.name == "dynaloop":
        return _beside_floor(run, repeat, server)
    # One round of a slow request can take far longer than it was given.
    deadline = time.monotonic() + run.rounds * run.seconds
    rounds = [repeat(server)]
    while len(rounds) < run.rounds and time.monotonic() < deadline:
        rounds.append(repeat(server))
    return {server.tool.name: _median(rounds)}


def measure_operations(run: Run) -> Figures:
    loads: Figures = {}
    rates: Figures = {operation: {} for operation in run.operations}
    for name, tool in run.tools.items():
        if name == "floor":
            continue
        with run.attempt(name, "loading"), serve(tool) as server:
            loads[name] = run.load(server, "the operations")
            loads[name]["resident_bytes"] = server.resident_bytes()
            for operation in run.operations:
                with run.attempt(name, operation):
                    rates[operation].update(
                        _operation(run, server, operation, loads[name]["items"])
                    )
    return {"loads": loads, "rates": rates}


def measure_connections(run: Run) -> Figures:
    def repeat(server: Server) -> Figures:
        return run.client.repeat(server, "GetItem", run.items, run.seconds, MANY_CONNECTIONS)

    if "dynaloop" in run.tools:
        what = f"{MANY_CONNECTIONS:,} connections"
        with run.attempt("dynaloop", what), serve(run.tools["dynaloop"]) as server:
            run.load(server, what)
            return _beside_floor(run, repeat, server)
    return {}


def measure_long_request(run: Run) -> Figures:
    if "dynaloop" not in run.tools:
        return {}
    what = "GetItem beside a long request"
    rounds = []
    for _ in range(min(run.rounds, _SLOW_STARTS)):
        with run.attempt("dynaloop", what), serve(run.tools["dynaloop"], pinned=False) as server:
            run.load(server, what)
            rounds.append(run.client.beside_long_request(server, run.items, run.seconds))
    return _median(rounds, "beside_p99") if rounds else {}


def _reopening(run: Run, tool: Tool, storage: list[str], folder: Path) -> Figures:
    dump = str(folder / "dump")
    with serve(tool, *storage) as server:
        output_of(tool.command[0], "dump", f"http://127.0.0.1:{server.port}", dump)
    return {
        name: statistics.median(
            run.client.start_seconds(tool, *arguments) for _ in range(_SLOW_STARTS)
        )
        for name, arguments in [("reopen_seconds", storage), ("load_seconds", ["--load", dump])]
    }


def measure_durable(run: Run) -> Figures:
    figures: Figures = {}
    for name, tool in run.tools.items():
        if tool.storage_flag is None:
            continue
        # The usual temporary folder may be in memory.
        with tempfile.TemporaryDirectory(dir=run.build) as folder:
            storage = [tool.storage_flag, f"{folder}/data"]
            with run.attempt(name, "durable PutItem"), serve(tool, *storage) as server:
                items = run.load(server, "durable PutItem")["items"]
                figures[name] = _median(
                    [
                        run.client.repeat(server, "PutItem", items, run.seconds)
                        for _ in range(run.rounds)
                    ]
                )
            if name == "dynaloop" and name in figures:
                with run.attempt(name, "reopening"):
                    figures[name].update(_reopening(run, tool, storage, Path(folder)))
    return figures


def _google_benchmarks(run: Run, pattern: str) -> Figures:
    figures: Figures = {}
    with run.attempt("dynaloop", f"the benchmarks {pattern}"):
        output = output_of(
            run.build / "dynaloop_bench",
            f"--benchmark_filter=^({pattern})/",
            f"--benchmark_min_time={run.seconds / 2}",
            "--benchmark_format=json",
            environment={"DYNALOOP_BENCH_ITEMS": str(run.items)},
        )
        for case in json.loads(output)["benchmarks"]:
            name = "/".join(case["name"].split("/")[:2])
            if case.get("error_occurred"):
                run.note_failure("dynaloop", name, case["error_message"])
                continue
            if name.startswith("Threads/"):
                name += f"/{case['threads']}"
            counters = ("heap_bytes", "longest_seconds")
            figures[name] = {key: case[key] for key in counters if key in case}
            figures[name]["seconds"] = 1 / case["items_per_second"]
    return figures


def measure_in_process(run: Run) -> Figures:
    """Each round runs every case, so drift hits both sides of a ratio alike."""
    rounds = [
        _google_benchmarks(run, "Standard|BesideScan|File|Tenfold|Threads")
        for _ in range(run.rounds)
    ]
    return {
        name: _median([cases[name] for cases in rounds if name in cases], "seconds")
        for name in rounds[0]
    }


def measure_cliffs(run: Run) -> Figures:
    shapes = "OnePartition|OneIndexKey|LargeItems|ManyIndexes|ManyTables|Insert|DeleteAll"
    return _google_benchmarks(run, shapes)


def measure_vectors(run: Run) -> Figures:
    with run.attempt("dynaloop", "vector search"):
        output = output_of(
            ROOT / "bench/vectors/run",
            f"--vectors={run.items}",
            environment={"DYNALOOP_BUILD_DIR": str(run.build)},
        )
        figures: Figures = json.loads(output)
        return figures
    return {}


def measure_suites(run: Run) -> Figures:
    figures: Figures = {}
    environment = {"DYNALOOP_BUILD_DIR": str(run.build), "DYNALOOP_PEERS_DIR": str(peers_folder())}
    for script in sorted(ROOT.glob("bench/suite_*/run")):
        language = script.parent.name.removeprefix("suite_")
        with run.attempt("dynaloop", f"the {language} suite"):
            output = output_of(script, environment=environment)
            figures[language] = json.loads(output.splitlines()[-1])
    return figures


PARTS: dict[str, Callable[[Run], Figures]] = {
    "start": measure_start,
    "operations": measure_operations,
    "connections": measure_connections,
    "long-request": measure_long_request,
    "durable": measure_durable,
    "in-process": measure_in_process,
    "cliffs": measure_cliffs,
    "vectors": measure_vectors,
    "suites": measure_suites,
}
