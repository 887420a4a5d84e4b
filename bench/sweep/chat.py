"""An evening in a channel that uses every chat command."""

from collections.abc import Callable
from unittest.mock import patch

import httpx

from bench.sweep.inputs import furnish, pack, prose, typed_sheet
from rollwright.chat.table_chat import TableChat
from tests.support.chat import Channel
from tests.tour import API_KEY

# By the game whose commands they are, who types which lines. Gil is the GM. Each line must be carried out.
SCRIPT = {
    "d10": """
        Lin .pc new Lin | Lin .st {sheet} | Mei .pc new Mei | Mei .st str2 dex2 sta3 medicine3
        Gil .npc Zombie {sheet} | Gil .npc Rat str1 | Gil .npc Rat x3 | Gil .npc list
        Lin .st mana 5/5 | Lin .st show | Lin .st export | Lin .st template | Lin .st mana-1
        Lin .ability Tough feat 4: Fortitude+level, Health+2
        Lin .ability Fireball spell C: Mana 1, Intelligence+Occult+4, area Reflex, fire L
        Lin .ability | Lin .weapon Pistol gun 3 piercing1 | Gil .as Zombie .st sta30
        Lin .buff Blessing str+2 3 rounds | Lin .r 2d6+3 | Lin .ww {dice} | Lin .ww dex+athletics(climb) dc3
        Lin .odds dex+athletics dc3 | Lin .wwh will | Gil .reveal | Lin .ww dex+athletics vs Mei perception
        Lin .meditate Mana int+resolve | Lin .hurt 3L | Lin .heal 1L
        Lin .cond bleeding 3 | Lin .cond | Lin .cond del bleeding | Mei .hurt 8B | Mei .awake
        Mei .hurt 8L 1A | Lin .aid Mei | Gil .rest film Mei
        Lin .rest 8h | Gil .award 1C 3000 points 20xp Lin | Lin .buy brawl
        Gil .shop add Crowbar melee: 2L, price 100 | Gil .shop add {pack} | Gil .undo
        Lin .shop | Lin .shop list | Lin .shop bolt | Lin .shop Crowbar | Lin .buy Crowbar
        Gil .shop export bolt | Gil .spawn Imp4 x3
        Lin .give 500 points Mei | Lin .hurt 1A | Lin .repair | Lin .ledger
        Lin .ea new Novel 7a10 dc150 | Lin .ea Novel | Lin .ea list
        Gil .ask Lin, Mei will | Gil .ask list | Lin .answer wp | Mei .answer
        Gil .gene chance Lin | Lin .gene | Lin .gene open
        Gil .ri 99 Mei | Gil .ri 2 Zombie | Lin .ri | Lin .init | Mei .guard 1 | Mei .stance full | Mei .end
        Gil .as Lin .odds .atk Zombie Pistol
        Lin .atk Zombie Pistol | Lin .use Fireball Zombie | Gil .init end Lin
        Gil .as Rat .atk Mei | Gil .init clr | Gil .scene end | Gil .film end D+1000 12xp
        Gil .set bookkeeping priced | Mei .pc new Kit | Mei .st str2 | Gil .approve Kit
    """,
    "aspects": """
        Ann .asp set Anya: Telekinesis 4, Running 2 | Bob .asp set Boris: Sword 3
        Gil .npc Golem asp Clay 9, {aspects} | Gil .approve Anya | Gil .approve Boris | Ann .asp show
        Ann .asp Telekinesis^1 vs 5 | Ann .odds Telekinesis vs 5 | Gil .award 9 Anya | Ann .buy Running
        Gil .hurt Running 1 Anya | Gil .heal Running 1 Anya | Gil .rest Anya | Bob .offer Anya Sword
        Gil .fight Anya, Boris vs Golem | Ann .fight | Gil .as Golem .atk Anya Clay | Ann .def Telekinesis
        Bob .guard Sword | Bob .atk Golem Sword | Gil .fight end
    """,
    None: """
        Lin .pc list | Gil .gm list | Gil .member list | Bob .nn Robert | Lin .link
        Gil .log new First night | Lin {prose} | Lin .note {prose} | Gil .log end | Gil .log list
        Gil .log get | Gil .set | Gil .set player_vs_player on | Gil .lang en | Gil .bot on | Gil .table
        Lin .help | Lin .help st | Lin .help lines | Gil .table new Second film | Lin .pc copy Lin
    """,
}


def lines() -> list[tuple[str | None, str, str]]:
    """Each line's game, sender and text."""
    return [
        (game, *line.strip().split(" ", 1))
        for game, script in SCRIPT.items()
        for line in script.strip().replace("\n", "|").split("|")
    ]


def play(http: httpx.Client, size: int, record: Callable[[str], None]) -> None:
    """`record` is called with a row's name just after its request."""
    channel = Channel(http, "en", API_KEY)
    people = {name: channel.person(name) for name in ("Lin", "Mei", "Ann", "Bob")} | {
        "Gil": channel.with_gm()
    }
    furnish(channel.table, size)
    parts = {
        "sheet": typed_sheet(size),
        "pack": pack(5 * size, first=10_000),
        "prose": prose(size),
        "dice": 7 * size,
        "aspects": ", ".join(f"Trick{n} 1" for n in range(4 * size)),
    }
    for _, sender, text in lines():
        # No field of an answer tells of a refusal, which would be timed in place of the work.
        with patch.object(TableChat, "refuse") as refuse:
            heard = people[sender](text.format(**parts), admin=sender == "Gil", files=True)
        assert not refuse.called, (text, refuse.call_args)
        assert heard["replies"] or heard["events"], text
        record(text)
