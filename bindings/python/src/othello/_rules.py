# Made from openapi.yaml by `python bindings/generate`.

"""The operations that need no engine."""

from typing import Any, Literal, Unpack, cast, overload

from . import _fields, schemas
from ._calls import File, call, rules

__all__ = ["board_svg", "explorer", "games", "legal_moves", "play", "positions", "replay", "script"]


def legal_moves(**fields: Unpack[_fields.PositionRequest]) -> schemas.State:
    """List the legal moves."""
    return cast(schemas.State, call(rules(), "legal-moves", fields))


def play(**fields: Unpack[_fields.PlayRequest]) -> schemas.PlayReply:
    """Play one move or several."""
    return cast(schemas.PlayReply, call(rules(), "play", fields))


def script(**fields: Unpack[_fields.ScriptRequest]) -> schemas.ScriptReply:
    """Run a command script."""
    return cast(schemas.ScriptReply, call(rules(), "script", fields))


@overload
def replay(  # type: ignore[overload-overlap]
    file: File | None = None, *, output: Literal["transcript", "pgn", "ggf", "sgf"], **fields: Any
) -> str: ...
@overload
def replay(file: File | None = None, **fields: Unpack[schemas.ReplayRequest]) -> schemas.ReplayReply: ...
def replay(file: File | None = None, **fields: Any) -> Any:
    """Replay a file of game records, from a `file`, the text `record`, or `moves`."""
    return call(rules(), "replay", fields, file)


def games(file: File | None = None, **fields: Unpack[schemas.GamesRequest]) -> schemas.GamesReply:
    """List the games of a file, from a `file`, the text `record`, or `moves`."""
    return cast(schemas.GamesReply, call(rules(), "games", fields, file))


@overload
def positions(  # type: ignore[overload-overlap]
    file: File | None = None, *, output: Literal["csv"], **fields: Any
) -> str: ...
@overload
def positions(
    file: File | None = None, **fields: Unpack[schemas.PositionsRequest]
) -> list[schemas.PositionRow | schemas.FailedGame]: ...
def positions(file: File | None = None, **fields: Any) -> Any:
    """Make a table of every turn, from a `file`, the text `record`, or `moves`."""
    return call(rules(), "positions", fields, file)


def explorer(**fields: Unpack[_fields.ExplorerRequest]) -> schemas.ExplorerReply:
    """Name the opening, and count the games."""
    return cast(schemas.ExplorerReply, call(rules(), "explorer", fields))


def board_svg(**fields: Unpack[_fields.PictureRequest]) -> str:
    """Draw a position."""
    return cast(str, call(rules(), "board.svg", fields))
