"""Times the package beside its rivals, turn about.

    python bench/speed.py OTHELLO

It needs rust-reversi, dask[distributed] and pyarrow, and two idle cores.
"""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import rust_reversi
from distributed import LocalCluster
from numpy.typing import NDArray

import othello
from othello import arrays

GAMES, STEPS, DEPTH, ROUNDS = 4096, 56, 7, 3
EXAMPLE = Path(__file__).parents[1] / "examples" / "label_parquet.py"


def compare(work: str, ours: Callable[[], object], theirs: Callable[[], object], count: int) -> None:
    def rate(run: Callable[[], object]) -> float:
        began = time.perf_counter()
        run()
        return count / (time.perf_counter() - began)

    rates = np.median([(rate(ours), rate(theirs)) for _ in range(ROUNDS)], axis=0)
    print(f"{work}: {rates[0]:,.0f} a second against {rates[1]:,.0f}, {rates[0] / rates[1]:.2f} times")


def step_arrays() -> list[NDArray[np.uint64]]:
    rng, steps = np.random.default_rng(1), [arrays.start(GAMES)]
    for _ in range(STEPS):
        arrays.masks(steps[-1])
        steps.append(arrays.step(steps[-1], arrays.random_actions(steps[-1], rng)))
    return steps


def step_rival() -> None:
    boards = [rust_reversi.Board() for _ in range(GAMES)]
    for _ in range(STEPS):
        for board in boards:
            board.get_legal_moves_tf()
            if board.get_legal_moves():
                board.do_move(board.get_random_move())
            elif not board.is_game_over():
                board.do_pass()


def compare_labels(program: str, boards: NDArray[np.uint64], threads: int) -> None:
    """A batch of analyses is the command line's way to score every move."""
    states = [arrays.unpack(board) for board in boards]
    fields = {"op": "analyze", "to_move": "black", "depth": DEPTH, "book": False}
    lines = "\n".join(json.dumps({**fields, "board": state["board"]}) for state in states).encode()
    command = [program, "batch", "--threads", str(threads)]
    theirs = partial(subprocess.run, command, input=lines, stdout=subprocess.DEVNULL, check=True)
    ours = partial(othello.Engine(threads=threads).label, boards, DEPTH)
    compare(f"labels on {threads} threads", ours, theirs, len(boards))


def compare_actions(boards: NDArray[np.uint64]) -> None:
    engine = othello.Engine(threads=2)
    states = [arrays.unpack(board) for board in boards[~arrays.over(boards)]]

    def loop() -> None:
        for state in states:
            engine.move(board=state["board"], to_move="black", level=3)

    compare("moves of level 3", partial(engine.actions, boards, 3), loop, len(boards))


def compare_workers(boards: NDArray[np.uint64]) -> None:
    def label_on(cluster: LocalCluster) -> None:
        flags = ["--rows", "128", "--scheduler", cluster.scheduler_address]
        command = [sys.executable, str(EXAMPLE), str(source), tempfile.mkdtemp(dir=folder), *flags]
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)

    start = partial(LocalCluster, threads_per_worker=1, dashboard_address="127.0.0.1:0")
    with tempfile.TemporaryDirectory() as folder, start(n_workers=2) as two, start(n_workers=1) as one:
        source = Path(folder, "boards.parquet")
        pq.write_table(pa.table({"mover": boards[:, 0], "opponent": boards[:, 1]}), source)
        compare("two workers against one", partial(label_on, two), partial(label_on, one), len(boards))


if __name__ == "__main__":
    compare("steps with masks", step_arrays, step_rival, GAMES * STEPS)
    middle_games = np.array(step_arrays()[8:44]).transpose(1, 0, 2).reshape(-1, 2)
    for threads in 1, 2:
        compare_labels(sys.argv[1], middle_games[:2048], threads)
    compare_actions(middle_games[:8192])
    compare_workers(middle_games[:8192])
