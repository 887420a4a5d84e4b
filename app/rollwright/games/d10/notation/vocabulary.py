"""What people type about pools, in each language and for other bots. Patterns for a folded text."""

from collections.abc import Sequence

from rollwright.notation.vocabulary import (
    ABOVE_AS_AT_LEAST,
    ANY_NUMBER,
    DC,
    NOT_COUNTING,
    NUMERAL,
    SHORT_VERSUS,
    VERSUS,
    WORD_END,
    Repair,
)

_NUMBER = rf"(?:\d+|{NUMERAL})"
NO_AGAIN = rf"[不无無]加骰|no[ -](?:10[ -]?)?again{WORD_END}|без добросо?[ав]"
AGAIN = (
    rf"{_NUMBER} ?加骰|加骰[线線值]?[ :=为為]*{_NUMBER}|(?:\d+s?[ -]?again|again[ :=]*\d+){WORD_END}"
    rf"|(?:с )?доброс(?:ом)?(?: на| от| с)?[ :=]*\d+|{NO_AGAIN}"
)
_BONUS_IN_CHINESE = "(?:附加|自[动動]|[额額]外)成功"
BONUS = (
    rf"(?:附加?|{_BONUS_IN_CHINESE})[ :=+]*{_NUMBER}{NOT_COUNTING}(?:[个個]?成功)?"
    rf"|{_NUMBER} ?[个個]?(?:{_BONUS_IN_CHINESE}|附加)"
    r"|\d+ (?:bonus|auto(?:matic)?) success(?:es)?|(?:bonus|auto(?:matic)?) success(?:es)?[ :=]*\d+"
    r"|\d+ (?:бонусн[а-я]+ |авто)успех[а-я]*|(?:бонусн[а-я]+ |авто)успех[а-я]*[ :=]*\d+"
)
# Our own rule, as Dice Maiden, Foundry and Sidekick spell it. Any other number or letter is another rule.
_EXPLODES = r"ie(?:8|9|10)?|x(?:=?10|>=(?:8|9|10)|>[789]|(?![<>=]))"
OTHER_BOTS_POOL = (
    rf"(?<! )[dкд]10 ?(?:(?:(?P<before>{_EXPLODES}) ?)?(?:t8|cs>=8|cs>7)"
    rf"(?(before)|(?: ?(?P<after>{_EXPLODES}))?)|(?P<sidekick>>=8!(?![<>=])|!>=8))(?!!){WORD_END}"
)

_DICE_IN_WORDS = rf"(?:(?:dice|die|dp|кост(?:ь|и|ей)|куб(?:ик)?(?:а|ов)?){WORD_END}|[个個颗顆枚]?骰)"
_NEEDS = "(?:needs?|нужно|надо|需要?|(?<=[\\d ])要)"
# Other ways to name an again value. They are not read, since each could be another game's rule.
_LIKE_AGAIN = (
    rf"{ANY_NUMBER}[ -]again{WORD_END}|(?:8|9|10)(?:s explode|[ -]снова|追加|[重再]骰|加$)"
    r"|(?:взрыв(?: на| от)?|снова) (?:8|9|10)$"
)
SPENDS_WILLPOWER = (
    r"(?:爆|燃[烧燒]?|花[费費]?|消耗|使?用|加上?)(?:[1一][点點])?意志力?"
    r"|(?:spend|burn|us)(?:e|ing)? willpower"
    r"|(?:трачу|потратить) (?:волю|силу воли)|\bс (?:волей|силой воли)(?! к )"
)
# After a pool these would change the roll: "+2 dice" is not two bonus successes, and "3 #7" is not 3 dice.
OWN_MECHANICS = (
    rf"(?:(?<=[+-]\d)|(?<=[+-]\d )){_DICE_IN_WORDS}|(?:(?<=[w ]\d )|(?<=[w ]\d\d ))# ?\d+"
    rf"|\b(?:rote|wp|f\d){WORD_END}|{_NEEDS} ?\d+ ?(?:success|успех|[个個]?成功|$)"
    rf"|(?<= )(?:\d+ ?[个個]?成功|成功[数數] ?\d+|на \d+ успех[а-я]*|\d+ autos?|auto \d+)$"
    rf"|(?<=[\d ])[加减減]{NUMERAL}{_DICE_IN_WORDS}|no (?:explo[a-z]+|re-?rolls?)$"
    rf"|{SPENDS_WILLPOWER}|(?:破甲|高速|piercing) ?\d+|{VERSUS}\D.{{0,40}}(?:\+| \d+{WORD_END})"
)
ROLL_START = rf"\d+(?:[aа]\d+|wo?d\d*{WORD_END})|ww ?\d+"
MECHANICS = (AGAIN, _LIKE_AGAIN, BONUS, rf"加骰|[aа](?:8|9|10|11){WORD_END}")
LABEL_STARTS = (
    r"\(*\d*(?:[aа]|wo?d)\d|[akmа] \d+(?:$| ?[-+<>=])|附加(?:成功)? ?\d",
    r"\(*(?:\d+[kmм]\d|k(?:10|\d)(?!\d)|[mм](?:4|6|8|10|12|20|100)(?:\b|k))",  # but not K98 or M4A1
)
_VERSUS = f"(?:{VERSUS}|{SHORT_VERSUS})"
REPAIRS: Sequence[Repair] = (
    (r"^(\d+) # ?(?=\d)", r"\1#"),
    (r"^(\d+)(8|9|10)(?=加骰)", r"\1 \2"),
    (r" (?:([aа]) (?=\d)|([dкд]10))", r"\1\2"),
    (r"(?<=\d)[dкд]10 ?(?:>=8|>7)(?!\d)", "a10"),
    (rf"((?:>=|{DC}) ?\d+) ?([aа]\d+)", r"\2 \1"),
    (rf"^(\d+(?: ?[-+*/] ?\d+)+) ?(?:(?=[aа]\d)|{_DICE_IN_WORDS})", r"(\1)"),  # 3+4a10
    (rf"^(\d+(?: ?[-+] ?\d+)+) (?={BONUS})", r"(\1) "),
    (rf"^(\d+[aа]\d+|\d+) ?([-+] ?\d+) ?{_DICE_IN_WORDS}", lambda typed: _with_more_dice(typed[1], typed[2])),
    ABOVE_AS_AT_LEAST,
    (rf"{_NEEDS}[ :=]*(?=\d)", ">="),
    (rf"(^|{_VERSUS} ?)(\d+)(?![\daа]|wo?d)(?=.*{_VERSUS}|(?<=\D\d)|(?<=\D\d\d))", r"\1\2a10 "),  # 7 vs 5
)
CHAT = r"ww ?\d+ ?(?!vs|dc|[难難对對加附]|против|сложн|[aаkm]\d)[^-+*/<>=#\d ]\D*$|ww[123]$"


def _with_more_dice(pool: str, change: str) -> str:
    size, _, again = pool.replace("а", "a").partition("a")
    return f"({size}{change})a{again or 10} "
