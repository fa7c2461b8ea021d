"""Turns the file's JSON into a `Store`. It is tolerant, and changes nothing."""

from dataclasses import dataclass, replace
from typing import Any

from missions.document import Mission, Store
from missions.errors import StoreUnreadable
from missions.store.codec import JsonObject, is_shadowed, original_key
from missions.store.mission_reader import MissionReader, quoted, unique
from missions.store.values import as_text, folded, key_for, text_of, value_of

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
            warnings.append(f"Skipped the entry {quoted(original_key(key))}: {problem}. It stays in the file.")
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
        warnings.insert(0, f"No mission is active: {quoted(pointer)} is named, but is no mission in the file.")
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
    return unique(as_text(key).strip() or "mission", taken)


def _resolve(pointer: Any, entries: dict[str, Entry]) -> str | None:
    exact = [entry for entry in entries.values() if entry.key == pointer]
    if not exact and (wanted := folded(pointer)):
        exact = [entry for entry in entries.values() if wanted in (folded(entry.key), folded(entry.mission.id))]
    return exact[0].mission.id if exact else None


def _read_entry(key: str, raw: JsonObject, mission_id: str) -> Entry:
    reader = MissionReader(key)
    mission = reader.read(raw, mission_id)
    return Entry(key, raw, mission, tuple(reader.warnings))
