"""A call on its way to the native module, and its reply on the way back."""

import json
import os
from collections.abc import Mapping
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias

from ._native import Service, is_encoding

File: TypeAlias = str | PathLike[str] | bytes
"""A path, or the bytes of a file."""


class Position(dict[str, Any]):
    """Any part of a reply that has a `board` and `to_move`. A notebook shows it as a picture."""

    __module__ = "othello"

    def _repr_svg_(self) -> str:
        picture: str = call(
            rules(), "board.svg", {"board": self["board"], "to_move": self["to_move"], "size": 280}
        )
        return picture


@cache
def rules() -> Service:
    """The service for whatever needs no search."""
    return Service(1, 1, [])


def call(service: Service, name: str, fields: Mapping[str, object], file: File | None = None) -> Any:
    games = None if file is None else contents(file)
    if codec := _pythons_own(fields.get("encoding")):
        games = games and games.decode(codec).encode()
        fields = {**fields, "encoding": "utf-8"}
    media_type, body = service.answer(name, json.dumps(fields, allow_nan=False, default=_plain), games)
    text = body.decode()
    if media_type == "application/json":
        return _decode(text)
    if media_type == "application/x-ndjson":
        return [json.loads(line) for line in text.split("\n") if line]
    return text


def contents(file: File) -> bytes:
    if isinstance(file, bytes | bytearray | memoryview):
        return bytes(file)
    if isinstance(file, str) and not os.path.exists(file):
        raise FileNotFoundError(f"there is no file {file!r:.80}; give a game's text as bytes, or as record=")
    return Path(file).read_bytes()


def _pythons_own(encoding: object) -> str | None:
    """The name, if it is that of an encoding which Python knows and the service does not."""
    if not isinstance(encoding, str) or is_encoding(encoding):
        return None
    try:
        "".encode(encoding)
    except (LookupError, ValueError):
        return None
    return encoding


def _plain(value: Any) -> Any:
    """NumPy's numbers and arrays as Python's."""
    if isinstance(value, bytes | PathLike):
        raise TypeError("a field cannot be a path or bytes; give a file of games as file=")
    if not hasattr(value, "tolist"):
        raise TypeError(f"a field cannot be a {type(value).__name__}; expected a number, a text or a list")
    return value.tolist()


_decode = json.JSONDecoder(
    object_hook=lambda part: Position(part) if isinstance(part.get("board"), list) else part
).decode
