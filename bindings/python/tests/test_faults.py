import datetime
from types import SimpleNamespace

import boto3
import pytest
from botocore.config import Config
from botocore.exceptions import ClientError, ConnectionClosedError, ReadTimeoutError
from dynaloop import Error, FaultRule

ORDER = {"TableName": "orders", "Key": {"id": {"S": "1"}}}
ADD_ONE = {
    **ORDER,
    "UpdateExpression": "ADD visits :one",
    "ExpressionAttributeValues": {":one": {"N": "1"}},
    "ReturnValues": "ALL_NEW",
}


@pytest.fixture(params=["in process", "over HTTP"])
def connect(request, dynaloop_db, monkeypatch):
    """Makes a client that tries three times, and does not wait in between."""
    monkeypatch.setattr("botocore.endpoint.time", SimpleNamespace(sleep=lambda _: None))

    def make(mode="standard", attempts=3, **options):
        config = Config(retries={"mode": mode, "total_max_attempts": attempts}, **options)
        if request.param == "in process":
            return dynaloop_db.client(config)
        return boto3.client(
            "dynamodb",
            "us-east-1",
            endpoint_url=dynaloop_db.url,
            aws_access_key_id="test",
            aws_secret_access_key="test",
            config=config,
        )

    return make


@pytest.mark.parametrize("mode", ["legacy", "standard"])
@pytest.mark.parametrize(
    "error",
    ["ProvisionedThroughputExceededException", "ThrottlingException", "InternalServerError"],
)
def test_boto3_retries_and_raises_once_attempts_run_out(dynaloop_db, connect, mode, error):
    client = connect(mode)
    dynaloop_db.set_faults(FaultRule("UpdateItem", table="orders", times=5, error=error))
    with pytest.raises(ClientError) as raised:
        client.update_item(**ADD_ONE)
    assert raised.value.response["Error"]["Code"] == error
    assert dynaloop_db.fired_counts() == [3]

    reply = client.update_item(**ADD_ONE)
    assert reply["ResponseMetadata"]["RetryAttempts"] == 2
    assert reply["Attributes"]["visits"] == {"N": "1"}


@pytest.mark.parametrize(("moment", "visits"), [("before", "1"), ("after", "2")])
def test_a_retry_repeats_a_write_whose_reply_was_lost(dynaloop_db, connect, moment, visits):
    dynaloop_db.set_faults(FaultRule(times=1, drop_connection=moment))
    assert connect().update_item(**ADD_ONE)["Attributes"]["visits"] == {"N": visits}


def test_a_connection_that_always_drops_reaches_the_caller(dynaloop_db, connect):
    dynaloop_db.set_faults(FaultRule(drop_connection="before"))
    with pytest.raises(ConnectionClosedError):
        connect().get_item(**ORDER)
    assert dynaloop_db.fired_counts() == [3]


def test_a_delay_trips_the_read_timeout(dynaloop_db, connect):
    dynaloop_db.set_faults(FaultRule("GetItem", delay_ms=30_000))
    with pytest.raises(ReadTimeoutError):
        connect(attempts=1, read_timeout=0.05).get_item(**ORDER)


def test_the_batch_writer_resends_what_was_unprocessed(dynaloop_db, order_ids):
    dynaloop_db.set_faults(FaultRule("BatchWriteItem", times=2, unprocessed=3))
    with dynaloop_db.table("orders").batch_writer() as batch:
        for number in range(10, 20):
            batch.put_item(Item={"id": str(number)})
    assert len(order_ids(dynaloop_db)) == 12
    assert dynaloop_db.fired_counts() == [2]


def test_the_engine_takes_every_setting_and_no_arguments_clear_them(dynaloop_db, order_ids):
    dynaloop_db.set_faults(
        FaultRule("Query", skip=1, probability=0.5, error="ThrottlingException"),
        seed=7,
        index_lag_ms=500,
        stale_read_ms=1,
        enforce_capacity=True,
        max_page_items=1,
        transition_ms=5,
        hold_expired=True,
    )
    assert len(order_ids(dynaloop_db)) == 1
    dynaloop_db.set_faults()
    assert (len(order_ids(dynaloop_db)), dynaloop_db.fired_counts()) == (2, [])


def test_a_misspelt_fault_is_refused_with_the_nearest_name(dynaloop_db):
    with pytest.raises(Error, match="ThrottlingException"):
        dynaloop_db.set_faults(FaultRule("GetItem", error="ThrotlingException"))


def test_items_expire_when_the_frozen_clock_is_advanced(dynaloop_db, order_ids):
    dynaloop_db.freeze_clock()
    start = dynaloop_db.now()
    dynaloop_db.table("orders").put_item(Item={"id": "3", "expires": int(start.timestamp()) + 60})
    dynaloop_db.advance_clock(30)
    assert order_ids(dynaloop_db) == ["1", "2", "3"]
    dynaloop_db.advance_clock(datetime.timedelta(days=1))
    assert dynaloop_db.now() - start == datetime.timedelta(days=1, seconds=30)
    assert order_ids(dynaloop_db) == ["1", "2"]
