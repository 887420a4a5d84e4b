import json
import tracemalloc

import pytest

from rollwright.verifier import BadEvent, NotAnExport, verify
from tests.proofs.logs import long_export


def rebuilt(value, change):
    if isinstance(value, list):
        return [rebuilt(item, change) for item in value]
    if isinstance(value, dict):
        return change({name: rebuilt(item, change) for name, item in value.items()})
    return value


SPELLINGS = {
    "indented": lambda export: json.dumps(export, indent=4).replace("\n", "\r\n").encode(),
    "minified": lambda export: json.dumps(export, separators=(",", ":"), ensure_ascii=False).encode(),
    "sorted": lambda export: json.dumps(export, sort_keys=True).encode(),
    "reversed": lambda export: json.dumps(
        rebuilt(export, lambda each: dict(reversed(each.items())))
    ).encode(),
    "bom": lambda export: json.dumps(export, ensure_ascii=False).encode("utf-8-sig"),
    "utf-16": lambda export: json.dumps(export, ensure_ascii=False).encode("utf-16"),
    "brackets in text": lambda export: json.dumps({"note": '\\"[[' * 200 + "7" * 5000} | export).encode(),
    "every number a float": lambda export: json.dumps(
        json.loads(json.dumps(export), parse_int=float)
    ).encode(),
    "newer": lambda export: json.dumps(
        rebuilt(export, lambda each: each | {"text": "?", "omen": [10**30, 0.5]})
    ).encode(),
}


@pytest.mark.slow
@pytest.mark.parametrize("spell", SPELLINGS.values(), ids=SPELLINGS)
def test_the_spelling_of_an_export_does_not_matter(evening, spell):
    spelled = spell(evening.export)
    trickle = (spelled[at : at + 3] for at in range(0, len(spelled), 3))
    assert verify(spelled) == verify(trickle) == verify(evening.raw)
    evening.event("last")["data"]["result"]["ones"] += 1
    with pytest.raises(BadEvent, match=f"Event {evening.seqs['last']} "):
        verify(spell(evening.export))


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", "empty"),
        (b"<html>", "not valid JSON"),
        (b"\x1f\x8b\x08\x00\xff", "not valid JSON"),
        (b"[1, 2]", "lacks"),
        (b'{"events": [1], "table": "oak", "format": 1}', "lacks"),
        (b'{"status": 401, "code": "unauthorized"}', "lacks"),
        (b'{"format": 3, "table": {"seq": 1, "commitment": ""}, "events": [{}]}', "format 3"),
        (b'{"format": 3.0, "table": {}}', "format 3: upgrade"),
        (b'{"format": null, "table": {}}', "its `format` is null, not 1"),
        (b'{"format": 1.5, "table": {}}', "its `format` is 1.5, not 1"),
        (b'{"format": 1.0, "table": {"seq": null}}', "its `table` lacks a `seq`"),
        (b'{"format": 1e99999999999999999999}', "not valid JSON"),
        pytest.param(b'{"format": %b}' % (b"9" * 5000), "huge number", id="a huge number"),
        pytest.param(b'["\\\\", ' + b"[" * 5000, "too deeply", id="deep nesting"),
    ],
)
def test_another_document_is_no_export(content, reason):
    with pytest.raises(NotAnExport, match=reason):
        verify(content)


def test_an_export_must_be_whole_and_alone(evening):
    for length in (1, 30, len(evening.raw) // 2, len(evening.raw) - 2):
        with pytest.raises(NotAnExport, match="cut short"):
            verify(evening.raw[:length])
    with pytest.raises(NotAnExport, match="not valid JSON"):
        verify(evening.raw * 2)


@pytest.mark.slow
def test_memory_does_not_grow_with_the_log():
    def peak(rolls):
        chunks = list(long_export(rolls))
        tracemalloc.start()
        try:
            assert verify(chunks).checked == rolls
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(2000) < peak(200) + 50_000


def test_a_fault_shows_any_script_but_nothing_that_a_terminal_obeys(evening):
    evening.event("last")["data"]["result"]["label"] = "無限 Меч\x1b\u202e"
    with pytest.raises(BadEvent) as raised:
        verify(evening.encoded())
    assert r'is "無限 Меч\u001b\u202e", but' in str(raised.value)
