"""Which host names the server answers to, and that it calls nobody itself."""

import socket
from ipaddress import ip_address

from streamlit import config, net_util

_ALLOWED = "server.allowedHosts"
# Streamlit compares these with the name alone, so an IPv6 address has no brackets.
_LOCAL_NAMES = ("localhost", "127.0.0.1", "::1")
_COMMUNITY_CLOUD = "*.streamlit.app"


def check_hosts_on_loopback() -> None:
    """Else another site could reach a local server by pointing its own name here.

    A list in our config.toml would beat the operator's own file, and a flag their environment too.
    """
    _default_hosts()
    config.on_config_parsed(_default_hosts, force_connect=True)  # an edited file resets them all


def skip_public_address_lookup() -> None:
    """Streamlit asks an outside service for this machine's public address: to print it at start,
    and to compare it with the origin of any other site's page that tries to connect."""
    net_util.get_external_ip = lambda: None  # type: ignore[assignment]


def _default_hosts() -> None:
    # Whoever opens it to a network is reached by names that we cannot know.
    address = config.get_option("server.address")
    if address and _is_loopback(address) and not config.is_manually_set(_ALLOWED):
        config.set_option(_ALLOWED, [*_LOCAL_NAMES, address, _COMMUNITY_CLOUD])


def _is_loopback(address: str) -> bool:
    """It may be a name, so it is looked up as it was for listening."""
    return all(ip_address(found[4][0]).is_loopback for found in socket.getaddrinfo(address, None))
