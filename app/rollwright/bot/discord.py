"""Discord, by discord.py: typed commands, and one slash command that needs no privileged intent."""

import asyncio
import io
import re
import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, cast

import aiohttp
import aiohttp_socks
import discord
import yarl
from discord import app_commands
from discord.gateway import DiscordWebSocket
from discord.http import Route

from rollwright.bot.log import cause_of, log
from rollwright.bot.platform import (
    CODE,
    Incoming,
    Misconfigured,
    NotSent,
    NotSentYet,
    Outgoing,
    PlatformClock,
    split_to_fit,
    with_retries,
)
from rollwright.bot.relay import Relay
from rollwright.bot.settings import DISCORD_GATEWAY
from rollwright.models import ChatFile
from rollwright.text.markdown import escape_for_discord

MAX_LENGTH = 2000
SLASH_COMMAND = "rw"

_PERMISSIONS = discord.Permissions(view_channel=True, send_messages=True, send_messages_in_threads=True)
_LINK = re.compile(r"(https?://[\w.~:/?#=&%+-]+)", re.ASCII)
_MENTION = re.compile(r"<(@!?|@&|#)(\d{1,20})>")
_UNREACHABLE = (
    aiohttp.ClientError,
    aiohttp_socks.ProxyError,
    aiohttp_socks.ProxyConnectionError,
    aiohttp_socks.ProxyTimeoutError,
    OSError,
)


class Discord:
    name = "Discord"

    def __init__(self, api_url: str, gateway_url: str, token: str, proxy: str | None, relay: Relay) -> None:
        Route.BASE, DiscordWebSocket.DEFAULT_GATEWAY = api_url.rstrip("/"), yarl.URL(gateway_url)
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        self._token, self._proxy, self._relay = token, proxy, relay
        self._keeps_gateway = gateway_url.rstrip("/") != DISCORD_GATEWAY
        self._clock = PlatformClock()
        self._reads_messages = True
        self._client: discord.Client

    async def run(self) -> None:
        try:
            await self._connect()
        except discord.PrivilegedIntentsRequired:
            log.warning(
                "Discord: the Message Content Intent is off, so only /%s and direct messages work. "
                "Turn it on under Bot in the Developer Portal, and start again.",
                SLASH_COMMAND,
            )
            self._reads_messages = False
            await self._connect()

    async def _connect(self) -> None:
        """discord.py resumes a dropped connection by itself, and waits out each channel's rate limit."""
        intents = discord.Intents(guilds=True, messages=True, message_content=self._reads_messages)
        self._client = client = discord.Client(
            intents=intents,
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            **_through(self._proxy),
        )
        client.event(self.on_connect)
        client.event(self.on_ready)
        client.event(self.on_message)
        commands = app_commands.CommandTree(client)

        @commands.command(name=SLASH_COMMAND, description="Roll dice, or give Rollwright any other command")
        @app_commands.describe(command="Such as: ww 7, or: help")
        async def slash_command(interaction: discord.Interaction, command: str) -> None:
            await self._on_slash_command(interaction, command)

        try:
            async with client:
                await client.login(self._token)
                await commands.sync()
                await client.connect()
        except discord.LoginFailure:
            remedy = "Set ROLLWRIGHT_DISCORD_TOKEN to the one under Bot in the Developer Portal."
            raise Misconfigured(f"the token was refused. {remedy}") from None
        except AttributeError:
            if client.ws is not None:
                raise
            # After a first attempt that failed, discord.py tries to resume a socket that it never had.
            raise ConnectionError(
                f"cannot reach the gateway at {DiscordWebSocket.DEFAULT_GATEWAY.host}"
            ) from None

    async def on_connect(self) -> None:
        """discord.py would resume at the address that Discord names, which the operator may not reach."""
        if self._keeps_gateway:
            self._client.ws.gateway = DiscordWebSocket.DEFAULT_GATEWAY

    async def on_ready(self) -> None:
        client = self._client
        link = discord.utils.oauth_url(client.application_id or 0, permissions=_PERMISSIONS)
        log.info(
            "Discord: joined as %s (servers: %d). Add it to one: %s", client.user, len(client.guilds), link
        )

    async def on_message(self, message: discord.Message) -> None:
        if message.author.bot or message.is_system():
            return
        author, guild = message.author, message.guild
        self._receive(
            message.id,
            # Not by `guild`, which is also None while a server is not yet known.
            None if isinstance(message.channel, discord.DMChannel) else message.channel.id,
            author,
            text=self._text_of(message.content, guild),
            mentions={str(user.id): user.display_name for user in message.mentions},
            post=partial(self._send, message.channel.id),
            admin=isinstance(author, discord.Member) and author.guild_permissions.manage_guild,
            locale=guild.preferred_locale.value if guild else None,
        )

    def _text_of(self, content: str, guild: discord.Guild | None) -> str:
        """Without a first or last mention of the bot, or of its role, which has the same name."""
        assert self._client.user
        own_id = self._client.user.id

        def shown(mention: re.Match[str]) -> str:
            sign, number = mention[1], int(mention[2])
            role = guild.get_role(number) if guild and sign == "@&" else None
            meant = role.tags.bot_id if role and role.tags else number
            if meant == own_id and not (
                content[: mention.start()].strip() and content[mention.end() :].strip()
            ):
                return ""
            if sign in ("@", "@!"):
                return f"<@{number}>"
            named = role or (guild.get_channel_or_thread(number) if guild else None)
            return sign[0] + named.name if named else mention[0]

        return _MENTION.sub(shown, content).strip()

    async def _on_slash_command(self, interaction: discord.Interaction, command: str) -> None:
        slash = _SlashCommand(interaction)

        async def post(reply: Outgoing) -> None:
            try:
                await self._send(interaction.channel_id or 0, reply)
            except NotSentYet:
                raise
            except NotSent:  # the bot may not write there, but it may always answer an interaction
                await slash.show_everyone(reply)

        command = self._text_of(command, interaction.guild)
        resolved = cast(Any, interaction.data).get("resolved", {})
        mentions = {
            number: resolved.get("members", {}).get(number, {}).get("nick")
            or user.get("global_name")
            or user["username"]
            for number, user in resolved.get("users", {}).items()
        }
        self._receive(
            interaction.id,
            interaction.channel_id if interaction.guild_id else None,
            interaction.user,
            text=f".{command}" if command[:1].isalnum() else command,
            mentions={number: "" for sign, number in _MENTION.findall(command) if sign == "@"} | mentions,
            post=post,
            admin=interaction.permissions.manage_guild,
            locale=interaction.locale.value,
            show_sender=slash.show_sender,
        )
        await asyncio.gather(slash.deferred, return_exceptions=True)

    def _receive(self, number: int, channel: int | None, user: discord.abc.User, **fields: Any) -> None:
        self._relay.receive(
            Incoming(
                platform="discord",
                channel=str(channel) if channel else None,
                user=str(user.id),
                name=user.display_name,
                message_id=str(number),
                max_length=MAX_LENGTH,
                sent_at=self._clock.as_monotonic(discord.utils.snowflake_time(number).timestamp()),
                send_direct=self._send_direct,
                **fields,
            )
        )

    async def _send_direct(self, user: str, reply: Outgoing) -> None:
        with _failures():
            channel = await self._client.create_dm(discord.Object(user))
        await self._send(channel.id, reply, links=True)

    async def _send(self, channel: int, reply: Outgoing, *, links: bool = False) -> None:
        async def attempt(part: Outgoing, nonce: int) -> None:
            if self._client.is_closed():
                raise NotSentYet("the connection was lost")
            with _failures():
                await self._client.get_partial_messageable(channel).send(**_fields(part), nonce=nonce)

        for part in _parts(reply, links=links):  # Discord posts a retry with the same nonce only once
            await with_retries(partial(attempt, part, secrets.randbits(63)))


def _through(proxy: str | None) -> dict[str, Any]:
    """discord.py reads no proxy from the environment, and by itself knows only HTTP ones."""
    if proxy and proxy.startswith("socks"):
        return {"connector": aiohttp_socks.ProxyConnector.from_url(proxy, rdns=True, limit=0)}
    return {"proxy": proxy}


class _SlashCommand:
    """Only the sender sees the wait: that cannot be changed later, and the reply may be secret."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self.deferred = asyncio.ensure_future(interaction.response.defer(ephemeral=True))

    async def show_everyone(self, reply: Outgoing) -> None:
        with _failures():
            await self.deferred
            # A first follow-up would take the place of the wait, and be as hidden.
            await self._interaction.edit_original_response(content="…")
            for part in _parts(reply):
                await self._interaction.followup.send(**_fields(part))

    async def show_sender(self, replies: Sequence[Outgoing]) -> None:
        parts = [part for reply in replies for part in _parts(reply, links=True)]
        with _failures():
            await self.deferred
            if not parts:
                await self._interaction.delete_original_response()
                return
            files = _attached(parts[0].file)
            await self._interaction.edit_original_response(content=parts[0].text, attachments=files)
            for part in parts[1:]:
                await self._interaction.followup.send(**_fields(part), ephemeral=True)


def _parts(reply: Outgoing, *, links: bool = False) -> list[Outgoing]:
    """As Markdown that fits in a message each. The last has the pings and the file."""
    pings = {user: name for user, name in reply.pings.items() if user.isdecimal()}
    ending = "\n" + " ".join(f"<@{user}>" for user in pings) if pings else ""
    *first, last = split_to_fit(reply.text, MAX_LENGTH - len(ending), partial(as_markdown, links=links))
    return [*map(Outgoing, first), Outgoing(last + ending, pings, reply.file)]


def _fields(part: Outgoing) -> dict[str, Any]:
    fields: dict[str, Any] = {"content": part.text, "suppress_embeds": True}
    if part.pings:
        fields["allowed_mentions"] = discord.AllowedMentions(users=[*map(discord.Object, part.pings)])
    return fields | ({"files": _attached(part.file)} if part.file else {})


def _attached(file: ChatFile | None) -> list[discord.File]:
    return [discord.File(io.BytesIO(file.text.encode()), file.name)] if file else []


@contextmanager
def _failures() -> Iterator[None]:
    try:
        yield
    except (discord.DiscordServerError, *_UNREACHABLE) as error:
        raise NotSentYet(cause_of(error)) from None
    except discord.HTTPException as error:
        raise (NotSentYet if error.status == 429 else NotSent)(cause_of(error)) from None


def as_markdown(text: str, *, links: bool = False) -> str:
    """Examples stay code, and the rest is escaped. A private reply's link to the console must stay whole."""
    pieces = []
    for at, piece in enumerate(CODE.split(text)):
        if at % 2:
            pieces.append(f"`{piece}`")
        else:
            parts = _LINK.split(piece) if links else [piece]
            pieces += [f"<{part}>" if odd % 2 else escape_for_discord(part) for odd, part in enumerate(parts)]
    return "".join(pieces)
