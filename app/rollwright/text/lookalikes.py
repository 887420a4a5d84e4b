"""Characters that mean what they look like. The map is explicit: NFKC misses several, and makes `5²` 52."""

LOOKALIKES = {
    ".": "。｡﹒",
    ",": "、､﹐﹑",
    "+": "﹢➕",
    "-": "−‐‑‒–﹣ー➖",
    "*": "×✕✖∗﹡",
    "/": "÷∕➗",
    ">": "﹥》〉",
    "<": "﹤《〈",
    "=": "﹦",
    ">=": "≥≧⩾",
    "<=": "≤≦⩽",
    "!=": "≠",
    "^": "︿ˆ",
    "&": "﹠",
    "@": "﹫",
    "#": "﹟",
    "%": "﹪",
    "!": "﹗",
    "(": "﹙",
    ")": "﹚",
    "[": "【",
    "]": "】",
    # Invisible, so they must not split a number: zero widths, direction marks, variation selectors.
    "": "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufe0e\ufe0f\ufeff",
}
_FULL_WIDTH_OFFSET = 0xFEE0

FOLDED: dict[str, str] = {
    **{chr(code): chr(code).lower() for code in (*range(0x21, 0x7F), *range(ord("А"), ord("Я") + 1))},
    **{chr(code + _FULL_WIDTH_OFFSET): chr(code).lower() for code in range(0x21, 0x7F)},
    **{typed: meant for meant, lookalikes in LOOKALIKES.items() for typed in lookalikes},
}
# For a text whose letters must stay as they were typed, such as a name.
PLAIN_SIGNS = str.maketrans({typed: meant for typed, meant in FOLDED.items() if not typed.isalpha()})
# For `str.translate`: it folds only the characters that stay one character, so positions do not move.
ONE_FOR_ONE = {ord(typed): meant for typed, meant in FOLDED.items() if len(meant) == 1}
