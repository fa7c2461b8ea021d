"""Carries the difference between two `Store`s into the file's JSON, and touches nothing else.

The JSON that was read is never mutated: a write that fails must leave the cached reading true.
"""

from typing import Any

from missions.document import Mission, Store
from missions.errors import NewerSchema
from missions.fields import goal_json, mission_fields, mission_json
from missions.store.codec import JsonObject
from missions.store.reader import Entry, Reading
from missions.store.values import key_for, value_of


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
                raise NewerSchema("A newer Mission Control wrote this mission; upgrade to change it.")
        elif upgrade or mission is not entry.mission:
            merged = _merge_mission(entry, mission)
            raw_missions[entry.key] = entry.raw if merged == entry.raw else merged

    if wanted.active_id != reading.store.active_id:
        # Other dashboards look the pointer up as a key of the map.
        root[key_for(root, "active")] = None if wanted.active_id is None else keys[wanted.active_id]
    return root


def _merge_mission(entry: Entry, mission: Mission) -> JsonObject:
    merged = _merge_fields(entry.raw, mission_fields(entry.mission), mission_fields(mission))
    goals = iter(zip(entry.mission.goals, mission.goals, strict=True))
    merged[key_for(merged, "mini_goals")] = [
        _merge_fields(raw, *map(goal_json, next(goals))) if isinstance(raw, dict) else raw
        for raw in value_of(entry.raw, "mini_goals")
    ]
    return merged


def _merge_fields(raw: JsonObject, before: dict[str, Any], after: dict[str, Any]) -> JsonObject:
    merged = dict(raw)
    for name, value in after.items():
        key = key_for(raw, name)
        if key not in raw or name not in before or value != before[name]:
            merged[key] = value
    for name in before.keys() - after.keys():
        merged.pop(key_for(raw, name), None)
    return merged
