"""Let a member have several tokens, and keep pairing codes."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def _table_id() -> sa.Column[str]:
    return sa.Column(
        "table_id", sa.String(), sa.ForeignKey("game_tables.id", ondelete="CASCADE"), primary_key=True
    )


def upgrade() -> None:
    op.create_table(
        "member_roles",
        _table_id(),
        sa.Column("member_id", sa.String(), primary_key=True),
        sa.Column("role", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
    )
    op.create_table(
        "tokens",
        _table_id(),
        sa.Column("member_id", sa.String(), primary_key=True),
        sa.Column("id", sa.String(), primary_key=True),
        sa.Column("token_hash", sa.LargeBinary(), nullable=False, unique=True, index=True),
        sa.Column("device", sa.String()),
        sa.Column("created_at", sa.DateTime(timezone=True)),
        sa.Column("gm_ids", sa.String(), nullable=False),
    )
    op.create_table(
        "pairing_codes",
        _table_id(),
        sa.Column("code_hash", sa.LargeBinary(), primary_key=True, unique=True, index=True),
        sa.Column("member_id", sa.String(), nullable=False),
        sa.Column("bearer_hash", sa.LargeBinary(), nullable=False),
        sa.Column("gm_ids", sa.String(), nullable=False),
        sa.Column("epoch", sa.String(), nullable=False),
        sa.Column("expires_at", sa.DateTime(timezone=True), nullable=False),
    )
    op.execute(
        "INSERT INTO member_roles (table_id, member_id, role, name) "
        "SELECT table_id, member_id, role, name FROM credentials"
    )
    # A member's one token takes the member's id, which sorts before those of its later tokens.
    op.execute(
        "INSERT INTO tokens (table_id, member_id, id, token_hash, gm_ids) "
        "SELECT table_id, member_id, member_id, token_hash, '[]' FROM credentials"
    )
    op.drop_table("credentials")
