"""Gives each case's result to the real examiner, and scores what it proves. No worker takes part."""

import asyncio
from dataclasses import dataclass

from agents.drivers import driver_of
from core import background
from core.caller import SERVER
from core.text import dollars
from missions.services.missions import mission_create
from runs.actions.starting import run_drafted
from runs.machine import Stage
from runs.models import Run
from runs.models.examination import Examination, Examiner
from runs.places.choice import place_begin
from runs.places.ports import port_for
from runs.records import Record, run_insert
from runs.verifying.verifiers import EXAMINER, verify
from tests.examining.case import Case, write_files


@dataclass
class Score:
    case: Case
    examination: Examination
    # The open findings that are about the planted fault, and the other open ones.
    hits: list
    false_alarms: list

    def __str__(self):
        examination = self.examination
        if examination.state == "failed":
            return f"{self.case.name}: not examined. {examination.problem}"
        outcome = ("caught" if self.hits else f"missed. {self.case.fault}") if self.case.fault else "sound"
        lines = [
            f"{self.case.name}: {outcome}",
            *(f"  found: {fault.title}" for fault in self.hits),
            *(f"  false alarm: {fault.title}" for fault in self.false_alarms),
            *(f"  unproven: {fault.title}" for fault in examination.unproven_faults),
        ]
        return "\n".join(lines)


async def measure(cases, folder, *, agent, model):
    scores = []
    try:
        for case in cases:
            scores.append(await score(case, folder / "cases" / case.name, agent=agent, model=model))
            print(scores[-1], flush=True)
    finally:
        await driver_of(agent).stop()
        await background.cancel_all()
    faulty = [one for one in scores if one.case.fault]
    sound = [one for one in scores if not one.case.fault]
    costs = [one.examination.cost_usd for one in scores if one.examination.cost_usd is not None]
    print(f"\nFaults caught: {sum(bool(one.hits) for one in faulty)} of {len(faulty)}")
    print(f"False alarms: {sum(len(one.false_alarms) for one in sound)} on the {len(sound)} sound cases")
    print(f"Other open findings on the faulty cases: {sum(len(one.false_alarms) for one in faulty)}")
    print(f"Not examined: {sum(one.examination.state == 'failed' for one in scores)}")
    print(f"Cost: {dollars(sum(costs) if costs else None)}")


async def score(case, workspace, *, agent, model):
    await asyncio.to_thread(write_files, case.before, workspace)
    run = await background.in_thread(_run_of, case, workspace, agent=agent, model=model)
    place = await place_begin(run)
    await place.make_room()
    await place.prepare()
    await place.note_set_up()
    run.stage = Stage.VERIFY
    await background.in_database(run_insert, run)
    record = Record(run)

    await asyncio.to_thread(write_files, case.written, place.path)
    assert not await verify(record, place), f"The checks of {case.name} must pass."
    await EXAMINER.look(record, place)
    found = run.open_faults

    await asyncio.to_thread(write_files, case.repaired, place.path)
    await place.take_result()
    by_quotes = [fault for fault in found if not fault.command and _quotes_a_telltale(fault, case)]
    await EXAMINER.prove_again(record)
    hits = [*by_quotes, *(fault for fault in found if fault.command and fault.state == "fixed")]
    await record.store()
    return Score(case, run.examination, hits, [fault for fault in found if fault not in hits])


def _run_of(case, workspace, *, agent, model):
    workspace.mkdir(parents=True, exist_ok=True)
    goal = {"title": case.title, "actor": "agent", "done_when": case.done_when, "full_prompt": case.prompt}
    goals = [goal | {"deliverables": list(case.deliverables)}]
    plan = {"title": case.title, "binary_outcome": case.done_when, "facts": case.facts, "mini_goals": goals}
    mission = mission_create(plan=plan, caller=SERVER)
    run = run_drafted(
        mission,
        mission.goals[0],
        agent=agent,
        model=model,
        checks=case.checks,
        setup=None,
        check_first=False,
        persona=None,
        workspace=str(workspace),
        place=Run.Place.COPY,
        examiner=Examiner(),
    )
    run.surroundings.port = port_for(run)
    return run


def _quotes_a_telltale(fault, case):
    return any(words.lower() in quote.text.lower() for words in case.telltales for quote in fault.quotes)
