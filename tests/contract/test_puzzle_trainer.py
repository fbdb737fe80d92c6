"""The manual's puzzle trainer, run as it is written but for the address."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

URL = os.environ["SERVER_URL"]


def test_the_trainer_explains_wrong_tries_and_takes_the_solution():
    manual = (Path(__file__).parents[2] / "docs/study.md").read_text()
    [trainer] = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    puzzle = json.load(build_opener(ProxyHandler({})).open(f"{URL}/v1/puzzle?seed=7"))
    legal = [move["move"] for move in puzzle["position"]["legal_moves"]]
    wrong = [move for move in legal if move != puzzle["solution"]]
    tries = "\n".join(["z9", *wrong, f"{puzzle['solution']} ", ""])

    program = [sys.executable, "-c", trainer.replace("http://localhost:8080", URL), "7"]
    output = subprocess.check_output(program, input=tries, env={"no_proxy": "*"}, text=True, timeout=60)
    assert "is not a move" in output
    assert output.count("does not win") == len(wrong)
    assert "After " in output
    assert f"Right: it wins by {puzzle['score']}" in output
