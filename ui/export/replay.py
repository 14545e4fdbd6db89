"""A page that replays a run with no server."""

import base64
import json
import re
from dataclasses import replace
from pathlib import Path

from ui.lesson import AnyLesson
from ui.player import MATHS_FONT, MATHS_STYLES, PLOTLY, TEMML, libraries, modules, styles
from ui.scene import Scene, without_gestures
from ui.scene.payload import pack, stage_of
from ui.view import View
from ui.words import Text
from ui.words.markup import Html, joined, tag

GENERATOR = '<meta name="generator" content="Slopewalk">'
_NOTICES = Path(__file__).parents[2] / "NOTICES.md"


def replay_page(lesson: AnyLesson, view: View, *, example: str | None = None) -> bytes:
    """The stage and its tables. An `example` belongs to a site, and shares the site's plotly.js."""
    view = replace(view, t=replace(view.t, offline=True), live=False)
    t, shown = view.t, lesson.show(view)
    title = t(f"{lesson.id}.question")
    scene = base64.b64encode(pack(stage_of(lesson.id, view, _inert(shown.scene)))).decode()
    name = tag("p", tag("a", "Slopewalk", href="index.html"), f" · {example}") if example else ""
    plotly = PLOTLY if example else _as_address(libraries()[PLOTLY].read_bytes())
    credit = lesson.credit(view)
    return document(
        t,
        title,
        tag("div.sw-heading", tag("h1", title), name),
        tag("div", id="stage"),
        tag("div.sw-details", shown.details()),
        lesson.takeaway(t),
        tag("p.sw-credit", credit),
        tag("template", _NOTICES.read_text("utf-8"), id="notices"),
        tag("script", scene, id="scene", type="application/octet-stream"),
        tag("script", src=plotly),
        tag("script", src=_as_address(libraries()[TEMML].read_bytes())),
        tag("style", _maths_styles()),
        tag("script", Html(json.dumps({"imports": _modules()})), type="importmap"),
        tag("script", Html('import "standalone.js";'), type="module"),
    )


def document(t: Text, title: str, *body: str) -> bytes:
    head = joined(
        Html(f'<meta charset="utf-8">{GENERATOR}'),
        Html('<meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">'),
        tag("title", title),
        tag("style", Html(styles("standalone"))),
    )
    page = tag("html", tag("head", head), tag("body", tag("main", *body)), lang=t.language)
    return f"<!doctype html>{page}".encode()


def _inert(scene: Scene) -> Scene:
    """Without anything that would need Python to answer it."""
    rows = without_gestures(scene.rows)
    verdict = scene.verdict and replace(scene.verdict, actions=())
    return replace(scene, rows=rows, controls=(), more=(), verdict=verdict)


def _modules() -> dict[str, str]:
    """The player's own modules. A page opened from disk may import only what it carries."""
    return {
        name: _as_address(re.sub(r'from "\./', 'from "', path.read_text("utf-8")).encode())
        for name, path in modules().items()
    }


def _maths_styles() -> Html:
    font = _as_address(libraries()[MATHS_FONT].read_bytes(), "font/woff2")
    return Html(libraries()[MATHS_STYLES].read_text("utf-8").replace(f"./{MATHS_FONT}", font))


def _as_address(content: bytes, kind: str = "text/javascript;charset=utf-8") -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"
