"""Seeds the fuzz targets, runs them and sums up."""

from __future__ import annotations

import argparse
import hashlib
import os
import re
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from fuzz import seeds

MAX_INPUT_BYTES = {"requests": 8192, "loaders": 8192, "numbers": 512}


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="fuzz", description=__doc__)
    parser.add_argument("--fuzzer", type=Path, required=True)
    parser.add_argument("--case-runner", type=Path, required=True)
    parser.add_argument("--seconds", type=int, default=600, help="for each target")
    parser.add_argument("--jobs", type=int, default=2, help="how many targets run at a time")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--replay",
        type=int,
        metavar="N",
        help="run N of the seeds and N mutations, and keep no corpus",
    )
    parser.add_argument("targets", nargs="*", help=f"of {', '.join(seeds.TARGETS)}; all if none")
    arguments = parser.parse_args()
    if unknown := set(arguments.targets) - set(seeds.TARGETS):
        parser.error(f"there is no target {unknown.pop()}")
    return arguments


def write_seeds(folder: Path, texts: set[str], count: int | None) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    contents = [text.encode(errors="replace") for text in texts]
    named = {hashlib.sha1(content).hexdigest(): content for content in contents}
    for name in sorted(named)[:count]:
        (folder / name).write_bytes(named[name])


def run(target: str, cases: list[list[seeds.Request]], arguments: argparse.Namespace) -> bool:
    folder: Path = arguments.fuzzer.parent / "fuzzing" / target
    write_seeds(folder / "seeds", seeds.make_seeds(target, cases), arguments.replay)
    (folder / "dictionary").write_text(seeds.make_dictionary(target))
    (folder / "examples").write_text(seeds.make_examples(target, cases))
    if arguments.replay:
        shutil.rmtree(folder / "corpus", ignore_errors=True)
    (folder / "corpus").mkdir(exist_ok=True)
    inputs = [folder / "corpus", folder / "seeds"]
    given = sum(len(list(each.iterdir())) for each in inputs)

    command = [
        arguments.fuzzer,
        f"--target={target}",
        f"--examples={folder}/examples",
        f"-dict={folder}/dictionary",
        f"-artifact_prefix={folder}/",
        f"-seed={arguments.seed}",
        f"-max_len={MAX_INPUT_BYTES.get(target, 2048)}",
        "-timeout=60",
        "-print_funcs=0",
        # With this many edges, its bookkeeping takes two thirds of the time.
        "-entropic=0",
        "-print_final_stats=1",
        *inputs,
    ]
    if arguments.replay:
        # A build that reports no coverage gives libFuzzer no reason to keep a seed.
        command += ["-keep_seed=1", f"-runs={given + arguments.replay}"]
    else:
        command += [f"-max_total_time={arguments.seconds}"]
    with tempfile.TemporaryDirectory() as scratch, (folder / "log").open("wb") as log:
        environment = {"UBSAN_OPTIONS": "print_stacktrace=1", **os.environ, "TMPDIR": scratch}
        status = subprocess.call(command, stdout=log, stderr=log, env=environment)

    output = (folder / "log").read_text(errors="replace")
    progress = list(re.finditer(r"^#(\d+)\t.*\n", output, re.MULTILINE))
    if status != 0 or not progress:
        print(f"{target} failed:\n{output[progress[-1].end() if progress else 0 :]}", flush=True)
        return False
    summary = f"{target:12} {int(progress[-1][1]):>11,} executions"
    if not arguments.replay and (last := re.search(r"cov: (\d+).* corp: (\d+)", progress[-1][0])):
        summary += f" {int(last[1]):>7,} edges covered {int(last[2]):>7,} inputs kept"
    print(summary, flush=True)
    return True


def main() -> int:
    arguments = read_arguments()
    cases = seeds.read_cases(arguments.case_runner)
    with ThreadPoolExecutor(arguments.jobs) as pool:
        targets = arguments.targets or seeds.TARGETS
        passed = list(pool.map(lambda target: run(target, cases, arguments), targets))
    return 0 if all(passed) else 1


sys.exit(main())
