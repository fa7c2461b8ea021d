"""Revises what is left of a saved mission. The plans here hold only its open goals, each with its id."""

from dataclasses import replace
from itertools import takewhile
from typing import Any

from core.errors import InvalidPayload, WrongState
from missions import dates, order
from missions.document import Mission
from missions.plans.changes import GOAL_LABELS, differences, pair_by_likeness
from missions.plans.editing import mission_edited
from missions.plans.limits import LIMITS
from missions.plans.merging import merged
from missions.plans.validation import Plan, PlannedGoal, new_goal_id, plan_of, plan_validate

# A plan leaves these out when they are empty, and an edit would then keep what was there.
_EMPTIED = dict.fromkeys(("check_labels", "due", "not_before", "deliverables", "attended"))


def what_is_left(mission: Mission) -> Plan:
    return plan_of(mission, [goal for goal in mission.goals if not goal.done])


def dropped_by(revision: Plan, *, baseline: Plan, mission: Mission) -> list[PlannedGoal]:
    """The open goals that a further revision can bring back. Their links are left out, as those count other goals."""
    kept = {goal["id"] for goal in revision["mini_goals"]}
    can_return = {goal.id for goal in mission.goals if not goal.done} - kept
    dropped = [goal.copy() for goal in baseline["mini_goals"] if goal["id"] in can_return]
    for goal in dropped:
        goal.pop("after", None)
    return dropped


def revision_validate(reply: dict[str, Any], *, of: Plan, dropped: list[PlannedGoal], mission: Mission) -> Plan:
    """A model may lose an id, repeat one or make one up, so a goal without a good one is matched by its words."""
    earlier = [*of["mini_goals"], *dropped]
    plan, known = plan_validate(reply), {goal["id"] for goal in earlier}
    goals, done = plan["mini_goals"], {goal.id for goal in mission.goals if goal.done}
    given_ids = [str(given.get("id")) for given in reply["mini_goals"]]
    if done & set(given_ids) - known:
        raise InvalidPayload.for_fields({"mini_goals": "Leave out the goals that are done."})
    if len(goals) > (room := max(LIMITS.goals.high, len(mission.goals)) - len(done)):
        raise InvalidPayload.for_fields({"mini_goals": f"Give at most {room} goals, since {len(done)} are done."})
    gone = dates.days_between(mission.created_at or dates.now(), dates.now())
    if plan["deadline_days"] != of["deadline_days"] and plan["deadline_days"] < gone:
        problem = f"It counts from the mission's start, and {gone} days are gone, so this deadline has passed."
        raise InvalidPayload.for_fields({"deadline_days": problem})
    for goal, given_id in zip(goals, given_ids, strict=True):
        if given_id in known:
            goal["id"] = given_id
            known.remove(given_id)
    unmatched = [goal for goal in earlier if goal["id"] in known]
    nameless = [goal for goal in goals if "id" not in goal]
    sources = pair_by_likeness(unmatched, nameless)
    for index, goal in enumerate(nameless):
        goal["id"] = unmatched[sources[index]]["id"] if index in sources else new_goal_id()
    return plan


def mission_revised(mission: Mission, *, baseline: Plan, revision: Plan) -> Mission:
    """The mission as it is now, with what the revision changed since `baseline`."""
    saved = _linked_by_id(plan_of(mission, mission.goals))
    spared = {goal.id for goal in mission.goals if goal.done} | _dropped_but_edited(baseline, revision, saved)
    edit: dict[str, Any] = {"setup": None, "measure": None}
    edit |= merged(_linked_by_id(baseline, without=spared), _linked_by_id(revision, without=spared), saved)
    # A new first goal goes behind the goals at the top that are done, which so keep their numbers.
    behind_us = {goal.id for goal in takewhile(lambda goal: goal.done, mission.goals)}
    goals = sorted(edit["mini_goals"], key=lambda goal: goal["id"] not in behind_us)
    ids, planned = [goal["id"] for goal in goals], {goal["id"] for goal in baseline["mini_goals"]}
    edit["mini_goals"] = [_relinked(goal, mission, ids, planned) for goal in goals]
    edit["facts"] = _facts(baseline.get("facts", ""), revision.get("facts", ""), mission.facts)
    if edit["deadline_days"] == saved["deadline_days"]:
        del edit["deadline_days"]
    if edit["measure"] and mission.measure:
        edit["measure"] = edit["measure"] | {"current": mission.measure.current}
    return _with_notes_of_dropped_goals(mission_edited(mission, edit, takes_new_ids=True), mission)


def _dropped_but_edited(baseline: Plan, revision: Plan, saved: dict[str, Any]) -> set[str]:
    """The planner has not seen what the operator wrote in these, so it cannot drop them."""
    kept, now = {goal["id"] for goal in revision["mini_goals"]}, {goal["id"]: goal for goal in saved["mini_goals"]}
    labels = {name: label for name, label in GOAL_LABELS.items() if name != "after"}
    dropped = (goal for goal in baseline["mini_goals"] if goal["id"] in now.keys() - kept)
    return {goal["id"] for goal in dropped if differences(goal, now[goal["id"]], labels)}


def _facts(baseline: str, revised: str, saved: str) -> str:
    """A revision usually only adds to the facts, and then whatever was saved meanwhile stays too."""
    if revised.startswith(baseline):
        added = revised.removeprefix(baseline).strip()
        return saved if added in saved else f"{saved}\n\n{added}".strip()
    if saved not in (baseline, revised):
        raise WrongState("The facts were rewritten both here and in the mission; discard this, and revise again.")
    return revised


def _linked_by_id(plan: Plan, without: set[str] | None = None) -> dict[str, Any]:
    goals = plan["mini_goals"]
    links = order.resolved({place: goal.get("after") for place, goal in enumerate(goals, start=1)})
    linked = [
        {**goal, "after": [goals[place - 1]["id"] for place in after]}
        for goal, after in zip(goals, links.values(), strict=True)
    ]
    return {**plan, "mini_goals": [goal for goal in linked if goal["id"] not in (without or ())]}


def _relinked(goal: dict[str, Any], mission: Mission, ids: list[str], planned: set[str]) -> dict[str, Any]:
    """The planner saw only the open goals, so a link to another stays. A goal that just follows on needs no link."""
    known = mission.find_goal(goal["id"])
    unseen = [one.id for one in mission.prerequisites.get(goal["id"], ()) if one.id not in planned]
    named = order.bridged([*unseen, *goal["after"]], kept=ids, earlier=mission.links)
    after = [one for one in named if one in ids]
    if known and known.after is not None:
        after = list(known.after) if set(after) == set(known.after) else after
    elif after == ids[: ids.index(goal["id"])][-1:]:
        return {**_EMPTIED, **goal, "after": None}
    return {**_EMPTIED, **goal, "after": after}


def _with_notes_of_dropped_goals(revised: Mission, before: Mission) -> Mission:
    dropped = [goal for goal in before.goals if goal.notes and not revised.find_goal(goal.id)]
    notes = [f'Notes on "{goal.title}", a goal that was dropped:\n{goal.notes}' for goal in dropped]
    facts = "\n\n".join(filter(None, (revised.facts, *notes)))
    if notes and len(facts) > LIMITS.facts:
        raise WrongState("The notes of a goal that this drops do not fit into the facts; shorten one of the two.")
    return replace(revised, facts=facts)
