"""Pages that replay a run with no server: one self-contained file, or a small site of them."""

import base64
import errno
import json
import re
from collections.abc import Sequence
from pathlib import Path

from ui.files import PLOTLY, scripts, styles
from ui.lesson import Lesson, Shown
from ui.markup import Html, joined, tag
from ui.payload import pack
from ui.staging import staged
from ui.text import Text
from ui.view import View
from ui.visitor import Visitor
from ui.writing import write_all_or_none

_INDEX = "index.html"
_GENERATOR = '<meta name="generator" content="Slopewalk">'


def replay_page(lesson: Lesson, view: View, shown: Shown, *, example: str | None = None) -> str:
    """The stage and its tables. An `example` belongs to a site, and shares the site's plotly.js."""
    t = view.t
    title = t(f"{lesson.id}.question")
    scene = base64.b64encode(pack(staged(lesson, view, shown))).decode()
    name = tag("p", tag("a", "Slopewalk", href="index.html"), f" · {example}") if example else ""
    plotly = PLOTLY if example else _as_address(scripts()[PLOTLY].read_text("utf-8"))
    return _document(
        t,
        title,
        tag("div.sw-heading", tag("h1", title), name),
        tag("div", id="stage"),
        tag("div.sw-details", shown.details()),
        tag("p.sw-takeaway", t(f"{lesson.id}.takeaway")),
        tag("p.sw-credit", t.get("prose.boston")) if _on_boston(shown) else "",
        tag("script", scene, id="scene", type="application/octet-stream"),
        tag("script", src=plotly),
        tag("script", Html(json.dumps({"imports": _modules()})), type="importmap"),
        tag("script", Html('import "standalone.js";'), type="module"),
    )


def write_site(lessons: Sequence[Lesson], folder: Path, t: Text) -> Path:
    """A page for every preset, and an index of them, whose path is returned."""
    files = {PLOTLY: scripts()[PLOTLY].read_bytes()}
    sections = []
    for lesson in [lesson for lesson in lessons if lesson.presets]:
        links = []
        for preset in lesson.presets:
            visitor = Visitor(t.language)
            visitor.open_example(lesson, preset)
            if "finish" in lesson.usual:  # with no hand to drag the line, descent does it
                visitor.change(lesson, {"finish": ["1"]})
            name, file = t(f"{lesson.id}.preset.{preset}"), f"{lesson.id}-{preset}.html"
            page = replay_page(lesson, *visitor.show(lesson, offline=True), example=name)
            files[file] = page.encode()
            links.append(tag("li", tag("a", name, href=file)))
        sections.append(tag("section", tag("h2", t(f"{lesson.id}.question")), tag("ul", links)))
    heading = tag("div.sw-heading", tag("h1", "Slopewalk"), tag("p", t("home.lead")))
    index = _document(t, "Slopewalk", heading, tag("div.sw-details", sections))
    files[_INDEX] = index.encode()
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
    return old == new or _GENERATOR.encode() in old[:200]


def _on_boston(shown: Shown) -> bool:
    return shown.model is not None and shown.settings.data == "boston"


def _document(t: Text, title: str, *body: str) -> str:
    head = joined(
        Html(f'<meta charset="utf-8">{_GENERATOR}'),
        Html('<meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">'),
        tag("title", title),
        tag("style", Html(styles("standalone"))),
    )
    page = tag("html", tag("head", head), tag("body", tag("main", *body)), lang=t.language)
    return f"<!doctype html>{page}"


def _modules() -> dict[str, str]:
    """The player's own modules. A page opened from disk may import only what it carries."""
    return {
        name: _as_address(re.sub(r'from "\./', 'from "', path.read_text("utf-8")))
        for name, path in scripts().items()
        if name not in (PLOTLY, "streamlit.js")
    }


def _as_address(script: str) -> str:
    return "data:text/javascript;charset=utf-8;base64," + base64.b64encode(script.encode()).decode()
