"""What the operator does with a mission's branch. Call these on the server's loop."""

import os
import shlex

from agents.presentation import DEFAULT_AGENT
from chat.models import Conversation
from core import background, live
from core.caller import Caller
from core.errors import Conflict, InvalidPayload, WrongState
from core.names import some_of
from missions.models import Activity
from missions.services.activity import activity_record
from runs import selectors
from runs.actions.starting import require_startable, run_begin
from runs.branches.selectors import BranchState, accepted_goals_on, branch_state
from runs.landing.holding import holding
from runs.models import MissionBranch, Run
from runs.models.parts import Acceptance, Command, InGit, Instructions, Verification
from runs.repositories.pushing import push
from runs.review.accepted_checks import retired_in

MERGE_PROMPT = (
    "The git branch {other} is being merged into {branch}. Its changes are already in your working folder. "
    "Resolve what clashes and mend what the merge has broken, so that the changes of both branches hold. "
    "Change nothing else."
)


async def branch_push(*, mission_id: str, remote: str | None, caller: Caller) -> None:
    state = await background.in_thread(branch_state, mission_id)
    remotes = await background.in_thread(lambda: state.remotes)
    if not remotes:
        raise WrongState("The repository has no remote to push to; add one with git, then try again.")
    if remote and remote not in remotes:
        raise InvalidPayload.for_fields({"remote": f"Name one of the repository's remotes: {some_of(remotes)}."})
    remote = remote or remotes[0]
    try:
        # An Accept that is under way may yet take its commit back.
        async with holding(state.branch.repository.folder):
            link = await push(state.branch, remote)
    except Conflict as refusal:
        await _note(state, refusal=refusal.message)
        raise
    await _note(state, refusal="", pushed=state.tip, link=link or state.chosen.link)
    summary = f"Pushed the branch {state.chosen.name} to {remote}"
    await background.in_database(
        activity_record, action=Activity.Action.RUN, summary=summary, caller=caller, mission_id=mission_id
    )


async def branch_merge_base(*, mission_id: str, caller: Caller) -> Run:
    """It is a run, so that it is checked and can be undone. An agent is paid only if the two clash."""
    run = await background.in_thread(_merge_drafted, mission_id, caller)
    await require_startable(run)
    return await run_begin(run, caller=caller)


def _merge_drafted(mission_id: str, caller: Caller) -> Run:
    """It has the agent and terms of the branch's last run, and the set-up and checks of all the accepted ones."""
    state = branch_state(mission_id)
    chosen = state.chosen
    if not (state.base and state.behind):
        raise WrongState(f"There is nothing new to merge into {chosen.name}.")
    on_the_branch = Run.objects.filter(mission_id=mission_id, workspace=chosen.workspace, branch=chosen.name)
    like = on_the_branch.exclude(goal_id="").first() or Run(agent=DEFAULT_AGENT.slug)
    title = f"Merge {state.base.label} into {chosen.name}"
    return Run(
        mission_id=mission_id,
        title=title,
        agent=like.agent,
        model=like.model,
        conversation=Conversation(
            agent=like.agent, purpose="run", title=title, scope=selectors.rule_scope_of(mission_id)
        ),
        workspace=chosen.workspace,
        place=Run.Place.COPY,
        branch=chosen.name,
        instructions=Instructions(MERGE_PROMPT.format(other=state.base.label, branch=chosen.name)),
        terms=selectors.terms_last_chosen_in(mission_id),
        verification=_verification_of_all_goals(chosen),
        in_git=InGit(merges=state.base),
        acceptance=Acceptance(from_page=caller.from_page),
    )


def _verification_of_all_goals(chosen: MissionBranch) -> Verification:
    def in_its_folder(one: Command, run: Run) -> str:
        way = os.path.relpath(run.workspace, chosen.workspace)
        return one.command if way == "." else f"cd {shlex.quote(way)} || exit\n{one.command}"

    runs = list(accepted_goals_on(chosen))
    retired = retired_in(chosen.mission_id)
    checks = {
        in_its_folder(check, run): Command(
            in_its_folder(check, run),
            label=check.label,
            # The merge has the terms of the last run, which may be wider than those that this check was approved on.
            is_always_confined=check.is_always_confined or run.surroundings.confined,
        )
        for run in runs
        for check in run.verification.checks
        if (run.goal_id, check.command) not in retired
    }
    # For each folder, the latest is the one that the operator has had no cause to correct.
    setups = {run.workspace: in_its_folder(run.verification.setup, run) for run in runs if run.verification.setup}
    setup = " && ".join(f"(\n{one}\n)" if len(setups) > 1 else one for one in setups.values())
    return Verification(setup=Command(setup) if setup else None, checks=list(checks.values()))


async def _note(state: BranchState, **columns: str) -> None:
    await background.in_database(MissionBranch.objects.filter(pk=state.chosen.pk).update, **columns)
    live.changes.ring()
