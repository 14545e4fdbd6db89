"""A visitor's choices as text. Their tab keeps it, so that they outlive a reload or a restart."""

import json

from lab.messages import Refusal
from lab.settings import CELLS, UPLOAD, read, write
from ui.session.choices import Choices

_LONGEST = 200_000  # characters


def written(choices: Choices) -> str:
    """Without the values of an upload's cells: a browser may keep this on disk."""
    return json.dumps(
        [
            [lesson, data, {
                name: write(name, value)
                for name, value in values.items()
                if not (data == UPLOAD and name in CELLS)
            }]
            for (lesson, data), values in choices.places.items()
            if values or not data  # an empty one still says that the lesson was visited
        ],
        separators=(",", ":"),
    )  # fmt: skip


def recalled(text: str) -> Choices | None:
    """None if it cannot be read, as when a release with other settings wrote it."""
    try:
        return Choices(
            {
                (lesson, data): {name: read(name, texts) for name, texts in values.items()}
                for lesson, data, values in json.loads(text[:_LONGEST])
            }
        )
    except Refusal, ValueError, LookupError, TypeError, AttributeError:
        return None
