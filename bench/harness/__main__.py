"""The command line of scripts/bench."""

from __future__ import annotations

import argparse
import datetime
import json
import os
import platform
import re
import resource
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

from . import chart, report
from .measure import OPERATIONS, PARTS, Figures, Run, progress
from .tools import ROOT, TOOL_NAMES, MeasurementError, find_tool, output_of

_PAGE = ROOT / "docs/performance.md"
_CHART = ROOT / "docs/images/performance.svg"
_BEGIN = "<!-- scripts/bench --write-docs replaces everything below this line. -->\n"
_HTTP_PARTS = ["start", "operations", "connections", "long-request", "durable"]


def _some_of(names: Iterable[str]) -> Callable[[str], list[str]]:
    known = list(names)

    def parse(text: str) -> list[str]:
        chosen = text.split(",")
        for name in chosen:
            if name not in known:
                raise argparse.ArgumentTypeError(f"'{name}' is not one of {','.join(known)}")
        return [name for name in known if name in chosen]

    return parse


def _parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="scripts/bench", description="Measures dynaloop; docs/performance.md gives the method."
    )
    add = parser.add_argument
    for flag, names in [("--tools", TOOL_NAMES), ("--parts", PARTS), ("--operations", OPERATIONS)]:
        add(flag, type=_some_of(names), metavar="A,B", help=f"some of {','.join(names)}")
    add("--quick", action="store_true", help="only dynaloop and the floor, and only over HTTP")
    add("--suites", action="store_true", help="add the part 'suites', which is otherwise left out")
    add("--items", type=int, default=100_000, help="a multiple of 400 (default: %(default)s)")
    add("--seconds", type=float, default=0.3, help="the length of a round (default: %(default)s)")
    add("--rounds", type=int, default=11, help="rounds of each case (default: %(default)s)")
    add(
        "--load-seconds",
        type=float,
        default=20,
        help="a peer's time to load (default: %(default)s)",
    )
    add_build = parser.add_mutually_exclusive_group().add_argument
    add_build("--profiled", action="store_true", help="make and measure the build that is shipped")
    add_build("--build-dir", type=Path, help="use the programs in this folder, and build nothing")
    add("--output", type=Path, default=ROOT / "build/bench", help="the folder for the results")
    add("--report", type=Path, metavar="JSON", help="show an earlier run, and measure nothing")
    add("--write-docs", action="store_true", help="put the figures and the chart in docs/")
    options = parser.parse_args()
    if options.items <= 0 or options.items % 400 != 0:
        parser.error("--items must be a multiple of 400")
    if min(options.seconds, options.rounds, options.load_seconds) <= 0:
        parser.error("--seconds, --rounds and --load-seconds must be more than 0")

    options.tools = options.tools or (["floor", "dynaloop"] if options.quick else TOOL_NAMES)
    usual_parts = (
        _HTTP_PARTS if options.quick else [*_HTTP_PARTS, "in-process", "cliffs", "vectors"]
    )
    options.parts = options.parts or usual_parts
    if options.suites and "suites" not in options.parts:
        options.parts.append("suites")
    return options


def _describe_machine() -> str:
    models = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    processor = models[0] if models else platform.machine()
    kernel = platform.release().partition("-")[0]
    return f"{len(os.sched_getaffinity(0))} cores of {processor}, Linux {kernel}"


def _build(options: argparse.Namespace) -> Path:
    """Returns the folder of the programs."""
    if options.build_dir:
        return Path(options.build_dir).resolve()
    if options.profiled:
        name = output_of(ROOT / "scripts/platforms", "host")
        output_of(ROOT / "scripts/build-release", "--target", "benchmarks", name)
        return ROOT / "build/platforms" / name
    output_of(ROOT / "scripts/build", "benchmarks")
    return ROOT / "build/release"


def _measure(options: argparse.Namespace) -> tuple[Figures, bool]:
    """Returns the results, and whether dynaloop and the floor got through without a failure."""
    build = _build(options)
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 8192), most_files))

    settings = {key: vars(options)[key] for key in ("items", "seconds", "rounds", "load_seconds")}
    run = Run(build, {}, options.operations or OPERATIONS, **settings)
    if set(options.parts) & set(_HTTP_PARTS):
        for name in options.tools:
            with run.attempt(name, "set-up"):
                run.tools[name] = find_tool(name, build)
    parts = {name: PARTS[name](run) for name in options.parts}
    results = {
        "date": datetime.date.today().isoformat(),
        "machine": _describe_machine(),
        "build": build.name,
        "settings": settings,
        "versions": {name: tool.version for name, tool in run.tools.items()},
        "notes": run.notes,
        "parts": parts,
    }
    return results, not run.failed


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    progress(f"Wrote {path}")


def main() -> int:
    options = _parse_options()
    if options.report:
        results, sound = json.loads(options.report.read_text()), True
    else:
        results, sound = _measure(options)
        _write(options.output / "results.json", json.dumps(results, indent=2) + "\n")
    tables, picture = report.markdown(results), chart.svg(results)
    _write(options.output / "chart.svg", picture)
    if options.write_docs:
        method = _PAGE.read_text(encoding="utf-8").partition(_BEGIN)[0]
        _write(_PAGE, f"{method}{_BEGIN}\n{tables}")
        _write(_CHART, picture)
    print(f"\n{tables}", end="")
    return 0 if sound else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (MeasurementError, OSError) as error:
        sys.exit(f"scripts/bench: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
