"""A running server, and the client program that drives it. Each has a processor of its own."""

from __future__ import annotations

import json
import os
import re
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path

from .tools import MeasurementError, Tool

CONNECTIONS = 8
_START_TIMEOUT_SECONDS = 120


@contextmanager
def _children_on(processor_index: int) -> Iterator[None]:
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {sorted(allowed)[processor_index]})
    try:
        yield
    finally:
        os.sched_setaffinity(0, allowed)


def _free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def _environment(tool: Tool) -> dict[str, str]:
    """The caller's own AWS and dynaloop settings must not reach a server."""
    kept = {k: v for k, v in os.environ.items() if not k.startswith(("AWS_", "DYNALOOP_"))}
    return {**kept, "AWS_EC2_METADATA_DISABLED": "true", **tool.environment}


def _last_line(text: str) -> str:
    return text.strip().rpartition("\n")[2]


@dataclass(frozen=True)
class Server:
    tool: Tool
    port: int
    pid: int

    def resident_bytes(self) -> int:
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(re.findall(r"VmRSS:\s*(\d+)", status)[0]) * 1024

    def cpu_seconds(self) -> float:
        # The clock that clock_getcpuclockid(3) returns, which Python does not wrap.
        return time.clock_gettime((~self.pid << 3) | 2)

    def listens(self) -> bool:
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


@contextmanager
def serve(tool: Tool, *arguments: str, pinned: bool = True) -> Iterator[Server]:
    port = _free_port()
    with tempfile.TemporaryFile("w+") as log:
        with _children_on(0) if pinned else nullcontext():
            process = subprocess.Popen(
                tool.command_on(port, *arguments), stdout=log, stderr=log, env=_environment(tool)
            )
        try:
            server = Server(tool, port, process.pid)
            deadline = time.monotonic() + _START_TIMEOUT_SECONDS
            while not server.listens():
                if process.poll() is not None or time.monotonic() > deadline:
                    log.seek(0)
                    raise MeasurementError(f"it did not start: {_last_line(log.read())}")
                time.sleep(0.01)
            yield server
        finally:
            process.terminate()
            try:
                process.wait(3)
            except subprocess.TimeoutExpired:
                process.kill()
                process.wait()


@dataclass(frozen=True)
class Client:
    program: Path

    def start_seconds(self, tool: Tool, *arguments: str) -> float:
        """Starts the tool, and returns the time until its first reply."""
        port = _free_port()
        command = tool.command_on(port, *arguments)
        return self._run("start", port, *command, environment=_environment(tool))["seconds"]

    def load(self, server: Server, items: int, seconds: float) -> dict[str, float]:
        with _children_on(-1):
            return self._run("load", server.port, items, seconds)

    def beside_long_request(self, server: Server, items: int, seconds: float) -> dict[str, float]:
        return self._run("beside", server.port, items, seconds)

    def repeat(
        self,
        server: Server,
        operation: str,
        items: int,
        seconds: float,
        connections: int = CONNECTIONS,
    ) -> dict[str, float]:
        flags = ["--any-body"] if server.tool.name == "floor" else []
        cpu_before = server.cpu_seconds()
        with _children_on(-1):
            run = self._run("run", server.port, items, seconds, operation, connections, *flags)
        return {
            "rate": run["replies"] / run["seconds"],
            "reply_bytes": run["body_bytes"] / run["replies"],
            "server_cpu_seconds": (server.cpu_seconds() - cpu_before) / run["replies"],
            "client_cpu_seconds": run["cpu_seconds"] / run["replies"],
        }

    def _run(
        self, *arguments: object, environment: dict[str, str] | None = None
    ) -> dict[str, float]:
        command = [str(self.program), *map(str, arguments)]
        done = subprocess.run(
            command, capture_output=True, text=True, errors="replace", env=environment
        )
        if done.returncode != 0:
            raise MeasurementError(_last_line(done.stderr))
        result: dict[str, float] = json.loads(done.stdout)
        return result
