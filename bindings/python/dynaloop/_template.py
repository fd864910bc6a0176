"""Copies a boto3 client, which is many times quicker than making one.

A copy has its own hooks, configuration, retry state and class, so that nothing a test does to it
reaches another. It shares only code, constants, and what botocore has read from its data files.
"""

from __future__ import annotations

import enum
import io
import pickle
import random
import threading
import types
import weakref
from typing import Any

from botocore import UNSIGNED
from botocore.endpoint_provider import EndpointProvider, ParameterDefinition
from botocore.errorfactory import ClientExceptionsFactory
from botocore.httpsession import URLLib3Session
from botocore.loaders import Loader
from botocore.model import ServiceModel

_SHARED = (
    str,
    enum.Enum,
    type,
    types.FunctionType,
    type(UNSIGNED),
    type(threading.Lock()),
    random.Random,  # The global one, for pauses between retries.
    ClientExceptionsFactory,
    EndpointProvider,
    Loader,
    ParameterDefinition,
    ServiceModel,
    URLLib3Session,  # No request gets as far as that.
)


def subclass(kind: type) -> Any:
    """A class that looks like `kind`, and can be patched without changing it."""
    return type(kind.__name__, (kind,), {"__module__": kind.__module__})


class _Pickler(pickle.Pickler):
    """Writes an index into `shared` in place of each object that is not to be copied."""

    def __init__(self, file: io.BytesIO, shared: list[object]) -> None:
        super().__init__(file, pickle.HIGHEST_PROTOCOL)
        self._shared = shared
        self._indexes = {id(each): index for index, each in enumerate(shared)}

    def persistent_id(self, value: object) -> int | None:
        if id(value) not in self._indexes and issubclass(type(value), _SHARED):
            self._indexes[id(value)] = len(self._shared)
            self._shared.append(value)
        return self._indexes.get(id(value))

    def reducer_override(self, value: Any) -> Any:
        if type(value) in weakref.ProxyTypes:
            return weakref.proxy, (value.__repr__.__self__,)
        return NotImplemented


class _Unpickler(pickle.Unpickler):
    def __init__(self, data: bytes, shared: list[object]) -> None:
        super().__init__(io.BytesIO(data))
        # A method in Python would be most of the time of a copy.
        self.persistent_load = shared.__getitem__  # type: ignore[method-assign]


class ClientTemplate:
    def __init__(self, client: Any, blank: object) -> None:
        """Wherever `client` holds `blank`, a copy holds the value that it was made with."""
        client._user_agent_creator.to_string()  # It keeps the result for every copy.
        self._class = type(client)
        # The last only remembers what older names of events are called now.
        self._shared = [client, blank, client.meta.events._alias_name_cache]
        file = io.BytesIO()
        _Pickler(file, self._shared).dump(vars(client))
        self._attributes = file.getvalue()

    def copy(self, value: object) -> Any:
        client = object.__new__(subclass(self._class))
        vars(client).update(_Unpickler(self._attributes, [client, value, *self._shared[2:]]).load())
        return client
