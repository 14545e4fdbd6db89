"""Settings in the address. A link is a stored format: see docs/links.md before changing it."""

from collections.abc import Mapping
from difflib import get_close_matches
from urllib.parse import urlencode, urlsplit

from lab.messages import Message
from lab.settings import CELLS, KINDS, NOISY_LINE, READING, UPLOAD, Settings, write
from ui.events import Share
from ui.guide import EXPLORE
from ui.lesson import AnyLesson, Values
from ui.scene.stage import Sharing
from ui.view import View

Query = dict[str, list[str]]

VERSION = "1"
_MOST_SCANNABLE = 1500  # characters; beyond this a code is too fine to read off a screen


def read_link(lesson: AnyLesson, query: Mapping[str, list[str]]) -> tuple[Query, list[Message]]:
    """The parameters that are settings of `lesson`, and what to say about the others."""
    given, notices = dict(query), []
    if (version := given.pop("v", [VERSION])[-1]) != VERSION:
        notices.append(Message("link.version", version=version[:20]))
    if "challenge" in given:  # format 1 has this other name for a stop
        given.setdefault("stop", given.pop("challenge"))
    if "features" in given and "features" not in lesson.usual and "feature" in lesson.usual:
        given.setdefault("feature", given.pop("features")[:1])  # as `fit` spells it
    for name in [name for name in given if name not in lesson.usual]:
        del given[name]
        if name in KINDS:
            notices.append(Message("link.unused", name=name))
        elif close := get_close_matches(name[:40], lesson.usual, 1, 0.8):
            notices.append(Message("link.misspelt", name=name[:40], meant=close[0]))
        # Anything else was added on the way, as mail and chat programs do.
    return given, notices


def opens_guide(lesson: AnyLesson, query: Query) -> bool:
    """An address with no settings does, whatever its language."""
    return lesson.guide.opens and not query.keys() - {"lang"}


def address(lesson: AnyLesson, settings: Settings) -> Query:
    """The shortest link that restores the page."""
    usual = baseline(lesson, settings)
    query = {
        name: write(name, value)
        for name in linked(lesson, settings.data)
        if (value := getattr(settings, name)) != usual[name]
    }
    return {"stop": [EXPLORE], **query} if opens_guide(lesson, query) else query


def baseline(lesson: AnyLesson, settings: Settings) -> Values:
    """What an address need not say: the defaults, and what its stop sets."""
    stop = lesson.guide.stop(settings.stop)
    return {**lesson.usual, **stop.posed(settings.guess)} if stop else lesson.usual


def spelled_link(lesson: AnyLesson, settings: Settings) -> str:
    """A query that names every setting, so that later defaults cannot change what it opens."""
    query = {"v": [VERSION]} | {
        name: write(name, value)
        for name in linked(lesson, settings.data)
        if name != "step" and (value := getattr(settings, name)) is not None
    }
    return urlencode(query, doseq=True, safe=",@")


def sharing(view: View, event: Share) -> Sharing:
    t, address, host = view.t, event.address, urlsplit(event.address).hostname or ""
    lines, code = [t("share.copied" if event.copied else "share.copy")], None
    if view.settings.data == UPLOAD:
        left_out = [t(f"share.without.{name}") for name in CELLS if getattr(view.settings, name)]
        lines.append(t.sentences(t("share.file_needed"), *left_out))
    else:
        lines[0] = t.sentences(lines[0], t("share.same_run"))
    if host in ("localhost", "::1", "0.0.0.0") or host.startswith("127."):
        lines.append(t("share.loopback"))
    elif len(address) > _MOST_SCANNABLE:
        lines.append(t("share.too_long"))
    else:
        import segno  # nothing else in a session needs it

        code = segno.make(address, error="l", micro=False).svg_data_uri(light="#fff", omitsize=True)
    return Sharing(address, lines, code)


def linked(lesson: AnyLesson, data: str | None) -> list[str]:
    """The settings that a link to `lesson` speaks of. An upload's cells stay out of it."""
    idle: tuple[str, ...] = CELLS if data == UPLOAD else READING
    if data != "noisy_line":
        idle += NOISY_LINE
    return [name for name in lesson.usual if name not in idle]
