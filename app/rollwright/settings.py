"""Configuration, from ROLLWRIGHT_* environment variables."""

import ipaddress
import re
from contextlib import suppress
from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit

import httpx
from limits import parse_many
from platformdirs import user_data_path
from pydantic import (
    AfterValidator,
    AnyUrl,
    BeforeValidator,
    ByteSize,
    Field,
    TypeAdapter,
    ValidationInfo,
    field_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict
from sqlalchemy import URL

from rollwright.store.urls import is_sqlite, parse_url


def _split_commas(value: object) -> object:
    if not isinstance(value, str):
        return value
    if not (parts := [part.strip() for part in value.split(",") if part.strip()]):
        raise ValueError("list at least one value, or unset it")
    return parts


def _default_database_url() -> str:
    path = user_data_path("rollwright", appauthor=False) / "rollwright.db"
    return URL.create("sqlite", database=str(path)).render_as_string()


def _rate_limit(text: str) -> str:
    if text.strip().lower() == "off":
        return "off"
    with suppress(ValueError):
        [limit] = parse_many(text)
        if limit.amount > 0:
            return text
    raise ValueError("write one limit such as 1200/minute, or off")


def _is_off(value: object) -> bool:
    return value is None or str(value).strip().lower() == "off"


def _quota(value: object) -> int | None:
    if _is_off(value):
        return None
    with suppress(ValueError):
        # pydantic stops at a comma, and a bare 500 may mean megabytes. Both come out too small to pass.
        if 10**6 <= (size := TypeAdapter(ByteSize).validate_python(value)) < 2**53:
            return int(size)
    raise ValueError("write a size of 1MB or more, such as 500MB or 1.5GB, or off")


def _days(value: object) -> int | None:
    if _is_off(value):
        return None
    with suppress(ValueError):
        if 1 <= (days := int(str(value))) <= 36_500:
            return days
    raise ValueError("write a number of days from 1 to 36500, or off")


def is_usable_key(key: str) -> bool:
    return key.isascii() and key.isprintable() and " " not in key and "," not in key


def is_loopback(host: str) -> bool:
    """For a name, or an address with or without brackets."""
    with suppress(ValueError):
        return ipaddress.ip_address(host.strip("[]").removeprefix("::ffff:")).is_loopback
    return host == "localhost" or host.endswith(".localhost")


def _origin(text: str) -> str:
    """As browsers send it: in lower case and punycode, and with no path or default port."""
    if text in ("*", "null", "file://"):
        return text
    with suppress(ValueError):
        url = AnyUrl(text)
        if url.host and "*" not in url.host and not url.username:
            return "{0.scheme}://{0.netloc}".format(urlsplit(str(url)))
    raise ValueError("list whole origins, such as https://vtt.example,http://localhost:30000, or write *")


def host_of(url: httpx.URL) -> str:
    """In lower case and punycode, with no dot at the end, and in brackets if it is an IPv6 address."""
    host = url.raw_host.decode().lower().removesuffix(".")
    return f"[{host}]" if ":" in host else host


def _webhook_host(text: str) -> str:
    with suppress(httpx.InvalidURL, ValueError):
        url = httpx.URL(f"//{text}")
        is_plain = re.fullmatch(r"([\w.-]+|\[[\w:.]+\])(:\d+)?", text)
        if is_plain and url.host and (url.port is None or 0 < url.port < 2**16):
            return host_of(url) + (f":{url.port}" if url.port else "")
    raise ValueError("list hosts with no scheme, path or *, such as discord.com,bot.example:8443")


def _public_url(text: str) -> str:
    with suppress(ValueError):
        url = AnyUrl(text.strip())
        if url.scheme in ("http", "https") and not (url.username or url.query or url.fragment):
            return str(url).rstrip("/")
    raise ValueError("write the address at which players reach this server, such as https://dice.example")


RateLimit = Annotated[str, AfterValidator(_rate_limit)]
CommaSeparated = Annotated[list[str], NoDecode, BeforeValidator(_split_commas)]


class Settings(BaseSettings):
    """Each is described in docs/configuration.md."""

    # An error hides its input, since another server would log it with the password or keys in it.
    model_config = SettingsConfigDict(
        env_prefix="ROLLWRIGHT_", env_ignore_empty=True, frozen=True, hide_input_in_errors=True
    )

    database_url: str = Field(default_factory=_default_database_url, repr=False)
    database_connections: int = Field(default=4, ge=1, le=100)
    database_prepare: bool = True
    api_keys: CommaSeparated = Field(default=[], repr=False)
    allow_keyless: bool = False
    publish: str | None = None
    bcdice_public: bool = False
    cors_origins: CommaSeparated = ["*"]
    feed_notify: bool = True
    feed_poll_seconds: float = Field(default=2, ge=0.05, le=60)
    rate_limit: RateLimit = "1200/minute"
    rate_limit_tables: RateLimit = "60/hour"
    rate_limit_invitations: RateLimit = "120/hour"
    trusted_proxies: CommaSeparated = []
    access_log: bool = True
    odds_threads: int = Field(default=1, ge=1, le=64)
    odds_queue: int = Field(default=64, ge=0, le=10_000)
    webhook_hosts: CommaSeparated = []
    table_quota: Annotated[int | None, BeforeValidator(_quota)] = 10**9
    expire_idle_days: Annotated[int | None, BeforeValidator(_days)] = None
    backup_folder: Path | None = None
    backup_hours: int = Field(default=24, ge=1, le=8760)
    backup_keep: int = Field(default=7, ge=1, le=10_000)
    public_url: Annotated[str, AfterValidator(_public_url)] | None = None

    @property
    def database(self) -> URL:
        return parse_url(self.database_url)

    @property
    def may_listen_widely(self) -> bool:
        """Beyond loopback. A container always does, and then what counts is where its port is published."""
        published_on = (self.publish or "").rpartition(":")[0]
        return bool(self.api_keys) or self.allow_keyless or is_loopback(published_on)

    @field_validator("database_url")
    @classmethod
    def _usable_url(cls, url: str) -> str:
        parse_url(url)
        return url

    @field_validator("backup_folder")
    @classmethod
    def _is_for_sqlite(cls, folder: Path | None, info: ValidationInfo) -> Path | None:
        if folder and (url := info.data.get("database_url")) and not is_sqlite(parse_url(url)):
            raise ValueError("it is for SQLite alone: unset it, and back PostgreSQL up with pg_dump")
        return folder and folder.expanduser()

    @field_validator("cors_origins")
    @classmethod
    def _are_origins(cls, origins: list[str]) -> list[str]:
        return list(map(_origin, origins))

    @field_validator("webhook_hosts")
    @classmethod
    def _are_hosts(cls, hosts: list[str]) -> list[str]:
        return list(map(_webhook_host, hosts))

    @field_validator("trusted_proxies")
    @classmethod
    def _are_networks(cls, proxies: list[str]) -> list[str]:
        try:
            return [str(ipaddress.ip_network(proxy, strict=False)) for proxy in proxies]
        except ValueError:
            raise ValueError("list addresses or networks, such as 127.0.0.1,10.0.0.0/8") from None

    @field_validator("api_keys")
    @classmethod
    def _fit_in_a_header(cls, keys: list[str]) -> list[str]:
        if not all(map(is_usable_key, keys)):
            raise ValueError("use printable ASCII with no spaces, and commas between keys")
        return keys
