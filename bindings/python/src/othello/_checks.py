"""Arguments as the native module takes them. Nothing is rounded, wrapped or broadcast."""

from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray


def as_whole(name: str, value: object, least: int, most: int) -> int:
    is_whole = isinstance(value, int | np.integer) and not isinstance(value, bool)
    if is_whole and least <= (number := int(cast(int, value))) <= most:
        return number
    error = ValueError if is_whole else TypeError
    raise error(f"{name}: expected a whole number from {least} to {most}, not {value!r:.80}")


def as_boards(boards: ArrayLike) -> NDArray[np.uint64]:
    # Left to itself, NumPy makes floats of a list that has both large and small numbers.
    array = np.asarray(boards, None if hasattr(boards, "__array__") else object)
    if array.shape == (0,):
        return np.empty((0, 2), np.uint64)
    if array.dtype == object and array.ndim in (1, 2) and np.ndim(array[0]):
        array = np.array([_pair(row, pair) for row, pair in enumerate(array)], np.uint64)
    if array.ndim != 2 or array.shape[1] != 2:
        advice = "one board is [board]" if array.shape == (2,) else "arrays.pack reads boards as text"
        raise ValueError(f"boards: expected the shape (n, 2), not {array.shape}; {advice}")
    # PyTorch and many tables have only signed numbers, with the same bits.
    if array.dtype.kind not in "ui" or array.dtype.itemsize != 8:
        raise TypeError(f"boards: expected uint64 or int64, not {array.dtype}, which cannot hold 64 squares")
    return np.require(array, np.uint64, ["C", "A"])


def _pair(row: int, pair: Any) -> list[int]:
    if np.shape(np.asarray(pair, object)) != (2,):
        raise ValueError(f"row {row}: expected the mover's discs and the opponent's, not {pair!r:.80}")
    return [as_whole(f"row {row}", bits, -(2**63), 2**64 - 1) % 2**64 for bits in pair]


def as_actions(actions: ArrayLike, rows: int) -> NDArray[np.int64]:
    array = np.asarray(actions, None if hasattr(actions, "__array__") else object)
    if array.shape != (rows,):
        raise ValueError(f"actions: expected one for each board, in the shape ({rows},), not {array.shape}")
    if array.dtype.kind not in "ui":
        array = np.array([as_whole(f"row {row}", action, 0, 64) for row, action in enumerate(array.tolist())])
    return np.require(array, np.int64, ["C", "A"])


def as_levels(level: ArrayLike, rows: int) -> NDArray[np.float64]:
    """One number stands for every row."""
    array = np.asarray(level)
    if array.dtype.kind not in "uif":
        raise TypeError(f"level: expected a number or an array of them, not {level!r:.80}")
    if array.shape not in ((), (rows,)):
        raise ValueError(
            f"level: expected one number, or one for each board in the shape ({rows},), not {array.shape}"
        )
    return np.full(rows, array, np.float64)
