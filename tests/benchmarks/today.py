"""Today and the board with 1,000 missions, 10 of them in progress, and 10,000 finished runs, against one of each."""

from contextlib import ExitStack
from functools import partial

from tests.benchmarks.rows import Row, median_milliseconds
from tests.support.plans import make_store
from tests.support.rig import Programs, running_rig
from tests.support.runs import Run


def measure(folder):
    with ExitStack() as stack:
        small, large = (stack.enter_context(running_rig(folder / name, Programs.STAND_INS)) for name in "ab")
        fill(small, missions=1, in_progress=1, runs=1)
        fill(large, missions=1000, in_progress=10, runs=10_000)
        for name, path in (("Today", "/agents/hermes/today"), ("The board", "/agents/hermes")):
            loads = (partial(load, rig.server, path) for rig in (large, small))
            many, one = median_milliseconds(*loads, rounds=60, warm_up=10)
            figure = f"{name} with 1,000 missions, 10 in progress and 10,000 runs"
            yield Row(figure, f"{many:.0f} ms ({many / one:.1f}x)", f"{one:.0f} ms with one", "2x", many <= 2 * one)


def load(server, path):
    server.operator.get(path).raise_for_status()


def fill(rig, *, missions, in_progress, runs):
    """One real run is accepted. Its rows, and those of its timeline, are then copied evenly over the missions."""
    store = make_store(missions)
    for mission in list(store["missions"].values())[-in_progress:]:
        mission |= {"in_progress": True, "deadline_iso": "2200-01-01T00:00:00.000Z"}
    rig.server.write(store)
    rig.workspace = rig.server.folder / "work"
    rig.workspace.mkdir()
    Run.reviewed(rig, "echo flyer > flyer.md").must("accept")
    store = rig.server.stored()
    for mission in store["missions"].values():
        mission["mini_goals"][0] |= {"status": "done", "done_at": "2026-06-02T00:00:00.000Z"}
    rig.server.write(store)

    mission_id = f"printf('mission-%04d', n % {missions})"
    ours = {"id": "printf('%032x', n)", "mission_id": mission_id, "goal_id": f"'g-' || {mission_id} || '-1'"}
    copy_rows(rig.server, "chat_conversation", runs, {"id": ours["id"], "session_id": "n"})
    copy_rows(
        rig.server,
        "missions_run",
        runs,
        ours | {"conversation_id": ours["id"], "created_at": "datetime(created_at, -n || ' minutes')"},
    )
    copy_rows(rig.server, "inbox_event", runs, ours | {"id": "NULL", "run_id": ours["id"]})


def copy_rows(server, table, times, changed):
    columns = [name for (name,) in server.sql(f"SELECT name FROM pragma_table_info('{table}')")]
    values = ", ".join(changed.get(name, f'"{name}"') for name in columns)
    numbers = f"WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < {times})"
    server.sql(f"INSERT INTO {table} {numbers} SELECT {values} FROM {table}, numbers WHERE n < {times}")
