"""A run's figures as Markdown, laid out so that it also reads well on a terminal."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from .goals import goal_rows
from .measure import MANY_CONNECTIONS, Figures
from .tools import TOOL_NAMES
from .units import duration, megabytes, number, percent, times

Rows = Iterator[list[str]]

# Each awkward case, with the ordinary one that does the same work.
_CLIFFS = [
    ("Ten times the items under one partition key", "OnePartition", "Tenfold"),
    ("Ten times the items under one index key", "OneIndexKey", "Tenfold"),
    ("400 KB items", "LargeItems", "Standard"),
    ("20 indexes", "ManyIndexes", "Standard"),
    ("100 items to a table", "ManyTables", "Standard"),
    ("Beside a thread that scans", "BesideScan", "Standard"),
    ("New items in one partition", "Insert", "Standard"),
    ("Deleting every item", "DeleteAll", "Standard"),
]
_ORDINARY_CASE = {
    "Paging": "Query",
    "Shuffled": "PutItem",
    "Ascending": "PutItem",
    "Descending": "PutItem",
    "DeleteItem": "PutItem",
    "Scan": "GetItem",
}
_CASE_LABELS = {
    "BareGetItem": "Bare parse, find and copy",
    "CppGetItem": "GetItem through the C++ class",
    "Load": "Load, per item",
    "Fork": "Fork, one write and drop",
    "FullScan": "Scan of the table, per item",
    "Backfill": "Index backfill, per item",
    "IdleForks": "Fork and drop",
    "Paging": "Page of 20, reading them all",
    "Shuffled": "PutItem, shuffled",
    "Ascending": "PutItem, ascending",
    "Descending": "PutItem, descending",
}
_FILE_LABELS = {
    "Load": "Load of JSON lines, per item",
    "BareParse": "Bare parse of them, per item",
}


def _table(title: str, header: list[str], rows: Iterable[list[str]]) -> str:
    body = list(rows)
    if not body:
        return ""
    widths = [max(map(len, column)) for column in zip(header, *body)]
    lines = [header, ["-" * width for width in widths], *body]
    text = "".join(f"| {' | '.join(map(str.ljust, line, widths))} |\n" for line in lines)
    return f"### {title}\n\n{text}\n"


def _cells(figures: Figures, names: list[str], key: str, show: Callable[[float], str]) -> list[str]:
    return [show(figures[name][key]) if key in figures.get(name, {}) else "" for name in names]


def _rate_rows(parts: Figures, tools: list[str]) -> Rows:
    rates = dict(parts.get("operations", {}).get("rates", {}))
    rates[f"GetItem, {MANY_CONNECTIONS:,} connections"] = parts.get("connections")
    rates["PutItem, durable"] = parts.get("durable")
    for label, figures in rates.items():
        if figures:
            yield [label, *_cells(figures, tools, "rate", number)]


def _footprint_rows(parts: Figures, tools: list[str]) -> Rows:
    start, durable = parts.get("start", {}), parts.get("durable", {})
    loads = {
        name: {**load, "rate": load["items"] / load["seconds"]}
        for name, load in parts.get("operations", {}).get("loads", {}).items()
    }
    rows: list[tuple[str, Figures, str, Callable[[float], str]]] = [
        ("Start to first reply", start, "seconds", duration),
        ("Idle memory", start, "idle_bytes", megabytes),
        ("Idle processor time", start, "idle_cpu_share", percent),
        ("Items loaded", loads, "items", number),
        ("Items loaded a second", loads, "rate", number),
        ("Loaded memory", loads, "resident_bytes", megabytes),
        ("Start from a data folder", durable, "reopen_seconds", duration),
        ("Start with `--load`", durable, "load_seconds", duration),
    ]
    for label, figures, key, show in rows:
        if any(cells := _cells(figures, tools, key, show)):
            yield [label, *cells]


def _processor_rows(parts: Figures) -> Rows:
    for operation, figures in parts.get("operations", {}).get("rates", {}).items():
        if "floor" in figures:
            yield [
                operation,
                number(figures["dynaloop"]["reply_bytes"]),
                *_cells(figures, ["dynaloop", "floor"], "server_cpu_seconds", duration),
                *_cells(figures, ["floor"], "client_cpu_seconds", duration),
            ]


def _in_process_rows(cases: Figures) -> Rows:
    for name in cases:
        group, _, case = name.partition("/")
        if group == "Standard":
            sizes = _cells(cases, [name, f"Tenfold/{case}"], "seconds", duration)
            yield [_CASE_LABELS.get(case, case), *sizes]
        elif group == "File":
            yield [_FILE_LABELS[case], duration(cases[name]["seconds"]), ""]
    if cases:
        yield ["Heap", *_cells(cases, ["Standard/Load", "Tenfold/Load"], "heap_bytes", megabytes)]


def _cliff_remark(figures: Figures) -> str:
    if "longest_seconds" in figures:
        return f"the slowest took {duration(figures['longest_seconds'])}"
    return f"heap afterwards {megabytes(figures['heap_bytes'])}" if "heap_bytes" in figures else ""


def _cliff_rows(cliffs: Figures, ordinary: Figures) -> Rows:
    for shape, group, ordinary_group in _CLIFFS:
        cases = [name.partition("/")[2] for name in cliffs if name.startswith(f"{group}/")]
        for case in cases:
            figures = cliffs[f"{group}/{case}"]
            reference = _ORDINARY_CASE.get(case, case)
            usual = ordinary.get(f"{ordinary_group}/{reference}")
            yield [
                shape if case == cases[0] else "",
                _CASE_LABELS.get(case, case),
                duration(figures["seconds"]),
                f"{times(figures['seconds'] / usual['seconds'])} {reference}" if usual else "",
                _cliff_remark(figures),
            ]


def _long_request_rows(parts: Figures) -> Rows:
    if figures := parts.get("long-request"):
        yield ["The long request", duration(figures["seconds"])]
        yield ["The slowest 1% before it", duration(figures["idle_p99"])]
        yield ["The slowest 1% beside it", duration(figures["beside_p99"])]
        yield ["The slowest of all beside it", duration(figures["beside_longest"])]


def _vector_rows(vectors: Figures) -> Rows:
    for distance, search in vectors.get("searches", {}).items():
        yield [f"Search by `{distance}`", duration(search["dynaloop"]), duration(search["numpy"])]
    if vectors:
        yield ["Loading all three indexes", duration(vectors["load_seconds"]), ""]


def _suite_rows(suites: Figures) -> Rows:
    for language, tools in suites.items():
        for tool, seconds in tools.items():
            yield [language.capitalize(), tool, duration(seconds)]


def markdown(results: Figures) -> str:
    parts, settings, versions = results["parts"], results["settings"], results["versions"]
    tools = [name for name in TOOL_NAMES if name in versions]
    named = ", ".join(f"{name} {versions[name]}" for name in tools if versions[name])
    items = settings["items"]
    in_process = parts.get("in-process", {})
    sections = [
        f"Measured on {results['date']}, on {results['machine']}, "
        f"with the `{results['build']}` build.\n",
        f"Versions: {named}.\n" if named else "",
        f"{items:,} items; each figure over HTTP or in process is the median of "
        f"{settings['rounds']} rounds of {settings['seconds']:g} s.\n\n",
        _table("Goals", ["", "Goal", "Measured", "Met"], goal_rows(parts)),
        _table("Requests a second over HTTP", ["", *tools], _rate_rows(parts, tools)),
        _table("Start and memory", ["", *tools], _footprint_rows(parts, tools)),
        _table(
            "Processor time for one request over HTTP",
            ["", "Reply bytes", "dynaloop", "floor", "The client, driving the floor"],
            _processor_rows(parts),
        ),
        _table(
            "In process",
            ["", f"{items:,} items", f"{10 * items:,} items"],
            _in_process_rows(in_process),
        ),
        _table(
            "Awkward shapes, in process",
            ["Shape", "", "Time", "Against the ordinary shape", ""],
            _cliff_rows({**parts.get("cliffs", {}), **in_process}, in_process),
        ),
        _table("GetItem beside a long request", ["", "Time"], _long_request_rows(parts)),
        _table("Vectors", ["", "dynaloop", "NumPy"], _vector_rows(parts.get("vectors", {}))),
        _table("Suites of tests", ["", "Tool", "Time"], _suite_rows(parts.get("suites", {}))),
    ]
    if results["notes"]:
        sections += ["### Left out or cut down\n\n", *(f"- {note}\n" for note in results["notes"])]
    return "".join(sections).rstrip() + "\n"
