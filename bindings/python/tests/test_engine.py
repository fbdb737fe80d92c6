import json
import multiprocessing
import os
import pickle
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from IPython.core.formatters import DisplayFormatter
from test_arrays import action_of

import othello
from othello import arrays

DAY_MS = 86_400_000


def test_labels_are_the_scores_of_the_analysis(engine, games):
    boards = games[20, :8]
    scores, exact = engine.label(boards, depth=4)
    assert (scores.dtype, exact.tolist()) == (np.float32, [False] * 8)
    for board, row in zip(boards, scores, strict=True):
        state = arrays.unpack(board)
        ranking = engine.analyze(**state, depth=4, book=False, time_limit_ms=DAY_MS)["ranking"]
        expected = {action_of(move["move"]): move["estimate"] for move in ranking}
        assert {action: row[action] for action in np.flatnonzero(~np.isnan(row))} == pytest.approx(
            expected, abs=0.01
        )


def test_late_labels_are_proven_and_have_the_pass(engine, games):
    boards = games[52:].reshape(-1, 2)
    boards = boards[~arrays.over(boards)]
    scores, exact = engine.label(boards, depth=1)
    assert exact.all()
    assert (np.isnan(scores) != arrays.masks(boards)).all()
    assert not np.isnan(scores[:, arrays.PASS]).all()
    proofs = [engine.solve(**arrays.unpack(board), policy="perfect")["score"] for board in boards]
    assert np.nanmax(scores, axis=1).tolist() == proofs


def test_labels_depend_on_neither_the_options_nor_the_other_rows(engine, games):
    boards = games[:50, 0]
    backwards = othello.Engine(threads=3, hash_mb=1).label(boards[::-1])[0]
    np.testing.assert_equal(backwards[::-1], engine.label(boards)[0])


@pytest.mark.parametrize(
    "work",
    [
        lambda engine: engine.solve(moves="f5d6", policy="perfect", time_limit_ms=DAY_MS),
        lambda engine: engine.analyze(moves="f5d6", book=False, time_limit_ms=DAY_MS),
        lambda engine: engine.review(moves="f5d6c3", book=False, time_limit_ms=DAY_MS),
        lambda engine: engine.label(arrays.start(99), depth=50),
    ],
    ids=["solve", "analyze", "review", "label"],
)
def test_ctrl_c_stops_endless_work(work):
    """The timer's thread could not even send the signal unless the search had let go of the interpreter."""
    engine = othello.Engine(threads=2)
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
        work(engine)
    assert engine.analyze(moves="f5", depth=2, time_limit_ms=DAY_MS)["finished"]


def test_threads_share_one_engine(engine, games):
    with ThreadPoolExecutor(4) as pool:
        parts = list(pool.map(lambda boards: engine.label(boards, depth=2)[0], games[10:18]))
    np.testing.assert_equal(np.concatenate(parts), engine.label(games[10:18].reshape(-1, 2), depth=2)[0])


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_an_engine_works_in_a_fork_that_was_made_while_it_searched():
    engine, fork = othello.Engine(threads=1), multiprocessing.get_context("fork")
    answers = fork.Queue()

    def child():
        move = engine.move(moves="f5d6", level=1, time_limit_ms=DAY_MS)
        score = engine.analyze(moves="d3c3b3d2e1d6d7e3", depth=3, time_limit_ms=DAY_MS)["score"]
        answers.put((move["finished"], score, engine.opening(length=20)["transcript"]))

    with ThreadPoolExecutor() as pool:
        search = pool.submit(engine.analyze, moves="f5d6", book=False, time_limit_ms=1000)
        with pytest.raises(TimeoutError):
            search.result(0.2)
        for _ in range(2):
            fork.Process(target=child, daemon=True).start()
        first, second = answers.get(timeout=120), answers.get(timeout=120)
    assert first[:2] == second[:2] == (True, 64)
    assert first[2] != second[2], "each process should have its own dice"


def test_an_engine_pickles_as_its_options_and_a_problem_whole():
    stored = pickle.dumps(othello.Engine(threads=3, hash_mb=2))
    assert len(stored) < 300
    assert repr(pickle.loads(stored)) == "Engine(threads=3, hash_mb=2, books=[])"
    with pytest.raises(othello.Problem) as caught:
        othello.play(moves="f5a1")
    assert pickle.loads(pickle.dumps(caught.value)).body == caught.value.body


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"threads": 0}, ValueError, "threads: expected a whole number from 1 to 1024, not 0"),
        ({"hash_mb": "64"}, TypeError, "hash_mb: expected a whole number"),
        ({"books": ["nowhere.book"]}, othello.Problem, "nowhere.book: "),
        ({"books": __file__}, othello.Problem, "test_engine.py: "),
    ],
)
def test_a_bad_option_is_named(options, error, words):
    with pytest.raises(error, match=words):
        othello.Engine(**options)


def test_fields_may_be_numpy_numbers_but_not_files(engine):
    assert len(engine.analyze(moves=np.array(["f5", "d6"]), top=np.int64(2))["ranking"]) == 2
    with pytest.raises(TypeError, match="give a file of games as file="):
        othello.replay(record=b"f5d6")
    with pytest.raises(FileNotFoundError, match="give a game's text as bytes, or as record="):
        othello.replay("f5d6" * 99)


def test_a_notebook_shows_a_position_as_a_board(engine):
    reply = engine.move(moves="f5d6", level=1)
    shown = DisplayFormatter().format(reply["after"])[0]
    assert shown["image/svg+xml"] == othello.board_svg(**reply["after"], size=280)
    assert "image/svg+xml" not in DisplayFormatter().format(reply)[0]
    assert json.loads(json.dumps(reply)) == reply
