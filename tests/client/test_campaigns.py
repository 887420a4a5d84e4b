from datetime import UTC, datetime, timedelta

from rollwright import verify
from tests.client.failures import failure
from tests.client.proxy import drop_answer


def test_a_lost_code_is_replaced_and_a_lost_acceptance_is_made_once(service, table, proxy):
    proxy.expect(drop_answer)
    made = table.create_invitation(role="player", uses=2)
    assert list(table.iter_invitations()) == [made.invitation]
    assert service.accept_invitation(code=made.code, name="Mei").member.role == "player"
    proxy.expect(drop_answer)
    lin = service.accept_invitation(code=made.code, name="Lin")
    assert service.table(lin.table.id, lin.token).get().name == "Test"
    assert [member.name for member in table.iter_members()] == ["GM", "Mei", "Lin"]


def test_a_table_moves_by_its_file_and_reads_as_a_story(service, table, tmp_path):
    note = table.add_note(text="Тишина.")
    hour_ago = datetime.now(UTC) - timedelta(hours=1)
    assert [each.seq for each in table.iter_events(since=hour_ago, type="note")] == [note.seq]
    (path := tmp_path / "export.json").write_bytes(b"".join(table.export()))
    made = service.import_table(export=path)
    moved = service.table(made.table.id, made.token)
    assert verify(moved.export()).new_chains == (note.seq + 1,)
    assert "**GM**: Тишина." in b"".join(moved.get_transcript(format="markdown")).decode()
    failure("invalid_export", service.import_table, export=b"{}")
