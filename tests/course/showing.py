"""Use the app as a new visitor would, without a browser or a server."""

import json
import struct
from urllib.parse import parse_qs, urlsplit

from lab.curves import CurveResult
from lab.experiment import Result
from lab.model import Model
from lab.sketch import Sketch
from pages import LESSONS
from tests.known import explored
from ui.events import Change, GoTo, OpenExample, OpenStop, from_json
from ui.scene.payload import pack
from ui.session import Session


def unpacked(data):
    return json.loads(data[4 : 4 + struct.unpack_from("<I", data)[0]])


class Visit:
    """`page` is the answer to the last event, and `scene` its stage as the player gets it."""

    def __init__(self, link, upload=None, lessons=LESSONS, guided=False):
        parts = urlsplit(link if guided else explored(link))
        self.session = Session(lessons)
        self.visitor = self.session.visitor
        self.visitor.upload = upload
        self.send(GoTo(parts.path.strip("/") or "home", parse_qs(parts.query, True)))

    def send(self, *events):
        self.page = self.session.handle(*events)
        self.scene = unpacked(pack(self.page.stage))
        return self

    def go(self, lesson):
        """By the menu, and on to Explore if that opens the guide."""
        self.send(GoTo(lesson))
        return self.send(OpenStop("explore")) if "card" in self.scene else self

    def change(self, **changes):
        return self.send(Change({name: [text] for name, text in changes.items()}))

    def open(self, example):
        return self.send(OpenExample(example))

    def press(self, button):
        return self.send(from_json(button["event"]))

    @property
    def view(self):
        return self.visitor.view(self.session.lesson)

    @property
    def shown(self):
        return self.session.lesson.show(self.view)

    @property
    def runs(self):
        match self.shown.result:
            case (Result() as run) | Sketch(descent=Result() as run):
                return [run]
            case list(runs):
                return runs
        return []

    @property
    def model(self):
        match self.shown.result:
            case (
                (Model() as model)
                | Result(model=model)
                | Sketch(model=model)
                | [Result(model=model), *_]
            ):
                return model
        return None

    @property
    def curve(self):
        return result if isinstance(result := self.shown.result, CurveResult) else None
