"""Finding the names and numbers in a line. What is left over is reported, and never guessed at."""

import re
from dataclasses import dataclass, field, replace

from rollwright.games.d10.reader.folding import folded, plain
from rollwright.games.d10.reader.labels import (
    BONUS,
    CHINESE,
    HEADING,
    NAME_TITLE,
    SPECIALTY_TITLE,
    bare_skills,
    meaning_of,
    read_label,
)
from rollwright.games.d10.reader.shorthand import written_out
from rollwright.games.d10.reader.titles import title_at_start
from rollwright.games.d10.rules.sheets import MAX_NAME_LENGTH
from rollwright.games.d10.rules.traits import ATTRIBUTES, DERIVED, SKILLS
from rollwright.games.d10.rules.wounds import WOUNDS

NAMES_IN_QUOTES = re.compile("“[^”]{1,200}+”|「[^」]{1,200}+」|«[^»]{1,200}+»|『[^』]{1,200}+』")
# While a line is scanned, three Yi letters stand in for each name in quotes, so that it is one plain word.
_YI, _YI_LETTERS = 0xA001, 1000
_STAND_IN = re.compile("\ua000([\ua001-\ua3e8])([\ua001-\ua3e8])")
_LETTER = r"[^\W\d_]"
_FIRST_LETTER = re.compile(_LETTER)
_WORDS = rf"{_LETTER}(?:[^\W\d]|[ '·-]++(?={_LETTER}))*+"
_ENTRY = re.compile(
    rf"""
    (?P<words> {_WORDS} (?: \ *+:\ *+ {_WORDS} )*+ )
    (?P<early_note> \s*+ \( (?!\s*+\d++\s*+\)) [^()]*+ \) )?
    (?:
        (?P<gap> (?: [^\w()+*×<>≥≤~-] | -(?=[\s-]) | (?<=-)- )*+ )
        (?: \(\s*+ (?P<in_brackets>\d{{1,12}}+) \s*+\)
          | (?P<sign>\+\ *+|-)? (?P<value>\d{{1,12}}+) (?: \s*+/\s*+ (?P<most>\d{{1,12}}+) )? )
        (?P<notes> (?: \s*+ \( [^()]*+ \) )*+ )
        # A sum, a fraction, dice, more digits or a unit: this number is not the whole value.
        (?P<more> (?: \s*+[+*×~%] | \s*+(?:[→⇒]|[-=]>)\s*+\d | \s*+-\s*+\d | [.,/dдк ]?\d ) [^\s,;]*+
                | [a-zа-я]{{1,3}}+ (?= \s++{_LETTER} | \s*+[,;/] | \s*+$ ) )?
    )?
    """,
    re.VERBOSE | re.IGNORECASE,
)
_WORKED = re.compile(
    rf"""
    (?P<words>{_WORDS}) \s*+[:=]\s*+ (?P<work>[^=:;]{{1,300}}+) =\s*+ (?: [\d\s+*×()/-]{{1,100}}+ =\s*+ )*+
    (?P<value>\d{{1,12}}+) (?![\d.])
    """,
    re.VERBOSE,
)
_STARTS_A_SUM = re.compile(r"(?:\D|\d++\s*+(?:\([^()]*+\)\s*+)?(?=[+*×-]))[^+*×]*+[+*×]")
_NAME_FIELD = re.compile(rf'\W*+(?:{NAME_TITLE})[ "]*+[:=,;|\t][\s"]*+([^,;|/\t"]++)', re.IGNORECASE)
_WORD_AND_SIGN = re.compile(rf"(?<=\s)({_LETTER}++)(?:\s*+([:=])|(?=\s*+\d))")
# In `AK47弹药:30` and `招1=2`, the first digits may be part of the name.
_NAME_GOES_ON = re.compile(rf"({_LETTER}{{0,20}}+) ?[:=] ?[+-]?\d++")
_ENDS_IN_A_DIE = re.compile(r"(?:^|[ :-])[dкд]$", re.IGNORECASE)
_PLAIN_GAP = re.compile(r'[\s,;|"]*+[:=]?[\s"]*+')
_MINUS_AFTER_A_COLON = re.compile(r"[:=]\s*-\s+$")
_MARK = re.compile(r"[:=,;|]|^\t+$")
_SPECIALTY_TITLE = re.compile(rf"^\s*+(?:{SPECIALTY_TITLE})\s*+(?::|$)", re.IGNORECASE)
_NOT_FILLED_IN = re.compile(r"\s*+:[\s\"]*+(?:$|[,;|/▓])")
_BETWEEN_SPECIALTIES = re.compile(rf"[,;/]|(?<={CHINESE})\s++(?={CHINESE})")
_NO_SPECIALTY = {"", "-", "无", "無", "none", "нет"}
_ON_THE_TRACK = ("intact", *WOUNDS)


@dataclass(frozen=True, slots=True)
class Entry:
    typed: str
    name: str
    meaning: str | None
    value: int | None
    """None for a skill that is listed with no number."""
    most: int | None = None
    """The 5 of `3/5`."""
    is_change: bool = False
    """Whether it is written as `+1` or `-1`."""
    notes: list[str] = field(default_factory=list)
    """What its brackets list, such as specialties."""
    is_quoted: bool = False
    is_worked: bool = False
    follows_a_dash: bool = False
    """As in `mana - 1`, where the dash may be a minus."""
    is_loose: bool = False
    """Whether something other than setting it may be meant, as in `mana/2`, `mana=+1` or `3/ of 8`."""
    is_marked: bool = False
    """Whether a colon or the like shows that all the words before it are one name."""


@dataclass(slots=True)
class Scanned:
    name: str | None = None
    entries: list[Entry] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    has_a_blank_trait: bool = False


def scan(typed: str, *, is_pasted: bool, may_start_with_name: bool = False, is_own: bool = False) -> Scanned:
    """A name in quotes is taken as it is. `is_own` says that not even `“Strength”` means a trait."""
    names: list[str] = []

    def stand_in(quoted: re.Match[str]) -> str:
        is_in_a_list = typed.endswith(("(", "-"), 0, quoted.start()) or typed.startswith(
            (",", ")"), quoted.end()
        )
        if meaning_of(quoted[0][1:-1]) and not (is_own or is_in_a_list):
            return quoted[0]
        names.append(" ".join(quoted[0][1:-1].split()) or quoted[0])
        return "\ua000" + "".join(chr(_YI + each) for each in divmod(len(names) - 1, _YI_LETTERS))

    def restored(text: str) -> str:
        def name(found: re.Match[str]) -> str:
            index = (ord(found[1]) - _YI) * _YI_LETTERS + ord(found[2]) - _YI
            return names[index] if index < len(names) else found[0]

        return _STAND_IN.sub(name, text)

    found = _scan(written_out(plain(NAMES_IN_QUOTES.sub(stand_in, typed)), is_pasted), may_start_with_name)
    if not names:
        return found
    entries = [
        replace(
            each,
            typed=restored(each.typed),
            name=restored(each.name),
            meaning=each.meaning and restored(each.meaning),
            notes=[*map(restored, each.notes)],
            is_quoted=bool(_STAND_IN.search(each.name)),
        )
        for each in found.entries
    ]
    fitting = [each for each in entries if _fits(each)]
    unread = [*map(restored, found.unread), *(each.typed for each in entries if not _fits(each))]
    name = found.name and restored(found.name)[:MAX_NAME_LENGTH]
    return replace(found, name=name, entries=fitting, unread=unread)


def _fits(entry: Entry) -> bool:
    is_a_branch = entry.meaning and ":" in entry.meaning
    return bool(meaning_of(str(entry.meaning))) if is_a_branch else len(entry.name) <= MAX_NAME_LENGTH


def _scan(line: str, may_start_with_name: bool) -> Scanned:
    found = Scanned()
    found.name, at = _named_field(line) or (may_start_with_name and _name_first(line)) or (None, 0)
    while start := _FIRST_LETTER.search(line, at):
        gap, worked = line[at : start.start()], _WORKED.match(line, start.start())
        if any(map(str.isalnum, gap)):
            found.unread.append(gap)
        if worked and (total := _total_of(worked)):
            found.entries.append(total)
            at = worked.end()
            continue
        entry = _ENTRY.match(line, start.start())
        assert entry  # any letter starts one
        is_in_a_sum = at > 0 and gap.rstrip().endswith(("+", "*", "×"))
        at = _end_of_a_name_with_digits(line, entry) or entry.end()
        is_a_die = entry["value"] and _ENDS_IN_A_DIE.search(entry["words"][-2:]) and not entry["gap"]
        is_no_number = is_in_a_sum or entry["more"] or is_a_die or at > entry.end()
        if is_no_number or len(entry["words"]) > MAX_NAME_LENGTH:
            found.unread.append(line[entry.start() : at])
        elif entry["value"] or entry["in_brackets"]:
            _add_numbered(found, entry, follows_a_slash=gap.lstrip().startswith("/ "))
        elif not (_NOT_FILLED_IN.match(line, at) and _are_blank(found, entry[0])):
            has_no_note = entry["early_note"] and not _names_in([entry["early_note"].strip(" ()")])
            _add_bare(found, entry["words"] if has_no_note else entry[0].strip())
    if any(map(str.isalnum, line[at:])):
        found.unread.append(line[at:])
    return found


def _are_blank(found: Scanned, words: str) -> bool:
    """Whether these words before a colon are only the names of fields, as in `学识: 专业:`."""
    *others, last = (each.strip() for each in words.split(":"))
    is_a_name = meaning_of(last) or not any(map(meaning_of, last.split()))
    are_blank = bool(is_a_name) and all(meaning_of(each) or _SPECIALTY_TITLE.match(each) for each in others)
    found.has_a_blank_trait |= are_blank and bool(meaning_of(others[0] if others else last))
    return are_blank


def _names_in(notes: list[str]) -> list[str]:
    """The specialties that these brackets list."""
    names = (
        name.strip() for note in notes for name in _BETWEEN_SPECIALTIES.split(_SPECIALTY_TITLE.sub("", note))
    )
    return [name for name in dict.fromkeys(names) if name.lower() not in _NO_SPECIALTY]


def _end_of_a_name_with_digits(line: str, entry: re.Match[str]) -> int | None:
    if not entry["value"] or entry["gap"] or not (more := _NAME_GOES_ON.match(line, entry.end())):
        return None
    has_a_trait = meaning_of(more[1]) or (more[1] and meaning_of(entry["words"][:MAX_NAME_LENGTH]))
    return None if has_a_trait else more.end()


def _add_numbered(found: Scanned, entry: re.Match[str], follows_a_slash: bool) -> None:
    label = read_label(entry["words"])
    is_blank = entry["words"][len(label.before) :].lstrip().startswith(":") and all(
        meaning_of(each.strip()) or _SPECIALTY_TITLE.match(each) for each in label.before.split(":")
    )
    is_a_tracks_title = label.meaning in _ON_THE_TRACK and meaning_of(label.before) == "health"
    if label.before and not (is_a_tracks_title or (is_blank and label.meaning)):
        _add_bare(found, label.before)
    sign, gap = (entry["sign"] or "").strip(), entry["gap"]
    if not sign and _MINUS_AFTER_A_COLON.search(gap[-10:]):
        sign = "-"
    value = int(sign + (entry["value"] or entry["in_brackets"]))
    is_change = bool(sign) and {":", "="}.isdisjoint(gap)
    is_loose = not _PLAIN_GAP.fullmatch(gap) or (sign == "+" and not is_change)
    found.entries.append(
        Entry(
            entry[0][len(entry["words"]) - len(label.name) :],
            label.name,
            label.meaning,
            value,
            int(entry["most"]) if entry["most"] else None,
            is_change=is_change,
            notes=_names_in(re.findall(r"\(([^()]*)\)", (entry["early_note"] or "") + entry["notes"])),
            follows_a_dash=gap.strip() == "-" and not sign,
            is_loose=is_loose or (follows_a_slash and not label.meaning),
            is_marked=bool(entry["in_brackets"] or (_MARK.search(gap) and not is_loose)),
        )
    )


def _add_bare(found: Scanned, words: str) -> None:
    skills = None if "(" in words else bare_skills(words)
    if skills is None:
        found.unread.append(words)
    else:
        found.entries += (Entry(words, words, skill, None) for skill in skills)


def _total_of(worked: re.Match[str]) -> Entry | None:
    """A line such as `先攻 = 敏捷(2) + 沉着(3) = 5`, of which only the first name and the total count."""
    name, work = worked["words"], worked["work"]
    meaning = meaning_of(name) if len(name) <= MAX_NAME_LENGTH else HEADING
    first = re.match(_WORDS, work)
    is_derived = meaning in DERIVED and first and meaning_of(first[0]) not in _ON_THE_TRACK
    if meaning == HEADING or not (is_derived or _STARTS_A_SUM.match(work)):
        return None
    # `力量=内在(1)+完美(2)=3` is the attribute itself, but a sum of traits is a pool that is named after one.
    is_worked = meaning not in ATTRIBUTES or any(
        meaning_of(each) not in (None, BONUS) for each in re.findall(_WORDS, work)
    )
    return Entry(worked[0], name, meaning, int(worked["value"]), is_worked=is_worked, is_marked=True)


def _named_field(line: str) -> tuple[str, int] | None:
    """`Name: Lin`. The name ends where another field begins."""
    if not (named := _NAME_FIELD.match(line)):
        return None
    fields = _WORD_AND_SIGN.finditer(named[1][: 2 * MAX_NAME_LENGTH])
    end = next((each.start() for each in fields if each[2] or meaning_of(each[1])), len(named[1]))
    name = named[1][:end].strip()
    is_a_tables_head = not re.search("[:=]", line[: named.start(1)]) and (
        meaning_of(name[:MAX_NAME_LENGTH]) or title_at_start(folded(name))
    )
    return (name, named.start(1) + end) if 0 < len(name) <= MAX_NAME_LENGTH and not is_a_tables_head else None


def _name_first(line: str) -> tuple[str, int] | None:
    """SealDice's `林-力量3`. A trait before the dash is no name, as in `手艺-烹饪2`."""
    start = _ENTRY.search(line[:MAX_NAME_LENGTH])
    first_word = start and meaning_of(re.split("[ :-]", start["words"])[0])
    if not start or (first_word and (first_word in SKILLS or start["value"])):
        return None
    before_custom = None
    for dash in re.finditer(r"-+\s*", line[:MAX_NAME_LENGTH]):
        name, entry = line[: dash.start()].strip(), _ENTRY.match(line[dash.end() :][:MAX_NAME_LENGTH])
        if not (entry and entry["value"] and any(map(str.isalpha, name))) or re.search("[:=,;]", name):
            continue
        if meaning_of(entry["words"]):
            return name, dash.end()
        if name.isalpha() and re.match(CHINESE, entry["words"]):
            before_custom = before_custom or (name, dash.end())
    return before_custom
