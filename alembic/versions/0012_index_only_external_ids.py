"""Index only the resources that have an `external_id`."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    with op.batch_alter_table("resources") as resources:
        resources.drop_constraint("uq_resources_external_id", type_="unique")
    has_one = sa.text("external_id IS NOT NULL")
    op.create_index(
        "ix_resources_external_id",
        "resources",
        ["table_id", "kind", "external_id"],
        unique=True,
        postgresql_where=has_one,
        sqlite_where=has_one,
    )
