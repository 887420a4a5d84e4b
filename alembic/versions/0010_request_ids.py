"""Record which request made each event, and give the server a secret for rolls without state."""

import secrets

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column("events", sa.Column("request_id", sa.String()))
    table = op.create_table("server_secrets", sa.Column("secret", sa.LargeBinary(), primary_key=True))
    op.bulk_insert(table, [{"secret": secrets.token_bytes(32)}])
