"""The words that all games share, in each language, as patterns for a folded text."""

import re
from collections.abc import Callable, Sequence

HAN = "\u4e00-\u9fff"
WORD_START = r"(?<![a-zа-яё](?=[a-z\dа-яё]))(?<!\d(?=[a-z\d]))"
WORD_END = r"(?![a-z\dа-яё])"
# A number before a measure word counts things, as in "对3只僵尸".
NOT_COUNTING = r"(?![\d点點号號只隻名位人级級次张張句封份条條段])"
# "难度一般" and "难度十分高" have no number in them.
NUMERAL = (
    "(?:[二三四五六七八九]?十[一二三四五六七八九]|[二三四五六七八九]十?|[两兩]"
    "|[一十](?![般分足样樣定直些下]))"
)
_SPELLINGS = (
    "one two three four five six seven eight nine ten",
    "один два три четыре пять шесть семь восемь девять десять",
    "одного двух трех четырех пяти шести семи восьми девяти десяти",
    "одну две трёх четырёх",
    "一 二 三 四 五 六 七 八 九",
)
_VALUES = {word: value for words in _SPELLINGS for value, word in enumerate(words.split(), 1)}
_VALUES |= {"两": 2, "兩": 2}
# A number that is not in digits. In "加一把火" the numeral is part of a phrase.
_SPELLED = (
    rf"(?:(?:{'|'.join(word for word in _VALUES if len(word) > 1)}){WORD_END}(?!-(?!again))"
    rf"|{NUMERAL}(?![{HAN}\d]))"
)
ANY_NUMBER = rf"(?:\d+|{_SPELLED})"

VERBS = ("roll", "r", "бросок", "ролл", "р", "掷骰", "擲骰")
ODDS_WORDS = ("odds", "шансы", "概率", "機率", "机率")
DC = (
    r"(?:[dд][cс]值?|дц|ac|diff?(?:iculty)?|кс|кд|[cс]л(?:ожн?)?\.?|(?:при |со )?(?:слож|труд)ност(?:ью|ь|и)"
    r"|[难難]度(?:等[级級]|[系係][数數]|值)?)(?: ?[-—:=为為是])?"
)
VERSUS = r"(?:vs\.?|versus|against|против|对抗|對抗)"
SHORT_VERSUS = rf"[对對](?= ?\d+(?![个個]){NOT_COUNTING})"

TARGET = r"(?:tn|target number|threshold|порог|目[标標]值)[ :=]*"
_SIGNS_IN_WORDS = {
    "*": "times|multiplied by|умножить на",
    "/": "divided by|(?:раз|по)?делить на",
    ">=": "at least|не (?:меньше|менее|ниже)|大[于於]等[于於]|不[小低少][于於]",
    "<=": "at most|не (?:больше|более|выше)|小[于於]等[于於]|不[大高][于於]",
    ">": "more than|over|above|больше|выше|[大高][于於]",
    "<": "less than|under|below|меньше|ниже|[小低][于於]",
}
_TIMES = r"(?:times|раза?|[次遍])"

# Pieces of a roll. A label that starts with one is refused, and one further on draws a warning.
MECHANICS = (
    rf"{DC} ?(?:{NUMERAL}|{ANY_NUMBER})|{TARGET}{ANY_NUMBER}",
    rf"(?:{'|'.join(_SIGNS_IN_WORDS.values())}) ?\d+$",
    r"(?:[<>]= ?|(?<![-=\d])>|(?<= )[<>] |<(?!3\b))\d+",  # but not an arrow, a mention or a heart
    rf"(?<!\d)(?:{VERSUS}|{SHORT_VERSUS}) ?\d+(?![\d{HAN}]| ?[a-zа-я])",
    r"(?:\+ ?|(?<![a-z\dа-я])-|(?<= )- (?=\d+$)|\* ?|(?<= )/ ?)\d+(?![\ddкд])",
    r"(?:plus|minus|bonus|penalty|mod(?:ifier)?|плюс|минус|бонус|штраф|мод(?:ификатор)?)[ :]*"
    rf"(?:\d+|{_SPELLED}$)",
    rf"(?:[加减減]值?|[调調]整值?|修正值?)[ :]*\d+{NOT_COUNTING}",
    rf"[xх]\d+{WORD_END}|(?<!第)(?:\d+ ?(?:times|раза?){WORD_END}|(?:\d+|[两兩三四五六])次)",
    rf"(?:{DC}|[<>]=|\+) \D.{{0,40}} \d+{WORD_END}",  # a word has come between a sign and its number
    r"round(?:ed|ing)? (?:up|down)$|向[上下]取整|四[舍捨]五入|(?:с )?округл[а-я]+ (?:вверх|вниз)",
)
# These are pieces of a roll only at the start of a label.
LABEL_STARTS = (
    r"\(*\d*(?:[xх]|dc)\d|\d+#\S|000\b|[xх] \d+(?:$| ?[-+<>=])|\d+[xх]$",
    r"(?<=[a-z] )\d+(?: |$)",  # 2d 20
    r"(?:vs\.?|dc)(?:$| ?[\d<>=])",
    rf"{VERSUS} ?[./!]?[a-z]{{0,2}} ?[(dкд]?\d",
    r"(?:[加减減乘除一十:]|\.(?! )|,) ?\d|[²³½]",
    r"[-+*/^&=>)]+$|[+=]|[<>!]=",
    rf"(?:{VERSUS}|[对對]|add|subtract|repeat|困?[难難]|[加减減扣]|[乘除]以?) ?{ANY_NUMBER}$",
    rf"(?:{ANY_NUMBER}|{NUMERAL}) ?{_TIMES}$|(?:twice|thrice|дважды|трижды|private|暗骰)$",
    rf"(?<=[\d一二两兩三四五六七八九])[十百千万萬]{NUMERAL}?(?![{HAN}])",  # the number goes on: 1万, 难度一百
    r"(?<=\d)[а-я]\d",  # 1в4 is 1d4 on a Russian keyboard
)
# A label that starts so may as well be ordinary, so it draws a warning.
DOUBTFUL_LABEL = (
    rf"\d+(?=$| [{HAN}])"
    # Short codes, such as other bots have: v5, 9a, 4+.
    r"|(?:(?!hp|lv)[a-zа-я]{1,2}\d|(?:v\.?|pk|пр|вс) \d+|\d(?!st|nd|rd|th)[a-z]{1,2}|\d+\+)$"
    r"|(?:(?:target|to beat|цель|目[标標]) ?\d+|halved?|half|doubled?|пополам|[减減]半|翻倍|的?一半)$"
)

# A pattern and its replacement, which turn what was typed into what was most likely meant, for an example.
Repair = tuple[str, str | Callable[[re.Match[str]], str]]
# Successes and targets are whole numbers that must be reached.
ABOVE_AS_AT_LEAST: Repair = r"(?<![<>=])> ?(\d+)", lambda typed: f">={int(typed[1]) + 1}"
REPAIRS: Sequence[Repair] = (
    (rf"(?<!\d){WORD_START}(?:{_SPELLED}|{NUMERAL}(?={_TIMES}))", lambda typed: str(number_in(typed[0]))),
    (r"(?<!附)(?:plus|add|плюс|[加十]) ?(?=\d)", "+"),
    (r"(?:minus|subtract|минус|[减減扣一—]) ?(?=\d)", "-"),
    *((rf"(?:{words}) ?(?=\d+$)", sign) for sign, words in _SIGNS_IN_WORDS.items()),
    (rf"(?:{TARGET}|(?:target|цель|目[标標]|困?[难難]) ?)(?=\d)", ">="),
    (r"(?<=\d)в(?=\d)", "d"),
    (r"乘以?", "*"),
    (r"除以?|(?<=\d) ?: ?(?=\d)", "/"),
    (r" (?:-|--?>|//) (?=\D)", " "),
    (r"(?<=\d) ?[(\[]([^()]*[^\d()+*/ -][^()]*)[)\]]", r" \1"),
    (rf"^(.*?) (?:(?:[xх]|repeat) ?(\d+)|(\d+) ?(?:[xх]|{_TIMES}))(?= |$)", r"\2\3#\1"),
    (rf"({VERSUS}) ?[./!][a-z]+", r"\1 "),
    (rf"((?:>=|{DC}) ?\d+) ([+-] ?\d+)", r"\2 \1"),
)

_NUMBER = re.compile(rf"[0-9]+|{NUMERAL}")


def number_in(words: str, default: int = 0) -> int:
    """The first number in digits or in Chinese numerals, or the one that this word spells."""
    if not (found := _NUMBER.search(words)):
        return _VALUES.get(words, default)
    if found[0].isascii():
        return int(found[0])
    tens, ten, units = found[0].rpartition("十")
    return (10 * _VALUES.get(tens, 1) if ten else 0) + _VALUES.get(units, 0)
