"""Pairing codes, which a person types on another device to sign it in as the same member."""

import secrets
import unicodedata
from datetime import UTC, datetime, timedelta

from pydantic_core import from_json, to_json
from sqlalchemy import Connection, Executable, delete, insert, select
from sqlmodel import col

from rollwright.engine.commands import Outcome, Unlogged
from rollwright.engine.members import Member
from rollwright.messages import msg
from rollwright.refusal import Error, Refusal, bad_field
from rollwright.store.schema import PairingCodeRow
from rollwright.tables.access import hash_of, holder_of
from rollwright.tables.epochs import epoch_at
from rollwright.tables.lazy_statements import lazily
from rollwright.tables.models.devices import PairingCode, TokenChange
from rollwright.tables.models.invitations import Acceptance
from rollwright.tables.stored_table import StoredTable
from rollwright.tables.tokens import OWN_MEMBER, count_tokens, new_token_id, new_token_row, token_change

CODE_LENGTH = 10
CODE_LIFE = timedelta(minutes=10)
MOST_CODES = 10
MOST_TOKENS = 20
# Crockford's base 32, which has no I, L, O or U. Each character is 5 random bits.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
# Latin, Cyrillic and Greek capitals that look like one of those, and the letters that look like a dash.
_LOOKALIKES = str.maketrans(
    "ILOU" + "АВЕЗІКМНОРСТУХ" + "ΑΒΕΖΗΙΚΜΝΟΡΤΥΧ", "110V" + "ABE31KMH0PCTYX" + "ABEZH1KMN0PTYX", "ーㅡ一"
)


@OWN_MEMBER.command("POST /pairing-codes", None, minimum_role="spectator", answers_with=PairingCode)
def create_pairing_code(table: StoredTable) -> Unlogged:
    """Make a code that signs another device in as the caller.

    Send it to `POST /v1/invitations/accept` within ten minutes. It works once, and the caller's token goes
    on working. A GM makes one for someone else with `Rollwright-Member`; that code, and the token that it
    gives, end with the GM's role. Only a member's ten latest codes work.
    """
    code = "".join(secrets.choice(_ALPHABET) for _ in range(CODE_LENGTH))
    expires_at = datetime.now(UTC) + CODE_LIFE
    statements = lazily(lambda: _keep_code(table, code, expires_at))
    return Unlogged(statements, PairingCode(code=code, expires_at=expires_at))


def _keep_code(table: StoredTable, code: str, expires_at: datetime) -> list[Executable]:
    member_id, caller = table.viewer.member_id, table.row
    # A code inherits the GMs of the token that asks for it, or pairing twice would get rid of them.
    gm_ids = {*from_json(caller.gm_ids), *([caller.member_id] if caller.member_id != member_id else [])}
    own, hashes = {"table_id": table.id, "member_id": member_id}, col(PairingCodeRow.code_hash)
    latest_first = select(hashes).filter_by(**own).order_by(col(PairingCodeRow.expires_at).desc())
    return [
        delete(PairingCodeRow).where(hashes.in_(latest_first.offset(MOST_CODES - 1))),
        insert(PairingCodeRow).values(
            **own,
            code_hash=hash_of(code),
            bearer_hash=caller.bearer_hash,
            gm_ids=to_json(sorted(gm_ids)).decode(),
            epoch=epoch_at(table.connection, table.id, table.last_seq),
            expires_at=expires_at,
        ),
    ]


def read_pairing_code(typed: str) -> str:
    """The code as it was given out, whatever case, width, separators and lookalikes it was typed with."""
    code = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed).upper().translate(_LOOKALIKES)))
    if len(code) != CODE_LENGTH or not set(code).issubset(_ALPHABET):
        detail = msg(
            "A pairing code has {length} Latin letters and digits, and an invitation's code starts with "
            "`rwi_`: check what you typed.",
            length=CODE_LENGTH,
        ).in_chat(msg("A pairing code has {length} Latin letters and digits: check what you typed."))
        raise Refusal(Error.not_found, detail, ("code",))
    return code


def table_of_pairing(connection: Connection, code: str, token: str) -> str:
    """A code is deleted as it is used, so a retry finds the table by the token that it was given."""
    unused = select(col(PairingCodeRow.table_id)).filter_by(code_hash=hash_of(code))
    if row := connection.execute(unused).first() or holder_of(connection, hash_of(token)):
        return str(row.table_id)
    raise _no_such_code()


def pair(table: StoredTable, body: Acceptance, token: str) -> Outcome[TokenChange]:
    """The code is read under the table's lock, so it signs one device in."""
    key = {"table_id": table.id, "code_hash": hash_of(read_pairing_code(body.code))}
    usable = select(PairingCodeRow).filter_by(
        **key, epoch=epoch_at(table.connection, table.id, table.last_seq)
    )
    code = table.connection.execute(usable.where(col(PairingCodeRow.expires_at) > datetime.now(UTC))).first()
    if code is None:
        raise _no_such_code()
    member = table.get(Member, code.member_id)
    if body.another_person or body.external_id not in (None, member.external_id):
        detail = msg("A pairing code signs in a member who is here already: leave this field out.")
        raise bad_field(detail, "another_person" if body.another_person else "external_id")
    if count_tokens(table, member.id) >= MOST_TOKENS:
        detail = msg("A member has at most {most} tokens: sign another device out first.", most=MOST_TOKENS)
        detail = detail.in_chat(msg("A person has at most {most} devices: sign one out first."))
        raise Refusal(Error.limit_reached, detail, limit=MOST_TOKENS)
    token_id = new_token_id(table)
    data = TokenChange(member=member, token_id=token_id, device=body.device, gm_ids=from_json(code.gm_ids))
    keep_token = new_token_row(table, member, token_id, token, body.device, code.gm_ids)
    return token_change(data, [delete(PairingCodeRow).filter_by(**key), keep_token])


def _no_such_code() -> Refusal:
    detail = msg(
        "This pairing code is unknown, used or over: make a new one on your other device, or ask a GM."
    )
    return Refusal(Error.not_found, detail, ("code",))
