"""The requests that take a position, with room for the rest of a State, as in `engine.move(**state)`."""

from typing import TypedDict

from . import schemas


class _Ignored(TypedDict, total=False):
    status: object
    winner: object
    discs: object
    legal_moves: object
    played: object


class Position(schemas.PositionRequest, _Ignored): ...


class Play(schemas.PlayRequest, _Ignored): ...


class Script(schemas.ScriptRequest, _Ignored): ...


class Explorer(schemas.ExplorerRequest, _Ignored): ...


class Picture(schemas.PictureRequest, _Ignored): ...


class Move(schemas.MoveRequest, _Ignored): ...


class Analyze(schemas.AnalyzeRequest, _Ignored): ...


class Outcome(schemas.OutcomeRequest, _Ignored): ...


class Solve(schemas.SolveRequest, _Ignored): ...
