"""The client that openapi-python-client makes from the spec, used against the server."""

import io
import json
import os

import pytest
from othello_client import Client, models
from othello_client.api.games import get_explorer, replay, review
from othello_client.api.operations import info
from othello_client.api.rules import get_legal_moves, legal_moves, play, run_script
from othello_client.api.search import analyze, get_move, outcome, solve
from othello_client.types import File

SHORTEST_GAME = "d3c3b3d2e1d6d7e3f4"


@pytest.fixture
def client():
    with Client(os.environ["SERVER_URL"], raise_on_unexpected_status=True) as client:
        yield client


def test_every_form_of_board(client):
    start = get_legal_moves.sync(client=client, board="start")
    assert [legal.move for legal in start.legal_moves] == ["d3", "c4", "f5", "e6"]
    for board in ["".join(start.board), start.board, [list(row) for row in start.board]]:
        assert legal_moves.sync(client=client, body=models.PositionRequest(board, to_move="black")) == start


def test_both_forms_of_move(client):
    reply = play.sync(client=client, body=models.PlayRequest("start", moves=["f5", models.RowAndCol(6, 4)]))
    assert [(turn.player, turn.move) for turn in reply.played] == [("black", "f5"), ("white", "d6")]


def test_an_error_is_a_problem(client):
    problem = play.sync(client=client, body=models.PlayRequest("start", move="a1"))
    assert (problem.code, len(problem.legal_moves)) == (models.Code.ILLEGAL_MOVE, 4)


def test_script(client):
    reply = run_script.sync(client=client, body=models.ScriptRequest("start", commands=["M34"]))
    assert reply.output == "Black -  4 White -  1\n"


def test_solve(client):
    request = models.SolveRequest("-WB" + "B" * 61, to_move="black", policy=models.Policy.PERFECT)
    reply = solve.sync(client=client, body=request)
    assert (reply.final.winner, reply.score) == (models.Winner.BLACK, 64)


def test_analyze(client):
    reply = analyze.sync(client=client, body=models.AnalyzeRequest("start", depth=2))
    assert (len(reply.ranking), reply.ranking[0].move) == (4, reply.best_move)


def test_move(client):
    reply = get_move.sync(client=client, moves="f5", level=2, seed=1)
    assert reply.move in {"f4", "d6", "f6"} and reply.after.to_move == models.Player.BLACK


def test_outcome_and_its_bounds(client):
    reply = outcome.sync(client=client, body=models.OutcomeRequest(moves=SHORTEST_GAME))
    assert (reply.outcome, reply.best_move) == (models.Verdict.LOSS, None)
    problem = outcome.sync(client=client, body=models.OutcomeRequest("start", time_limit_ms=5))
    assert (problem.bounds.lower, problem.bounds.upper) == (-64, 64)


def test_replay_of_a_file_tells_games_from_errors(client):
    file = File(io.BytesIO(f"{SHORTEST_GAME}\nf5f5\n".encode()))
    game, failed = replay.sync(client=client, body=file).games
    assert (game.final.status, failed.error.code) == (models.Status.GAME_OVER, models.Code.INVALID_GAME)


def test_review(client):
    reply = review.sync(client=client, body=models.ReviewRequest(SHORTEST_GAME))
    assert "".join(turn.move for turn in reply.turns) == SHORTEST_GAME


def test_explorer(client):
    reply = get_explorer.sync(client=client, moves="f5d6c3d3c4")
    assert (reply.opening, reply.games, reply.moves[0].games) == ("Tiger", 0, 0)


def test_a_batch_line_parses(client):
    # The generator has no JSON Lines, so the request is made by hand.
    line = json.dumps({"id": 7, "op": "play", "board": "start", "move": "f5"})
    reply = models.BatchReply.from_dict(client.get_httpx_client().post("/v1/batch", content=line).json())
    assert (reply.id, reply.result.played[0].flips) == (7, ["e5"])


def test_info(client):
    assert info.sync(client=client).limits.max_body_bytes == 16 << 20
