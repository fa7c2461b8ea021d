import json
from contextlib import suppress
from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from missions.copy_text import copy_text
from missions.errors import StoreUnreadable
from missions.fields import mission_json
from missions.store import codec, reader, writer

text = st.text(st.characters(), max_size=12) | st.sampled_from(["done", " DONE", "you", "a", "1", "2026-06-29", "1e9"])
scalars = st.none() | st.booleans() | st.integers() | st.floats() | text
anything = st.recursive(
    scalars, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(text, inner, max_size=3), max_leaves=4
)


def objects(required, names):
    optional = st.dictionaries(st.sampled_from(names) | text, anything, max_size=5)
    return st.builds(lambda extra, fixed: extra | fixed, optional, st.fixed_dictionaries(required))


goals = objects({}, ["id", "num", "title", "actor", "status", "Status", "full_prompt", "checks", "done_at"])
missions = objects(
    {"mini_goals": st.lists(goals | scalars, max_size=4)},
    ["id", "title", "deadline_iso", "created_at", "deadline_days", "schema_version", "image_path"],
)
stores = objects({"missions": st.dictionaries(text, missions | anything, max_size=3)}, ["active"])
tickable = objects({"mini_goals": st.lists(goals, min_size=1, max_size=4)}, ["id", "title", "deadline_iso"])


def read(value):
    return reader.read(codec.decode(json.dumps(value).encode()))


def assert_kept(before, after):
    """All that was there still is, in the same order and with the same type. Keys may have been added."""
    if isinstance(before, dict):
        assert list(after)[: len(before)] == list(before)
        for key, value in before.items():
            assert_kept(value, after[key])
    elif isinstance(before, list):
        for pair in zip(before, after, strict=True):
            assert_kept(*pair)
    else:
        assert repr(after) == repr(before)


@given(anything | stores)
def test_reader_gives_usable_missions_or_a_named_error_for_any_json(value):
    with suppress(StoreUnreadable):
        store = read(value).store
        for mission in store.newest_first:
            assert len({goal.id for goal in mission.goals}) == len(mission.goals)
            assert all(copy_text(mission, goal).text.encode() for goal in mission.goals)
            assert json.dumps(mission_json(mission.masked), ensure_ascii=False, allow_nan=False).encode()
        assert store.active_id is None or store.active_id in store.missions


@given(stores, tickable, st.data())
def test_a_tick_keeps_all_that_it_did_not_change(value, raw_mission, data):
    value["missions"]["the-target"] = raw_mission
    # As a file would hold it: two halves of a surrogate pair become one character.
    value = json.loads(json.dumps(value))
    reading = read(value)
    mission = next(entry.mission for entry in reading.entries.values() if entry.key == "the-target")
    index = data.draw(st.integers(0, len(mission.goals) - 1))
    goal = mission.goals[index]
    wanted = reading.store.with_mission(mission.with_goal(replace(goal, done=not goal.done)))

    written = json.loads(codec.encode(writer.merge(reading, wanted, upgrade=True)))

    assert read(written).store.missions[mission.id].goals[index].done is not goal.done
    assert [g.id for g in read(written).store.missions[mission.id].goals] == [g.id for g in mission.goals]
    for root in (value, written):
        for changed in ("status", "Status"):
            root["missions"]["the-target"]["mini_goals"][index].pop(changed, None)
    assert_kept(value, written)
