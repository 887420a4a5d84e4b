"""Whom `all` stands for in a GM's command."""

from collections.abc import Iterable

from rollwright.engine.chat.several import OneOfAll
from rollwright.engine.table import Named
from rollwright.messages import msg
from rollwright.refusal import Error, Refusal
from rollwright.text.typed_words import Keywords

ALL = Keywords({True: "all everyone 全部 全员 所有人 все всех всем"})


def party_among(characters: Iterable[Named]) -> list[Named]:
    """The players' characters that are in play."""
    party = [each for each in characters if not each.npc and each.status not in ("draft", "dead")]
    if not party:
        raise Refusal(Error.not_found, msg("No player has a character here yet."), example=None)
    return [OneOfAll(*each) for each in party]


def drafts_among(characters: Iterable[Named]) -> list[Named]:
    if not (drafts := [each for each in characters if each.status == "draft"]):
        raise Refusal(Error.not_found, msg("No draft waits for approval."), example=None)
    return [OneOfAll(*each) for each in drafts]
