"""What schemathesis needs beyond the spec: input that gets past the parsers, and stricter checks."""

import json
import os
from pathlib import Path

import schemathesis
import yaml
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

SPEC = yaml.safe_load(Path(os.environ["SPEC"]).read_text())
# These describe the message, not the API, and OpenAPI documents leave them out.
FRAMING = {
    "connection",
    "content-encoding",
    "content-length",
    "content-type",
    "date",
    "transfer-encoding",
    "vary",
}

BOARDS = st.just("start") | st.one_of(
    st.lists(st.sampled_from(cells), min_size=64, max_size=64).map("".join)
    for cells in ["BW-", "BBBBWWWW-", "BBBBBBBBW-", "B-"]
)
SIDES = st.sampled_from(["black", "white"])
MOVES = st.sampled_from(["d3", "F5", "d6", "pass", {"row": 3, "col": 4}])
ENDGAME = "f5f6e6f4e3d3f3c5c4c3g4d6e7f8f7e2d2h3h5c2d1f1c1g6e8d8g5g8b3f2g3h2e1b1b4a5a4a3c6b6b5a6c7d7b7h6c8a7"
FIELDS = {
    "board": BOARDS,
    "to_move": SIDES,
    "move": MOVES,
    "moves": st.sampled_from(["", "f5", "F5 d6", "f5a1", ENDGAME]) | st.lists(MOVES, max_size=3),
    "commands": st.lists(st.sampled_from(["L", "L", "M34", "M33", "Q"]), max_size=4),
    "record": st.sampled_from(["f5d6", "d3c3b3d2e1d6d7e3f4", "f5d6\nf5f5", "(;GM[2]PB[Ann];B[fe])"]),
    "encoding": st.sampled_from(["utf-8", "latin2", "shift_jis"]),
    "player": st.sampled_from(["Ann", "1984"]),
    "color": SIDES,
    "skip": st.integers(0, 3),
    "marks": st.sampled_from(["none", "last", "legal,last", "numbers"]),
    "squares": st.sampled_from(["a1", "b2,h8"]),
    "empties": st.integers(4, 8),
    "size": st.integers(64, 200),
    "game": st.integers(1, 2),
    "time_limit_ms": st.integers(1, 20),
}
MOVES_TO_EXPLAIN = st.fixed_dictionaries(
    {
        "moves": st.just("f5d6c3d3c4"),
        "move": st.sampled_from(["b3", "f4", "g6", "a1"]),
        "depth": st.integers(1, 8),
    }
)
OPS = st.sampled_from(["legal-moves", "play", "solve", "analyze", "move", "outcome", "explorer", "opening"])
LINES = st.fixed_dictionaries(
    {"op": OPS, "board": BOARDS, "to_move": SIDES}, optional={"id": st.integers(), "move": MOVES}
)


@schemathesis.hook
@st.composite
def flatmap_case(draw, _context, case):
    """A random string is never a board, so left alone the fuzzer would see little but refusals."""
    if case.meta.generation.mode.is_negative or draw(st.booleans()):
        return case
    for fields in [case.query, case.body]:
        if isinstance(fields, dict):
            if "board" in fields:
                fields["to_move"] = None
            fields.update({name: draw(values) for name, values in FIELDS.items() if name in fields})
            if case.path == "/v1/explain":
                fields.clear()
                fields.update(draw(MOVES_TO_EXPLAIN))
    if case.path == "/v1/batch":
        case.body = "\n".join(map(json.dumps, draw(st.lists(LINES, max_size=3))))
    return case


@schemathesis.serializer("application/x-ndjson")
def json_lines(_context, body):
    return (body if isinstance(body, str) else json.dumps(body)).encode(errors="replace")


def closed(node):
    """A copy in which objects admit no other fields. The spec leaves them open, so that replies can grow."""
    if isinstance(node, list):
        return [closed(item) for item in node]
    if not isinstance(node, dict):
        return node
    # A part of an allOf must admit the fields of the other parts.
    copy = {key: closed(value) for key, value in node.items()}
    for part in copy.get("allOf", []):
        part.pop("unevaluatedProperties", None)
    return copy | {"unevaluatedProperties": False} if "$ref" in node else copy


CLOSED_COMPONENTS = closed(SPEC["components"])


def validate(value, schema, components):
    faults = Draft202012Validator(schema | {"components": components}).iter_errors(value)
    for fault in faults:
        raise AssertionError(f"{fault.json_path}: ...{fault.message[-300:]}")


def described(case, response):
    """The spec's entry for this reply. A status that has none is left to the built-in check."""
    entry = SPEC["paths"][case.path][case.operation.method]["responses"].get(str(response.status_code), {})
    return SPEC["components"]["responses"][entry["$ref"].split("/")[-1]] if "$ref" in entry else entry


@schemathesis.check
def only_overload_is_a_server_error(_context, response, _case):
    if response.status_code >= 500:
        assert (response.status_code, response.json()["code"]) == (503, "overloaded"), "Server error"


@schemathesis.check
def no_undocumented_header(_context, response, case):
    documented = {name.lower() for name in described(case, response).get("headers", {})}
    extra = set(response.headers) - documented - FRAMING
    assert not extra, f"Headers that the spec lacks: {sorted(extra)}"


@schemathesis.check
def no_undocumented_field(_context, response, case):
    media_type = response.headers.get("content-type", [""])[0]
    content = described(case, response).get("content", {}).get(media_type)
    if content and media_type in {"application/json", "application/problem+json"} and response.content:
        validate(response.json(), closed(content["schema"]), CLOSED_COMPONENTS)


@schemathesis.check
def batch_lines_conform(_context, response, case):
    """OpenAPI 3.1 cannot give a schema to each line, so the built-in check sees only a string."""
    if case.path == "/v1/batch" and response.status_code == 200:
        for line in response.content.splitlines():
            validate(json.loads(line), {"$ref": "#/components/schemas/BatchReply"}, SPEC["components"])


@schemathesis.check
def table_rows_conform(_context, response, case):
    if case.path == "/v1/positions" and response.headers["content-type"] == ["application/x-ndjson"]:
        for row in map(json.loads, response.content.splitlines()):
            name, value = ("Problem", row["error"]) if "error" in row else ("PositionRow", row)
            validate(value, closed({"$ref": f"#/components/schemas/{name}"}), CLOSED_COMPONENTS)


@schemathesis.check
class EveryOperationSucceeds:
    """A run in which everything was refused would prove little."""

    def __init__(self):
        self.unseen = {(path, method) for path, methods in SPEC["paths"].items() for method in methods}

    def after_response(self, ctx, response, case):
        if response.status_code == 200:
            self.unseen.discard((case.path, case.operation.method))

    def after_run(self, ctx):
        assert not self.unseen, f"Never answered with 200: {sorted(self.unseen)}"
