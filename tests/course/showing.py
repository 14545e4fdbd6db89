"""Open a link as a new visitor would, without a browser."""

import json
import struct
from urllib.parse import parse_qs, urlsplit

from pages import LESSONS
from ui.payload import pack
from ui.staging import staged
from ui.visitor import Visitor

BY_ID = {lesson.id: lesson for lesson in LESSONS}


class Visit:
    def __init__(self, link, upload=None):
        parts = urlsplit(link)
        self.lesson = BY_ID[parts.path.strip("/") or "home"]
        self.visitor = Visitor(upload=upload)
        self.visitor.open_link(self.lesson, parse_qs(parts.query, keep_blank_values=True))

    def go(self, lesson):
        self.lesson = BY_ID[lesson]
        return self

    def change(self, **changes):
        self.visitor.change(self.lesson, {name: [text] for name, text in changes.items()})
        return self

    def show(self):
        """Sets `view`, `shown`, and `scene`: what the player would be sent."""
        self.view, self.shown = self.visitor.show(self.lesson)
        data = pack(staged(self.lesson, self.view, self.shown, self.visitor.notices))
        self.scene = json.loads(data[4 : 4 + struct.unpack("<I", data[:4])[0]])
        return self
