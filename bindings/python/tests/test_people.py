import numpy as np
import pytest

import othello
from othello import arrays


@pytest.fixture(scope="module")
def boards():
    """Every stage of some games, with their passes and their ends."""
    rng, steps = np.random.default_rng(1), [arrays.start(6)]
    while not arrays.over(steps[-1]).all():
        steps.append(arrays.step(steps[-1], arrays.random_actions(steps[-1], rng)))
    return np.concatenate(steps)


def action_of(move):
    return 64 if move == "pass" else "abcdefgh".index(move[0]) + 8 * (int(move[1]) - 1)


def test_shares_are_those_of_an_analysis(boards):
    engine = othello.Engine(threads=2)
    shares = engine.shares(boards)
    assert shares.dtype == np.float32 and not shares[~arrays.masks(boards)].any()
    assert np.allclose(shares.sum(axis=1), 1, atol=0.002)
    for board, row in list(zip(boards, shares, strict=True))[::7]:
        for ranked in engine.analyze(**arrays.unpack(board), depth=1)["ranking"]:
            assert row[action_of(ranked["move"])] == np.float32(ranked["share"])


def test_each_row_plays_as_its_level_does_with_the_next_seed(boards):
    engine = othello.Engine(threads=2)
    levels = np.resize(np.array([1, 2.3, 4.5, 6.1, 7], np.float32), len(boards))
    actions = engine.actions(boards, levels, seed=5)
    assert (actions == othello.Engine(threads=1).actions(boards, levels, seed=5)).all()
    assert (actions[arrays.over(boards)] == 64).all()
    for row in np.flatnonzero(~arrays.over(boards)).tolist():
        fields = {"level": float(levels[row]), "seed": 5 + row, "time_limit_ms": 60_000}
        assert actions[row] == action_of(engine.move(**arrays.unpack(boards[row]), **fields)["move"])


def test_equal_boards_and_calls_without_a_seed_go_different_ways():
    engine = othello.Engine(threads=1)
    actions = engine.actions(arrays.start(100), 3)
    assert set(actions.tolist()) == {19, 26, 37, 44}
    assert (actions != engine.actions(arrays.start(100), 3)).any()
    assert engine.actions([], 3).shape == (0,) and engine.shares([]).shape == (0, 65)


@pytest.mark.parametrize(
    ("level", "error", "message"),
    [
        (10, othello.Problem, "row 0: expected a level from 1 to 9 in tenths"),
        ([3, 3.55], othello.Problem, "row 1: .* not 3.55"),
        (np.nan, othello.Problem, "not NaN"),
        ([3], ValueError, "one for each board"),
        ("3", TypeError, "expected a number"),
        (True, TypeError, "expected a number"),
    ],
)
def test_a_bad_level_is_refused(level, error, message):
    with pytest.raises(error, match=message):
        othello.Engine(threads=1).actions(arrays.start(2), level)
