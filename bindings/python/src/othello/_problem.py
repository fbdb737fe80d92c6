import json

from . import schemas


class Problem(ValueError):
    """A refusal, as the service would send it."""

    __module__ = "othello"

    code: schemas.Code
    """What went wrong, for programs."""
    detail: str
    """What is wrong, where, and what would be right."""
    body: schemas.Problem
    """All that the service would send, such as `pointer`, `index` and `legal_moves` where they apply."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.body = json.loads(text)
        self.code = self.body["code"]
        self.detail = self.body["detail"]

    def __str__(self) -> str:
        return self.detail
