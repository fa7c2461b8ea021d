"""Carries the difference between two `Store`s into the file's JSON, and touches nothing else.

The JSON that was read is never mutated: a write that fails must leave the cached reading true.
"""

from typing import Any

from missions.document import Mission, Store
from missions.errors import NewerSchema
from missions.fields import goal_json, mission_fields, mission_json
from missions.store.codec import JsonObject, original_key
from missions.store.reader import Entry, Reading
from missions.store.values import key_for, text_of, value_of


def merge(reading: Reading, wanted: Store, *, upgrade: bool) -> JsonObject:
    """The new top-level object. With `upgrade`, unchanged missions gain their missing fields too."""
    root = dict(reading.root)
    root.setdefault(key_for(root, "active"), None)
    missions_key = key_for(root, "missions")
    raw_missions = root[missions_key] = dict(root.get(missions_key, {}))

    keys = {mission_id: entry.key for mission_id, entry in reading.entries.items()}
    for mission_id, mission in wanted.missions.items():
        entry = reading.entries.get(mission_id)
        if entry is None:
            keys[mission_id] = mission_id
            raw_missions[mission_id] = mission_json(mission)
        elif entry.mission.has_newer_schema:
            if mission != entry.mission:
                raise NewerSchema
        elif upgrade or mission is not entry.mission:
            merged = _merge_mission(entry, mission)
            raw_missions[entry.key] = entry.raw if merged == entry.raw else merged

    for mission_id in reading.entries.keys() - wanted.missions.keys():
        if reading.entries[mission_id].mission.has_newer_schema:
            raise NewerSchema
        # An earlier entry under the same key would otherwise come back in its place.
        for key in [key for key in raw_missions if original_key(key) == keys[mission_id]]:
            del raw_missions[key]

    if wanted.active_id != reading.store.active_id:
        # Other dashboards look the pointer up as a key of the map.
        root[key_for(root, "active")] = None if wanted.active_id is None else keys[wanted.active_id]
    return root


def _merge_mission(entry: Entry, mission: Mission) -> JsonObject:
    merged = _merge_fields(entry.raw, mission_fields(entry.mission), mission_fields(mission))
    merged[key_for(merged, "mini_goals")] = _merge_goals(value_of(entry.raw, "mini_goals"), entry.mission, mission)
    return merged


def _merge_goals(listed: list[Any], before: Mission, after: Mission) -> list[Any]:
    raws = [raw for raw in listed if isinstance(raw, dict)]
    if list(before.links.items()) != list(after.links.items()):
        # An id that was derived, for a goal that shared one, would not survive a move, and a link needs it to.
        raws = [
            raw if text_of(raw, "id") == goal.id else {**raw, key_for(raw, "id"): goal.id}
            for raw, goal in zip(raws, before.goals, strict=True)
        ]
    known = {goal.id: (raw, goal_json(goal)) for raw, goal in zip(raws, before.goals, strict=True)}
    goals = [_merge_fields(*known.get(goal.id, ({}, {})), goal_json(goal)) for goal in after.goals]
    for position, skipped in enumerate(listed):
        if not isinstance(skipped, dict):
            goals.insert(position, skipped)
    return goals


def _merge_fields(raw: JsonObject, before: dict[str, Any], after: dict[str, Any]) -> JsonObject:
    merged = dict(raw)
    for name, value in after.items():
        key = key_for(raw, name)
        if key not in raw or name not in before:
            merged[key] = value
        elif value != before[name]:
            merged[key] = _merge_fields(raw[key], before[name], value) if isinstance(value, dict) else value
    for name in before.keys() - after.keys():
        merged.pop(key_for(raw, name), None)
    return merged
