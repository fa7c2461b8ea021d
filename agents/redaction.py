"""Keeps secrets out of what is shown to strangers, sent in errors or logged."""

import logging
import re
from pathlib import Path

MASK = "[masked]"

_KEY = re.compile(
    r"""
    -----BEGIN[A-Z ]{1,30}PRIVATE\ KEY-----.*?(?:-----END[A-Z ]{1,30}PRIVATE\ KEY-----|\Z)
    | (?<![A-Za-z0-9])(?:
        (?:sk|pk|rk|xai|gsk|hf|npm|pypi|glpat|gh[pousr]|github_pat|xox[abeprs]|mc_agent|mc_operator)[-_][\w-]{16,}
        | (?:AKIA|ASIA)[A-Z0-9]{16}
        | AIza[\w-]{30,}
        | eyJ[\w-]{8,2000}\.[\w-]{8,}\.[\w-]{8,}
        | (?=[A-Za-z]*\d)(?=\d*[A-Za-z])[A-Za-z0-9]{32,}
    )
    """,
    re.VERBOSE | re.DOTALL | re.ASCII,
)
# A value is a secret by what stands before it. It must hold a digit, so that prose stays readable.
_LABELLED = re.compile(
    r"""
    (?P<label>\bbearer\ | (?:api[_-]?key|secret|token|password|passwd)["']?\ ?[:=]\ ?["']?)
    (?=[^\s"',;&]{0,64}\d)[^\s"',;&]{8,}
    """,
    re.VERBOSE | re.IGNORECASE,
)
_URL_PASSWORD = re.compile(r"(?P<label>://[^\s/:@]{1,100}:)[^\s/@]{1,200}(?=@)")
_CONTROL = re.compile(
    r"\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)?|[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]"
)


def mask_keys(text: str) -> str:
    text = _KEY.sub(MASK, text)
    for pattern in (_LABELLED, _URL_PASSWORD):
        text = pattern.sub(rf"\g<label>{MASK}", text)
    return text


def strip_controls(text: str) -> str:
    return _CONTROL.sub("", text)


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
