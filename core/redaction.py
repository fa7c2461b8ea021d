"""Keeps secrets out of what is shown to strangers, sent in errors or logged."""

import logging
import re
import unicodedata
from pathlib import Path

MASK = "[masked]"
OUR_TOKEN = re.compile(r"(?:(?<=mc_operator_)|(?<=mc_agent_))[0-9a-f]+")

_PREFIXED_KEY = r"""
    (?:sk|pk|rk|xai|gsk|hf|npm|pypi|glpat|gh[pousr]|github_pat|xox[abeprs]|mc_agent|mc_operator)[-_][\w-]{16,}
    | (?:AKIA|ASIA)[A-Z0-9]{16}
    | AIza[\w-]{30,}
    | eyJ[\w-]{8,2000}\.[\w-]{8,}\.[\w-]{8,}
"""
_KEY = re.compile(
    rf"""
    -----BEGIN[A-Z ]{{1,30}}PRIVATE\ KEY-----.*?(?:-----END[A-Z ]{{1,30}}PRIVATE\ KEY-----|\Z)
    | (?<![A-Za-z0-9])(?:{_PREFIXED_KEY} | (?=[A-Za-z]*\d)(?=\d*[A-Za-z])[A-Za-z0-9]{{32,}})
    """,
    re.VERBOSE | re.DOTALL | re.ASCII,
)
# A value after a label such as "token=" is a secret. It must hold a digit, or "the secret: preparation" would match.
_LABELLED = re.compile(
    r"""
    (?P<label>\bbearer\ | (?:(?:api|access|secret|private)[_-]?key|secret|token|password|passwd)
        ["']?\ {0,8}[:=]\ {0,8}["']?)
    (?=[^\s"',;&]{0,64}\d)[^\s"',;&]{8,}
    """,
    re.VERBOSE | re.IGNORECASE,
)
_SECRET_NAME = re.compile(
    r"secret|credential|passw(?:or)?d|api.?key|private.?key|service.?account|(?:^|[._-])tokens?(?:$|[._-])|^id_[a-z]{3}"
    r"|(?:^|\.)env(?:rc)?(?:$|\.)|\.(?:pem|key|p12|pfx|ppk|jks|keystore|kdbx|gpg|asc|tfstate|tfvars)$"
    r"|^\.(?:npmrc|netrc|pypirc|pgpass|ssh|aws|dev\.vars)$",
    re.IGNORECASE,
)
_URL_PASSWORD = re.compile(r"(?P<label>://[^\s/:@]{1,100}:)[^\s/@]{1,200}(?=@)")
# In code, a match must never take in shell syntax, nor the ids of commits, since those say what a command did.
_KEY_IN_CODE = re.compile(
    rf"""
    (?<![A-Za-z0-9])(?:{_PREFIXED_KEY})
    | (?:(?<=^)|(?<=^[-+ ]))(?![0-9a-f]+$)[A-Za-z0-9][A-Za-z0-9+/]{{59,}}=*$
    """,
    re.VERBOSE | re.MULTILINE | re.ASCII,
)
_CONTROL = re.compile(
    r"\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)?|[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]"
)
_UNUSUAL = re.compile(r"[^\n\t -~]")
_INVISIBLE_CATEGORIES = {"Cc", "Cf", "Cs", "Zl", "Zp"}


def mask_keys(text: str) -> str:
    text = _KEY.sub(MASK, text)
    for pattern in (_LABELLED, _URL_PASSWORD):
        text = pattern.sub(rf"\g<label>{MASK}", text)
    return text


def mask_keys_in_code(code: str) -> str:
    """For a command or a diff, of which nothing but a key may be hidden."""

    def masked(found: re.Match[str]) -> str:
        value = found[0].removeprefix(found["label"])
        return found["label"] + MASK if re.fullmatch(r"[\w.+/=-]+", value) else found[0]

    return _URL_PASSWORD.sub(masked, _LABELLED.sub(masked, _KEY_IN_CODE.sub(MASK, code)))


def hide_our_tokens(text: str) -> str:
    """For text that must otherwise stay exact. Its length does not change."""
    return OUR_TOKEN.sub(lambda token: "•" * len(token[0]), text)


def show_controls(text: str) -> str:
    """For a command that is up for approval, where nothing may be hidden or reordered."""

    def spelt_out(found: re.Match[str]) -> str:
        return ascii(found[0])[1:-1] if unicodedata.category(found[0]) in _INVISIBLE_CATEGORIES else found[0]

    return _UNUSUAL.sub(spelt_out, text)


def strip_controls(text: str) -> str:
    return _CONTROL.sub("", text)


def plain(text: str) -> str:
    """For text from a file or an agent that is stored, or passed on, as it reads."""
    return hide_our_tokens(strip_controls(text))


def redact(text: str, limit: int | None = None) -> str:
    """Remove keys, the home folder's path and terminal control sequences, then cut to `limit`."""
    text = strip_controls(text)
    home = Path.home()
    if home != home.parent:
        text = re.sub(rf"{re.escape(str(home))}(?![\w-])", "~", text)
    text = mask_keys(text)
    return text if limit is None or len(text) <= limit else text[: limit - 1] + "…"


class RedactingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return redact(super().format(record))


def looks_like_a_secret(file_name: str) -> bool:
    return bool(_SECRET_NAME.search(file_name))
