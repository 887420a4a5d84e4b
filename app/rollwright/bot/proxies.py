"""The proxy for a URL, from the usual environment variables or from the system's settings."""

from contextlib import suppress
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

from rollwright.bot.platform import Misconfigured

# Desktops write `socks://`. The proxy always looks names up, as the local resolver may block them.
_SCHEMES = {"http": "http", "https": "https", "socks": "socks5", "socks5": "socks5", "socks5h": "socks5"}


def proxy_for(url: str) -> str | None:
    """In a form that both httpx and aiohttp take."""
    target, proxies = urlsplit(url), getproxies()
    name = next((each for each in (target.scheme, "all") if proxies.get(each)), None)
    if name is None or proxy_bypass(target.netloc.rpartition("@")[2]):
        return None
    typed = proxies[name].strip().strip("\"'")
    with suppress(ValueError, KeyError):
        proxy = urlsplit(typed if "://" in typed else f"http://{typed}")
        scheme = _SCHEMES[proxy.scheme]
        if proxy.hostname:
            port = ":1080" if proxy.port is None and scheme == "socks5" else ""
            return f"{scheme}://{proxy.netloc}{port}"
    raise Misconfigured(
        f"{name}_proxy is not valid: write a URL such as http://127.0.0.1:7890 or socks5://127.0.0.1:1080."
    )
