"""The tags of a check, by which a bonus knows whether it applies."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Annotated

from pydantic import AfterValidator, Field, ValidationInfo

from rollwright.games.d10.rules.traits import (
    ATTRIBUTES,
    DERIVED,
    NAMES,
    SAVES,
    SKILLS,
    is_branch,
    skill_group,
)
from rollwright.games.d10.rules.vocabularies import CONDITIONS, Vocabulary
from rollwright.games.d10.sheets.trait_names import ALIASES, find_trait, name_key, one_slip_apart
from rollwright.messages import msg
from rollwright.shapes import NOT_BLANK, STORABLE, field_error
from rollwright.text.matching import match_key

MAX_TAGS = 20
MAX_TAG_LENGTH = 120
MAX_JOINED = 5

# The story decides these, so a check has one only if its request says so.
STORY_TAGS = {
    "listening": msg("listening"),
    "looking": msg("looking"),
    "lip_reading": msg("lip reading"),
    "precise": msg("precise work"),
    "hurt_limb": msg("with the hurt limb"),
    "charmer": msg("against the charmer"),
    "feared": msg("toward what it fears"),
    "fear_nearby": msg("what it fears is near"),
}
TAGS = Vocabulary(
    {
        "check": msg("tag|check"),
        "skill": msg("tag|skill"),
        "physical": msg("Physical"),
        "mental": msg("Mental"),
        "social": msg("Social"),
        "save": msg("tag|save"),
        "resisting": msg("resisting"),
        "spent_willpower": msg("willpower spent"),
        "attack": msg("tag|attack"),
        "close": msg("tag|close"),
        "ranged": msg("tag|ranged"),
        "area": msg("tag|area"),
        "extended": msg("tag|extended"),
        "melee": msg("tag|melee"),
        "thrown": msg("Thrown"),
        "heavy_thrown": msg("Heavy thrown"),
        "bow": msg("bow"),
        "gun": msg("gun"),
        "cannon": msg("cannon"),
        "spell": msg("spell"),
        "technique": msg("technique"),
        **{trait: NAMES[trait] for trait in (*ATTRIBUTES, *SKILLS, *SAVES)},
        **STORY_TAGS,
        **CONDITIONS.names,
    },
    {
        **ALIASES,
        **CONDITIONS.aliases,
        "melee": ["白刃武器"],
        "check": ["all", "所有檢定", "判定"],
        "physical": ["生理", "生理系"],
        "mental": ["心智", "心智系"],
        "social": ["互動", "互動系"],
        "will": [*ALIASES["will"], "willpower", "意志"],
        "listening": ["listen", "hearing"],
        "looking": ["look", "sight", "視覺"],
    },
)

_JOIN = re.compile("[+＋]")
_SPELLED_WORD = re.compile("[a-zа-я]{4,}")
# These look like slips, but a group may well mean them.
_WORDS_OF_THEIR_OWN = frozenset(
    {
        "arena",
        "brawn",
        "canyon",
        "chasm",
        "clone",
        "dive",
        "drove",
        "metal",
        "ranger",
        "shell",
        "skull",
        "smell",
    }
    | {"paint", "plain", "slave", "throne", "locking", "blowing", "breeding"}
)


@lru_cache(maxsize=4096)
def _read_tag(typed: str, is_new: bool) -> str:
    """A built-in tag's id, whatever its language, or else a group's own word.

    Only a new one can be a near miss, or a built-in tag of a later release could lock a stored sheet.
    """
    if not (tag := typed.strip()) or _JOIN.search(tag):
        raise field_error(msg("Give each tag as one word or phrase, with no `+` left over."))
    if found := TAGS.find(tag):
        return found
    if (branch := find_trait(tag)) and is_branch(branch):
        return branch
    if is_new and (meant := _misspelt(name_key(tag))):
        remedy = msg(
            "“{typed}” is nearly the built-in tag `{id}`: write that, or a word less like it.",
            typed=tag,
            id=meant,
        )
        raise field_error(remedy)
    return tag


def _misspelt(key: str) -> str | None:
    """Words that begin differently are taken to differ, as are those of four letters with one changed."""
    if key in _WORDS_OF_THEIR_OWN or not _SPELLED_WORD.fullmatch(key):
        return None
    for known, tag in TAGS.ids_by_key.items():
        is_alike = len(known) > 4 or (len(known) == 4 and (len(key) > 4 or sorted(key) == sorted(known)))
        if is_alike and key[0] == known[0] and one_slip_apart(key, known):
            return tag
    return None


@lru_cache(maxsize=4096)
def _read_joined(typed: str, is_new: bool) -> str:
    tags = [_read_tag(each, is_new) for each in _JOIN.split(typed)]
    if len(tags) > MAX_JOINED or len(joined := "+".join(tags)) > MAX_TAG_LENGTH:
        raise field_error(msg("Join at most {most} short tags with `+`.", most=MAX_JOINED))
    if is_new and joined not in TAGS.names and (value := find_trait(joined)) in DERIVED:
        raise field_error(
            msg("`{trait}` is a value, and no check: put this among the `bonuses`.", trait=value)
        )
    return joined


def _is_new(info: ValidationInfo) -> bool:
    return bool(info.context and info.context.is_new)


_Typed = Annotated[str, Field(min_length=1, max_length=MAX_TAG_LENGTH), STORABLE, NOT_BLANK]
Tag = Annotated[_Typed, AfterValidator(lambda typed, info: _read_tag(typed, _is_new(info)))]
Tags = Annotated[list[Tag], Field(max_length=MAX_TAGS, fail_fast=True)]
JoinedTags = Annotated[
    list[Annotated[_Typed, AfterValidator(lambda typed, info: _read_joined(typed, _is_new(info)))]],
    Field(max_length=MAX_TAGS, fail_fast=True),
]
"""Each entry is a tag, or several that are all needed, as in `attack+melee`."""


def tag_set(tags: Iterable[str]) -> frozenset[str]:
    """In the form in which tags are compared."""
    return frozenset(tag if tag in TAGS.names else match_key(tag) for tag in tags)


def check_tags(traits: Sequence[str], save: str | None = None, more: Iterable[str] = ()) -> frozenset[str]:
    skills = [trait for trait in traits if trait not in ATTRIBUTES]
    if skills:
        implied = ["skill", *map(skill_group, skills), *(skill.partition(":")[0] for skill in skills)]
    else:
        implied = [ATTRIBUTES[trait] for trait in traits]
    return tag_set(["check", *traits, *implied, *(("save", save) if save else ()), *more])


@lru_cache(maxsize=4096)
def needed_by(entry: str) -> frozenset[str]:
    """The tags that one entry of `JoinedTags` needs."""
    return tag_set(entry.split("+"))
