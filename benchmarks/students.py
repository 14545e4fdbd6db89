"""Students without browsers: they speak Streamlit's protocol to a server on loopback."""

import json
import sys
import time

from streamlit.components.v2.bidi_component.main import _make_trigger_id
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

from tests.course.showing import unpacked
from tests.driving import ROOT, Server
from tests.known import explored

_FINISHED = (ForwardMsg.FINISHED_SUCCESSFULLY, ForwardMsg.FINISHED_FRAGMENT_RUN_SUCCESSFULLY)


def baseline_server():
    command = (sys.executable, "-m", "streamlit", "run", str(ROOT / "benchmarks/baseline_app.py"))
    return Server("--server.address=127.0.0.1", "--browser.gatherUsageStats=false", command=command)


def _change(**settings):
    return {"type": "Change", "settings": {name: [text] for name, text in settings.items()}}


def _rate(low, high):
    return lambda rng: _change(rate=f"{low * (high / low) ** rng.random():.6g}")


def _line(rng):
    return {
        "type": "Gesture",
        "name": "line",
        "points": [[x, rng.uniform(10, 80)] for x in (3, 11)],
    }


def _code(rng):
    step = f"{rng.uniform(0.5, 1.5):.6g} * rate"
    return _change(code=f"errors = X @ theta - y\ntheta = theta - {step} * X.T @ errors / n")


def _one_rate(rng):
    return _change(rates=f"0.001,0.003,0.01,0.03,0.1,0.3,{rng.uniform(0.31, 1.9):.6g}")


def _all_rates(rng):
    rates = (
        f"{rate * rng.uniform(0.8, 1.2):.6g}" for rate in (0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1)
    )
    return _change(rates=",".join(rates))


# Each page's main control, moved to a value that the server has not seen.
MOVES = {
    "/line?scale=none&steps=1500&test_size=0": _rate(0.001, 0.009),  # the baseline's own run
    "/line?steps=140": _rate(0.001, 1.9),
    "/rates": _one_rate,
    "/?steps=140": _rate(0.001, 1.9),
    "/by-hand": _line,
    "/curve": _rate(0.001, 0.9),
    "/features?steps=1200": _rate(0.001, 0.3),
    "/gradient": _rate(0.001, 0.2),
    "/write": _code,
    "/line?stop=twenty": _rate(0.001, 1.9),
    "/evaluate": lambda rng: _change(seed=str(rng.randrange(10**9))),
    "/overfit": lambda rng: _change(ridge=f"{10 ** rng.uniform(-4, 2):.6g}"),
    "/data": lambda rng: _change(feature=rng.choice(["RM", "AGE", "DIS", "TAX", "NOX"])),
}
HARDER = {
    "/line?scale=none&steps=15000": _rate(0.001, 0.009),
    "/rates?rates=0.5": _all_rates,
    "/rates?steps=70000": _one_rate,
    "/rates?race=methods": _rate(0.001, 0.1),
    "/rates?method=momentum": _all_rates,
    "/features?data=diabetes&steps=12000": _rate(0.001, 0.3),
    "/evaluate?data=penguins": lambda rng: _change(ridge=f"{rng.uniform(0.1, 9):.6g}"),
}
HEAVY = "/features?method=minibatch&batch=57&steps=25000", _rate(0.0001, 0.01)


class Student:
    """One tab. Without a `move` it drags the baseline's slider."""

    def __init__(self, server, link="/", move=None):
        self.port, self.move = server.port, move
        self.page, _, self.query = explored(link)[1:].partition("?")
        self.control = self.fragment = self.page_hash = ""
        self.have, self.bytes = [], 0

    async def join(self):
        self.socket = await connect(
            f"ws://127.0.0.1:{self.port}/_stcore/stream",
            subprotocols=["streamlit"], max_size=None, proxy=None, compression=None,
            ping_interval=None, open_timeout=60, close_timeout=0.2,
        )  # fmt: skip
        await self._ask(self._request())
        return self

    async def change(self, rng):
        """Milliseconds from sending a change until everything that answers it has arrived."""
        request = self._request()
        state = request.rerun_script.widget_states.widgets.add(id=self.control)
        if self.move:
            event = {"id": str(rng.random()), **self.move(rng)}
            value = {"events": [event], "have": self.have}
            state.json_trigger_value = json.dumps([{"event": "request", "value": value}])
        else:
            state.double_array_value.data.append(rng.randint(10, 90) / 10000)
        began = time.perf_counter()
        scene = await self._ask(request)
        if self.move and (scene["answered"] != event["id"] or "notice" in scene):
            raise RuntimeError(f"the change was not taken: {scene.get('notice')}")
        return 1000 * (time.perf_counter() - began)

    def _request(self):
        request = BackMsg()
        asked = request.rerun_script
        asked.page_name, asked.query_string, asked.fragment_id = (
            self.page,
            self.query,
            self.fragment,
        )
        asked.page_script_hash = self.page_hash
        return request

    async def _ask(self, request):
        await self.socket.send(request.SerializeToString())
        scene, self.bytes = None, 0
        async for raw in self.socket:
            self.bytes += len(raw)
            reply = ForwardMsg.FromString(raw)
            element = reply.delta.new_element
            if element.HasField("exception"):
                raise RuntimeError(f"the page raised: {element.exception.message}")
            if reply.HasField("page_info_changed"):
                self.query = reply.page_info_changed.query_string
            elif reply.HasField("navigation"):
                self.page_hash = reply.navigation.page_script_hash
            elif element.HasField("slider"):
                self.control = element.slider.id
            elif element.HasField("bidi_component"):
                scene = unpacked(element.bidi_component.bytes)
                panels = (panel for row in scene["rows"] for panel in row["panels"])
                self.have = [panel["figure"]["key"] for panel in panels if "figure" in panel]
                self.have.append(scene["glossary"]["key"])
                self.control = _make_trigger_id(element.bidi_component.id, "events")
                self.fragment = reply.delta.fragment_id
            elif reply.HasField("script_finished") and reply.script_finished in _FINISHED:
                return scene
        raise RuntimeError("the server hung up")
