"""Finds the plan in text that may have prose or a code fence around it."""

import json
import re
from typing import Any

from core.errors import InvalidPayload
from missions.plans.mending import CURLY_QUOTES, ODD_SPACES, blanked, mended

# Each failed attempt costs a pass over the text, so their number is bounded.
MAX_ATTEMPTS = 200

_OBJECT_START = re.compile(rf"""\{{[\s{ODD_SPACES}]*+(?:["'{CURLY_QUOTES}]|/[/*])""")
# A model's thoughts may hold half a plan. Some providers leave out the tag that opens them.
_THOUGHTS = re.compile(
    r"(?:\A[^{]*?|^[ \t]*)<(think|thinking|reasoning)>.*?(?:</\1>|\Z)|\A.*?^</think>", re.DOTALL | re.MULTILINE
)
_SLIPS = (*"/,}]", *CURLY_QUOTES, *ODD_SPACES)
MOST_MENDINGS = 10
# Not strict: a terminal that wraps a long line puts real line breaks inside strings.
_DECODER = json.JSONDecoder(strict=False)


class _Failure(json.JSONDecodeError):
    def __init__(self, error: json.JSONDecodeError, start: int) -> None:
        super().__init__(error.msg, error.doc, error.pos)
        self.start = start


def plan_extract(text: str) -> dict[str, Any]:
    """The one plan in `text`, not yet validated."""
    objects, failures = _scan(_THOUGHTS.sub(blanked, text.replace("\r\n", "\n")))
    plans = [plan for plan in map(_unwrap, objects) if "mini_goals" in plan]
    if any(plan != plans[0] for plan in plans):
        raise unusable(f"This holds {len(plans)} plans that differ. Keep only the one that you want.")
    # A broken plan beside a whole one may be its revision, so neither is taken.
    broken_plans = [failure for failure in failures if '"mini_goals"' in failure.doc[failure.start : failure.pos]]
    if plans and not broken_plans:
        return plans[0]
    if failures:
        worst = max(broken_plans or failures, key=lambda failure: failure.pos - failure.start)
        raise unusable(_describe(failures[0] if _is_quoting(worst) else worst))
    if objects:
        return _unwrap(objects[-1])
    raise unusable("No plan was found. A plan is written as JSON, with a title and a list of goals.")


def last_object_with(key: str, text: str) -> dict[str, Any]:
    """For a model's reply that must end with such an object. An earlier draft does not stand in for a broken one."""
    objects, failures = _scan(_THOUGHTS.sub(blanked, text.replace("\r\n", "\n")))
    if any(f'"{key}"' in failure.doc[failure.start : failure.pos] for failure in failures):
        raise unusable("Its JSON is cut off or not valid.")
    if not (found := [one for one in objects if key in one]):
        raise unusable(f"It has no JSON object with {key}.")
    return found[-1]


def _scan(text: str) -> tuple[list[dict[str, Any]], list[_Failure]]:
    """The objects in `text`, and each failed attempt."""
    objects: list[dict[str, Any]] = []
    failures, position, mendings = [], 0, 0
    for _ in range(MAX_ATTEMPTS):
        if not (start := _OBJECT_START.search(text, position)):
            break
        outcome = _decode(text, start.start())
        if isinstance(outcome, _Failure) and mendings < MOST_MENDINGS and text.startswith(_SLIPS, outcome.pos):
            mendings += 1
            # The mended text serves this object alone, since prose after it could be mended into nonsense.
            outcome = _decode(text[: start.start()] + mended(text[start.start() :]), start.start())
        if isinstance(outcome, _Failure):
            failures.append(outcome)
            position = max(outcome.pos, start.start() + 1)
        else:
            found, position = outcome
            objects += [found] if found else []
    return objects, failures


def _decode(text: str, start: int) -> tuple[dict[str, Any], int] | _Failure:
    try:
        return _DECODER.raw_decode(text, start)
    except json.JSONDecodeError as error:
        return _Failure(error, start)
    except (RecursionError, ValueError):
        raise unusable("The JSON is nested too deeply, or holds a number that is too long.") from None


def _unwrap(found: dict[str, Any]) -> dict[str, Any]:
    """An API answer keeps its plan under `mission`, and a model may put it under `plan`."""
    inner = found.get("mission", found.get("plan"))
    return inner if isinstance(inner, dict) and "mini_goals" not in found else found


def _is_quoting(error: json.JSONDecodeError) -> bool:
    return error.doc.startswith(("'", *CURLY_QUOTES), error.pos)


def _describe(error: json.JSONDecodeError) -> str:
    rest = error.doc[error.pos :].strip().strip("`")
    if not rest or error.msg.startswith("Unterminated"):
        return f"The JSON is cut off at line {error.lineno}. All of it is needed."
    where = f"The JSON is not valid at line {error.lineno}, column {error.colno}"
    if _is_quoting(error):
        return f'{where}: it needs straight double quotes (").'
    return f"{where}: {error.msg.lower()}."


def unusable(problem: str) -> InvalidPayload:
    return InvalidPayload(problem, fields={"text": problem})
