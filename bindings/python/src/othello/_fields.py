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


class _IgnoredWithStates(_Ignored, total=False):
    states: object


class PositionRequest(schemas.PositionRequest, _IgnoredWithStates): ...


class PlayRequest(schemas.PlayRequest, _Ignored): ...


class ScriptRequest(schemas.ScriptRequest, _IgnoredWithStates): ...


class SolveRequest(schemas.SolveRequest, _IgnoredWithStates): ...


class AnalyzeRequest(schemas.AnalyzeRequest, _IgnoredWithStates): ...


class MoveRequest(schemas.MoveRequest, _IgnoredWithStates): ...


class OutcomeRequest(schemas.OutcomeRequest, _IgnoredWithStates): ...


class ExplainRequest(schemas.ExplainRequest, _IgnoredWithStates): ...


class ExplorerRequest(schemas.ExplorerRequest, _IgnoredWithStates): ...


class PictureRequest(schemas.PictureRequest, _IgnoredWithStates): ...
