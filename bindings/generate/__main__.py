"""Writes both packages' methods from `openapi.yaml`. It needs PyYAML and ruff."""

import argparse
import sys
from pathlib import Path

import javascript
import python
from operations import read_operations

BINDINGS = Path(__file__).resolve().parents[1]
NOTICE = "Made from openapi.yaml by `python bindings/generate`."


def sources() -> dict[Path, str]:
    operations = list(read_operations(BINDINGS.parent / "openapi.yaml"))
    modules = python.modules(operations, NOTICE)
    files = {BINDINGS / "python/src/othello" / name: text for name, text in modules.items()}
    files[BINDINGS / "js/src/operations.js"] = javascript.module(operations, NOTICE)
    return files


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if a file is stale")
    only_checks = parser.parse_args().check
    for path, text in sources().items():
        if not only_checks:
            path.write_text(text, encoding="utf-8")
        elif path.read_text(encoding="utf-8") != text:
            sys.exit(f"{path} is stale; run python bindings/generate")


main()
