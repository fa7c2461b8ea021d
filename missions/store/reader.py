"""Turns the file's JSON into a `Store`. It is tolerant, and changes nothing."""

import hashlib
import math
from collections.abc import Container
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import count
from typing import Any

from core.redaction import redact
from missions import dates
from missions.document import HUMAN_WORDS, SCHEMA_VERSION, Actor, Goal, Mission, Store, Verdict
from missions.errors import StoreUnreadable
from missions.store.codec import JsonObject, is_shadowed, original_key
from missions.store.values import as_text, flag_of, folded, key_for, lines_of, number_of, text_of, value_of

MAX_WARNINGS = 50


@dataclass(frozen=True)
class Entry:
    """A mission, with the JSON that it was read from and its key in the file."""

    key: str
    raw: JsonObject
    mission: Mission
    warnings: tuple[str, ...]


@dataclass(frozen=True)
class Reading:
    root: JsonObject
    entries: dict[str, Entry]
    store: Store


def read(root: JsonObject, earlier: Reading | None = None) -> Reading:
    """Read the whole file. Missions that have not changed since `earlier` are not read again."""
    raw_missions = _raw_missions(root)
    entries: dict[str, Entry] = {}
    warnings: list[str] = []
    for key, raw in raw_missions.items():
        if problem := _why_not_a_mission(key, raw):
            warnings.append(f"Skipped the entry {_quoted(original_key(key))}: {problem}. It stays in the file.")
            continue
        mission_id = _mission_id(key, raw, raw_missions, entries)
        entry = earlier.entries.get(mission_id) if earlier else None
        if entry is None or entry.key != key or entry.raw != raw:
            entry = _read_entry(key, raw, mission_id)
        elif entry.raw is not raw:
            # Equal is not the same: the keys may be in another order, or a 1 may now be true.
            entry = replace(entry, raw=raw)
        entries[mission_id] = entry
        warnings += entry.warnings

    pointer = value_of(root, "active")
    active_id = _resolve(pointer, entries)
    if active_id is None and folded(pointer):
        warnings.insert(0, f"No mission is active: {_quoted(pointer)} is named, but is no mission in the file.")
    if len(warnings) > MAX_WARNINGS:
        warnings[MAX_WARNINGS:] = [f"There are {len(warnings) - MAX_WARNINGS} more warnings."]
    missions = {mission_id: entry.mission for mission_id, entry in entries.items()}
    return Reading(root, entries, Store(missions, active_id, tuple(warnings)))


def _raw_missions(root: JsonObject) -> JsonObject:
    key = key_for(root, "missions")
    if key not in root and (not root or key_for(root, "active") in root):
        return {}
    missions = root.get(key)
    if not isinstance(missions, dict):
        raise StoreUnreadable('is not a mission store (it has no "missions" object)')
    return missions


def _why_not_a_mission(key: str, raw: Any) -> str | None:
    if is_shadowed(key):
        return "a later entry has the same key"
    if not isinstance(raw, dict):
        return "it is not an object"
    return None if isinstance(value_of(raw, "mini_goals"), list) else "it has no list of goals"


def _mission_id(key: str, raw: JsonObject, raw_missions: JsonObject, taken: dict[str, Entry]) -> str:
    own = text_of(raw, "id")
    # A copied mission keeps the original's id, so an id that is another entry's key is not its own.
    if own and own not in taken and (own == key or own not in raw_missions):
        return own
    return _unique(as_text(key).strip() or "mission", taken)


def _unique(wanted: str, taken: Container[str]) -> str:
    if wanted not in taken:
        return wanted
    return next(candidate for n in count(2) if (candidate := f"{wanted}-{n}") not in taken)


def _resolve(pointer: Any, entries: dict[str, Entry]) -> str | None:
    exact = [entry for entry in entries.values() if entry.key == pointer]
    if not exact and (wanted := folded(pointer)):
        exact = [entry for entry in entries.values() if wanted in (folded(entry.key), folded(entry.mission.id))]
    return exact[0].mission.id if exact else None


def _read_entry(key: str, raw: JsonObject, mission_id: str) -> Entry:
    warnings = []

    def date_of(source: JsonObject, name: str) -> datetime | None:
        text = text_of(source, name)
        moment = dates.parse(text) if text else None
        if text and moment is None:
            warnings.append(
                f"In {_quoted(key)}, {name} {_quoted(text)} is not a date with one meaning. Write it as YYYY-MM-DD."
            )
        return moment

    if not isinstance(setup := value_of(raw, "setup"), str | None):
        warnings.append(f"In {_quoted(key)}, setup is not text. Write it as one shell command. It stays in the file.")
    listed = value_of(raw, "mini_goals")
    raw_goals = [item for item in listed if isinstance(item, dict)]
    if skipped := len(listed) - len(raw_goals):
        warnings.append(f"In {_quoted(key)}, skipped {skipped} of the goals: not an object. They stay in the file.")
    ids = _goal_ids(raw_goals, mission_id)
    goals = tuple(
        _read_goal(raw_goal, goal_id, position, date_of(raw_goal, "done_at"))
        for position, (raw_goal, goal_id) in enumerate(zip(raw_goals, ids, strict=True), start=1)
    )
    mission = Mission(
        id=mission_id,
        title=text_of(raw, "title"),
        outcome=text_of(raw, "binary_outcome"),
        goals=goals,
        deadline_days=number_of(raw, "deadline_days"),
        deadline=date_of(raw, "deadline_iso"),
        created_at=date_of(raw, "created_at"),
        image_path=text_of(raw, "image_path") or None,
        schema_version=_schema_version(raw),
        verdict=_read_verdict(value_of(raw, "verdict")),
        workspace=text_of(raw, "workspace"),
        setup=text_of(raw, "setup") if isinstance(setup, str) else "",
    )
    return Entry(key, raw, mission, tuple(warnings))


def _read_verdict(raw: Any) -> Verdict | None:
    if not isinstance(raw, dict) or (achieved := flag_of(raw, "achieved")) is None:
        return None
    return Verdict(achieved, text_of(raw, "note"), dates.parse(text_of(raw, "at")))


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
            goal_id = goal_id if goal_id not in taken else _unique(f"{goal_id}-{len(ids) + 1}", taken)
            taken.add(goal_id)
        used.add(goal_id)
        ids.append(goal_id)
    return ids


def _read_goal(raw: JsonObject, goal_id: str, position: int, done_at: datetime | None) -> Goal:
    num = number_of(raw, "num")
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
        done=done,
        done_at=done_at if done else None,
        notes=text_of(raw, "notes") or "\n".join(lines_of(raw, "notes")),
    )


def _quoted(value: Any) -> str:
    return f'"{redact(as_text(value)[:500], 80)}"'
