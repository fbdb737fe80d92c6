"""The operations that the packages have, as `openapi.yaml` describes them."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

JSON = "application/json"
JSON_LINES = "application/x-ndjson"
JSON_OUTPUTS = ("json", "jsonl", "tree")


@dataclass(frozen=True)
class Operation:
    name: str
    summary: str
    searches: bool
    request: str
    """The name of its schema."""
    fields: tuple[str, ...]
    reply: str | None
    """The name of its schema, if it is one JSON object."""
    gives_rows: bool
    text_outputs: tuple[str, ...]
    """The values of `output` that ask for a text."""

    @property
    def words(self) -> list[str]:
        return self.name.replace(".", "-").split("-")

    @property
    def takes_file(self) -> bool:
        return "record" in self.fields

    @property
    def takes_position(self) -> bool:
        return "board" in self.fields and not self.takes_file


def read_operations(path: Path) -> Iterator[Operation]:
    document = yaml.safe_load(path.read_text(encoding="utf-8"))
    schemas = document["components"]["schemas"]
    for route, methods in document["paths"].items():
        post = methods.get("post")
        if post is None or JSON not in post["requestBody"]["content"]:
            continue
        replies = post["responses"]["200"]["content"]
        # Only the server draws pixels.
        if "image/png" in replies:
            continue
        request = name_of(post["requestBody"]["content"][JSON]["schema"])
        fields = schemas[request]["properties"]
        outputs = schemas[name_of(fields["output"])]["enum"] if "output" in fields else []
        yield Operation(
            name=route.removeprefix("/v1/"),
            summary=post["summary"],
            searches=post.get("x-searches", False),
            request=request,
            fields=tuple(fields),
            reply=name_of(replies[JSON]["schema"]) if JSON in replies else None,
            gives_rows=JSON_LINES in replies,
            text_outputs=tuple(output for output in outputs if output not in JSON_OUTPUTS),
        )


def name_of(reference: dict[str, Any]) -> str:
    return str(reference["$ref"]).rpartition("/")[2]
