"""A visitor's file leaves the server's memory, though nobody else comes or goes."""

import sys
from collections import Counter

from tests.browser import watched
from tests.browser.test_outages import cut
from tests.browser.test_uploads import table
from tests.driving import ROOT, Server, eventually, fetch

WATCHED = (sys.executable, watched.__file__)

UPLOADER = """
import streamlit as st
from ui.host.uploads import drop_streamlits_copy

def chosen():
    file = st.session_state[key]
    data = file.getvalue()
    drop_streamlits_copy(file)
    st.session_state.said = f"took {len(data)}, left {len(file.getvalue())}"

key = f"file_{st.session_state.get('said')}"
st.file_uploader("File", key=key, on_change=chosen)
st.text(st.session_state.get("said"))
"""


def streamlit_has_a_file(server):
    return b"UploadedFileManager" in fetch(f"{server.address}/_stcore/metrics")


def alive(server, kind):
    said = Counter(server.log.read_text().splitlines())
    return said[f"made {kind}"] - said[f"freed {kind}"]


def with_a_file(relayed, server):
    tab, relay = relayed(server, "/data")
    with tab.changing():
        tab.upload("mine.csv", table(2))
    tab.visit("4 One line")
    return tab, relay


def test_a_file_is_freed_when_its_visitors_time_is_up(relayed):
    with Server("--server.disconnectedSessionTTL=2", command=WATCHED) as server:
        tab, _ = with_a_file(relayed, server)
        assert alive(server, "Upload") == 1 and alive(server, "Table")
        tab.page.goto("about:blank")
        eventually(lambda: alive(server, "Upload") == alive(server, "Table") == 0)
        assert not streamlit_has_a_file(server)


def test_a_file_that_was_sent_and_never_used_is_freed_too(relayed):
    with Server("--server.disconnectedSessionTTL=2") as server:
        tab, relay = relayed(server, "/data")

        def lose_the_answer(route):
            relay.answers.clear()
            route.continue_()

        tab.page.route("**/upload_file/**", lose_the_answer)
        with tab.page.expect_request("**/upload_file/**"):
            tab.upload("mine.csv", table(2))
        eventually(lambda: tab.page.wait_for_timeout(1) or streamlit_has_a_file(server))
        relay.cut()
        eventually(lambda: not streamlit_has_a_file(server))


def test_a_visitor_who_comes_back_in_time_still_has_their_file(relayed, server):
    tab, relay = with_a_file(relayed, server)
    tab.finish()
    before = tab.text(".sw-details")
    cut(tab, relay)
    tab.page.wait_for_timeout(2500)  # the sweep has passed twice
    with tab.changing():
        relay.up = True
    assert tab.text(".sw-details") == before and tab.query["data"] == ["upload"]


def test_a_callback_can_drop_streamlits_copy_at_once(new_tab, tmp_path):
    (tmp_path / "uploader.py").write_text(f"import sys; sys.path[0] = {str(ROOT)!r}\n{UPLOADER}")
    command = [sys.executable, "-m", "streamlit", "run", tmp_path / "uploader.py"]
    flags = "--server.address=127.0.0.1", "--browser.gatherUsageStats=false"
    with Server(*flags, command=command) as server:
        tab = new_tab(None, server.address)
        tab.page.goto(server.address)
        tab.upload("mine.csv", b"x,y\n1,2\n")
        tab.page.get_by_text("took 8, left 0").wait_for()
        assert not streamlit_has_a_file(server)
        tab.page.goto("about:blank")
