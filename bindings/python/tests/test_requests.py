"""The package beside the server, on the requests that both packages are held to."""

import json
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import pytest

import othello

CASES = list(map(json.loads, (Path(__file__).parents[2] / "requests.jsonl").read_text().splitlines()))


def steady(reply):
    if isinstance(reply, dict):
        return {name: steady(part) for name, part in reply.items() if name not in ("elapsed_ms", "nodes")}
    return list(map(steady, reply)) if isinstance(reply, list) else reply


def ask(server, route, fields, file):
    connection = HTTPConnection(urlsplit(server).netloc)
    if file:
        query = urlencode({name: json.dumps(value).strip('"') for name, value in fields.items()})
        connection.request("POST", f"/v1/{route}?{query}", file)
    else:
        connection.request("POST", f"/v1/{route}", json.dumps(fields))
    with connection.getresponse() as response:
        media_type, text = response.headers.get_content_type(), response.read().decode()
    connection.close()
    if media_type.endswith("ndjson"):
        return list(map(json.loads, text.splitlines()))
    return json.loads(text) if media_type.endswith("json") else text


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["route"])
def test_it_answers_as_the_server_does(case, server, engine):
    route, fields = case["route"], case["fields"]
    file = {"file": case["file"].encode("latin-1")} if "file" in case else {}
    name = route.replace("-", "_").replace(".", "_")
    method = getattr(engine, name, None) or getattr(othello, name)
    try:
        reply, refusal = method(**fields, **file), None
    except othello.Problem as problem:
        reply, refusal = problem.body, problem.code
        assert str(problem) == problem.detail == reply["detail"]
    assert refusal == case.get("refusal")
    assert steady(reply) == steady(ask(server, route, fields, file.get("file")))
