"""Othello (Reversi): the rules, game records and a strong engine.

Each function takes the fields of the service's route of that name, and gives its reply or raises a `Problem`.
`Engine` searches, `arrays` works on many boards at once, and `schemas` has the types.
"""

from . import arrays as arrays
from . import schemas as schemas
from ._calls import Position as Position
from ._engine import Engine as Engine
from ._native import VERSION as _VERSION
from ._problem import Problem as Problem
from ._rules import *

__version__ = _VERSION
