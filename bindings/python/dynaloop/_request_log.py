"""An entry of a database's request log."""

from __future__ import annotations

import textwrap
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class LoggedRequest:
    """One request and how it ended.

    Attributes:
        error: The error's type, such as "ConditionalCheckFailedException".
        message: The error's message.
        explanation: Why it failed or found nothing, which DynamoDB would not tell.
        request: The request's parsed JSON, or a string with its start if it was long.
    """

    operation: str
    table: str | None
    error: str | None
    message: str | None
    explanation: str | None
    request: Any

    def __str__(self) -> str:
        text = f"{self.operation} {self.table}" if self.table else self.operation
        if self.error:
            text += f" -> {self.error}: {self.message}"
        if self.explanation:
            text += "\n" + textwrap.indent(self.explanation, "    ")
        return text
