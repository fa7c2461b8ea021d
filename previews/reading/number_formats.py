"""A value as its Excel number format shows it, in English. Where the format is too unusual, it is shown plainly."""

import re
from datetime import date, datetime, time, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import cache

_TOKEN = re.compile(
    r'"[^"]*"|\\.|[_*].|\[[^\]]*\]|general|am/pm|y+|m+|d+|h+|s+|[#0?.][#0?,.]*(?:e[+-]0+)?|.',
    re.IGNORECASE | re.DOTALL,
)
_DIGITS = re.compile(r"(?P<whole>[#0?,]*?)(?:\.(?P<decimals>[#0?]*))?(?P<thousands>,*)(?P<exponent>[eE][+-]0+)?")
# Excel shows these in the order of the reader's own country, which we do not know.
_LOCAL_DATES = {"mm-dd-yy": "yyyy-mm-dd", "m/d/yy h:mm": "yyyy-mm-dd h:mm"}
_EXACTLY = Context(prec=400, rounding=ROUND_HALF_UP)


def formatted(value: bool | float | date | time | timedelta, code: str) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(abs(value.total_seconds())), 60)
        sign = "-" if value < timedelta() else ""
        return f"{sign}{minutes // 60}:{minutes % 60:02}" + (f":{seconds:02}" if "s" in code.lower() else "")
    if isinstance(value, time):
        value = datetime.combine(date(1900, 1, 1), value)
    if isinstance(value, date):
        moment = value if isinstance(value, datetime) else datetime.combine(value, time())
        return _date(moment, _sections(_LOCAL_DATES.get(code, code))[0])
    return _number(value, code)


@cache
def _sections(code: str) -> list[list[str]]:
    """The tokens for a positive number, for a negative one and for zero, as far as the format has them."""
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(code):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return sections


def _number(value: float, code: str) -> str:
    plainly = f"{value:.11g}" if abs(value) < 1e11 or value % 1 else f"{value:.15g}"
    sections = _sections(code)
    index = 1 if value < 0 and len(sections) > 1 else 2 if value == 0 and len(sections) > 2 else 0
    tokens = sections[index]
    # The question marks after an accountant's dash for zero only make room.
    patterns = [token for token in tokens if token[0] in "#0?." and token.strip("?.")]
    has_condition = any(re.match(r"\[[<>=]", token) for token in sections[0])
    if code == "General" or has_condition or len(patterns) > 1 or "/" in tokens or "@" in tokens:
        return plainly
    size = abs(Decimal(f"{value:.15g}")) * 100 ** tokens.count("%")
    pieces = []
    for token in tokens:
        if token.lower() == "general":
            pieces.append(plainly.lstrip("-"))
        elif token in patterns:
            pieces.append(_digits(size, token) or plainly.lstrip("-"))
        else:
            pieces.append(_literal(token))
    # A format can hide a number, and a review must not.
    return ("-" if value < 0 and index == 0 else "") + "".join(pieces).strip() or plainly


def _digits(size: Decimal, pattern: str) -> str:
    if not (parts := _DIGITS.fullmatch(pattern)):
        return ""
    decimals = parts["decimals"] or ""
    if parts["exponent"]:
        return f"{float(size):.{len(decimals)}E}"
    rounded = (size / 1000 ** len(parts["thousands"])).quantize(Decimal(10) ** -len(decimals), context=_EXACTLY)
    whole, _, fraction = format(rounded, ",f" if "," in parts["whole"] else "f").partition(".")
    fraction = fraction.rstrip("0").ljust(decimals.count("0"), "0")
    return whole.zfill(parts["whole"].count("0")) + (f".{fraction}" if fraction else "")


def _date(moment: datetime, tokens: list[str]) -> str:
    codes = [token.lower() for token in tokens]
    hour = (moment.hour % 12 or 12) if "am/pm" in codes else moment.hour
    numbers = {"d": moment.day, "m": moment.month, "h": hour, "s": moment.second}
    names = {"yy": "%y", "yyyy": "%Y", "mmm": "%b", "mmmm": "%B", "ddd": "%a", "dddd": "%A", "am/pm": "%p"}
    pieces = []
    for index, (token, code) in enumerate(zip(tokens, codes, strict=True)):
        if code in names:
            pieces.append(moment.strftime(names[code]))
        elif code[0] in numbers:
            number = moment.minute if code[0] == "m" and _means_minutes(codes, index) else numbers[code[0]]
            pieces.append(f"{number:0{min(len(code), 2)}}")
        else:
            pieces.append(_literal(token))
    return "".join(pieces).strip()


def _means_minutes(codes: list[str], index: int) -> bool:
    """An `m` does after the hours or before the seconds. Otherwise it is the month."""
    before = [code[0] for code in codes[:index] if code[0] in "ymdhs"]
    after = [code[0] for code in codes[index + 1 :] if code[0] in "ymdhs"]
    return before[-1:] == ["h"] or after[:1] == ["s"]


def _literal(token: str) -> str:
    if token.startswith("[$"):
        return token[2:-1].partition("-")[0]
    if token[0] in "[_*?":
        return ""
    return token.strip('"').removeprefix("\\")
