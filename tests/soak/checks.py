"""A table's export, held against what its clients were told and what its webhook was sent."""

import json
from collections import Counter, defaultdict
from copy import deepcopy
from typing import NamedTuple

from rollwright.verifier import BadEvent, NotAnExport, verify
from tests.soak.clients import ACCEPT_CODE, JOLT, MAKE_CODE, Cache
from tests.support.group import Caller

_WOUND_SIGNS = {"d10.character.attacked": 1, "d10.character.damaged": 1, "d10.character.healed": -1}
_PAIRED = "member.token_added"


class Fault(NamedTuple):
    kind: str
    detail: str


def faults_of(table):
    exported = table.gm.send("GET", "/export").raise_for_status().content
    try:
        verify(exported)
    except (BadEvent, NotAnExport) as error:
        yield Fault("unverified", str(error))
    export = json.loads(exported)
    log = {event["seq"]: _as_answered(event) for event in export["events"]}
    yield from _answer_faults(table.answers, log, table.set_up_seq)
    yield from _sheet_faults(export["resources"], log)
    yield from _pairing_faults(table, log)
    yield from _sync_faults(table)
    if table.inbox:
        yield from _webhook_faults(table.inbox.posts, log)


def _as_answered(event):
    """Less what only an export has."""
    touched = [_without(each, "visibility", "owner", "public_name") for each in event["resources"]]
    return _without(event, "owner", "undone") | {"resources": touched}


def _without(fields, *names):
    return {name: value for name, value in fields.items() if name not in names}


def _answer_faults(answers, log, set_up_seq):
    """Every request was sent until it was answered, so requests and events must pair off one to one."""
    edits = {
        _version_of(each["data"]["character"]): each for each in log.values() if "changes" in each["data"]
    }
    first_answers, claims = {}, Counter()
    for answer in answers:
        request, asked = answer.request, f"{answer.request.path} with key {answer.request.key}"
        body = json.loads(answer.body)
        if request.path == ACCEPT_CODE and answer.status in (201, 404):
            continue  # held against its code instead
        if answer.status >= 300 or body.get("events") == []:
            yield Fault("refused", f"{asked} got {answer.status}: {body}")
            continue
        if request.method == "GET" or request.path.endswith(MAKE_CODE):  # neither writes an event
            continue
        if request.key in first_answers:
            if body != first_answers[request.key]:
                yield Fault("changed", f"{asked} got two different answers")
            continue
        first_answers[request.key] = body
        if request.method == "PATCH":  # it answers with the character, and not the event
            edit = edits.get(_version_of(body))
            events = [edit | {"data": edit["data"] | {"character": body}} if edit else {"seq": None}]
        else:
            events = body.get("events", [body])
        for event in events:
            claims[event["seq"]] += 1
            if log.get(event["seq"]) != event or claims[event["seq"]] > 1:
                yield Fault("lost", f"the answer to {asked} is not the log's event {event['seq']}")
    for seq in log:
        if seq > set_up_seq and not claims[seq] and log[seq]["type"] != _PAIRED:
            yield Fault("doubled", f"event {seq} is in no request's first answer")


def _version_of(resource):
    return resource["id"], resource["version"]


def _sheet_faults(resources, log):
    """Each character is built again from its first state and each event's change alone."""
    built, versions = {}, {}
    wares = {each["weapon"]["name"]: each for each in resources if each["kind"] == "d10.entry"}
    for seq, event in log.items():
        data, kind = event["data"], event["type"]
        versions |= map(_version_of, event["resources"])
        shown = data["character"] if isinstance(data.get("character"), dict) else None
        if kind == "d10.character.created":
            built[shown["id"]] = deepcopy(_state_of(shown))
        state = built.get(shown["id"] if shown else data.get("defender"))
        if kind in _WOUND_SIGNS:
            _wound(state, data["applied"], _WOUND_SIGNS[kind])
        elif kind == "d10.character.awarded":
            for currency in state["purse"]:
                state["purse"][currency] += data["applied"][currency]
        elif kind == "d10.character.transferred":
            state["purse"]["points"] -= data["amount"]["points"]
            built[data["recipient"]["id"]]["purse"]["points"] += data["amount"]["points"]
        elif kind == "d10.character.purchased":
            ware = wares[data["items"][0]["name"]]
            state["purse"]["points"] -= ware["price"]["points"]
            state["sheet"]["weapons"].append(ware["weapon"])
        elif kind == "d10.character.used":
            built[data["user"]]["sheet"]["meters"]["Mana"]["current"] -= int(
                JOLT["use"]["costs"][0]["amount"]
            )
            for target in data["targets"]:
                _wound(built[target["character"]], target["dealt"], 1)
        elif kind == "d10.character.updated":
            for change in data["changes"]:
                part, group, name = change["path"]
                state[part][group][name] += change["after"] - change["before"]
        if shown and _state_of(shown) != state:
            yield Fault("sheet", f"{shown['name']} in event {seq} is not what the log up to there gives")
            built[shown["id"]] = deepcopy(_state_of(shown))
    stored = {each["id"]: each for each in resources}
    for character_id, state in built.items():
        if character_id not in stored or _state_of(stored[character_id]) != state:
            yield Fault("sheet", f"character {character_id} is not what its log gives")
    for each in resources:
        if each["version"] != versions.get(each["id"]):
            yield Fault("sheet", f"{each['kind']} {each['id']} is not at its last event's version")


def _wound(state, wounds, sign):
    for wound, points in wounds.items():
        state["sheet"]["wounds"][wound] += sign * points


def _state_of(character):
    return {"sheet": character["sheet"], "purse": character["purse"]}


def _pairing_faults(table, log):
    """One who tries a code gets a token, the same at each retry. Its `device` is that request's key."""
    given = defaultdict(set)
    for answer in table.answers:
        if answer.request.path == ACCEPT_CODE:
            given[answer.request.body["code"]].add((answer.request.key, json.loads(answer.body).get("token")))
    devices = []
    for code, tries in given.items():
        winners = {key: token for key, token in tries if token}
        devices += winners
        if sum(key in winners for key, _ in tries) != 1:
            yield Fault("pairing", f"code {code} did not give one token to one request")
        for token in winners.values():
            me = Caller(table.gm.http, table.gm.table_id, token).send("GET", "/members/me")
            if me.json().get("id") != table.codes[code]:
                yield Fault("pairing", f"the token for code {code} is not its member's")
    if sorted(devices) != sorted(each["data"]["device"] for each in log.values() if each["type"] == _PAIRED):
        yield Fault("pairing", "the log has other devices than were given tokens")


def _sync_faults(table):
    for name, cache in table.caches.items():
        player = table.characters[name].by
        held = cache.apply(player.get("/sync", **cache.place)).held
        for part, fresh in Cache().apply(player.get("/sync")).held.items():
            if held[part] != fresh:
                yield Fault("sync", f"{name}'s cache differs from the table in its `{part}`")


def _webhook_faults(posts, log):
    """Delivery is at least once, so an event may come again, but never before an earlier one."""
    reached = 1  # the webhook was made right after the table
    for event in delivered(posts):
        if event["seq"] > reached + 1:
            yield Fault("webhook", f"event {event['seq']} came right after {reached}")
        if event != log.get(event["seq"]):
            yield Fault("webhook", f"event {event['seq']} came, but not as the log has it")
        reached = max(reached, event["seq"])
    if reached < max(log):
        yield Fault("webhook", f"nothing came after event {reached} of {max(log)}")


def delivered(posts):
    """A kill can cut a post short, and no receiver would take that one."""
    return (post.json for post in posts if len(post.body) == int(post.headers.get("Content-Length", -1)))
