"""How soon autopilot starts what is free, on the real agents, beside runs that are started by hand."""

import statistics
import time
from dataclasses import replace
from datetime import datetime

import psutil

from tests.benchmarks.rows import Row
from tests.support.autopilot import DIAMOND, Piloted, writing
from tests.support.rig import Programs, running_rig
from tests.support.runs import Run
from tests.support.server import wait_until

ROUNDS = 5
WORK_SECONDS = 10
LONGEST_CHAIN = 4
IDLE_SECONDS = 20


def measure(folder):
    with running_rig(folder / "rig", Programs.REAL) as rig:
        for agent in ("hermes", "claude-code"):
            (workspace := folder / agent).mkdir()
            one = replace(rig, agent=agent, workspace=workspace)
            one.health()
            yield from starts(one)
            yield diamond(one)
        yield idle(rig)


def fresh_mission(rig, order, **fields_by_goal):
    rig.server.stop_all_work()
    rig.server.reset()
    rig.model.reset()
    # This lets Hermes warm its next gateway, as it would have long before a real run.
    time.sleep(5)
    return Piloted(rig, order, **fields_by_goal)


def by_hand(rig):
    return Run.start(rig, yolo=False, permissions="edits", place="copy", checks=["test -f 1.txt"])


def until_asked(rig, action):
    began = time.time()
    action()
    wait_until(lambda: rig.model.asked, timeout=120)
    return began, time.time() - began


def starts(rig):
    rounds = []
    for _ in range(ROUNDS):
        fresh_mission(rig, {1: []})
        _, usual = until_asked(rig, lambda: by_hand(rig))
        mission = fresh_mission(rig, {1: [], 2: [1]}, goal1={"actor": "human"}).start(permissions="edits")
        began, asked = until_asked(rig, lambda mission=mission: mission.tick(1))
        rounds.append((seconds_in(rig, "max(created_at)") - began, asked, usual))
    exists, asked, usual = map(statistics.median, zip(*rounds, strict=True))
    yield Row(f"A freed goal has its run, {rig.agent}", f"{exists * 1000:.0f} ms", "", "200 ms", exists <= 0.2)
    measured = f"{asked:.1f} s ({asked / usual:.2f}x)"
    yield Row("Its model is asked", measured, f"by hand {usual:.1f} s", "at most 1.5x", asked / usual <= 1.5)


def seconds_in(rig, column):
    [(moment,)] = rig.server.sql(f"SELECT {column} FROM missions_run")
    return datetime.fromisoformat(f"{moment}Z").timestamp()


def seconds_of(rig, order, start):
    mission = fresh_mission(rig, order)
    for number in order:
        mission.crew.first(number, writing(number, f"sleep {WORK_SECONDS}; touch {number}.txt"))
    began = time.time()
    start(mission)
    # The database is asked, and seldom, so that watching costs the server nothing.
    while len(rig.server.sql("SELECT 1 FROM missions_run WHERE state = 'review'")) < len(order):
        assert time.time() - began < 600
        time.sleep(0.5)
    return seconds_in(rig, "max(updated_at)") - began


def diamond(rig):
    chain = LONGEST_CHAIN * statistics.median(seconds_of(rig, {1: []}, lambda _: by_hand(rig)) for _ in range(3))
    whole = seconds_of(rig, DIAMOND, lambda mission: mission.start(permissions="edits"))
    measured, baseline = f"{whole:.0f} s ({whole / chain:.2f}x)", f"four runs by hand {chain:.0f} s"
    return Row("Six goals in a diamond", measured, baseline, "at most 1.3x", whole / chain <= 1.3)


def idle(rig):
    """Each query of the database reads from its files, and the kernel counts those reads."""
    server = psutil.Process(rig.server.process.pid)

    def reads():
        time.sleep(5)
        before = server.io_counters().read_count
        time.sleep(IDLE_SECONDS)
        return server.io_counters().read_count - before

    mission = fresh_mission(rig, {1: [], 2: [1]}, goal1={"actor": "human"})
    without = reads()
    mission.start()
    waiting = reads()
    figure = f"Reads in {IDLE_SECONDS} idle seconds"
    return Row(figure, str(waiting), f"without autopilot {without}", "no more", waiting <= without)
