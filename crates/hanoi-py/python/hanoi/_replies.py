"""Whatever is handed in as a reply, as the engine takes it."""

import json
from collections.abc import Iterable, Mapping, Set
from itertools import islice

from ._engine import Step

_MOST_ITEMS = 1 << 24


class Unreadable(Exception):
    """Says why a value is no reply."""


def as_bytes(reply: object) -> bytes:
    """Anything that is not text is read as the JSON that it is."""
    if isinstance(reply, bytes | bytearray | memoryview):
        return bytes(reply)
    if isinstance(reply, str):
        return reply.encode(errors="replace")
    if not isinstance(reply, Iterable):
        raise _of_type(reply)
    try:
        return json.dumps(reply, default=_plain, ensure_ascii=False).encode(errors="replace")
    except (TypeError, ValueError, RecursionError, OverflowError) as why:
        raise Unreadable(f"This {type(reply).__name__} cannot be read as moves: {why}.") from why


def _plain(value: object) -> object:
    if isinstance(value, Step):
        return [value.disk, value.source, value.target]
    # NumPy's arrays and numbers, and those of the libraries that follow it.
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    # A set has no order.
    if not isinstance(value, Iterable) or isinstance(value, Set | bytes):
        raise _of_type(value)
    items = list(islice(value, _MOST_ITEMS + 1))
    if len(items) > _MOST_ITEMS:
        raise Unreadable(f"This {type(value).__name__} is longer than the limit, {_MOST_ITEMS}.")
    return items


def _of_type(value: object) -> Unreadable:
    return Unreadable(f"A value of type {type(value).__name__} cannot be read as moves.")
