"""The README's bot, run as it is written but for the address."""

import os
import re
import subprocess
import sys
from pathlib import Path


def test_the_bot_plays_a_whole_game():
    readme = (Path(__file__).parents[2] / "README.md").read_text()
    [bot] = re.findall(r"```python\n(.*?)```", readme, re.DOTALL)
    program = [sys.executable, "-c", bot.replace("http://localhost:8080", os.environ["SERVER_URL"])]
    output = subprocess.check_output(program, env={"no_proxy": "*"}, text=True, timeout=60)
    assert re.fullmatch(r"(black|white|draw) \{'black': \d+, 'white': \d+, 'empty': \d+}\n", output)
