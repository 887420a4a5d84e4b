"""Record in which copy of the database each table's secret was made."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_table(
        "stamps",
        sa.Column("copy_id", sa.String(), primary_key=True),
        sa.Column("suffix", sa.String(), nullable=False),
        sa.Column("changed_at", sa.BigInteger(), nullable=False),
    )
    op.add_column("game_tables", sa.Column("copy_id", sa.String()))
    # Nothing tells an earlier release's live database from its backup, so each table gets a new secret.
    op.execute("UPDATE game_tables SET copy_id = ''")
