"""Where to listen, and which address to put in a link."""

import errno
import os
import re
import socket
import sys
from ipaddress import IPv4Address, IPv4Network, ip_address

import ifaddr

from boardgames.core.errors import InputError
from boardgames.core.phrase import tr
from boardgames.core.text import quoted

USUAL_PORT = 8642
"""Used whenever it is free, so that one firewall rule is enough."""
LOOPBACK = "127.0.0.1"
_VIRTUAL = re.compile(
    r"^(br-|zt|lx[cd]|cni|veth|virbr|feth|wg|ppp|ipsec|ham)|docker|podman|waydroid|vbox|vmnet"
    r"|virtual|hyper-v|wsl|tun\b|tun\d|tap|bridge|vpn|wireguard|tailscale|zerotier|nordlynx|mullvad",
    re.IGNORECASE,
)
_PHYSICAL = (re.compile(r"(?i)^wl|wi-?fi|wireless|802\.11"), re.compile(r"(?i)^e[nt]|ethernet|gbe"))
"""Wi-Fi is preferred, and then Ethernet. Any other adapter may belong to a VPN."""
_TRANSLATED = IPv4Network("192.0.0.0/24")
"""On a network of IPv6 alone, a computer gives itself one of these, which no other can reach."""


def own_addresses() -> list[str]:
    """This computer's IPv4 addresses. The one that a phone is likeliest to reach comes first."""
    ranked = [
        (_rank(adapter.nice_name, own), str(own))
        for adapter in ifaddr.get_adapters()
        for own in (IPv4Address(each.ip) for each in adapter.ips if isinstance(each.ip, str))
        if not (own.is_loopback or own.is_link_local or own in _TRANSLATED)
    ]
    return [address for _, address in sorted(ranked)]


def _rank(adapter: str, own: IPv4Address) -> tuple[bool, ...]:
    is_other = [not kind.search(adapter) for kind in _PHYSICAL]
    return bool(_VIRTUAL.search(adapter)), *is_other, not own.is_private, own.packed[0] != 192


def read_address(text: str) -> tuple[str, int | None]:
    """ADDRESS:PORT, either of which may be left out. No name is ever looked up."""
    parts = re.fullmatch(r"(?:\[([^\]]+)\]|([^:]*))(?::([0-9]{1,5}))?", text.strip())
    try:
        if not parts or int(parts[3] or 0) > 65_535:
            raise ValueError(text)
        host = (parts[1] or parts[2]).replace("localhost", LOOPBACK)
        return host and str(ip_address(host)), None if parts[3] is None else int(parts[3])
    except ValueError:
        example = f"192.168.1.20:{USUAL_PORT}"
        fault = tr(
            "an address is ADDRESS:PORT, such as {example}; not {text}",
            example=example,
            text=quoted(text),
        )
        raise InputError(fault) from None


def open_socket(text: str) -> socket.socket:
    host, port = read_address(text or os.environ.get("BOARDGAMES_LISTEN", ""))
    host = host or next(iter(own_addresses()), LOOPBACK)
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        try:
            return socket.create_server((host, USUAL_PORT if port is None else port), family=family)
        except OSError as error:
            if port is not None or error.errno not in (errno.EADDRINUSE, errno.EACCES):
                raise
            return socket.create_server((host, 0), family=family)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and sys.platform != "win32" else error
        fault = tr(
            "cannot listen on {address}, port {port}: {cause}",
            address=host,
            port=port or USUAL_PORT,
            cause=cause,
        )
        raise InputError(fault) from None


def origin_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    if ip_address(host).is_unspecified:
        host = "::1" if ":" in host else next(iter(own_addresses()), LOOPBACK)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
