"""The presets as a small static site of replays."""

import errno
from collections.abc import Sequence
from pathlib import Path

from ui.export.replay import GENERATOR, document, replay_page
from ui.export.writing import write_all_or_none
from ui.lesson import AnyLesson
from ui.player import PLOTLY, libraries
from ui.session.visitor import Visitor
from ui.words import Text
from ui.words.markup import tag

_INDEX = "index.html"


def write_site(lessons: Sequence[AnyLesson], folder: Path, t: Text) -> Path:
    """A page for every preset, and an index of them, whose path is returned."""
    files = {PLOTLY: libraries()[PLOTLY].read_bytes()}
    sections = []
    for lesson in [lesson for lesson in lessons if lesson.presets]:
        links = []
        for preset in lesson.presets:
            visitor = Visitor(t.language)
            visitor.open_example(lesson, preset)
            if "finish" in lesson.usual:  # with no hand to drag the line, descent does it
                visitor.change(lesson, {"finish": ["1"]})
            name, file = t(f"{lesson.id}.preset.{preset}"), f"{lesson.id}-{preset}.html"
            files[file] = replay_page(lesson, visitor.view(lesson), example=name)
            links.append(tag("li", tag("a", name, href=file)))
        sections.append(tag("section", tag("h2", t(f"{lesson.id}.question")), tag("ul", links)))
    heading = tag("div.sw-heading", tag("h1", "Slopewalk"), tag("p", t("home.lead")))
    files[_INDEX] = document(t, "Slopewalk", heading, tag("div.sw-details", sections))
    for name, content in files.items():
        if (path := folder / name).exists() and not _replaceable(path, content):
            raise FileExistsError(errno.EEXIST, t("command.foreign_file"), path)
    write_all_or_none(folder, files)
    return folder / _INDEX


def _replaceable(path: Path, new: bytes) -> bool:
    """Whether an earlier export wrote it, or it would not change."""
    if not path.is_file():
        return False
    old, index = path.read_bytes(), path.with_name(_INDEX)
    if path.name == PLOTLY and old != new:
        return b"plotly.js" in old[:200] and index.exists() and _replaceable(index, b"")
    return old == new or GENERATOR.encode() in old[:200]
