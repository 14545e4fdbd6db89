"""A scene as bytes: four of length, that much JSON, then the arrays it points into."""

import json
import struct
from collections.abc import Container, Mapping
from typing import Any

import numpy as np

from core import Array
from ui.scene import Figure, Series, Span

_GAP = 65535  # in 16 bits, a value that is not drawn


def pack(fields: Mapping[str, Any], have: Container[str] = ()) -> bytes:
    """What `player/payload.js` reads. Figures that the player `have`s already are left out."""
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
        if isinstance(value, Figure):
            if value.key in have:
                return {"key": value.key}
            return {
                "key": value.key,
                "json": {"$": ["text", place(value.json), 1, len(value.json)]},
            }
        return {name: each for name, each in vars(value).items() if each is not None}

    text = json.dumps(fields, default=plain, allow_nan=False, separators=(",", ":")).encode()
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
