import json
from xml.etree import ElementTree

import pytest

FAILING = """
def test_ship(dynaloop_db):
    dynaloop_db.table("orders").delete_item(
        Key={"id": "2"},
        ConditionExpression="#s = :s",
        ExpressionAttributeNames={"#s": "state"},
        ExpressionAttributeValues={":s": "paid"},
    )

def test_passing(dynaloop_db):
    dynaloop_db.table("orders").scan()
"""


@pytest.fixture
def project(pytester, shop):
    for file in shop:
        (pytester.path / file.name).write_bytes(file.read_bytes())
    pytester.makepyprojecttoml(
        f"[tool.pytest.ini_options]\ndynaloop_load = {json.dumps([file.name for file in shop])}"
    )
    return pytester


def test_every_test_under_xdist_has_its_own_seeded_database(project, monkeypatch):
    project.makepyfile("""
        import boto3, pytest

        @pytest.mark.parametrize("number", range(8))
        def test_takes_the_order(dynaloop_env, number):
            orders = boto3.resource("dynamodb").Table("orders")
            orders.delete_item(Key={"id": "1"}, ConditionExpression="attribute_exists(id)")
    """)
    monkeypatch.chdir(project.mkdir("elsewhere"))
    project.runpytest_subprocess("-n", "2", project.path).assert_outcomes(passed=8)


def test_a_baseline_made_in_code_is_built_once_and_forked(pytester):
    pytester.makeconftest("""
        import pytest

        @pytest.fixture(scope="session")
        def dynaloop_baseline(dynaloop_baseline):
            dynaloop_baseline.client().create_table(
                TableName="users",
                KeySchema=[{"AttributeName": "id", "KeyType": "HASH"}],
                AttributeDefinitions=[{"AttributeName": "id", "AttributeType": "S"}],
                BillingMode="PAY_PER_REQUEST",
            )
            return dynaloop_baseline
    """)
    pytester.makepyfile("""
        import pytest

        @pytest.mark.parametrize("number", range(2))
        def test_drops_the_table(dynaloop_db, number):
            assert dynaloop_db.requests() == []
            dynaloop_db.table("users").delete()
    """)
    pytester.runpytest_subprocess().assert_outcomes(passed=2)


def test_a_client_that_was_given_the_baselines_url_follows_the_tests(project):
    project.makepyfile("""
        import os, boto3, pytest

        made = []

        @pytest.fixture(scope="session")
        def dynaloop_baseline(dynaloop_baseline):
            with dynaloop_baseline.activate():
                url = os.environ["AWS_ENDPOINT_URL_DYNAMODB"]
                made.append(boto3.resource("dynamodb", endpoint_url=url).Table("orders"))
            return dynaloop_baseline

        @pytest.mark.parametrize("number", range(2))
        def test_writes(dynaloop_env, number):
            made[0].put_item(Item={"id": "new"}, ConditionExpression="attribute_not_exists(id)")
            assert "Item" in dynaloop_env.table("orders").get_item(Key={"id": "new"})
    """)
    project.runpytest_subprocess().assert_outcomes(passed=2)


def test_parameters_and_the_region_come_from_the_configuration(project):
    project.makepyfile("""
        def test_arn(dynaloop_db):
            assert ":eu-west-1:" in dynaloop_db.table("sales").table_arn
    """)
    project.runpytest_subprocess(
        "-odynaloop_load=template.yaml",
        "-odynaloop_parameters=OrdersName=sales",
        "-odynaloop_region=eu-west-1",
    ).assert_outcomes(passed=1)


def test_a_table_may_be_given_with_a_path_that_starts_at_the_configuration(project, monkeypatch):
    project.makefile(".csv", more="id\n007\n")
    project.makepyfile("""
        def test_seeded(dynaloop_db):
            assert dynaloop_db.table("orders").scan()["Items"] == [{"id": "007"}]
    """)
    monkeypatch.chdir(project.mkdir("elsewhere"))
    load = "-odynaloop_load=template.yaml orders=more.csv"
    project.runpytest_subprocess(load, "..").assert_outcomes(passed=1)


def test_xdist_workers_share_a_running_server_and_its_baseline(pytester, dynaloop_db, monkeypatch):
    monkeypatch.setenv("DYNALOOP_URL", dynaloop_db.url.split("/db/")[0])
    pytester.makepyfile("""
        import boto3, pytest

        @pytest.mark.parametrize("number", range(4))
        def test_takes_the_order(dynaloop_env, number):
            orders = boto3.resource("dynamodb").Table("orders")
            orders.delete_item(Key={"id": "1"}, ConditionExpression="attribute_exists(id)")
    """)
    pytester.runpytest_subprocess("-n", "2").assert_outcomes(passed=4)


def test_files_are_not_ignored_for_a_running_server(project):
    project.makepyfile("def test_nothing(dynaloop_db): pass")
    result = project.runpytest_subprocess("-odynaloop_url=http://127.0.0.1:0")
    result.stdout.fnmatch_lines(["dynaloop: load cannot be used with the running server*"])


def test_exports_go_to_the_configured_folder(project):
    bucket = project.mkdir("s3") / "reports"
    bucket.mkdir()
    project.makepyfile("""
        def test_export(dynaloop_db):
            client, arn = dynaloop_db.client(), dynaloop_db.table("orders").table_arn
            on = {"PointInTimeRecoveryEnabled": True}
            client.update_continuous_backups(TableName=arn, PointInTimeRecoverySpecification=on)
            client.export_table_to_point_in_time(TableArn=arn, S3Bucket="reports")
            assert dynaloop_db.requests()[-1].request["S3Bucket"] == "reports"
    """)
    project.runpytest_subprocess("-odynaloop_s3_dir=s3").assert_outcomes(passed=1)
    assert list(bucket.glob("AWSDynamoDB/*/manifest-summary.json"))


def test_a_bad_file_is_reported_without_a_traceback(project):
    project.makepyfile("def test_nothing(dynaloop_db): pass")
    (project.path / "seed.json").write_text('{"orders": [')
    result = project.runpytest_subprocess()
    result.assert_outcomes(errors=1)
    result.stdout.fnmatch_lines(["dynaloop: *seed.json*"])
    result.stdout.no_fnmatch_line("*_native.py*")


@pytest.mark.parametrize("options", [["--tb=short"], ["-n", "1", "--show-capture=no"]], ids=str)
def test_a_failure_carries_its_requests_and_their_explanations(project, options):
    project.makepyfile(FAILING)
    result = project.runpytest_subprocess("--junitxml=report.xml", *options)
    result.assert_outcomes(passed=1, failed=1)
    failure = ElementTree.parse(project.path / "report.xml").find(".//failure").text
    for report in (result.stdout.str(), failure):
        _, requests = report.split("dynaloop: last requests")
        assert "DeleteItem orders -> ConditionalCheckFailedException" in requests
        assert "発送済み" in requests
        assert "Scan" not in requests
