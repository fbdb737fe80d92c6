# Made from openapi.yaml by `python bindings/generate`.

"""The operations that need an engine."""

from abc import ABC, abstractmethod
from typing import Any, Literal, Unpack, cast, overload

from . import _fields, schemas
from ._calls import File, call
from ._native import Service


class Searches(ABC):
    @abstractmethod
    def _service(self) -> Service: ...

    def solve(self, **fields: Unpack[_fields.SolveRequest]) -> schemas.SolveReply:
        """Play a position to the end."""
        return cast(schemas.SolveReply, call(self._service(), "solve", fields))

    def analyze(self, **fields: Unpack[_fields.AnalyzeRequest]) -> schemas.AnalyzeReply:
        """Score every move."""
        return cast(schemas.AnalyzeReply, call(self._service(), "analyze", fields))

    def move(self, **fields: Unpack[_fields.MoveRequest]) -> schemas.MoveReply:
        """Choose the engine's move."""
        return cast(schemas.MoveReply, call(self._service(), "move", fields))

    def outcome(self, **fields: Unpack[_fields.OutcomeRequest]) -> schemas.OutcomeReply:
        """Prove who wins."""
        return cast(schemas.OutcomeReply, call(self._service(), "outcome", fields))

    def opening(self, **fields: Unpack[schemas.OpeningRequest]) -> schemas.OpeningReply:
        """Make a random level opening."""
        return cast(schemas.OpeningReply, call(self._service(), "opening", fields))

    def explain(self, **fields: Unpack[_fields.ExplainRequest]) -> schemas.TurnReview:
        """Say how good a move is, and why."""
        return cast(schemas.TurnReview, call(self._service(), "explain", fields))

    def puzzle(self, **fields: Unpack[schemas.PuzzleRequest]) -> schemas.PuzzleReply:
        """Set an endgame puzzle."""
        return cast(schemas.PuzzleReply, call(self._service(), "puzzle", fields))

    @overload
    def review(  # type: ignore[overload-overlap]
        self, file: File | None = None, *, output: Literal["transcript", "pgn", "ggf", "sgf"], **fields: Any
    ) -> str: ...
    @overload
    def review(
        self, file: File | None = None, **fields: Unpack[schemas.ReviewRequest]
    ) -> schemas.ReviewReply: ...
    def review(self, file: File | None = None, **fields: Any) -> Any:
        """Review one game, from a `file`, the text `record`, or `moves`."""
        return call(self._service(), "review", fields, file)
