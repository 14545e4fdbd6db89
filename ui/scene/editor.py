"""A panel in which the learner types."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Editor:
    """Its text becomes setting `id`."""

    id: str
    text: str
