"""A database's own boto3 clients and resources."""

from __future__ import annotations

import functools
import os
import threading
from typing import Any

import boto3
import botocore.session
from botocore import handlers
from botocore.config import Config

from dynaloop._boto import NO_SOCKET, OFFLINE, Callee, exchange, offline_session
from dynaloop._template import ClientTemplate, subclass


def _concerns_dynamodb(event: str) -> bool:
    """Events are named KIND.SERVICE.OPERATION, or docs.SECTION.SERVICE and so on."""
    service = event.split(".")[2 if event.startswith("docs.") else 1 :][:1]
    return service in ([], ["*"], ["dynamodb"], ["dynamodb-streams"])


class _Session(botocore.session.Session):
    """Leaves out the hooks that boto3 adds for other services."""

    def register(self, event_name: str, *args: Any, **kwargs: Any) -> None:
        if _concerns_dynamodb(event_name):
            super().register(event_name, *args, **kwargs)


class _Factory:
    """One a process, since reading the service model takes longer than a test."""

    def __init__(self) -> None:
        # Each client has a copy of every hook, and most of botocore's are for other services.
        core = offline_session(_Session, include_builtin_handlers=False)
        events = core.get_component("event_emitter")
        register = {
            (): events.register,
            (handlers.REGISTER_FIRST,): events.register_first,
            (handlers.REGISTER_LAST,): events.register_last,
        }
        for event, handler, *place in handlers.BUILTIN_HANDLERS:
            if _concerns_dynamodb(event):
                register[tuple(place)](event, handler)
        self._session = boto3.Session(botocore_session=core)
        self._lock = threading.Lock()  # Sessions are not thread-safe.
        self._template = functools.lru_cache(maxsize=32)(self._new_template)

    def client(self, service: str, region: str, config: Config | None, database: Callee) -> Any:
        if config is not None:
            merged: Any = config.merge(OFFLINE)
            return self._new_client(service, merged.region_name or region, merged, database)
        # botocore reads these while it makes a client. The endpoint's are overruled.
        names = [n for n in os.environ if n.startswith("AWS_") and "ENDPOINT_URL" not in n]
        return self._template(service, region, *((n, os.environ[n]) for n in names)).copy(database)

    @functools.cached_property
    def resource_classes(self) -> tuple[type, type]:
        """Of the service's resource, and of a table's."""
        resource = self._new("resource", "dynamodb", "us-east-1", OFFLINE)
        return type(resource), type(resource.Table("any"))

    def _new_template(self, service: str, region: str, *variables: object) -> ClientTemplate:
        blank: Any = object()
        return ClientTemplate(self._new_client(service, region, OFFLINE, blank), blank)

    def _new_client(self, service: str, region: str, config: Config, database: Callee) -> Any:
        client = self._new("client", service, region, config)
        handler = functools.partial(exchange, database, client.meta)
        client.meta.events.register_last("before-send", handler)
        return client

    def _new(self, kind: str, service: str, region: str, config: Config) -> Any:
        make = getattr(self._session, kind)
        with self._lock:
            return make(service, region, endpoint_url=NO_SOCKET, config=config)


@functools.cache
def _factory(pid: int) -> _Factory:
    return _Factory()


class Clients:
    """Makes one database's clients, and keeps those that have the default configuration."""

    def __init__(self, database: Callee, region: str) -> None:
        self._database = database
        self._region = region
        self._factory = _factory(os.getpid())
        self._kept: dict[str, Any] = {}

    def client(self, service: str, config: Config | None) -> Any:
        if config is not None:
            return self._new_client(service, config)
        if service not in self._kept:
            self._kept[service] = self._new_client(service, None)
        return self._kept[service]

    def resource(self, config: Config | None) -> Any:
        if config is not None:
            return self._new_resource(config)
        if "resource" not in self._kept:
            self._kept["resource"] = self._new_resource(None)
        return self._kept["resource"]

    def table(self, name: str) -> Any:
        """As `resource(None).Table(name)`, which would work out the table's class each time."""
        client = self.resource(None).meta.client
        return subclass(self._factory.resource_classes[1])(name, client=client)

    def _new_resource(self, config: Config | None) -> Any:
        client = self._new_client("dynamodb", config)
        return subclass(self._factory.resource_classes[0])(client=client)

    def _new_client(self, service: str, config: Config | None) -> Any:
        return self._factory.client(service, self._region, config, self._database)
