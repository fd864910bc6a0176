"""A private database, with its clients, clock, faults and request log."""

from __future__ import annotations

import contextlib
import dataclasses
import datetime
import functools
import os
import weakref
from collections.abc import Iterator
from typing import TYPE_CHECKING, cast

from dynaloop._faults import FaultRule, to_document
from dynaloop._native import DatabaseHandle, EmulatorHandle
from dynaloop._request_log import LoggedRequest

if TYPE_CHECKING:
    from botocore.config import Config
    from mypy_boto3_dynamodb import DynamoDBClient, DynamoDBServiceResource
    from mypy_boto3_dynamodb.service_resource import Table
    from mypy_boto3_dynamodbstreams import DynamoDBStreamsClient

    from dynaloop._boto import Clients


class Database:
    """Comes from `Emulator.new_database` or `fork`. Safe to use from many threads."""

    def __init__(
        self,
        emulator: EmulatorHandle,
        source: DatabaseHandle | None,
        region: str,
        siblings: weakref.WeakSet[Database],
    ) -> None:
        self._handle = DatabaseHandle(emulator, source)
        self._region = region
        self._siblings = siblings
        siblings.add(self)

    def client(self, config: Config | None = None) -> DynamoDBClient:
        """A boto3 client that uses no socket. Its retries, timeouts and checksums work as ever."""
        return cast("DynamoDBClient", self._clients.client("dynamodb", config))

    def streams_client(self, config: Config | None = None) -> DynamoDBStreamsClient:
        """Like `client`, for DynamoDB Streams."""
        return cast("DynamoDBStreamsClient", self._clients.client("dynamodbstreams", config))

    def resource(self, config: Config | None = None) -> DynamoDBServiceResource:
        """Like `client`, for boto3's resource interface."""
        return cast("DynamoDBServiceResource", self._clients.resource(config))

    def table(self, name: str) -> Table:
        """Short for `resource().Table(name)`."""
        return self.resource().Table(name)

    @functools.cached_property
    def _clients(self) -> Clients:
        # pytest imports this package in every run, and boto3 is slow to import.
        from dynaloop._boto import Clients

        return Clients(self._handle, self._region)

    @functools.cached_property
    def url(self) -> str:
        """An endpoint for any SDK or process. The first use starts a loopback listener."""
        return self._handle.url()

    @property
    def env(self) -> dict[str, str]:
        """Variables that point an AWS SDK or the AWS CLI at `url`, with dummy credentials."""
        return {
            "AWS_ENDPOINT_URL_DYNAMODB": self.url,
            "AWS_ENDPOINT_URL_DYNAMODB_STREAMS": self.url,
            "AWS_IGNORE_CONFIGURED_ENDPOINT_URLS": "false",
            "AWS_ACCESS_KEY_ID": "dynaloop",
            "AWS_SECRET_ACCESS_KEY": "dynaloop",
            "AWS_REGION": self._region,
            "AWS_DEFAULT_REGION": self._region,
            "AWS_EC2_METADATA_DISABLED": "true",
        }

    @contextlib.contextmanager
    def activate(self) -> Iterator[Database]:
        """Sends here the DynamoDB calls of code that makes its own client.

        It puts `env` into `os.environ`, and redirects botocore's DynamoDB clients in this
        process, even those made earlier. A client for another open database is left alone.
        """
        from dynaloop._redirect import redirect

        environment = self.env
        saved = {name: os.environ[name] for name in environment if name in os.environ}
        os.environ.update(environment)
        try:
            with redirect(self._handle, self.url):
                yield self
        finally:
            for name in environment:
                os.environ.pop(name, None)
            os.environ.update(saved)

    def fork(self) -> Database:
        """A private copy of this database as it is now, with its clock but not its faults."""
        return Database(self._handle.emulator, self._handle, self._region, self._siblings)

    def reset(self) -> None:
        """Puts the database back to how it started, clock and faults included."""
        self._handle.control("POST", "reset", {})

    def now(self) -> datetime.datetime:
        """The database's own time, in UTC. Expiry, streams, tokens and faults follow it."""
        seconds = self._handle.control("POST", "clock", {})["now"]
        return datetime.datetime.fromtimestamp(seconds, datetime.timezone.utc)

    def advance_clock(self, by: datetime.timedelta | float) -> None:
        """Moves the clock on by a timedelta or by seconds. What falls due is done at once."""
        seconds = by.total_seconds() if isinstance(by, datetime.timedelta) else by
        self._handle.control("POST", "clock", {"advanceSeconds": seconds})

    def freeze_clock(self) -> None:
        """Stops the clock, so that only `advance_clock` moves it."""
        self._handle.control("POST", "clock", {"frozen": True})

    def resume_clock(self) -> None:
        """Lets a frozen clock run on from where it stands."""
        self._handle.control("POST", "clock", {"frozen": False})

    def set_faults(
        self,
        *rules: FaultRule,
        seed: int | None = None,
        index_lag_ms: int | None = None,
        stale_read_ms: int | None = None,
        enforce_capacity: bool | None = None,
        max_page_items: int | None = None,
        transition_ms: int | None = None,
        hold_expired: bool | None = None,
    ) -> None:
        """Replaces the faults. With no arguments, clears them.

        Args:
            seed: Makes the rules' probabilities repeat.
            index_lag_ms: How far global secondary indexes trail their table.
            stale_read_ms: How far reads without ConsistentRead trail writes.
            enforce_capacity: Throttle at each table's and index's throughput.
            max_page_items: Cut Query and Scan pages short.
            transition_ms: How long CREATING, UPDATING and DELETING last.
            hold_expired: Keep items readable after their time to live.

        Raises:
            Error: An operation or error is unknown. The message has the nearest valid name.
        """
        fields = {
            "seed": seed,
            "index_lag_ms": index_lag_ms,
            "stale_read_ms": stale_read_ms,
            "enforce_capacity": enforce_capacity,
            "max_page_items": max_page_items,
            "transition_ms": transition_ms,
            "hold_expired": hold_expired,
            "rules": [to_document(dataclasses.asdict(rule)) for rule in rules],
        }
        self._handle.control("PUT", "faults", to_document(fields))

    def fired_counts(self) -> list[int]:
        """How often each of the present rules has fired, in the rules' order."""
        return [rule["fired"] for rule in self._handle.control("GET", "faults").get("rules", [])]

    def requests(self) -> list[LoggedRequest]:
        """The latest requests, from every client and over `url`, oldest first."""
        names = [field.name for field in dataclasses.fields(LoggedRequest)]
        entries = self._handle.control("GET", "requests")["requests"]
        return [LoggedRequest(*map(entry.get, names)) for entry in entries]

    def close(self) -> None:
        """Drops the database. Its clients raise `Error` from then on."""
        self._handle.close()

    def __enter__(self) -> Database:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<dynaloop.Database {self._handle.name}>"
