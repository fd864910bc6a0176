"""Each limit on a file: one at it loads, and one past it is refused at once."""

import gzip
import json
import sqlite3
import struct

import pytest
from conftest import KB, MB, REFUSAL_SECONDS, TABLE, Emulator

HEAVY = "over 64 MB"
STEPS = "over 2,000,000 steps"
CIRCLE = "round in a circle"
DEEP = "nested more than 128 deep"
RESOURCE = {"Type": "AWS::DynamoDB::Table", "Properties": TABLE}
YAML_TEMPLATE = f"Resources:\n  T: {json.dumps(RESOURCE)}\n"


@pytest.fixture
def load(tmp_path):
    """Loads one file, beside the table if it holds items."""

    def load(name, content):
        if name.startswith("things"):
            (tmp_path / "table.json").write_text(json.dumps(TABLE))
        if isinstance(content, dict):
            content = json.dumps(content)
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        with Emulator(load=tmp_path if name.startswith("things") else path) as emulator:
            if emulator.opening.status == 200:
                assert emulator.call("ListTables").accepted()["TableNames"]
        path.unlink()
        return emulator.opening

    return load


def gzip_bomb(start, filler, megabytes):
    return gzip.compress(start) + gzip.compress(filler * (MB // len(filler))) * megabytes


def zstd_frame(start, filler=b" ", megabytes=0, window_log=17):
    """RFC 8878: a raw block, then blocks of one byte repeated."""

    def block(kind, size, last=0):
        return struct.pack("<I", last | kind << 1 | size << 3)[:3]

    head = b"\x28\xb5\x2f\xfd\x00" + bytes([(window_log - 10) << 3])
    runs = (block(1, 128 * KB) + filler) * (8 * megabytes)
    return head + block(0, len(start)) + start + runs + block(0, 0, last=1)


def template(name, **sections):
    """A template whose table has the name that `name` evaluates to."""
    resource = {**RESOURCE, "Properties": {**TABLE, "TableName": name}}
    return {**sections, "Resources": {"T": resource, **sections.get("Resources", {})}}


def loops(levels, body, values=10):
    for level in range(levels):
        body = {f"Fn::ForEach::L{level}": [f"V{level}", list(map(str, range(values))), body]}
    return body


def service(name, **custom):
    return {"service": "s", "provider": {}, "custom": custom, "resources": template(name)}


@pytest.mark.parametrize("name", ["t.json", "t.yaml"])
def test_values_may_nest_128_deep(load, name):
    def nest(levels):
        return json.dumps(template("things", Metadata="@")).replace(
            '"@"', "[" * levels + "]" * levels
        )

    load(name, nest(127)).accepted()
    load(name, nest(128)).refused(DEEP)
    load(name, nest(2_000_000)).refused(DEEP)


@pytest.mark.parametrize("level", ["- ", "? ", "{a: ", "- !If "])
def test_no_nesting_of_yaml_overflows_the_stack(load, level):
    load("t.yaml", level * (4 * MB // len(level))).refused("t.yaml:1")


def test_an_item_as_deep_as_a_file_allows_is_refused_as_an_item(load):
    load("things.json", '{"pk":"a","a":' + "[" * 127 + "]" * 127 + "}").refused("Nesting Levels")


def test_a_yaml_file_may_be_4_mb(load):
    load("t.yaml", (YAML_TEMPLATE + "#").ljust(4 * MB)).accepted()
    load("t.yaml", (YAML_TEMPLATE + "#").ljust(4 * MB + 1)).refused("4 MB at most")
    load("t.yaml.gz", gzip_bomb(b"#", b" ", 4096)).refused("4 MB at most")


def test_aliases_may_come_to_64_mb(load):
    def aliases(count):
        return f"{YAML_TEMPLATE}A: &a {'x' * MB}\nB: [{', '.join(['*a'] * count)}]"

    load("t.yaml", aliases(62)).accepted()
    load("t.yaml", aliases(63)).refused(HEAVY)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (
            lambda: (
                "a0: &a0 x\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(99))
            ),
            HEAVY,
        ),
        (
            lambda: "a0: &a0 x\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(999)),
            DEEP,
        ),
        (lambda: "a: &a [*a]", "inside its own anchor"),
        (lambda: f"a: &a {'x' * MB}\nb: &b 1\n" + "*a : *b\n" * 300_000, HEAVY),
        (lambda: f"a: &a {dict.fromkeys(range(9999), 1)}\nb:\n" + "  <<: *a\n" * 250, "merges"),
        (lambda: f"%TAG !e! {'x' * MB}\n---\n" + "- !e!a b\n" * 300_000, "tags"),
    ],
    ids=["doubling", "chain", "circle", "as keys", "merges", "tag prefix"],
)
def test_yaml_that_multiplies_is_refused(load, content, cause):
    load("t.yaml", content()).refused(cause)


def test_a_file_of_items_may_be_longer_than_any_one_value(load):
    spaced_item = zstd_frame(b'{"pk":"a"}', megabytes=40)
    load("things.jsonl.zst", spaced_item * 2).accepted()


@pytest.mark.parametrize(("start", "filler"), [(b"", b" "), (b'{"pk":0.', b"1"), (b'{"', b"x")])
def test_a_value_of_gigabytes_is_refused_however_well_it_is_compressed(load, start, filler):
    load("things.json.gz", gzip_bomb(start, filler, 4096)).refused(HEAVY)
    load("things.json.zst", zstd_frame(start, filler, 4096)).refused(HEAVY)


def test_the_templates_of_one_load_may_take_512_mb(tmp_path):
    def open_with(count):
        for number in range(count):
            start, end = json.dumps(template(f"t-{number}", Metadata="@")).encode().split(b"@")
            content = zstd_frame(start, b"x", 60) + zstd_frame(end)
            (tmp_path / f"{number}.json.zst").write_bytes(content)
        with Emulator(load=tmp_path) as emulator:
            return emulator.opening

    open_with(8).accepted()
    # It has to read that much first, so this refusal has no deadline.
    refusal = open_with(9)
    assert refusal.status == 400 and "more than 512 MB" in refusal.text


def test_a_file_of_over_100_000_definitions_is_refused(load):
    load("t.json", json.dumps(TABLE) + "\n{}" * 100_000).refused("over 100,000 JSON values")


def test_a_list_or_map_may_have_a_million_entries(load):
    load("t.json", {**template("things"), "Metadata": [0] * 999_999}).accepted()
    load("t.json", {**template("things"), "Metadata": [0] * 10**6}).refused("1,000,000 entries")
    load("things.json.gz", gzip_bomb(b"{", b'"":{},', 4096)).refused("1,000,000 entries")


def test_an_item_of_many_megabytes_is_refused_before_it_is_sent(load):
    content = gzip_bomb(b'{"pk":"a","a":"', b"x", 20) + gzip.compress(b'"}')
    load("things.json.gz", content).refused("over 400 KB")


def test_a_zstd_window_may_be_128_mb(load):
    load("things.json.zst", zstd_frame(b'{"pk":"a"}', window_log=27)).accepted()
    load("things.json.zst", zstd_frame(b'{"pk":"a"}', window_log=28)).refused("over 128 MB")


def test_references_may_go_100_deep(load):
    def chain(length):
        conditions = {f"C{n}": {"Condition": f"C{n + 1}"} for n in range(length)}
        name = {"Fn::If": ["C0", "things", "others"]}
        return template(name, Conditions={**conditions, f"C{length}": True})

    load("t.json", chain(95)).accepted()
    load("t.json", chain(96)).refused("over 100 deep")
    load("t.json", template({"Ref": "T"})).refused(CIRCLE)
    load("t.json", template({"Fn::Sub": "${T.Arn}"})).refused(CIRCLE)


def test_a_template_may_make_as_many_tables_as_an_account_can_have(load):
    table = {**RESOURCE, "Properties": {**TABLE, "TableName": {"Fn::Sub": "t-${V0}-${V1}"}}}
    load("t.json", {"Resources": loops(2, {"T${V0}x${V1}": table}, values=50)}).accepted()


def nest(function, levels, core):
    for _ in range(levels):
        core = function(core)
    return core


def each_time(value, **sections):
    """A template that evaluates `value` a million times."""
    stack = {"Type": "AWS::CloudFormation::Stack", "Properties": {"TemplateURL": value}}
    return {**sections, "Resources": loops(6, {"S": stack})}


LONG = {"P": {"Type": "String", "Default": "x" * MB}}
WIDE = dict.fromkeys(map(str, range(150_000)), 0)


@pytest.mark.parametrize(
    "content",
    [
        lambda: template(nest(lambda x: {"Fn::Sub": ["${a}${a}", {"a": x}]}, 40, "x")),
        lambda: template(nest(lambda x: {"Fn::Join": [x, [""] * 9]}, 40, "x")),
        lambda: template(nest(lambda x: {"Fn::Base64": x}, 90, "x")),
        lambda: template(nest(lambda x: {"Fn::ToJsonString": [x]}, 45, '"')),
        lambda: template({"Fn::Split": ["x", "x" * (3 * MB)]}),
        lambda: {"Resources": loops(30, {})},
        lambda: {"Resources": loops(30, {"T": RESOURCE})},
        lambda: {"Resources": loops(30, {"R": {"Type": "x" * MB}})},
        lambda: each_time({"Fn::Not": [{"Ref": "P"}]}, Parameters=LONG),
        lambda: each_time({"Fn::Split": ["x" * MB + "y", "x" * (2 * MB)]}),
        lambda: each_time({"Ref": "P"}, Parameters={"P": {"Default": "a", **WIDE}}),
        lambda: each_time(
            {"Ref": "P"}, Parameters={"P": {"Default": "a", "AllowedValues": [*WIDE]}}
        ),
        lambda: service(
            "${self:custom.a0}",
            a40="x",
            **{f"a{n}": f"${{self:custom.a{n + 1}}}" * 2 for n in range(40)} | {"a25": "x"},
        ),
        lambda: service("${" * 500_000 + "}" * 500_000),
        lambda: service("${" + "a:b," * 500_000 + "}"),
    ],
    ids=[
        *("Sub", "Join", "Base64", "ToJsonString", "Split"),
        *("empty loops", "tables", "long type", "long parameter", "long delimiter"),
        *("wide map", "allowed values", "variables", "nested variables", "alternatives"),
    ],
)
def test_a_template_that_multiplies_is_refused(load, content):
    load("t.json", content()).refused(STEPS)


def test_stacks_that_include_themselves_are_refused(load, tmp_path):
    def stack(url):
        return {"Type": "AWS::CloudFormation::Stack", "Properties": {"TemplateURL": url}}

    padding = "Metadata:\n" + "- a\n" * 50_000
    load("t.yaml", f"{padding}Resources:\n  S: {stack('t.yaml')}").refused(CIRCLE)
    for level in range(30):
        twice = dict.fromkeys("AB", stack(f"{level + 1}.json"))
        (tmp_path / f"{level}.json").write_text(json.dumps({"Resources": twice}))
    load("t.json", {"Resources": {"S": stack("0.json")}}).refused(STEPS)


def test_the_deepest_stack_may_hold_the_deepest_yaml(load, tmp_path):
    for level in range(45):
        stack = {
            "Type": "AWS::CloudFormation::Stack",
            "Properties": {"TemplateURL": f"{level + 1}.yaml"},
        }
        (tmp_path / f"{level}.yaml").write_text(json.dumps({"Resources": {"S": stack}}))
    (tmp_path / "45.yaml").write_text(YAML_TEMPLATE + "Metadata:\n" + "- " * 127)
    load("t.yaml", (tmp_path / "0.yaml").read_text()).accepted()


def test_a_cloud_assembly_that_includes_itself_is_refused(load):
    stage = {"type": "cdk:cloud-assembly", "properties": {"directoryName": "."}}
    load("manifest.json", {"version": "1", "artifacts": {"A": stage}}).refused(CIRCLE)


def test_folders_may_nest_64_deep_and_link_in_circles(tmp_path):
    deepest = tmp_path.joinpath(*"d" * 64)
    deepest.mkdir(parents=True)
    (deepest / "table.json").write_text(json.dumps(TABLE))
    (deepest.parent / "up").symlink_to(tmp_path)
    (deepest.parent / "self").symlink_to("self")
    with Emulator(load=tmp_path) as emulator:
        assert emulator.call("ListTables").accepted() == {"TableNames": ["things"]}
    (deepest / "d").mkdir()
    Emulator(load=tmp_path).opening.refused("more than 64 deep")


@pytest.mark.parametrize(
    ("schema", "cause"),
    [
        (
            "CREATE VIEW dm AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n)"
            " SELECT * FROM n",
            "shared-local-instance.db",
        ),
        (
            "CREATE TABLE dm (a); INSERT INTO dm VALUES (1);"
            " ALTER TABLE dm ADD TableInfo AS (printf('%.*c', 900000000, 'x'))",
            "is generated",
        ),
    ],
    ids=["endless view", "generated column"],
)
def test_an_sqlite_file_runs_no_long_program(tmp_path, schema, cause):
    path = tmp_path / "shared-local-instance.db"
    connection = sqlite3.connect(path)
    connection.executescript(schema)
    connection.close()
    Emulator(load=path).opening.refused(cause)


def test_an_sqlite_row_of_over_64_mb_is_refused(tmp_path):
    path = tmp_path / "shared-local-instance.db"
    connection = sqlite3.connect(path)
    connection.executescript(f"CREATE TABLE dm AS SELECT zeroblob({64 * MB + 1}) AS TableInfo")
    connection.close()
    Emulator(load=path).opening.refused("over 64 MB")


def test_a_faults_file_may_be_16_mb(tmp_path):
    path = tmp_path / "faults.json.gz"
    path.write_bytes(gzip.compress(b"{}".ljust(16 * MB), 1))
    with Emulator(faults=path) as emulator:
        emulator.opening.accepted()
    path.write_bytes(gzip_bomb(b"{}", b" ", 4096))
    Emulator(faults=path).opening.refused("16 MB")


def import_object(folder, key, content, form="CSV"):
    """Returns the ended job and its log of errors."""
    path = folder / "bucket" / key
    path.parent.mkdir(parents=True)
    path.write_bytes(content)
    request = {
        "S3BucketSource": {"S3Bucket": "bucket"},
        "InputFormat": form,
        "InputCompressionType": "GZIP",
        "TableCreationParameters": TABLE,
    }
    with Emulator(s3_dir=folder) as emulator:
        reply = emulator.call("ImportTable", request)
        if reply.status != 200:
            return reply, ""
        assert reply.seconds < REFUSAL_SECONDS
        arn = reply.accepted()["ImportTableDescription"]["ImportArn"]
        job = emulator.call("DescribeImport", {"ImportArn": arn}).accepted()
    log = "".join(path.read_text() for path in folder.glob(".import-errors/*"))
    return job["ImportTableDescription"], log


@pytest.mark.parametrize("filler", [b"x", b",", b"\n"])
def test_a_csv_row_may_be_4_mb(tmp_path, filler):
    job, log = import_object(tmp_path, "a", gzip_bomb(b"pk\nfirst\n", filler, 4096))
    assert job["ImportedItemCount"] == 1
    assert "the row is over 4 MB" in log


def test_a_long_csv_header_is_not_repeated_for_each_row(tmp_path):
    content = gzip.compress(b"pk," + b"x" * (3 * MB) + b"\n" + b"a,b\n" * 50_000)
    job, log = import_object(tmp_path, "a", content)
    assert job["ErrorCount"] == 50_000
    assert len(log.splitlines()) == 10_000


def test_an_object_may_lie_as_deep_as_a_key_of_1024_bytes_allows(tmp_path):
    job, _ = import_object(tmp_path, "d/" * 511 + "aa", gzip.compress(b"pk\na"))
    assert job["ImportedItemCount"] == 1


def test_ion_is_refused_unread(tmp_path):
    reply, _ = import_object(tmp_path, "a", gzip_bomb(b"", b"[", 4096), form="ION")
    reply.refused("ION")
