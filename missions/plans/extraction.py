"""Finds the plan in text that may have prose or a code fence around it."""

import json
import re
from typing import Any

from core.errors import InvalidPayload

# Each failed attempt costs a pass over the text, so their number is bounded.
MAX_ATTEMPTS = 200

_OBJECT_START = re.compile(r"""\{\s*["'\u201c\u201d]""")
# Not strict: a terminal that wraps a long line puts real line breaks inside strings.
_DECODER = json.JSONDecoder(strict=False)


class _Failure(json.JSONDecodeError):
    def __init__(self, error: json.JSONDecodeError, start: int) -> None:
        super().__init__(error.msg, error.doc, error.pos)
        self.start = start


def plan_extract(text: str) -> dict[str, Any]:
    """The one plan in `text`, not yet validated."""
    objects, failures = _scan(text.replace("\r\n", "\n"))
    plans = [plan for plan in map(_unwrap, objects) if "mini_goals" in plan]
    if any(plan != plans[0] for plan in plans):
        raise _refuse(f"This holds {len(plans)} plans that differ. Keep only the one that you want.")
    # A broken plan beside a whole one may be its revision, so neither is taken.
    broken_plans = [failure for failure in failures if '"mini_goals"' in failure.doc[failure.start : failure.pos]]
    if plans and not broken_plans:
        return plans[0]
    if failures:
        worst = max(broken_plans or failures, key=lambda failure: failure.pos - failure.start)
        raise _refuse(_describe(failures[0] if _is_quoting(worst) else worst))
    if objects:
        return _unwrap(objects[-1])
    raise _refuse("No plan was found. Paste a JSON object that has a title and mini_goals.")


def _scan(text: str) -> tuple[list[dict[str, Any]], list[_Failure]]:
    """The objects in `text`, and each failed attempt."""
    objects, failures, position = [], [], 0
    for _ in range(MAX_ATTEMPTS):
        if not (start := _OBJECT_START.search(text, position)):
            break
        try:
            found, position = _DECODER.raw_decode(text, start.start())
            objects.append(found)
        except json.JSONDecodeError as error:
            failures.append(_Failure(error, start.start()))
            position = max(error.pos, start.start() + 1)
        except (RecursionError, ValueError):
            raise _refuse("The JSON is nested too deeply, or holds a number that is too long.") from None
    return objects, failures


def _unwrap(found: dict[str, Any]) -> dict[str, Any]:
    """An API answer keeps its plan under `mission`."""
    inner = found.get("mission")
    return inner if isinstance(inner, dict) and "mini_goals" not in found else found


def _is_quoting(error: json.JSONDecodeError) -> bool:
    return error.doc.startswith(("'", "\u201c", "\u201d"), error.pos)


def _describe(error: json.JSONDecodeError) -> str:
    rest = error.doc[error.pos :].strip().strip("`")
    if not rest or error.msg.startswith("Unterminated"):
        return f"The JSON is cut off at line {error.lineno}. Paste all of it."
    where = f"The JSON is not valid at line {error.lineno}, column {error.colno}"
    if _is_quoting(error):
        return f'{where}: it needs straight double quotes (").'
    return f"{where}: {error.msg.lower()}."


def _refuse(problem: str) -> InvalidPayload:
    return InvalidPayload(problem, fields={"text": problem})
