"""The bot's configuration, from ROLLWRIGHT_* environment variables."""

import re
from contextlib import suppress
from typing import Annotated
from urllib.parse import SplitResult, unquote, urlsplit
from urllib.request import getproxies

from pydantic import AfterValidator, Field, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from rollwright.text.words import LOCALES, locale_of

DISCORD_GATEWAY = "wss://gateway.discord.gg"


def proxy_passwords() -> list[str]:
    """With the user's name before each, as a URL has them."""
    logins = (each.rpartition("@")[0].rpartition("//")[2] for each in getproxies().values())
    return [form for login in logins if ":" in login for form in (login, unquote(login))]


def _token(text: str) -> str:
    """A pasted token often has spaces round it, and Windows keeps the quotes of `set NAME="…"`."""
    if not re.fullmatch(r"[!-~]+", token := text.strip().strip("\"'")):
        raise ValueError("paste it alone: it is ASCII, with no spaces")
    return token


def _address(text: str) -> SplitResult | None:
    with suppress(ValueError):
        parts = urlsplit(text.strip())
        if parts.hostname and (parts.port or 0) >= 0:  # reading a bad port raises
            return parts
    return None


def _url(scheme: str, example: str) -> AfterValidator:
    def check(text: str) -> str:
        if not (parts := _address(text)) or parts.scheme not in (scheme, f"{scheme}s"):
            raise ValueError(f"write a URL such as {example}")
        return parts.geturl()

    return AfterValidator(check)


Token = Annotated[str, AfterValidator(_token)]


class BotSettings(BaseSettings):
    """Each is described in docs/configuration.md."""

    model_config = SettingsConfigDict(
        env_prefix="ROLLWRIGHT_", env_ignore_empty=True, frozen=True, hide_input_in_errors=True
    )

    bot_key: Token | None = Field(default=None, repr=False)
    bot_locale: str | None = None
    onebot_url: Annotated[str, _url("ws", "ws://127.0.0.1:3001")] | None = Field(default=None, repr=False)
    onebot_listen: str | None = None
    onebot_token: Token | None = Field(default=None, repr=False)
    onebot_pause: float = Field(default=0.4, ge=0, le=10)
    discord_token: Token | None = Field(default=None, repr=False)
    discord_api_url: Annotated[str, _url("http", "https://discord.com/api/v10")] = (
        "https://discord.com/api/v10"
    )
    discord_gateway_url: Annotated[str, _url("ws", DISCORD_GATEWAY)] = DISCORD_GATEWAY
    telegram_token: Token | None = Field(default=None, repr=False)
    telegram_api_url: Annotated[str, _url("http", "https://api.telegram.org")] = "https://api.telegram.org"

    @property
    def secrets(self) -> list[str]:
        """What no log may show. A OneBot URL may have its token in the query."""
        query = urlsplit(self.onebot_url or "").query
        tokens = (self.bot_key, self.onebot_token, self.discord_token, self.telegram_token, query)
        return [token for token in tokens if token] + proxy_passwords()

    @property
    def platforms(self) -> dict[str, bool]:
        """Whether it joins each, by the name that goes before the ids of that platform's channels."""
        return {
            "qq": bool(self.onebot_url or self.onebot_listen),
            "discord": bool(self.discord_token),
            "telegram": bool(self.telegram_token),
        }

    @field_validator("bot_locale")
    @classmethod
    def _is_a_language(cls, tag: str | None) -> str | None:
        locale = tag and locale_of(tag.strip())
        if tag and not locale:
            raise ValueError(f"choose one of {', '.join(LOCALES)}")
        return locale

    @field_validator("onebot_listen")
    @classmethod
    def _is_an_address(cls, text: str | None) -> str | None:
        """As `HOST:PORT`. People also paste the URL that they gave the other side."""
        if text is None:
            return None
        place = text.strip().removeprefix("ws://")
        parts = _address(f"//127.0.0.1:{place}" if place.isdecimal() else f"//{place}")
        if not parts or parts.port is None:
            raise ValueError("write a port such as 8080, or an address such as 0.0.0.0:8080")
        return parts.netloc

    @field_validator("telegram_token")
    @classmethod
    def _is_from_botfather(cls, token: str | None) -> str | None:
        if token and not re.fullmatch(r"\d+:[\w-]+", token := token.removeprefix("bot")):
            raise ValueError("paste the whole token from @BotFather, which looks like 123456:ABC-def")
        return token
