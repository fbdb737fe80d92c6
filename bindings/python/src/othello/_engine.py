import os
from collections.abc import Iterable
from functools import partial
from typing import Any, Unpack, cast, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _fields, schemas
from ._calls import File, TextOutput, call
from ._checks import as_boards, as_whole
from ._native import Service


class Engine:
    """Searches, for any number of threads at once. It pickles as its options, and works on after a fork.

    `threads` is the most that search at any moment, by default one for each core. `hash_mb` is the memory for
    tables. `books` are files of opening books, which are asked in this order before the embedded one.
    """

    __module__ = "othello"

    def __init__(
        self, *, threads: int | None = None, hash_mb: int = 64, books: Iterable[str | os.PathLike[str]] = ()
    ) -> None:
        self._options: dict[str, Any] = {
            "threads": None if threads is None else as_whole("threads", threads, 1, 1024),
            "hash_mb": as_whole("hash_mb", hash_mb, 1, 1 << 20),
            "books": [
                os.path.abspath(book) for book in ([books] if isinstance(books, str | os.PathLike) else books)
            ],
        }
        self._started = os.getpid(), Service(**self._options)

    def _service(self) -> Service:
        # A fork copies the tables and the locks in whatever state other threads had them.
        if self._started[0] != os.getpid():
            self._started = os.getpid(), Service(**self._options)
        return self._started[1]

    def __reduce__(self) -> tuple[partial["Engine"], tuple[()]]:
        return partial(Engine, **self._options), ()

    def __repr__(self) -> str:
        return f"Engine({', '.join(f'{name}={value!r}' for name, value in self._options.items())})"

    def move(self, **fields: Unpack[_fields.Move]) -> schemas.MoveReply:
        """The engine's move, at a `level` from 1 to 10."""
        return cast(schemas.MoveReply, call(self._service(), "move", fields))

    def analyze(self, **fields: Unpack[_fields.Analyze]) -> schemas.AnalyzeReply:
        """Every move's score."""
        return cast(schemas.AnalyzeReply, call(self._service(), "analyze", fields))

    def outcome(self, **fields: Unpack[_fields.Outcome]) -> schemas.OutcomeReply:
        """Who wins with perfect play."""
        return cast(schemas.OutcomeReply, call(self._service(), "outcome", fields))

    def solve(self, **fields: Unpack[_fields.Solve]) -> schemas.SolveReply:
        """The game played out: greedily, unless `policy` is "perfect"."""
        return cast(schemas.SolveReply, call(self._service(), "solve", fields))

    def opening(self, **fields: Unpack[schemas.OpeningRequest]) -> schemas.OpeningReply:
        """Random moves that leave the game level."""
        return cast(schemas.OpeningReply, call(self._service(), "opening", fields))

    @overload
    def review(self, file: File | None = None, *, output: TextOutput, **fields: Any) -> str: ...  # type: ignore[overload-overlap]
    @overload
    def review(
        self, file: File | None = None, **fields: Unpack[schemas.ReviewRequest]
    ) -> schemas.ReviewReply: ...
    def review(self, file: File | None = None, **fields: Any) -> Any:
        """What each move lost, in a game of a `file`, of the text `record`, or of `moves`."""
        return call(self._service(), "review", fields, file)

    def label(self, boards: ArrayLike, depth: int = 6) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        """The score of every action, (n, 65) with NaN where it is illegal; and which rows are proven, (n,).

        It looks `depth` moves ahead, and proves the last 12 to 22 moves of a game. A board gets the same
        label on every machine, whatever the options and the other rows.
        """
        scores, exact = self._service().label(as_boards(boards), as_whole("depth", depth, 1, 60))
        return scores.reshape(-1, 65), exact
