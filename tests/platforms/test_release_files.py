"""What the files of one platform's release need of a system, read without running them.

RELEASE names the folder that scripts/package wrote, and PLATFORM the platform.
"""

import hashlib
import json
import os
import re
import shutil
import struct
import subprocess
import tarfile
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
RELEASE = Path(os.environ["RELEASE"])
PLATFORM = os.environ["PLATFORM"]
SYSTEM, PROCESSOR = PLATFORM.split("-")[:2]
VERSION = json.loads((ROOT / "package.json").read_text())["version"]


def output(*command):
    return subprocess.check_output(command, text=True)


def fact(name):
    return output(ROOT / "scripts/platforms", PLATFORM, name).strip()


def headers(file):
    return output("llvm-objdump-19", "--private-headers", file)


def only(*platforms):
    """Defines the test for these alone, since a skipped test fails a release."""
    return lambda test: test if any(name in PLATFORM for name in platforms) else None


PROGRAM, LIBRARY, ADDON = fact("program"), fact("library"), "dynaloop.node"


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("npm")
    shutil.unpack_archive(RELEASE / f"dynaloop-{PLATFORM}-{VERSION}.tgz", folder)
    return folder / "package"


def test_the_archive_the_wheel_and_the_npm_package_hold_one_engine(files, tmp_path):
    [archive] = RELEASE.glob(f"dynaloop-{VERSION}-{PLATFORM}.*")
    shutil.unpack_archive(archive, tmp_path)
    assert (tmp_path / "include/dynaloop/c.h").is_file()
    wheel = zipfile.ZipFile(RELEASE / f"dynaloop-{VERSION}-py3-none-{fact('wheel')}.whl")
    for name in PROGRAM, LIBRARY, "THIRD-PARTY-NOTICES":
        [entry] = [entry for entry in wheel.namelist() if entry.endswith(f"/{name}")]
        assert wheel.read(entry) == (files / name).read_bytes() == (tmp_path / name).read_bytes()


def test_npm_chooses_the_package_by_system_processor_and_c_library(files):
    engine = json.loads((files / "package.json").read_text())
    libc = {"gnu": ["glibc"], "musl": ["musl"]}.get(PLATFORM.split("-")[-1])
    assert (engine["os"], engine["cpu"], engine.get("libc")) == ([SYSTEM], [PROCESSOR], libc)
    with tarfile.open(RELEASE / f"dynaloop-{VERSION}.tgz") as package:
        main = json.load(package.extractfile("package/package.json"))
    assert main["optionalDependencies"][engine["name"]] == VERSION


@pytest.mark.parametrize(
    ("pretence", "said"),
    [
        ("platform: {value: 'freebsd'}", "no engine for freebsd-"),
        ("", "which is not installed"),
    ],
)
def test_the_npm_package_says_why_it_has_no_engine(tmp_path, pretence, said):
    shutil.unpack_archive(RELEASE / f"dynaloop-{VERSION}.tgz", tmp_path)
    script = (
        f"Object.defineProperties(process, {{{pretence}}}); require('./bindings/node/dist/addon')"
    )
    result = subprocess.run(
        ["node", "--eval", script], cwd=tmp_path / "package", capture_output=True, text=True
    )
    assert result.returncode == 1
    assert said in result.stderr


@pytest.mark.parametrize("name", [PROGRAM, LIBRARY, ADDON])
def test_it_is_for_the_platforms_processor(files, name):
    expected = {"x64": "x86_64", "arm64": "aarch64"}[PROCESSOR]
    assert f"Arch: {expected}\n" in output("llvm-readobj-19", "--file-header", files / name)


def test_the_library_exports_what_its_header_declares_and_nothing_else(files):
    command, pattern = {
        "linux": (["llvm-nm-19", "--dynamic", "--defined-only"], r" (\S+)$"),
        "darwin": (["llvm-objdump-19", "--macho", "--exports-trie"], r"^0x\w+ +_(\S+)"),
        "win32": (["llvm-readobj-19", "--coff-exports"], r"Name: (\S+)"),
    }[SYSTEM]
    exported = re.findall(pattern, output(*command, files / LIBRARY), re.MULTILINE)
    header = (ROOT / "embed/include/dynaloop/c.h").read_text()
    declared = re.findall(r"^DYNALOOP_EXPORT .*?(\w+)\(", header, re.MULTILINE)
    assert sorted(exported) == sorted(declared)


@only("gnu")
@pytest.mark.parametrize("name", [PROGRAM, LIBRARY, ADDON])
def test_it_needs_only_glibc_2_17(files, name):
    text = headers(files / name)
    needed = re.findall(r"NEEDED\s+(\S+)", text)
    assert all(re.match(r"lib(c|m|dl|pthread|dynaloop)\.so|ld-linux", n) for n in needed), needed
    assert max(map(int, re.findall(r"GLIBC_2\.(\d+)", text))) <= 17


@only("gnu", "win32", "darwin")
@pytest.mark.parametrize("name", [PROGRAM, LIBRARY])
def test_it_compares_and_copies_with_the_system_and_not_with_zigs_runtime(files, name):
    lister = {
        "linux": ["llvm-nm-19", "--dynamic", "--undefined-only"],
        "darwin": ["llvm-nm-19", "--undefined-only"],
        "win32": ["llvm-readobj-19", "--coff-imports"],
    }[SYSTEM]
    imported = re.findall(r"\b_?(mem[a-z]+)\b", output(*lister, files / name))
    assert {"memcmp", "memcpy", "memmove", "memset"} <= set(imported)


@only("musl")
def test_the_program_is_static_and_the_library_needs_only_musl(files):
    assert re.findall(r"NEEDED|INTERP", headers(files / PROGRAM)) == []
    assert re.findall(r"NEEDED\s+(\S+)", headers(files / LIBRARY)) == ["libc.so"]


@only("win32")
@pytest.mark.parametrize("name", [PROGRAM, LIBRARY, ADDON])
def test_it_needs_only_what_windows_10_has(files, name):
    needed = re.findall(r"DLL Name: (\S+)", headers(files / name))
    known = r"api-ms-win-|(kernel32|advapi32|ws2_32|dynaloop)\.dll|node\.exe"
    assert needed and all(re.match(known, n.lower()) for n in needed), needed


@only("darwin")
@pytest.mark.parametrize("name", [PROGRAM, LIBRARY, ADDON])
def test_it_needs_only_what_macos_11_has(files, name):
    text = headers(files / name)
    assert re.findall(r"minos (\S+)", text) == ["11.0"]
    needed = set(re.findall(r"cmd LC_LOAD_DYLIB\n.*\n +name (\S+)", text))
    ours = {f"@rpath/{LIBRARY}"} if name == ADDON else set()
    assert needed == {"/usr/lib/libSystem.B.dylib", *ours}


@only("darwin")
def test_the_library_is_found_beside_what_loads_it(files):
    assert re.findall(r"LC_ID_DYLIB\n.*\n +name (\S+)", headers(files / LIBRARY)) == [
        f"@rpath/{LIBRARY}"
    ]
    assert re.findall(r"LC_RPATH\n.*\n +path (\S+)", headers(files / ADDON)) == ["@loader_path"]


@only("darwin-arm64")
@pytest.mark.parametrize("name", [PROGRAM, LIBRARY, ADDON])
def test_its_signature_covers_every_page(files, name):
    """Apple's processors run nothing unsigned. The layout is that of XNU's cs_blobs.h."""
    data = (files / name).read_bytes()
    start = int(re.search(r"LC_CODE_SIGNATURE\n.*\n +dataoff (\d+)", headers(files / name))[1])
    magic, _, _, slot, offset = struct.unpack_from(">5I", data, start)
    assert (magic, slot) == (0xFADE0CC0, 0)
    directory = start + offset
    magic, _, _, _, hashes, _, _, _, limit, size, kind, _, page_bits = struct.unpack_from(
        ">9I4B", data, directory
    )
    assert (magic, limit, size, kind) == (0xFADE0C02, start, 32, 2)
    page = 1 << page_bits
    pages = [data[at : min(at + page, limit)] for at in range(0, limit, page)]
    digests = b"".join(hashlib.sha256(content).digest() for content in pages)
    assert data[directory + hashes :].startswith(digests)
