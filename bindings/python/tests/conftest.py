import os
import subprocess

import numpy as np
import pytest

import othello
from othello import arrays


@pytest.fixture(scope="session")
def program():
    return os.environ["OTHELLO_BINARY"]


@pytest.fixture(scope="session")
def server(program):
    flags = ["--listen", "127.0.0.1:0", "--threads", "1", "--log-level", "warn"]
    with subprocess.Popen([program, *flags], stdout=subprocess.PIPE, text=True) as process:
        yield process.stdout.readline().removeprefix("listening on ").strip()
        process.terminate()


@pytest.fixture(scope="session")
def engine():
    return othello.Engine(threads=1)


@pytest.fixture(scope="session")
def games():
    """Random games from start to end, by step and game: (steps, 64, 2)."""
    rng, steps = np.random.default_rng(1), [arrays.start(64)]
    while not arrays.over(steps[-1]).all():
        steps.append(arrays.step(steps[-1], arrays.random_actions(steps[-1], rng)))
    return np.array(steps)
