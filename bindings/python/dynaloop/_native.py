"""The functions of dynaloop/c.h, with handles that no use from Python can turn into a crash."""

from __future__ import annotations

import copy
import ctypes
import functools
import json
import os
import sys
import threading
import weakref
from collections.abc import Sequence
from ctypes import POINTER, byref, c_char_p, c_int, c_size_t, c_uint, c_void_p
from pathlib import Path
from typing import TYPE_CHECKING, Any, Callable, NamedTuple
from urllib.parse import quote

if TYPE_CHECKING:
    from dynaloop._race import Race


class Error(Exception):
    """A file that does not load, a misspelt fault, a closed database.

    DynamoDB's own errors come from boto3, as they do on AWS.
    """


class Reply(NamedTuple):
    status: int  # 0 when a fault dropped the connection.
    body: bytes
    crc32: int
    request_id: str
    delay_ms: int


class _CReply(ctypes.Structure):
    _fields_ = [
        ("status", c_int),
        ("body", c_void_p),
        ("size", c_size_t),
        ("crc32", c_uint),
        ("request_id", c_char_p),
        ("delay_ms", c_uint),
    ]


class _COption(ctypes.Structure):
    _fields_ = [("name", c_char_p), ("value", c_char_p)]


@functools.cache
def _library() -> ctypes.CDLL:
    names = {"darwin": "libdynaloop.dylib", "win32": "dynaloop.dll"}
    name = names.get(sys.platform, "libdynaloop.so")
    library = ctypes.CDLL(str(Path(__file__).with_name(name)))
    reply, handle, text = POINTER(_CReply), c_void_p, c_char_p
    signatures: dict[str, tuple[Any, list[Any]]] = {
        "open": (reply, [POINTER(_COption), c_size_t, POINTER(handle)]),
        "close": (None, [handle]),
        "listen": (reply, [handle]),
        "request": (reply, [handle, text, text, text, text, text, c_size_t]),
        "database_open": (reply, [handle, text, POINTER(handle)]),
        "database_close": (None, [handle]),
        "database_call": (reply, [handle, text, text, text, c_size_t]),
        "cost_report": (reply, [text]),
        "reply_free": (None, [reply]),
    }
    for suffix, signature in signatures.items():
        function = getattr(library, f"dynaloop_{suffix}")
        function.restype, function.argtypes = signature
    return library


def _take(pointer: Any) -> Reply:
    if not pointer:
        raise MemoryError
    try:
        reply = pointer.contents
        body = ctypes.string_at(reply.body, reply.size)
        request_id = (reply.request_id or b"").decode()
        return Reply(reply.status, body, reply.crc32, request_id, reply.delay_ms)
    finally:
        _library().dynaloop_reply_free(pointer)


def _text_or_raise(reply: Reply) -> str:
    text = reply.body.decode(errors="replace")
    if reply.status != 200:
        raise Error(json.loads(text).get("message", text))
    return text


def cost_report(folder: Path) -> str:
    """The report of the tests that left their costs in `folder`, as JSON."""
    return _text_or_raise(_take(_library().dynaloop_cost_report(os.fsencode(folder))))


class _Pointer:
    """A C handle. ctypes lets go of the GIL, so freeing waits for the last call that uses it."""

    def __init__(self, kind: str, value: c_void_p, free: Callable[[c_void_p], None]) -> None:
        self._kind, self._value, self._free = kind, value, free
        self._lock = threading.Lock()
        self._users = 1  # The owner, until it closes.
        self._pid = os.getpid()
        self.closed = False

    @property
    def inherited(self) -> bool:
        # After fork() the listener's threads are gone, perhaps with locks held, and whatever the
        # child wrote would be lost to the parent.
        return self._pid != os.getpid()

    def __enter__(self) -> c_void_p:
        if self.inherited:
            raise Error(
                f"This {self._kind} lives in the parent process. Read the database's url or "
                "env before forking, and make the child's client from that."
            )
        with self._lock:
            if self.closed:
                raise Error(f"This {self._kind} is closed. Was it kept from an earlier test?")
            self._users += 1
        return self._value

    def __exit__(self, *exception: object) -> None:
        with self._lock:
            self._users -= 1
            last = self._users == 0
        if last:
            self._free(self._value)

    def close(self) -> None:
        """Called once, by the owner's finalizer."""
        self.closed = True
        if not self.inherited:
            self.__exit__()


class EmulatorHandle:
    def __init__(self, options: Sequence[tuple[str, str]]) -> None:
        for name, value in options:
            if "\0" in value:
                raise Error(f"The {name} option {value!r} holds a NUL character.")
        pairs = [_COption(name.encode(), os.fsencode(value)) for name, value in options]
        handle = c_void_p()
        array = (_COption * len(pairs))(*pairs)
        _text_or_raise(_take(_library().dynaloop_open(array, len(pairs), byref(handle))))
        self.pointer = _Pointer("emulator", handle, _library().dynaloop_close)
        self.close = weakref.finalize(self, self.pointer.close)

    def listen(self) -> str:
        with self.pointer as handle:
            return _text_or_raise(_take(_library().dynaloop_listen(handle)))

    def request(
        self, method: str, path: str, body: bytes, target: bytes | None, region: bytes | None
    ) -> Reply:
        with self.pointer as handle:
            return _take(
                _library().dynaloop_request(
                    handle, method.encode(), path.encode(), target, region, body, len(body)
                )
            )

    def control(
        self, method: str, route: str, document: object = None, *, missing_ok: bool = False
    ) -> Any:
        body = b"" if document is None else json.dumps(document).encode()
        reply = self.request(method, f"/_dynaloop/{route}", body, None, None)
        return None if missing_ok and reply.status == 404 else json.loads(_text_or_raise(reply))


# By the name of the database that a race is on, and by that of its fork.
races: dict[str, Race] = {}


class DatabaseHandle:
    def __init__(self, emulator: EmulatorHandle, source: DatabaseHandle | None) -> None:
        handle = c_void_p()
        source_name = source.name.encode() if source else None
        with emulator.pointer as parent, (source or emulator).pointer:
            reply = _library().dynaloop_database_open(parent, source_name, byref(handle))
        self.name: str = _text_or_raise(_take(reply))
        self.emulator = emulator
        self._url: str | None = None
        self.pointer: _Pointer = _Pointer("database", handle, _library().dynaloop_database_close)
        self.close: Callable[[], object] = weakref.finalize(self, self.pointer.close)
        self.role_path: str = source.role_path if source else ""  # Empty, or /as/ROLE.
        self._owner: DatabaseHandle | None = None

    def view(self, role: str) -> DatabaseHandle:
        """The same database, held to a role. It keeps this handle alive, and closes nothing."""
        view = copy.copy(self)
        view.role_path = f"/as/{quote(role, safe='')}"
        view._owner = self._owner or self
        view.close = lambda: None
        return view

    def call(self, target: bytes, region: bytes, body: bytes) -> Reply:
        with self.pointer as handle:
            if race := races.get(self.name):
                return race.call(lambda fork: self._post(fork, target, region, body))
            if self.role_path:
                return self._post(self.name, target, region, body)
            return _take(_library().dynaloop_database_call(handle, target, region, body, len(body)))

    def _post(self, name: str, target: bytes, region: bytes, body: bytes) -> Reply:
        return self.emulator.request("POST", f"/db/{name}{self.role_path}", body, target, region)

    def control(
        self, method: str, route: str, document: object = None, *, missing_ok: bool = False
    ) -> Any:
        with self.pointer:
            path = f"databases/{self.name}/{route}"
            return self.emulator.control(method, path, document, missing_ok=missing_ok)

    def url(self) -> str:
        return (self._owner or self)._url_without_role() + self.role_path

    def withdraw_url(self) -> None:
        """From now on, a client that was given this URL follows the active database."""
        _by_url.pop(self._url or "", None)

    def _url_without_role(self) -> str:
        if self._url is None:
            with self.pointer:
                self._url = f"{self.emulator.listen()}/db/{self.name}"
            _by_url[self._url] = self
        return self._url


_by_url: weakref.WeakValueDictionary[str, DatabaseHandle] = weakref.WeakValueDictionary()


def is_open_url(url: str) -> bool:
    database = _by_url.get(url) or _by_url.get(url.rpartition("/as/")[0])
    return database is not None and not database.pointer.closed


@functools.cache
def _attach(pid: int, server: str) -> EmulatorHandle:
    return EmulatorHandle([("url", server)])


class DatabaseAtUrl:
    """A database that child processes can call too: by its handle where that works, else by URL."""

    def __init__(self, url: str, handle: DatabaseHandle | None = None) -> None:
        self.url = url
        self.name = handle.name if handle else ""
        self._handle = handle

    def call(self, target: bytes, region: bytes, body: bytes) -> Reply:
        if self._handle and not self._handle.pointer.inherited:
            return self._handle.call(target, region, body)
        server, mark, name = self.url.rpartition("/db/")
        return _attach(os.getpid(), server).request("POST", mark + name, body, target, region)
