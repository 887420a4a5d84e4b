"""Making a database ready for changes."""

from sqlalchemy import URL

from rollwright.store.migrations import upgrade
from rollwright.tables.secret_rotation import report_retired, retire_restored_secrets


def prepare_database(url: URL) -> None:
    """Migrate it and, if it has come back from a backup, retire its secrets."""
    upgrade(url)
    report_retired(retire_restored_secrets(url))
