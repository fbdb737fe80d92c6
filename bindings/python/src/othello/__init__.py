"""Othello (Reversi): the rules, game records and a strong engine.

Each function takes the fields of the service's route of that name, and gives its reply or raises a `Problem`.
`Engine` searches, `arrays` works on many boards at once, and `schemas` has the types.
"""

from . import arrays, schemas
from ._calls import Position
from ._engine import Engine
from ._native import VERSION as __version__
from ._problem import Problem
from ._rules import board_svg, explorer, legal_moves, play, positions, replay, script

__all__ = [
    "Engine",
    "Position",
    "Problem",
    "__version__",
    "arrays",
    "board_svg",
    "explorer",
    "legal_moves",
    "play",
    "positions",
    "replay",
    "schemas",
    "script",
]
