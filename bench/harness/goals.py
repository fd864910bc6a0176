"""The project's speed goals, held against a run's figures."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from .measure import OPERATIONS, Figures
from .tools import PEER_VERSIONS
from .units import duration, megabytes, percent, times

_FLOOR_SHARES = {
    "GetItem": 0.85,
    "PutItem": 0.7,
    "UpdateItem": 0.7,
    "Query": 0.65,
    "QueryIndex": 0.65,
}
_KEYED = [operation for operation in OPERATIONS if operation != "Scan"]

# What was measured, as text, and whether that meets the goal.
Verdict = tuple[str, bool]


@dataclass(frozen=True)
class Goal:
    subject: str
    goal: str
    # Raises LookupError when the run lacks a figure that it needs.
    judge: Callable[[Figures], Verdict]


def _at_least(
    subject: str,
    limit: float,
    show: Callable[[float], str],
    of: str,
    value: Callable[[Figures], float],
) -> Goal:
    goal = f"at least {show(limit)} {of}".strip()
    return Goal(subject, goal, lambda parts: (show(value(parts)), value(parts) >= limit))


def _at_most(
    subject: str,
    limit: float,
    show: Callable[[float], str],
    of: str,
    value: Callable[[Figures], float],
) -> Goal:
    goal = f"at most {show(limit)} {of}".strip()
    return Goal(subject, goal, lambda parts: (show(value(parts)), value(parts) <= limit))


def _ratio(figures: Figures, key: str, above: str, below: str) -> float:
    return float(figures[above][key] / figures[below][key])


def _floor_share(operation: str, parts: Figures) -> float:
    return _ratio(parts["operations"]["rates"][operation], "rate", "dynaloop", "floor")


def _against_peers(operation: str, parts: Figures) -> Verdict:
    rates = parts["operations"]["rates"][operation]
    peers = sorted((rates[name]["rate"], name) for name in PEER_VERSIONS if name in rates)
    fastest = peers[-1][1]
    lead = _ratio(rates, "rate", "dynaloop", fastest)
    return f"{times(lead)} {fastest}", lead >= 5


def _loaded_memory(parts: Figures) -> float:
    load = parts["operations"]["loads"]["dynaloop"]
    return float(load["resident_bytes"] / (load["items"] * load["item_bytes"]))


def _in_process(above: str, below: str, key: str = "seconds") -> Callable[[Figures], float]:
    return lambda parts: _ratio(parts["in-process"], key, above, below)


def _growth(case: str, parts: Figures) -> float:
    return _in_process(f"Tenfold/{case}", f"Standard/{case}")(parts)


def _worst_keyed_growth(parts: Figures) -> Verdict:
    growth, operation = max((_growth(operation, parts), operation) for operation in _KEYED)
    return f"{times(growth)} ({operation})", growth <= 2


def _whole_table_growth(case: str, parts: Figures) -> float:
    # These cases are timed per item.
    return 10 * _growth(case, parts)


def _figure(part: str, name: str, key: str) -> Callable[[Figures], float]:
    return lambda parts: float(parts[part][name][key])


def _http_goals() -> Iterator[Goal]:
    for operation, share in _FLOOR_SHARES.items():
        value = partial(_floor_share, operation)
        yield _at_least(f"{operation} over HTTP", share, percent, "of the floor's rate", value)
    for operation in OPERATIONS:
        goal = "5× the fastest peer"
        yield Goal(f"{operation} against peers", goal, partial(_against_peers, operation))
    yield _at_most(
        "The slowest 1% of GetItems beside a long request",
        10,
        times,
        "their idle time",
        lambda parts: parts["long-request"]["beside_p99"] / parts["long-request"]["idle_p99"],
    )
    yield _at_most(
        "Vector search",
        1,
        times,
        "NumPy's time",
        lambda parts: max(
            search["dynaloop"] / search["numpy"] for search in parts["vectors"]["searches"].values()
        ),
    )
    yield _at_most(
        "Start to first reply",
        2,
        times,
        "the floor's",
        lambda parts: _ratio(parts["start"], "seconds", "dynaloop", "floor"),
    )
    idle = partial(_figure, "start", "dynaloop")
    yield _at_most("Idle memory", 5e6, megabytes, "resident", idle("idle_bytes"))
    yield _at_most("Idle processor time", 1e-4, percent, "", idle("idle_cpu_share"))
    yield _at_most("Loaded memory", 2, times, "the items' size", _loaded_memory)
    yield _at_least(
        "Durable PutItem",
        2,
        times,
        "dynoxide's file mode",
        lambda parts: _ratio(parts["durable"], "rate", "dynaloop", "dynoxide"),
    )
    durable = partial(_figure, "durable", "dynaloop")
    yield _at_most(
        "Reopening a data folder",
        1,
        times,
        "the time to load its items",
        lambda parts: durable("reopen_seconds")(parts) / durable("load_seconds")(parts),
    )


def _in_process_goals() -> Iterator[Goal]:
    bare = _in_process("Standard/GetItem", "Standard/BareGetItem")
    yield _at_most("GetItem in process", 2.5, times, "a bare parse, find and copy", bare)
    load = _in_process("File/Load", "File/BareParse")
    yield _at_most("`--load` of JSON lines", 4, times, "a bare parse of the file", load)
    beside = _in_process("BesideScan/PutItem", "Standard/PutItem")
    yield _at_most("PutItem beside a thread that scans", 2, times, "dearer", beside)
    for case, doing in [("ReadOne", "reading one database"), ("WriteTwo", "writing two")]:
        speedup = _in_process(f"Threads/{case}/1", f"Threads/{case}/2")
        yield _at_least(f"Two threads {doing}", 1.8, times, "one thread", speedup)

    tenfold = "Ten times the items"
    yield Goal(f"{tenfold}: keyed operations", "at most 2× dearer", _worst_keyed_growth)
    yield _at_most(f"{tenfold}: fork", 2, times, "dearer", partial(_growth, "Fork"))
    for case, label in [("Load", "load"), ("FullScan", "Scan"), ("Backfill", "backfill")]:
        growth = partial(_whole_table_growth, case)
        yield _at_most(f"{tenfold}: {label}", 12, times, "dearer", growth)
    memory = _in_process("Tenfold/Load", "Standard/Load", "heap_bytes")
    yield _at_most(f"{tenfold}: memory", 12, times, "", memory)

    fork = _figure("in-process", "Tenfold/Fork", "seconds")
    yield _at_most(f"{tenfold}: fork, one write and drop", 1e-3, duration, "", fork)
    idle_forks = _figure("in-process", "Tenfold/IdleForks", "heap_bytes")
    yield _at_most("10,000 idle forks", 50e6, megabytes, "", idle_forks)


def _suite_goals() -> Iterator[Goal]:
    def speedup(language: str, peer: str, parts: Figures) -> float:
        return float(parts["suites"][language][peer] / parts["suites"][language]["dynaloop"])

    def cost(language: str, above: str, below: str, parts: Figures) -> float:
        return float(parts["suites"][language][above] / parts["suites"][language][below])

    for language in ("python", "node", "java", "go"):
        private = partial(cost, language, "600 private", "600 shared")
        subject = f"600 private databases in {language.capitalize()}"
        yield _at_most(subject, 1.3, times, "one shared client", private)
    for language in ("python", "node", "java"):
        over_sdk = partial(cost, language, "dynaloop", "sdk only")
        subject = f"50 tests in {language.capitalize()}"
        yield _at_most(subject, 1.1, times, "the SDK alone", over_sdk)
    for language, peer in [("python", "moto"), ("node", "jest-dynalite")]:
        value = partial(speedup, language, peer)
        yield _at_least(
            f"50 tests in {language.capitalize()}", 10, times, f"as fast as {peer}", value
        )


def goal_rows(parts: Figures) -> Iterator[list[str]]:
    """Yields subject, goal, measured and met for each goal that the run has the figures for."""
    for goal in [*_http_goals(), *_in_process_goals(), *_suite_goals()]:
        try:
            measured, met = goal.judge(parts)
        except LookupError:
            continue
        yield [goal.subject, goal.goal, measured, "yes" if met else "**no**"]
