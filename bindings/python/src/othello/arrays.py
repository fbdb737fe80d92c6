"""Many games at once, in NumPy arrays.

Boards are uint64 (n, 2): the mover's discs and the opponent's. Bit 0 is a1, bit 7 is h1 and bit 63 is h8.
An action is the number of a square's bit, or `PASS`. Every step hands the turn over, so a forced pass is a
step too.
"""

from collections.abc import Iterable, Mapping
from itertools import repeat
from typing import Any, Final, NamedTuple, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native, schemas
from ._calls import File, contents
from ._checks import as_actions, as_boards, as_whole
from ._rules import legal_moves

PASS: Final = 64


def start(n: int) -> NDArray[np.uint64]:
    """So many boards before the first move."""
    return np.tile(np.array(_native.start(), np.uint64), (as_whole("n", n, 0, 2**40), 1))


def legal(boards: ArrayLike) -> NDArray[np.uint64]:
    """The squares that each mover can take, as bitboards: (n,)."""
    return _native.legal(as_boards(boards))


def masks(boards: ArrayLike) -> NDArray[np.bool_]:
    """The actions that `step` takes: (n, 65). With no square, or after the end, that is the pass."""
    return _native.masks(as_boards(boards)).reshape(-1, 65)


def planes(boards: ArrayLike) -> NDArray[np.bool_]:
    """The discs by row, column and side, the mover's first: (n, 8, 8, 2)."""
    return _native.planes(as_boards(boards)).reshape(-1, 8, 8, 2)


def step(boards: ArrayLike, actions: ArrayLike) -> NDArray[np.uint64]:
    """New boards, as the next movers see them. An illegal action raises a `Problem` that names its row."""
    boards = as_boards(boards)
    return _native.step(boards, as_actions(actions, len(boards))).reshape(-1, 2)


def random_actions(boards: ArrayLike, rng: np.random.Generator | None = None) -> NDArray[np.int64]:
    """One legal action for each board, all equally likely: (n,)."""
    boards = as_boards(boards)
    return _native.choose(boards, np.random.default_rng(rng).random(len(boards)))


def over(boards: ArrayLike) -> NDArray[np.bool_]:
    """Whether neither side can move: (n,)."""
    return _native.over(as_boards(boards))


def scores(boards: ArrayLike) -> NDArray[np.int32]:
    """Each mover's lead in discs if the game ended here, with the empty squares going to the leader: (n,)."""
    return _native.scores(as_boards(boards))


def pack(
    boards: Iterable[str | Mapping[str, Any]], to_move: str | Iterable[str] | None = None
) -> NDArray[np.uint64]:
    """Boards from positions of replies, or from texts. `to_move` is for texts that do not name their side."""
    if isinstance(boards, str | Mapping):
        raise TypeError("boards: expected several; one board is [board]")
    boards = list(boards)
    sides = list(repeat(to_move, len(boards)) if to_move is None or isinstance(to_move, str) else to_move)
    if len(sides) != len(boards):
        raise ValueError(
            f"to_move: expected one side, or one for each of {len(boards)} boards, not {len(sides)}"
        )
    return _native.pack(list(map(_as_text, range(len(boards)), boards, sides))).reshape(-1, 2)


def _as_text(row: int, board: object, side: object) -> tuple[str, str | None]:
    if isinstance(board, Mapping):
        if side is not None and side != board.get("to_move", side):
            raise ValueError(
                f"row {row}: the position says {board['to_move']!r} to move, but to_move is {side!r}"
            )
        return _as_text(row, board.get("board"), board.get("to_move", side))
    if isinstance(board, list) and all(isinstance(line, str) for line in board):
        board = "\n".join(board)
    if not isinstance(board, str) or not isinstance(side, str | None):
        raise TypeError(f"row {row}: expected a board and a side as text, not {board!r:.80} and {side!r:.80}")
    return board, side


def unpack(board: ArrayLike, to_move: schemas.Player = "black") -> schemas.State:
    """The position of one row, whose mover gets the colour `to_move`. Any operation takes it."""
    return legal_moves(board=_native.unpack(as_boards(cast(ArrayLike, [board])), to_move), to_move=to_move)


class Turns(NamedTuple):
    """A row for each move and pass of some games."""

    board: NDArray[np.uint64]
    """Before the move."""
    move: NDArray[np.uint8]
    """As an action."""
    game: NDArray[np.int32]
    """Its place in the file, from 1."""
    result: NDArray[np.float32]
    """The game's final score for this mover, or NaN if it is unfinished."""


def read(file: File, *, skip_bad_games: bool = False) -> Turns:
    """Every turn of a file of games in any format, given as its path or its bytes."""
    boards, moves, games, results = _native.read(contents(file), skip_bad_games)
    return Turns(boards.reshape(-1, 2), moves, games, results)
