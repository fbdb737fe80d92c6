"""The functions and the methods of the Python package."""

import json
import subprocess
from textwrap import indent

from operations import Operation

FIELDS = '''
"""The requests that take a position, with room for the rest of a State, as in `engine.move(**state)`."""

from typing import TypedDict

from . import schemas

class _Ignored(TypedDict, total=False):
    status: object
    winner: object
    discs: object
    legal_moves: object
    played: object

class _IgnoredWithStates(_Ignored, total=False):
    states: object
'''

RULES = '''
"""The operations that need no engine."""

from typing import Any, Literal, Unpack, cast, overload

from . import _fields, schemas
from ._calls import File, call, rules
'''

SEARCHES = '''
"""The operations that need an engine."""

from abc import ABC, abstractmethod
from typing import Any, Literal, Unpack, cast, overload

from . import _fields, schemas
from ._calls import File, call
from ._native import Service

class Searches(ABC):
    @abstractmethod
    def _service(self) -> Service: ...
'''


def modules(operations: list[Operation], notice: str) -> dict[str, str]:
    """The text of each, by its name."""
    on_positions = [operation for operation in operations if operation.takes_position]
    rules = [operation for operation in operations if not operation.searches]
    searches = [operation for operation in operations if operation.searches]
    parts = {
        "_fields.py": [FIELDS, *map(request_class, on_positions)],
        "_rules.py": [
            RULES,
            f"__all__ = {sorted('_'.join(operation.words) for operation in rules)}",
            *(function(operation, "", "rules()") for operation in rules),
        ],
        "_searches.py": [
            SEARCHES,
            *(indent(function(operation, "self, ", "self._service()"), "    ") for operation in searches),
        ],
    }
    return {name: formatted("\n".join([f"# {notice}", *texts])) for name, texts in parts.items()}


def request_class(operation: Operation) -> str:
    ignored = "_Ignored" if "states" in operation.fields else "_IgnoredWithStates"
    return f"class {operation.request}(schemas.{operation.request}, {ignored}): ..."


def function(operation: Operation, receiver: str, service: str) -> str:
    start = f"def {'_'.join(operation.words)}("
    fields = f"**fields: Unpack[{'_fields' if operation.takes_position else 'schemas'}.{operation.request}]"
    reply = reply_type(operation)
    if not operation.takes_file:
        return f'''
{start}{receiver}{fields}) -> {reply}:
    """{operation.summary}."""
    return cast({reply}, call({service}, "{operation.name}", fields))'''

    file = f"{receiver}file: File | None = None"
    docstring = f'''"""{operation.summary}, from a `file`, the text `record`, or `moves`."""'''
    result = f'call({service}, "{operation.name}", fields, file)'
    if not operation.text_outputs:
        return f"""
{start}{file}, {fields}) -> {reply}:
    {docstring}
    return cast({reply}, {result})"""

    texts = f"Literal{json.dumps(operation.text_outputs)}"
    return f"""
@overload
{start}  # type: ignore[overload-overlap]
    {file}, *, output: {texts}, **fields: Any
) -> str: ...
@overload
{start}{file}, {fields}) -> {reply}: ...
{start}{file}, **fields: Any) -> Any:
    {docstring}
    return {result}"""


def reply_type(operation: Operation) -> str:
    if operation.gives_rows:
        return "list[schemas.PositionRow | schemas.FailedGame]"
    return f"schemas.{operation.reply}" if operation.reply else "str"


def formatted(source: str) -> str:
    command = ["ruff", "format", "--line-length", "110", "-"]
    return subprocess.check_output(command, input=source, encoding="utf-8")
