"""The addresses at which a server on this machine can be reached."""

import socket

import ifaddr

EVERY_INTERFACE = {"0.0.0.0", "::"}


def reachable_hosts(host: str) -> list[str]:
    """The host names that reach a server listening on `host`: loopback first, then the networks."""
    if host not in EVERY_INTERFACE:
        return [f"[{host}]" if ":" in host else host]
    found = [
        address.ip
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if isinstance(address.ip, str) and not address.ip.startswith(("127.", "169.254."))
    ]
    return ["127.0.0.1", *found]


def free_address(host: str, port: int) -> str:
    """The IP address to listen on, or OSError when the port is taken.

    Granian shares ports, so a second server would quietly take half of the first one's players.
    """
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    with socket.create_server((host, port), family=family) as probe:
        return str(probe.getsockname()[0])
