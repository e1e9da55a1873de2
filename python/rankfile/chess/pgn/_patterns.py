"""Regular expressions with the names and groups of those in python-chess 1.11. rankfile reads PGN without them."""

import re


def _command(name: str, value: str) -> re.Pattern[str]:
    return re.compile(rf"(?P<prefix>\s?)\[%{name}\s{value}\](?P<suffix>\s?)")


_TIME = r"(?P<hours>\d+):(?P<minutes>\d+):(?P<seconds>\d+\.?\d*)"
_MARK = r"[RGYB](?:[a-h][1-8]){1,2}"
_TOKENS = {
    "move": r"[NBRQK]?[a-h]?[1-8]?[x-]?[a-h][1-8](?:=?[NBRQKnbrqk])?|[PNBRQK]?@[a-h][1-8]"
    r"|O-O(?:-O)?|0-0(?:-0)?|--|Z0|0000|@@@@",
    "comment": r"\{.*",
    "remark": r";.*",
    "glyph": r"\$\d+",
    "open": r"\(",
    "close": r"\)",
    "result": r"1-0|0-1|1/2-1/2|\*",
    "sign": r"[!?]{1,2}",
}

CLOCK_REGEX = _command("clk", _TIME)
EMT_REGEX = _command("emt", _TIME)
EVAL_REGEX = _command("eval", r"(?:#(?P<mate>[+-]?\d+)|(?P<cp>[+-]?(?:\d+\.?\d*|\.\d+)))(?:,(?P<depth>\d+))?")
ARROWS_REGEX = _command("c[sa]l", rf"(?P<arrows>{_MARK}(?:,{_MARK})*)")
TAG_REGEX = re.compile(r'\A\[([A-Za-z0-9][\w+#=:-]*)\s+"([^\r]*)"\]\s*\Z')
MOVETEXT_REGEX = re.compile("|".join(f"({token})" for token in _TOKENS.values()), re.DOTALL)
SKIP_MOVETEXT_REGEX = re.compile(r"[;{}]")
