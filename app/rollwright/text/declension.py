"""The forms that a word of a Russian name takes in other cases.

A stemmer does not serve here. It takes the ends of `Голем` and `Иван` for a verb's, so it parts them from
`Голема` and `Ивану`, and it joins different names, such as `Маг` and `Магия`.
"""

import re
from functools import lru_cache

# For each way that a word may end, the endings that replace it. Nothing tells a name's gender or stress, so
# all that fit are listed. A singular gets no plural, which would not mean just that one.
_ENDINGS = {
    "(?<=[бвгджзклмнпрстфхцчшщ])": "а у е ом ем",
    "(?:(?<=[ое]в)|(?<=[иы]н))": "ым",
    "а": "ы и е у ой ей",
    "я": "и е ю ей",
    "(?<=м)я": "ени енем",
    "ь": "я ю е ем и ью",
    "й": "я ю е ем и",
    "о": "а у е ом",
    "е": "я ю ем и а у",
    "[ыи]": "ов ев ей ам ям ами ями ах ях",
    "ья": "ьев ьям ьями ьях",
    "[ыо]й": "ого ому ым им ом",
    "ий": "ого его ому ему им ом ем",
    "[ая]я": "ой ей ую юю",
    "[ое]е": "ого его ому ему ым им ом ем",
    "[ыи]е": "ых их ым им ыми ими",
}
# `Стрелок` becomes `Стрелка`, `Лев` `Льва`, and `Боец` `Бойца`.
_FLEETING_VOWELS = {
    r"(?<=[^аеиоуыэюя])[ое](?=[вклмнрстц]ь?$)": "",
    r"(?<=[лнр])е(?=[вдкц]$)": "ь",
    r"(?<=[аеиоу])[ея](?=[кц]$)": "й",
}


@lru_cache(maxsize=4096)
def case_forms(word: str) -> frozenset[str]:
    """The word, as `match_key` gives it, and its forms."""
    stems = {word, *(re.sub(vowel, instead, word) for vowel, instead in _FLEETING_VOWELS.items())}
    return frozenset(
        found[1] + ending
        for stem in stems
        for last, endings in _ENDINGS.items()
        if (found := re.fullmatch(f"(..+){last}", stem))
        for ending in endings.split()
    ) | {word}
