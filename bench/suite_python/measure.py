"""Times the suites on each tool. Usage: measure.py PEERS_FOLDER"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from workload import DEFINITION, put_requests

ROUNDS = 9
RUNS = {
    "dynaloop": ("test_suite.py", "dynaloop"),
    "sdk only": ("test_suite.py", "sdk only"),
    "600 private": ("test_small.py", "dynaloop"),
    "600 shared": ("test_small.py", "shared"),
}


def time_suite(folder: Path, file: str, tool: str, **variables: str) -> float:
    here = Path(__file__).with_name(file)
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", str(here)]
    if tool in ("dynaloop", "shared"):
        command += ["-p", "dynaloop", "-o", f"dynaloop_load='{folder}'"]
    environment = {name: value for name, value in os.environ.items() if name[:4] != "AWS_"}
    environment.update(
        variables,
        SUITE_TOOL=tool,
        PYTEST_DISABLE_PLUGIN_AUTOLOAD="1",
        AWS_EC2_METADATA_DISABLED="true",
    )
    start = time.perf_counter()
    subprocess.run(command, env=environment, stdout=sys.stderr, check=True)
    return round(time.perf_counter() - start, 3)


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "table.json").write_text(json.dumps(DEFINITION))
        (folder / "items.json").write_text(json.dumps({"orders": put_requests()}))
        rounds = [{run: time_suite(folder, *RUNS[run]) for run in RUNS} for _ in range(ROUNDS)]
        seconds = {run: statistics.median(each[run] for each in rounds) for run in RUNS}
        if packages := next(Path(sys.argv[1]).glob("moto/lib/python*/site-packages"), None):
            seconds["moto"] = time_suite(
                folder, "test_suite.py", "moto", MOTO_PACKAGES=str(packages)
            )
        else:
            print(f"moto is not installed in {sys.argv[1]}, so it is left out.", file=sys.stderr)
    print(json.dumps(seconds))


if __name__ == "__main__":
    main()
