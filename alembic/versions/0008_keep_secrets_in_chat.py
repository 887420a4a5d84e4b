"""Keep what decides who may read a secret: a free GM's seat, removals, and a webhook's view."""

from datetime import UTC, datetime

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

_FREE_SEATS = """
UPDATE chat_channels SET seat_is_free = true WHERE made_by_chat
AND (SELECT count(*) FROM credentials c WHERE c.table_id = chat_channels.table_id AND c.role = 'gm') = 1
AND NOT EXISTS (
    SELECT 1 FROM events e WHERE e.table_id = chat_channels.table_id
    AND e.type IN ('member.updated', 'member.removed')
    AND (e.data LIKE '%"before":"gm"%' OR e.type = 'member.removed' AND e.data LIKE '%"role":"gm"%')
)
"""
_END_INVITATIONS_OF_FORMER_GMS = """
DELETE FROM invitation_codes WHERE NOT EXISTS (
    SELECT 1 FROM touches t
    JOIN events e ON e.table_id = t.table_id AND e.seq = t.seq AND e.type = 'invitation.created'
    JOIN credentials c ON c.table_id = e.table_id AND c.member_id = e.member_id AND c.role = 'gm'
    WHERE t.table_id = invitation_codes.table_id AND t.resource_id = invitation_codes.invitation_id
)
"""
_WEBHOOKS_OF_GMS = """
SELECT w.table_id, w.id, w.member_id FROM webhooks w
JOIN credentials c ON c.table_id = w.table_id AND c.member_id = w.member_id AND c.role = 'gm'
"""
_PROMOTION_SINCE = sa.text("""
SELECT 1 FROM touches t JOIN events e ON e.table_id = t.table_id AND e.seq = t.seq
WHERE t.table_id = :table_id AND t.resource_id = :member_id AND e.at > :since AND e.data LIKE :promoted
""").bindparams(sa.bindparam("since", type_=sa.DateTime(timezone=True)), promoted='%"after":"gm"%')


def _flag(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false())


def upgrade() -> None:
    op.create_table(
        "removed_users",
        sa.Column(
            "table_id", sa.String(), sa.ForeignKey("game_tables.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("user_id", sa.String(), primary_key=True),
        sa.Column("name", sa.String(), nullable=False),
    )
    op.add_column("events", sa.Column("chat", sa.String()))
    op.add_column("chat_channels", _flag("seat_is_free"))
    op.add_column("chat_seats", _flag("is_chosen"))
    op.add_column("webhooks", _flag("sees_as_gm"))
    with op.batch_alter_table("chat_seats") as seats:
        seats.drop_column("used_at")
    op.execute(_FREE_SEATS)
    op.execute(_END_INVITATIONS_OF_FORMER_GMS)

    connection = op.get_bind()
    for webhook in connection.execute(sa.text(_WEBHOOKS_OF_GMS)).mappings().all():
        # A webhook's id starts with the time of its making, in microseconds.
        made_at = datetime.fromtimestamp(int(webhook["id"][:14], 16) / 1e6, UTC)
        if not connection.execute(_PROMOTION_SINCE, {**webhook, "since": made_at}).first():
            keep = "UPDATE webhooks SET sees_as_gm = true WHERE table_id = :table_id AND id = :id"
            connection.execute(sa.text(keep), dict(webhook))
