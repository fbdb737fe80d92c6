# Made from openapi.yaml by `python bindings/generate`.

"""The requests that take a position, with room for the rest of a State, as in `engine.move(**state)`."""

from typing import TypedDict

from . import schemas


class _Ignored(TypedDict, total=False):
    status: object
    winner: object
    discs: object
    legal_moves: object
    played: object


class PositionRequest(schemas.PositionRequest, _Ignored): ...


class PlayRequest(schemas.PlayRequest, _Ignored): ...


class ScriptRequest(schemas.ScriptRequest, _Ignored): ...


class SolveRequest(schemas.SolveRequest, _Ignored): ...


class AnalyzeRequest(schemas.AnalyzeRequest, _Ignored): ...


class MoveRequest(schemas.MoveRequest, _Ignored): ...


class OutcomeRequest(schemas.OutcomeRequest, _Ignored): ...


class ExplainRequest(schemas.ExplainRequest, _Ignored): ...


class ExplorerRequest(schemas.ExplorerRequest, _Ignored): ...


class PictureRequest(schemas.PictureRequest, _Ignored): ...
