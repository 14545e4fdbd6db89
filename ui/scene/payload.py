"""What the player is sent, as bytes: four of length, that much JSON, then the arrays."""

import hashlib
import json
import struct
from collections.abc import Container
from typing import Any

import numpy as np

from core import Array
from lab.settings import DISPLAY, write_all
from ui.events import Event
from ui.scene import Kept, Scene, Series, Span
from ui.scene.glossary import glossary
from ui.scene.stage import Stage
from ui.view import View
from ui.words import section

_GAP = 65535  # in 16 bits, a value that is not drawn


def stage_of(lesson: str, view: View, scene: Scene) -> Stage:
    """A scene with nothing around it."""
    settings, language = view.settings, view.t.language
    run = write_all({name: each for name, each in vars(settings).items() if name not in DISPLAY})
    identity = repr((run, view.upload and view.upload.id)).encode()
    return Stage(
        **vars(scene),
        page=lesson,
        run=hashlib.blake2b(identity, digest_size=8).hexdigest(),
        at=settings.step,
        live=view.live,
        present=settings.present,
        language=language,
        words=section(language, "player"),
        glossary=glossary(language),
    )


def pack(stage: Stage, have: Container[str] = ()) -> bytes:
    """What `player/payload.js` reads. What it keeps, and says that it `have`s, is left out."""
    buffer = bytearray()
    placed: dict[int, dict[str, Any]] = {}

    def place(data: bytes) -> int:
        offset = len(buffer)
        buffer.extend(data + bytes(-len(data) % 8))
        return offset

    def plain(value: Any) -> Any:
        if isinstance(value, Series):
            if id(value) not in placed:  # marks share their series, and each is sent once
                kind, data, *scale = _encoded(value)
                placed[id(value)] = {"$": [kind, place(data), *value.values.shape, *scale]}
            return placed[id(value)]
        if isinstance(value, Kept):
            if value.key in have:
                return {"key": value.key}
            return {
                "key": value.key,
                "json": {"$": ["text", place(value.json), 1, len(value.json)]},
            }
        fields = {name: each for name, each in vars(value).items() if each is not None}
        return fields | {"type": type(value).__name__} if isinstance(value, Event) else fields

    text = json.dumps(stage, default=plain, allow_nan=False, separators=(",", ":")).encode()
    text += b" " * (-(len(text) + 4) % 8)
    return b"".join([struct.pack("<I", len(text)), text, buffer])


def _encoded(series: Series) -> tuple[Any, ...]:
    if series.span is None:
        return "f8", series.values.astype("<f8", copy=False).tobytes()
    return "u2", *_coarse(series.values, series.span)


def _coarse(values: Array, span: Span) -> tuple[bytes, float, float]:
    """Values within a span's width of the frame keep their place; the rest are gaps."""
    width = span[1] - span[0]
    low, step = span[0] - width, 3 * width / (_GAP - 1)
    with np.errstate(over="ignore", invalid="ignore"):
        notches = (values - (low - step / 2)) / step
    notches[~((notches >= 0) & (notches < _GAP))] = _GAP
    return notches.astype("<u2").tobytes(), low, step
