"""pytest fixtures that give each test a private database. Installing the package enables them."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from pathlib import Path
from typing import Any

import pytest

from dynaloop import Database, Emulator, Error
from dynaloop._cost_report import CostReport, count_costs

# pytest.StashKey needs pytest 7, and an installed plug-in must not break older runs.
_DATABASE = "_dynaloop_database"


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addini("dynaloop_load", "templates and seed files for every database", type="args")
    parser.addini("dynaloop_parameters", "template parameters, as NAME=VALUE", type="linelist")
    parser.addini("dynaloop_region", "the clients' region", default="us-east-1")
    parser.addini("dynaloop_s3_dir", "the folder that stands for S3 in exports and imports")
    parser.addini("dynaloop_url", "a running server to use; DYNALOOP_URL by default")
    add = parser.getgroup("dynaloop").addoption
    add("--dynaloop-report", action="store_true", help="report what the tests' requests cost")
    add("--dynaloop-report-json", metavar="FILE", help="write that report here too, as JSON")


def pytest_configure(config: pytest.Config) -> None:
    CostReport.configure(config)


@pytest.fixture(scope="session")
def dynaloop_emulator(pytestconfig: pytest.Config) -> Iterator[Emulator]:
    """The emulator, with the files of `dynaloop_load`. Each xdist worker has its own."""
    folder = pytestconfig.inipath.parent if pytestconfig.inipath else pytestconfig.rootpath
    s3_dir = pytestconfig.getini("dynaloop_s3_dir")
    try:
        emulator = Emulator(
            [_below(folder, entry) for entry in pytestconfig.getini("dynaloop_load")],
            parameters=dict(map(_parameter, pytestconfig.getini("dynaloop_parameters"))),
            region=pytestconfig.getini("dynaloop_region"),
            s3_dir=folder / s3_dir if s3_dir else None,
            url=pytestconfig.getini("dynaloop_url") or None,
        )
    except Error as error:
        raise pytest.fail.Exception(f"dynaloop: {error}", pytrace=False) from None
    with emulator:
        yield emulator


def _below(folder: Path, entry: str) -> str:
    """A PATH or TABLE=PATH, whose path starts at `folder`."""
    table, equals, path = entry.partition("=")
    if equals and not (folder / entry).exists():
        return f"{table}={folder / path}"
    return str(folder / entry)


def _parameter(line: str) -> tuple[str, str]:
    name, equals, value = line.partition("=")
    if not equals:
        raise Error(f"dynaloop_parameters takes NAME=VALUE, not {line!r}")
    return name.strip(), value.strip()


@pytest.fixture(scope="session")
def dynaloop_baseline(dynaloop_emulator: Emulator) -> Iterator[Database]:
    """What each test's database is forked from. Override it to make tables or items in code."""
    with dynaloop_emulator.new_database() as database:
        yield database


@pytest.fixture
def dynaloop_db(dynaloop_baseline: Database, request: pytest.FixtureRequest) -> Iterator[Database]:
    """This test's private database."""
    # Or a client that was made during the set-up would write into every later test.
    dynaloop_baseline._handle.withdraw_url()
    with dynaloop_baseline.fork() as database:
        setattr(request.node, _DATABASE, database)
        if report := request.config.pluginmanager.get_plugin(CostReport.NAME):
            database._save_costs = count_costs(database._handle, report.folder, request.node.nodeid)
        yield database
        delattr(request.node, _DATABASE)


@pytest.fixture
def dynaloop_env(dynaloop_db: Database) -> Iterator[Database]:
    """`dynaloop_db`, activated: code that makes its own client reaches it too."""
    with dynaloop_db._activate(for_good=True):
        yield dynaloop_db


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport(item: pytest.Item) -> Generator[None, Any, None]:
    report = (yield).get_result()
    database = getattr(item, _DATABASE, None)
    if database is None or not report.failed:
        return
    try:
        title, text = database._failure_report()
    except Error:  # The test closed it.
        return
    if not text:
        return
    if hasattr(report.longrepr, "addsection"):
        report.longrepr.addsection(title, text)  # Unlike report.sections, this reaches JUnit XML.
    else:
        report.sections.append((title, text))
