"""Why a webhook is not delivering. The database keeps a code or a status, and never the answer."""

from rollwright.messages import Message, msg
from rollwright.tables.members import GM_LEFT, ITS_MEMBER_REMOVED
from rollwright.webhooks import discord

TIMEOUT = "timeout"
UNREACHABLE = "unreachable"
BAD_TLS = "bad_tls"
BAD_ANSWER = "bad_answer"
HOST_NOT_ALLOWED = "host_not_allowed"
NEEDS_A_THREAD = "needs_a_thread"

_MESSAGES = {
    TIMEOUT: msg("The receiver did not answer in time."),
    UNREACHABLE: msg("The receiver could not be reached: check its address, and that it is running."),
    BAD_TLS: msg("No secure connection could be made: check the receiver's certificate."),
    BAD_ANSWER: msg("The receiver broke the connection, or did not answer in HTTP."),
    HOST_NOT_ALLOWED: msg("The operator has taken this host out of `ROLLWRIGHT_WEBHOOK_HOSTS`."),
    NEEDS_A_THREAD: msg(
        "This Discord channel is a forum. Make a new webhook whose URL ends in `?thread_id=` and a post's id."
    ),
    ITS_MEMBER_REMOVED: msg("The member whose view it had was removed: make a new webhook."),
    GM_LEFT: msg("The member who made it is no longer a GM: resume it if it is still wanted."),
}


def explained(error: str, webhook_format: str = "event") -> Message:
    if not error.isdecimal():
        return _MESSAGES[error]
    if 300 <= (status := int(error)) < 400:
        return msg("The receiver answered {status}, and redirects are not followed.", status=status)
    if webhook_format == "discord" and status in discord.LASTING_STATUSES:
        return msg(
            "Discord answered {status}: its webhook was deleted, or the URL is cut short. Make a new one.",
            status=status,
        )
    return msg("The receiver answered {status}.", status=status)
