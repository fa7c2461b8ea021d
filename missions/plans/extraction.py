"""Finds the plan in text that may have prose or a code fence around it."""

import json
import re
from typing import Any

from core.errors import InvalidPayload

# Each failed attempt costs a pass over the text, so their number is bounded.
MAX_ATTEMPTS = 200

_OBJECT_START = re.compile(r"""\{\s*["'\u201c\u201d]""")
# A model's thoughts may hold half a plan. Some providers leave out the tag that opens them.
_THOUGHTS = re.compile(
    r"(?:\A[^{]*?|^[ \t]*)<(think|thinking|reasoning)>.*?(?:</\1>|\Z)|\A.*?^</think>", re.DOTALL | re.MULTILINE
)
# A string is matched too, so that nothing inside one is taken for a comment or a trailing comma.
_COMMENT = re.compile(r"""("(?:[^"\\]|\\.)*+"?)|//[^\n]*|/\*.*?(?:\*/|\Z)""", re.DOTALL)
_TRAILING_COMMA = re.compile(r"""("(?:[^"\\]|\\.)*+"?)|,(?=\s*[}\]])""", re.DOTALL)
MOST_MENDINGS = 5
# Not strict: a terminal that wraps a long line puts real line breaks inside strings.
_DECODER = json.JSONDecoder(strict=False)


class _Failure(json.JSONDecodeError):
    def __init__(self, error: json.JSONDecodeError, start: int) -> None:
        super().__init__(error.msg, error.doc, error.pos)
        self.start = start


def plan_extract(text: str) -> dict[str, Any]:
    """The one plan in `text`, not yet validated."""
    objects, failures = _scan(_THOUGHTS.sub(_blanked, text.replace("\r\n", "\n")))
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
    raise unusable("No plan was found. Paste a JSON object that has a title and mini_goals.")


def last_object_with(key: str, text: str) -> dict[str, Any]:
    """For a model's reply that must end with such an object. An earlier draft does not stand in for a broken one."""
    objects, failures = _scan(_THOUGHTS.sub(_blanked, text.replace("\r\n", "\n")))
    if any(f'"{key}"' in failure.doc[failure.start : failure.pos] for failure in failures):
        raise unusable("Its JSON is cut off or not valid.")
    if not (found := [one for one in objects if key in one]):
        raise unusable(f"It has no JSON object with {key}.")
    return found[-1]


def _scan(text: str) -> tuple[list[dict[str, Any]], list[_Failure]]:
    """The objects in `text`, and each failed attempt."""
    objects, failures, position, mendings = [], [], 0, 0
    for _ in range(MAX_ATTEMPTS):
        if not (start := _OBJECT_START.search(text, position)):
            break
        try:
            found, position = _DECODER.raw_decode(text, start.start())
            objects.append(found)
        except json.JSONDecodeError as error:
            if mendings < MOST_MENDINGS and text.startswith(("/", ",", "}", "]"), error.pos):
                mendings += 1
                if (mended := text[: start.start()] + _without_slips(text[start.start() :])) != text:
                    text = mended
                    continue
            failures.append(_Failure(error, start.start()))
            position = max(error.pos, start.start() + 1)
        except (RecursionError, ValueError):
            raise unusable("The JSON is nested too deeply, or holds a number that is too long.") from None
    return objects, failures


def _without_slips(text: str) -> str:
    """Only what cannot change the meaning is taken out. A library that repairs JSON would complete a cut-off plan."""
    for slip in (_COMMENT, _TRAILING_COMMA):
        text = slip.sub(lambda found: found[1] or _blanked(found), text)
    return text


def _blanked(found: re.Match[str]) -> str:
    """Spaces in its place, so that an error further on still has its line and column."""
    return re.sub(".", " ", found[0])


def _unwrap(found: dict[str, Any]) -> dict[str, Any]:
    """An API answer keeps its plan under `mission`, and a model may put it under `plan`."""
    inner = found.get("mission", found.get("plan"))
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


def unusable(problem: str) -> InvalidPayload:
    return InvalidPayload(problem, fields={"text": problem})
