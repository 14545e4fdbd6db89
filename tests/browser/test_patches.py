"""Where Slopewalk leans on another library's insides. After an upgrade, these fail first."""

import re

import psutil

from tests.browser.test_uploads import table, uploaded
from tests.driving import ROOT


def test_streamlits_html_still_takes_our_lines(new_tab):
    tab = new_tab("/line")
    html = tab.page.request.get(tab.page.url, headers={"Accept": "text/html"}).text()
    assert "<title>Slopewalk</title><script" in html and 'connection.js">' in html
    assert tab.page.evaluate("window.__streamlit.BACKEND_BASE_URL") == f"{tab.address}/"


def test_a_change_of_settings_adds_nothing_to_the_history(new_tab):
    tab = new_tab("/line")
    entries = tab.page.evaluate("history.length")
    tab.type("rate", "0.3")
    assert tab.query["rate"] == ["0.3"] and tab.page.evaluate("history.length") == entries
    tab.visit("6 Rates")
    assert tab.page.evaluate("history.length") == entries + 1


def test_a_large_upload_never_touches_the_disk(new_tab, server):
    process = psutil.Process(server.process.pid)
    data = b"x,y\n" + b"".join(b"%d.5,%d\n" % (i, i % 97) for i in range(300_000))
    uploaded(new_tab, "warm.csv", table(1))  # first imports may write their own caches
    before = process.io_counters().write_bytes
    assert "300,000 of the 300,000 rows" in uploaded(new_tab, "large.csv", data).text(".sw-verdict")
    assert process.io_counters().write_bytes - before < len(data) / 10


def test_every_part_of_streamlits_frame_that_we_style_is_there(new_tab):
    sheets = "".join(path.read_text("utf-8") for path in ROOT.glob("ui/host/*.css"))
    named = set(re.findall(r"\[data-(?:testid|test-[a-z-]+)=[^]]+\]|\.st-key-\w+", sheets))
    named.remove('[data-testid="stStatusWidget"]')  # it is there only while a script runs
    tabs = new_tab("/"), new_tab("/data"), new_tab("/line", viewport={"width": 390, "height": 844})
    tabs[-1].page.get_by_text("Show the code").click()
    tabs[-1].page.get_by_text("core/descent.py").wait_for()
    assert len(named) > 8
    assert [each for each in named if not any(t.page.locator(each).count() for t in tabs)] == []


def test_streamlit_starts_without_what_our_oldest_browsers_lack(new_tab):
    tab = new_tab(None)
    tab.page.add_init_script(
        """
        for (const name of Object.getOwnPropertyNames(Iterator.prototype)) {
          delete Iterator.prototype[name];
        }
        for (const name of ["union", "intersection", "difference"]) delete Set.prototype[name];
        delete Object.groupBy, delete Map.groupBy, delete Array.fromAsync, delete URL.parse;
        delete Promise.withResolvers, delete Promise.try, delete AbortSignal.any;
        delete window.Iterator, delete window.URLPattern;
        """
    )
    tab.open("/data").upload("mine.csv", table(2))
    tab.page.get_by_text("mine.csv, as it was read").wait_for()
    tab.visit("4 One line")
    tab.page.get_by_text("Show the code").click()
    tab.page.get_by_text("return theta - rate * gradient").wait_for()
