"""Fault rules, and their spelling in the engine's faults document."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class FaultRule:
    """Picks requests, and says what happens to them.

    Attributes:
        operation: Such as "PutItem". None matches every operation.
        table: None matches every table.
        skip: How many matching requests to let through first.
        times: How often to fire. None is for ever.
        probability: From 0 to 1, drawn from the seed given to `Database.set_faults`.
        error: One that AWS gives for the operation, such as "ThrottlingException".
        reason: The throttling or cancellation reason inside that error.
        unprocessed: How many of a batch's items or keys to leave unprocessed.
        drop_connection: Lose the connection before or after the request takes effect.
        delay_ms: Hold the reply back, in real time. The client's read timeout applies.
    """

    operation: str | None = None
    table: str | None = None
    skip: int | None = None
    times: int | None = None
    probability: float | None = None
    error: str | None = None
    reason: str | None = None
    unprocessed: int | None = None
    drop_connection: Literal["before", "after"] | None = None
    delay_ms: int | None = None


def to_document(fields: Mapping[str, object]) -> dict[str, object]:
    """The fields that are set, under camelCase names."""
    return {
        name[0] + name.title().replace("_", "")[1:]: value
        for name, value in fields.items()
        if value is not None
    }
