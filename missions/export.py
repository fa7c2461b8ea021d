"""A mission as a file to take away."""

import json
import re

from django.http import HttpResponse
from django.template.loader import render_to_string
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from core.redaction import hide_our_tokens, strip_controls
from missions.document import Mission
from missions.fields import mission_json
from missions.plans.limits import LIMITS
from missions.work import Work

_MARKUP = re.compile(r"[\\`*_\[\]<>&~|#$!]|^[-+=]|(?<=\d)[.)](?= |$)")


def as_markdown(mission: Mission, work: Work) -> HttpResponse:
    text = render_to_string("missions/export.md", {"mission": mission, "work": work})
    return _download(mission, "md", "text/markdown", strip_controls(text))


def as_json(mission: Mission, work: Work) -> HttpResponse:
    """The whole mission. A plan's reader ignores what only a mission has."""
    fields = mission_json(mission)
    if (mission.deadline_days or 0) not in LIMITS.days:
        del fields["deadline_days"]
    places = {goal.id: place for place, goal in enumerate(mission.goals, start=1)}
    is_numbered = len({goal.num for goal in mission.goals}) == len(places)
    numbers = {goal.id: goal.num for goal in mission.goals} if is_numbered else places
    for goal, exported in zip(mission.goals, fields["mini_goals"], strict=True):
        exported |= {} if goal.after is None else {"after": [numbers[one] for one in goal.after]}
        exported |= {"delivered": list(work.files_of(goal))} if goal.id in work.accepted else {}
    if (spend := work.spend).runs:
        usd = None if spend.unreported == spend.runs else round(spend.usd, 6)
        fields["cost"] = {"usd": usd, "runs": spend.runs, "unreported_runs": spend.unreported}
    return _download(mission, "json", "application/json", json.dumps(fields, indent=2, ensure_ascii=False))


FORMATS = {"markdown": as_markdown, "json": as_json}


def inline(text: str) -> str:
    """One line in which Markdown finds no markup."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(strip_controls(text).split()))


def fenced(text: str) -> str:
    """A block that nothing in `text` can close."""
    text = strip_controls(text)
    fence = "`" * max(3, *(len(run) + 1 for run in ("", *re.findall("`+", text))))
    return f"{fence}text\n{text}\n{fence}"


def _download(mission: Mission, suffix: str, content_type: str, text: str) -> HttpResponse:
    name = slugify(hide_our_tokens(mission.title), allow_unicode=True)[:60].strip("-_") or "mission"
    headers = {"Content-Disposition": content_disposition_header(True, f"{name}.{suffix}")}
    return HttpResponse(hide_our_tokens(text).strip() + "\n", f"{content_type}; charset=utf-8", headers=headers)
