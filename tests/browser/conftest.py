from contextlib import ExitStack

import pytest

from tests.driving import Server, Tab, chromium
from tests.relay import Relay


@pytest.fixture(scope="session")
def server():
    with Server() as running:
        yield running
        assert "Traceback" not in running.log.read_text()


@pytest.fixture(scope="package")
def browser():
    # classroom.test stands in for a host that is not loopback, and leads to loopback all the same.
    with chromium("--host-resolver-rules=MAP classroom.test 127.0.0.1") as launched:
        yield launched


@pytest.fixture
def new_tab(browser, server):
    """Every test fails on a console error or a request to another host."""
    tabs = []

    def opened(link, address=server.address, **context):
        tabs.append(Tab(browser, address, **context))
        return tabs[-1].open(link) if link else tabs[-1]

    yield opened
    for tab in tabs:
        tab.context.close()
    assert [fault for tab in tabs for fault in tab.faults] == []


@pytest.fixture
def relayed(new_tab):
    """Opens a link through a `Relay`, and gives both. Complaints about the line are no fault."""
    opened = []

    def through(server, link, **context):
        relay = stack.enter_context(Relay(server))
        opened.append(new_tab(link, relay.address, **context))
        return opened[-1], relay

    with ExitStack() as stack:
        yield through
        for tab in opened:
            tab.leave_after_outage()
