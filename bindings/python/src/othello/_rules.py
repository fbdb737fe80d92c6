"""The operations that need no engine."""

from typing import Any, Literal, Unpack, cast, overload

from . import _fields, schemas
from ._calls import File, TextOutput, call, rules


def legal_moves(**fields: Unpack[_fields.Position]) -> schemas.State:
    """The state of a position, with its legal moves."""
    return cast(schemas.State, call(rules(), "legal-moves", fields))


def play(**fields: Unpack[_fields.Play]) -> schemas.PlayReply:
    """The position after some moves."""
    return cast(schemas.PlayReply, call(rules(), "play", fields))


def script(**fields: Unpack[_fields.Script]) -> schemas.ScriptReply:
    """The output of a script of commands."""
    return cast(schemas.ScriptReply, call(rules(), "script", fields))


def explorer(**fields: Unpack[_fields.Explorer]) -> schemas.ExplorerReply:
    """The name of the opening, and the book's scores."""
    return cast(schemas.ExplorerReply, call(rules(), "explorer", fields))


def board_svg(**fields: Unpack[_fields.Picture]) -> str:
    """A picture of a position."""
    return cast(str, call(rules(), "board.svg", fields))


@overload
def replay(file: File | None = None, *, output: TextOutput, **fields: Any) -> str: ...  # type: ignore[overload-overlap]
@overload
def replay(file: File | None = None, **fields: Unpack[schemas.ReplayRequest]) -> schemas.ReplayReply: ...
def replay(file: File | None = None, **fields: Any) -> Any:
    """The games of a `file` or of the text `record`, also in another format."""
    return call(rules(), "replay", fields, file)


@overload
def positions(file: File | None = None, *, output: Literal["csv"], **fields: Any) -> str: ...  # type: ignore[overload-overlap]
@overload
def positions(
    file: File | None = None, **fields: Unpack[schemas.PositionsRequest]
) -> list[schemas.PositionRow | schemas.FailedGame]: ...
def positions(file: File | None = None, **fields: Any) -> Any:
    """A row for each turn of some games. A bad game is one row with its `error`."""
    return call(rules(), "positions", fields, file)
