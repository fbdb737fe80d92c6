import numpy as np
import pytest

import othello
from othello import arrays

SHORTEST_GAME = "d3c3b3d2e1d6d7e3f4"


def action_of(move):
    return arrays.PASS if move == "pass" else "abcdefgh".index(move[0]) + 8 * (int(move[1]) - 1)


def test_bit_0_is_a1_and_bit_7_is_h1():
    assert arrays.pack(["X------O" + "-" * 55 + "O"], "white").tolist() == [[1 << 7 | 1 << 63, 1]]
    assert arrays.start(2).tolist() == [[1 << 28 | 1 << 35, 1 << 27 | 1 << 36]] * 2


def test_every_function_agrees_with_the_operations(games):
    boards = games.reshape(-1, 2)
    actions = arrays.random_actions(boards, np.random.default_rng(2))
    functions = arrays.legal, arrays.masks, arrays.planes, arrays.over, arrays.scores
    rows = zip(boards, actions, arrays.step(boards, actions), *(f(boards) for f in functions), strict=True)
    seen = set()
    for board, action, after, legal, mask, planes, over, score in rows:
        state = arrays.unpack(board, "white")
        moves = {action_of(move["move"]): move for move in state["legal_moves"]}
        assert legal == sum(1 << square for square in moves)
        assert np.flatnonzero(mask).tolist() == (list(moves) or [arrays.PASS])
        assert planes.tolist() == [[[cell == "W", cell == "B"] for cell in row] for row in state["board"]]
        assert over == (state["status"] == "game_over")
        lead = state["discs"]["white"] - state["discs"]["black"]
        assert score == lead + np.sign(lead) * state["discs"]["empty"]
        expected = arrays.pack([othello.play(**state, move=moves[action])])[0] if moves else board[::-1]
        assert after.tolist() == expected.tolist()
        seen.add(state["status"])
    assert seen == {"playing", "must_pass", "game_over"}


def test_random_actions_are_even_and_follow_their_seed():
    first, second = (arrays.random_actions(arrays.start(4000), np.random.default_rng(5)) for _ in range(2))
    squares, counts = np.unique(first, return_counts=True)
    assert squares.tolist() == [19, 26, 37, 44]
    assert counts.min() > 900
    assert (first == second).all()


def test_a_batch_that_threads_share_keeps_its_order_and_names_its_first_bad_row(games):
    boards = games.reshape(-1, 2)
    many = np.tile(boards, (50, 1))
    assert (arrays.masks(many) == np.tile(arrays.masks(boards), (50, 1))).all()
    many[[130_000, 131_073]] = 1
    with pytest.raises(othello.Problem, match="^row 130000: both sides have a disc on a1$"):
        arrays.legal(many)


@pytest.mark.parametrize(
    "respell",
    [np.asfortranarray, np.ndarray.tolist, lambda b: b.view(np.int64), lambda b: b.astype(">u8")],
)
def test_boards_may_come_in_any_layout(games, respell):
    assert (arrays.planes(respell(games[50, ::2])) == arrays.planes(games[50])[::2]).all()


@pytest.mark.parametrize("kind", [np.uint8, np.int16, np.uint64, object])
def test_actions_may_be_any_integers(kind):
    expected = arrays.pack([othello.play(moves="f5"), othello.play(moves="d3")])
    assert (arrays.step(arrays.start(2), np.array([37, 19], kind)) == expected).all()


def test_no_boards_give_no_rows(engine):
    assert arrays.step([], []).shape == (0, 2)
    assert arrays.planes(arrays.start(0)).shape == (0, 8, 8, 2)
    assert engine.label([])[0].shape == (0, 65)


@pytest.mark.parametrize(
    ("actions", "error", "words"),
    [
        ([19, 0], othello.Problem, r"row 1: the action 0 \(a1\) is not legal; expected 19 \(d3\), 26"),
        ([64, 19], othello.Problem, r"row 0: the action 64 \(pass\) is not legal"),
        (np.array([19, 256 + 19]), othello.Problem, "row 1: the action 275 is not legal"),
        (np.array([19, -1]), othello.Problem, "row 1: the action -1 is not legal"),
        ([19, 26.0], TypeError, "row 1: expected a whole number from 0 to 64, not 26.0"),
        ([19, "d3"], TypeError, "row 1: expected a whole number"),
        ([19], ValueError, r"in the shape \(2,\), not \(1,\)"),
        (19, ValueError, "one for each board"),
    ],
)
def test_a_bad_action_is_named(actions, error, words):
    with pytest.raises(error, match=words):
        arrays.step(arrays.start(2), actions)


@pytest.mark.parametrize(
    ("boards", "error", "words"),
    [
        ([[1, 2], [6, 3]], othello.Problem, "row 1: both sides have a disc on b1"),
        ([[1, 2], [3]], ValueError, "row 1: expected the mover's discs and the opponent's"),
        ([[1, 2], [2**64, 0]], ValueError, "row 1: expected a whole number"),
        ([1, 2], ValueError, r"one board is \[board]"),
        (np.zeros((3, 8, 8), np.uint64), ValueError, r"expected the shape \(n, 2\), not \(3, 8, 8\)"),
        (np.zeros((1, 2)), TypeError, "not float64"),
        (np.zeros((1, 2), np.int32), TypeError, "not int32"),
    ],
)
def test_a_bad_board_is_named(engine, boards, error, words):
    for function in arrays.masks, engine.label:
        with pytest.raises(error, match=words):
            function(boards)


def test_a_bad_text_is_named():
    with pytest.raises(othello.Problem, match="^row 1: ") as caught:
        arrays.pack(["start", "XO"], "black")
    assert (caught.value.code, caught.value.body["index"]) == ("invalid_board", 1)
    with pytest.raises(ValueError, match="^row 0: the position says 'white' to move"):
        arrays.pack([othello.play(moves="f5")], "black")


def test_a_file_gives_each_turn_with_its_game_and_result(tmp_path):
    path = tmp_path / "games.txt"
    path.write_text(f"{SHORTEST_GAME}\n\nf5a1\n\nf5d6\n", "utf-16")
    with pytest.raises(othello.Problem, match="line 3"):
        arrays.read(path)
    turns = arrays.read(str(path), skip_bad_games=True)
    assert turns.game.tolist() == [1] * 9 + [3] * 2
    assert turns.move[-3:].tolist() == [action_of("f4"), action_of("f5"), action_of("d6")]
    np.testing.assert_equal(turns.result[-4:], [-64, 64, np.nan, np.nan])
    assert (arrays.step(turns.board[:8], turns.move[:8]) == turns.board[1:9]).all()
