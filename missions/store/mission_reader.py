"""Turns one mission's JSON into a `Mission`. A value that cannot be read gives a warning, and stays in the file."""

import hashlib
import math
from collections.abc import Callable, Container
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime
from itertools import count
from typing import Any, TypeVar

from core.redaction import redact
from missions import dates, order
from missions.deliverables import inner_path
from missions.document import HUMAN_WORDS, SCHEMA_VERSION, Actor, Goal, Measure, Mission, Verdict
from missions.store.codec import JsonObject
from missions.store.values import amount_of, as_text, flag_of, folded, lines_of, number_of, text_of, value_of

T = TypeVar("T")

_DATE = "a date with one meaning. Write it as YYYY-MM-DD"


class MissionReader:
    def __init__(self, key: str) -> None:
        """`key` is the mission's key in the file, by which the warnings name it."""
        self.warnings: list[str] = []
        self._key = key

    def read(self, raw: JsonObject, mission_id: str) -> Mission:
        return Mission(
            id=mission_id,
            title=text_of(raw, "title"),
            outcome=text_of(raw, "binary_outcome"),
            goals=self._goals(value_of(raw, "mini_goals"), mission_id),
            deadline_days=number_of(raw, "deadline_days"),
            deadline=self._date(raw, "deadline_iso"),
            created_at=self._date(raw, "created_at"),
            image_path=text_of(raw, "image_path") or None,
            schema_version=_schema_version(raw),
            verdict=_verdict(value_of(raw, "verdict")),
            workspace=text_of(raw, "workspace"),
            branch=self._optional(raw, "branch", _text, "text") or "",
            app=self._optional(raw, "app", _text, "text. Write it as one shell command") or "",
            setup=self._optional(raw, "setup", _text, "text. Write it as one shell command") or "",
            measure=self._optional(raw, "measure", _measure, "a label with a target above 0 and a current number"),
            facts=self._optional(raw, "facts", _text, "text") or "",
            in_progress=bool(self._optional(raw, "in_progress", flag_of, "true or false")),
        )

    def _goals(self, listed: list[Any], mission_id: str) -> tuple[Goal, ...]:
        raws = [item for item in listed if isinstance(item, dict)]
        if skipped := len(listed) - len(raws):
            self._warn(f"skipped {skipped} of the goals: not an object. They stay in the file.")
        numbered = enumerate(zip(raws, _goal_ids(raws, mission_id), strict=True), start=1)
        goals = [self._goal(raw, goal_id, position) for position, (raw, goal_id) in numbered]
        return tuple(self._with_sound_links(goals) if any(goal.after for goal in goals) else goals)

    def _goal(self, raw: JsonObject, goal_id: str, position: int) -> Goal:
        num, done_at = number_of(raw, "num"), self._date(raw, "done_at")
        done = folded(value_of(raw, "status")) == "done"
        return Goal(
            id=goal_id,
            num=position if num is None else num,
            title=text_of(raw, "title"),
            actor=Actor.HUMAN if folded(value_of(raw, "actor")) in HUMAN_WORDS else Actor.AGENT,
            done_when=text_of(raw, "done_when"),
            full_prompt=text_of(raw, "full_prompt"),
            estimate=text_of(raw, "estimate"),
            checks=lines_of(raw, "checks"),
            check_labels=self._optional(raw, "check_labels", _labels, "an object of commands and their labels") or {},
            done=done,
            done_at=done_at if done else None,
            notes=text_of(raw, "notes") or "\n".join(lines_of(raw, "notes")),
            after=self._optional(raw, "after", _names, "a list of goals' ids"),
            due=self._optional(raw, "due", _day, _DATE),
            not_before=self._optional(raw, "not_before", _day, _DATE),
            deliverables=self._optional(raw, "deliverables", _paths, "a list of paths inside the folder") or (),
            attended=bool(self._optional(raw, "attended", flag_of, "true or false")),
        )

    def _with_sound_links(self, goals: list[Goal]) -> list[Goal]:
        # Someone who edits the file by hand may well write a goal's number.
        ids = {str(goal.num): goal.id for goal in goals} | {goal.id: goal.id for goal in goals}
        links: dict[str, tuple[str, ...] | None] = {}
        for goal in goals:
            if unknown := [name for name in goal.after or () if name not in ids]:
                self._warn(f"goal {goal.num} comes after {quoted(unknown[0])}, which is no goal. That is ignored.")
            links[goal.id] = goal.after and tuple(dict.fromkeys(ids[name] for name in goal.after if name in ids))
        while cycle := order.cycle_in(links):
            # The first goal of a cycle is one that names a later goal, or itself.
            links[cycle[0]] = tuple(one for one in links[cycle[0]] or () if one not in cycle)
            self._warn(f"the order goes round in a circle at {quoted(cycle[0])}. That link is ignored.")
        return [replace(goal, after=links[goal.id]) for goal in goals]

    def _date(self, raw: JsonObject, name: str) -> datetime | None:
        text = text_of(raw, name)
        if (moment := dates.parse(text) if text else None) is None and text:
            self._warn(f"{name} {quoted(text)} is not {_DATE}.")
        return moment

    def _optional(
        self, raw: JsonObject, name: str, read: Callable[[JsonObject, str], T | None], is_not: str
    ) -> T | None:
        if value_of(raw, name) in (None, ""):
            return None
        if (value := read(raw, name)) is None:
            self._warn(f"{name} is not {is_not}. It stays in the file.")
        return value

    def _warn(self, problem: str) -> None:
        self.warnings.append(f"In {quoted(self._key)}, {problem}")


def unique(wanted: str, taken: Container[str]) -> str:
    if wanted not in taken:
        return wanted
    return next(candidate for n in count(2) if (candidate := f"{wanted}-{n}") not in taken)


def quoted(value: Any) -> str:
    return f'"{redact(as_text(value)[:500], 80)}"'


def _text(raw: JsonObject, name: str) -> str | None:
    return text_of(raw, name) if isinstance(value_of(raw, name), str) else None


def _day(raw: JsonObject, name: str) -> date | None:
    return dates.parse_day(text_of(raw, name))


def _names(raw: JsonObject, name: str) -> tuple[str, ...] | None:
    """One name on its own counts as a list of one."""
    value = value_of(raw, name)
    names = tuple(as_text(one).strip() for one in (value if isinstance(value, list) else [value]))
    return names if all(names) else None


def _paths(raw: JsonObject, name: str) -> tuple[str, ...] | None:
    paths = _names(raw, name)
    return paths if all(map(inner_path, paths or ())) else None


def _measure(raw: JsonObject, name: str) -> Measure | None:
    if not isinstance(measure := value_of(raw, name), dict):
        return None
    target = amount_of(measure, "target")
    current = 0 if value_of(measure, "current") is None else amount_of(measure, "current")
    return Measure(text_of(measure, "label"), target, current) if target and current is not None else None


def _verdict(raw: Any) -> Verdict | None:
    if not isinstance(raw, dict) or (achieved := flag_of(raw, "achieved")) is None:
        return None
    at, deadline = (dates.parse(text_of(raw, name)) for name in ("at", "deadline_iso"))
    return Verdict(achieved, text_of(raw, "note"), at, deadline)


def _schema_version(raw: JsonObject) -> int:
    # Rounded up, so that 1.5 counts as newer than 1.
    with suppress(ValueError, OverflowError):
        return math.ceil(float(text_of(raw, "schema_version")))
    return SCHEMA_VERSION


def _goal_ids(raw_goals: list[JsonObject], mission_id: str) -> list[str]:
    own_ids = [text_of(raw, "id") for raw in raw_goals]
    taken, used = set(own_ids), {""}
    ids: list[str] = []
    for raw, goal_id in zip(raw_goals, own_ids, strict=True):
        if goal_id in used:
            # From the title, not the position, so that a stale page never ticks a goal that moved in.
            digest = hashlib.sha256(text_of(raw, "title").encode()).hexdigest()[:8]
            goal_id = f"g-{mission_id}-{digest}"
            goal_id = goal_id if goal_id not in taken else unique(f"{goal_id}-{len(ids) + 1}", taken)
            taken.add(goal_id)
        used.add(goal_id)
        ids.append(goal_id)
    return ids


def _labels(raw: JsonObject, name: str) -> dict[str, str] | None:
    given = value_of(raw, name)
    return (
        {as_text(command): as_text(label).strip() for command, label in given.items()}
        if isinstance(given, dict)
        else None
    )
