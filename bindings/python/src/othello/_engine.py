import os
import secrets
from collections.abc import Iterable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._checks import as_boards, as_levels, as_whole
from ._native import Service
from ._searches import Searches


class Engine(Searches):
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

    def label(self, boards: ArrayLike, depth: int = 7) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        """The score of every action, (n, 65) with NaN where it is illegal; and which rows are proven, (n,).

        It looks `depth` moves ahead, and proves the last 12 to 22 moves of a game. A board gets the same
        label on every machine, whatever the options and the other rows.
        """
        scores, exact = self._service().label(as_boards(boards), as_whole("depth", depth, 1, 60))
        return scores.reshape(-1, 65), exact

    def shares(self, boards: ArrayLike) -> NDArray[np.float32]:
        """How often tournament players would choose every action, (n, 65), with 0 where it is illegal."""
        return self._service().shares(as_boards(boards)).reshape(-1, 65)

    def actions(self, boards: ArrayLike, level: ArrayLike, seed: int | None = None) -> NDArray[np.int64]:
        """The action on every board, (n,), of a `level` from 1 to 9 in tenths, or of one for each board.

        Row i plays as `move` does with `seed + i`, so equal boards go different ways. Without a seed, every
        call draws afresh.
        """
        rows = as_boards(boards)
        seed = secrets.randbits(32) if seed is None else as_whole("seed", seed, 0, 2**32 - 1)
        return self._service().actions(rows, as_levels(level, len(rows)), seed)
