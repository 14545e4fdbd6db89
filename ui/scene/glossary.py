"""The one glossary, as the player gets it."""

from functools import cache

from ui.scene import Kept
from ui.scene.figures import encoded
from ui.scene.rich import Writer
from ui.words import Text, section


@cache
def glossary(language: str) -> Kept:
    """Each definition's markup, by its term: `[[term]]` in any words refers to it."""
    entries, writer = section(language, "glossary"), Writer(Text(language))
    ids = [key.removesuffix(".term") for key in entries if key.endswith(".term")]
    return encoded({entries[f"{id}.term"]: writer.words(entries[f"{id}.means"]) for id in ids})
