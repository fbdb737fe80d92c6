"""Encodings by Python's names, and results that do not fit in memory."""

import subprocess
import sys

import pytest

import othello


@pytest.mark.parametrize(
    ("encoding", "name"),
    [("latin-1", "Renée"), ("cp932", "高梨"), ("utf-8-sig", "Zoë"), ("cp850", "Jörg"), ("utf_16_le", "Иван")],
)
def test_pythons_own_names_of_encodings_work(encoding, name):
    [game] = othello.replay(f'[Black "{name}"]\nf5 d6 *'.encode(encoding), encoding=encoding)["games"]
    assert game["tags"]["Black"] == name


@pytest.mark.parametrize("encoding", ["latin-99", "hex", ""])
def test_an_encoding_that_nobody_knows_is_refused(encoding):
    with pytest.raises(othello.Problem, match="is not an encoding"):
        othello.replay(b"f5", encoding=encoding)


# The work may have 96 MiB beyond what its input takes.
CRAMPED = """
import resource
import othello
from othello import arrays

engine = othello.Engine(threads=1, hash_mb=1)
boards = arrays.start(4_000_000)
games = b"f5f6e6f4e3d3f3c5c4c3g4d6e7f8f7e2d2h3h5c2d1f1c1g6e8d8g5g8b3f2g3h2e1b1b4a5\\n" * 200_000
othello.replay(b"f5")
in_use = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (in_use + (96 << 20), resource.RLIM_INFINITY))
try:
    {work}
except MemoryError as error:
    print(error, othello.play(moves="f5")["to_move"])
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
@pytest.mark.parametrize(
    "work",
    [
        "arrays.masks(boards)",
        "arrays.planes(boards)",
        "engine.label(boards)",
        "engine.shares(boards)",
        "arrays.read(games)",
        "othello.positions(games)",
    ],
)
def test_a_result_that_does_not_fit_is_a_memory_error(work):
    printed = subprocess.check_output(
        [sys.executable, "-c", CRAMPED.format(work=work)], text=True, timeout=300
    )
    assert printed.endswith("fewer boards or games at a time white\n")
