"""What the visitor sees, in Chromium at 1280 × 720."""

import statistics
import time

from benchmarks.students import baseline_server
from benchmarks.timing import against, say
from tests.driving import PLAYER, Server, Tab, chromium

SAME_RUN = "/line?scale=none&steps=1500&test_size=0&rate=0.009"
SCENES = (
    "/", "/by-hand?finish=1&data=boston", "/curve", "/line", SAME_RUN, "/line?view=compare",
    "/line?method=minibatch", "/rates", "/rates?scale=none", "/rates?use=all",
    "/rates?race=methods", "/features", "/evaluate", "/overfit?sweep=ridge",
    "/gradient?steps=40", "/write?steps=40&code=theta-=rate*X.T@(X@theta-y)/n",
    "/features?stop=plane", "/features?stop=matrix", "/line?stop=zigzag", "/rates?stop=crawl",
)  # fmt: skip

# Milliseconds from the next key press until `changed` is true and a frame has been painted.
_WATCH = """(changed) => {
  const look = new Function(`return ${changed}`), before = look();
  window.took = new Promise((done) => addEventListener("keydown", ({ timeStamp }) => {
    const check = () => look() === before ? requestAnimationFrame(check)
      : setTimeout(() => done(performance.now() - timeStamp));
    requestAnimationFrame(check);
  }, { once: true, capture: true }));
}"""
_FRAMES = f"""async () => {{
  const {{ clock }} = {PLAYER};
  clock.time = clock.duration - 3.2;  // late in the run, where trails are longest
  clock.play();
  const next = () => new Promise(requestAnimationFrame), began = await next();
  let [frames, now] = [0, began];
  for (; now - began < 3000; frames++) now = await next();
  return (1000 * frames) / (now - began);
}}"""
_OURS = "document.querySelector('.sw-player').dataset.scenes"
_THEIRS = "document.querySelector('.xy2 .js-line, .x2y2 .js-line')?.getAttribute('d')"


def to_picture(tab, slider, changed):
    times = []
    tab.page.locator(slider).focus()
    for _ in range(9):
        tab.page.wait_for_timeout(700)
        tab.page.evaluate(_WATCH, changed)
        tab.page.keyboard.press("ArrowLeft")
        times.append(tab.page.evaluate("window.took"))
    return statistics.median(times)


def launch_ms(browser, make_server, picture):
    times = []
    for _ in range(5):
        server = make_server()
        tab, began = Tab(browser, server.address), time.perf_counter()
        with server:
            tab.page.goto(server.address, wait_until="commit")
            tab.page.wait_for_selector(picture, state="attached")
            times.append(1000 * (time.perf_counter() - began))
            tab.context.close()
    return statistics.median(times)


def drag(tab, selector, reach, seconds=3):
    """Scenes drawn, and pointer moves taken, each second of a drag to and fro."""
    x, y = tab.centre(selector)
    tab.page.mouse.move(x, y)
    tab.page.mouse.down()
    before, began, moves = int(tab.page.evaluate(_OURS)), time.perf_counter(), 0
    while time.perf_counter() - began < seconds:
        moves += 1
        share = abs(moves % 60 - 30) / 30
        tab.page.mouse.move(x + reach[0] * share, y + reach[1] * share)  # waits for a frame
    scenes = int(tab.page.evaluate(_OURS)) - before
    tab.page.mouse.up()
    tab.settle()
    return scenes / seconds, moves / seconds


def heap_mb(tools):
    tools.send("HeapProfiler.collectGarbage")
    return tools.send("Runtime.getHeapUsage")["usedSize"] / 1e6


def memory(tab, tools):
    sizes = []
    tab.open("/line")
    for lap in range(12):
        for name in ("Rates", "Features", "One line"):
            tab.visit(name)
        for change in range(5):
            tab.type("rate", f"0.{lap + 1}{change + 1}7")
        sizes.append(heap_mb(tools))
    figure = f"{sizes[3]:.1f} MB after 4 laps, {sizes[-1]:.1f} after 12"
    say("browser memory, over page switches and changes", figure, sizes[-1] < 1.15 * sizes[3])


def run():
    with chromium() as browser:
        theirs = launch_ms(browser, baseline_server, ".js-plotly-plot .point")
        against(
            "launch to first picture",
            launch_ms(browser, Server, ".sw-player[data-scenes]"),
            theirs,
            1,
        )
        with baseline_server() as server:
            tab = Tab(browser, server.address)
            tab.page.goto(server.address)
            tab.page.wait_for_selector(".js-plotly-plot .point")
            theirs = to_picture(tab, "[role=slider], input[type=range]", _THEIRS)
            tab.context.close()
        with Server() as server:
            tab = Tab(browser, server.address).open(SAME_RUN)
            tools = tab.context.new_cdp_session(tab.page)
            slider = "[data-control=rate] [type=range]"
            against("change to picture, in mid-play", to_picture(tab, slider, _OURS), theirs, 4)
            tab.player("toggle()")
            against("change to picture, paused", to_picture(tab, slider, _OURS), theirs, 4)

            for link, what, selector, reach in (
                ("/line", "the rate", slider, (-120, 0)),
                (SAME_RUN, "the rate", slider, (-120, 0)),
                ("/features", "the rate", slider, (-120, 0)),
                ("/line", "the start", ".sw-handle", (90, 60)),
                ("/rates", "the start", ".sw-handle", (60, 30)),
                ("/curve", "the start", ".sw-handle", (-200, 0)),
            ):
                scenes, _ = drag(tab.open(link), selector, reach)
                say(f"dragging {what}, {link[:30]}", f"{scenes:.0f} paths a second", scenes >= 15)
            scenes, moves = drag(tab.open("/by-hand"), ".sw-handle", (0, 100))
            figure = f"line and squares {moves:.0f} a second; loss {scenes:.0f}"
            say("dragging the line, /by-hand", figure, moves >= 45)

            for link in SCENES:
                tab.open(link).page.wait_for_timeout(500)
                heard, rates = len(tab.messages), []
                for slowdown in (4, 1):
                    tools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
                    rates.append(tab.page.evaluate(_FRAMES))
                traffic = len(tab.messages) - heard
                figure = f"{rates[1]:.0f} fps; {rates[0]:.0f} slowed 4×; {traffic} messages"
                say(f"playback, {link[:45]}", figure, min(rates) >= 55 and not traffic)
            memory(tab, tools)
