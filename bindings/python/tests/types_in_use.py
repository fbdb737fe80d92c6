"""What a user's type checker should accept. It also reports an `ignore` that is not needed."""

import othello
from othello import arrays

engine, state = othello.Engine(), othello.play(moves="f5d6")
after = engine.move(**state, level=4)["after"]
score: int = engine.analyze(**arrays.unpack(arrays.start(1)[0]), top=1)["score"]
othello.play(**after, move=after["legal_moves"][0]["move"])
pgn: str = othello.replay(b"f5d6", output="pgn")
othello.play(**state, move="c3")
total: int = othello.games(b"f5d6", player="ann")["total"]

engine.move(moves="f5", levle=3)  # type: ignore[call-arg]
engine.solve(moves="f5", policy="best")  # type: ignore[arg-type]
