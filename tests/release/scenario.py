"""Uses a release as a person would, so that it stores some of everything."""

import os
import subprocess
from dataclasses import replace

from tests.release.freezing import FILE_TIME
from tests.support.autopilot import Piloted
from tests.support.graphs import built, graph_file_in
from tests.support.images import PNG
from tests.support.model import Step
from tests.support.planning import QUESTIONS, Planning
from tests.support.plans import make_goal, make_plan
from tests.support.runs import Run, goal_ids
from tests.support.server import wait_until


def play(hermes):
    """Gives the id of each thing that it made, by name."""
    server, claude = hermes.server, replace(hermes, agent="claude-code")
    (server.folder / "work").mkdir()
    # Without a name, git would write this machine's own into the log of each copy.
    (server.home / ".gitconfig").write_text("[user]\nname = t\nemail = t@example.test\n")
    ids = _archived_mission(server) | _autopilot(claude) | _active_mission(hermes)
    ids |= _settings(claude)
    ids["project"] = built(server, graph_file_in(server.folder / "work"), name="Canal animals")["id"]
    ids["image"] = server.operator.post("/__hermes_image_upload", content=PNG).json()["id"]
    for name, rig in (("hermes", hermes), ("claude", claude)):
        rig.model.says(Step("Let me look.", thought="Count them.", shell="echo seven herons"), "It is a heron, né?")
        turn = rig.chat("Which bird is this?", images=[ids["image"]], yolo=True)
        ids |= {f"{name}_conversation": turn.session_id, f"{name}_turn": turn.start["turnId"]}
    hermes.model.says("The heron calls the others.")
    ids["grounded_conversation"] = claude.chat("Who calls whom?", graphId=ids["project"]).session_id

    accepted = _run_in_review(claude, 1, _folder(server, "accepted"))
    accepted.post("accept").raise_for_status()
    ids["accepted_run"] = accepted.id
    ids["review_run"] = _run_in_review(hermes, 2, _repository(server, "review")).id
    ids["paused_git_run"] = _paused_run(hermes, 3, _repository(server, "paused-git")).id
    ids["paused_plain_run"] = _paused_run(claude, 4, _folder(server, "paused-plain")).id
    server.post("report", {"goalId": ids["goal_5"], "note": "The maps are drawn"}).raise_for_status()
    return ids | _plans(hermes)


def _archived_mission(server):
    archived = server.post("create", make_plan(1, title="Count the towpath benches")).json()["mission"]
    server.post("tick", {"goalId": archived["mini_goals"][0]["id"]}).raise_for_status()
    server.post("verdict", {"achieved": True, "note": "There are twelve"}).raise_for_status()
    return {"archived_mission": archived["id"]}


def _autopilot(rig):
    """Goal 1 is accepted, 2 and 3 are a stack in review, and 4 is paused. Each works in a copy of one repository."""
    piloted = Piloted(replace(rig, workspace=_repository(rig.server, "piloted")), {1: [], 2: [1], 3: [2], 4: [1]})
    piloted.crew.first(4, Step(shell="echo before the pause >> guide.txt"), Step("Never ending", holds=(1,)))
    piloted.start(permissions="edits", workAhead=False)
    undoable = piloted.reaches(1, "review")
    undoable.must("accept")
    foundation = piloted.reaches(2, "review")
    wait_until(lambda: len(piloted.crew.asked(4)) == 2)
    paused = piloted.reaches(4, "running")
    paused.must("pause")
    piloted.start(permissions="edits", only=[2, 3, 4])
    on_top = piloted.reaches(3, "review")
    foundation.must("comment", path="2.txt", text="Name the herons")
    rig.model.reset()
    runs = {"undoable_run": undoable, "foundation_run": foundation, "stacked_run": on_top, "paused_copy_run": paused}
    return {"piloted_mission": piloted.mission["id"], **{name: run.id for name, run in runs.items()}}


def _settings(rig):
    rig.model.says(Step(shell="rm old-map.txt"), "It is gone.")
    turn = rig.send("Remove the old map")
    turn.post("answer", requestId=turn.until("approval")["requestId"], allow=True, always=True).raise_for_status()
    assert turn.outcome == "done"
    persona = rig.server.operator.post("/__hermes_pantheon/starter", json={"id": "editor"}).json()["persona"]
    return {"rule_conversation": turn.session_id, "persona": persona["id"]}


def _active_mission(rig):
    server = rig.server
    plan = make_plan(mini_goals=[make_goal(n, actor="agent") for n in range(1, 6)])
    active = server.post("create", plan | {"keep": True}).json()
    goals = {f"goal_{number}": goal for number, goal in enumerate(goal_ids(rig), 1)}
    server.post("notes", {"goalId": goals["goal_5"], "notes": "Ask the lock keeper"}).raise_for_status()
    return {"mission": active["mission"]["id"], **goals}


def _plans(rig):
    first = rig.server.post("preview", make_plan(2, title="Map the locks")).json()["draft_id"]
    rig.model.says(make_plan(1, title="Map the locks and weirs"))
    revision = rig.server.post("revise", {"draft_id": first, "instruction": "Add the weirs"}).json()["planning"]
    second = Planning(rig.server, revision["id"]).settled()["draft_id"]
    rig.model.says(QUESTIONS)
    planning = Planning.start(rig, "A calendar of canal birds")
    planning.settled()
    return {"first_draft": first, "second_draft": second, "planning": planning.id}


def _folder(server, name):
    (folder := server.folder / "work" / name).mkdir()
    for file in (folder / "guide.txt", folder / "untouched.txt"):
        file.write_text("committed\n")
        os.utime(file, (FILE_TIME, FILE_TIME))
    return folder


def _repository(server, name):
    folder = _folder(server, name)
    script = (
        "git init -q --template= -b main && git config core.logAllRefUpdates false && git add . &&"
        "git -c user.name=t -c user.email=t@example.test commit -qm First && echo uncommitted >> guide.txt"
    )
    subprocess.run(script, shell=True, cwd=folder, env=server.env, check=True)
    return folder


def _run_in_review(rig, goal, folder):
    rig.model.says(Step(shell="echo reviewed >> guide.txt"), f"Step {goal} is written.")
    run = Run.start(rig, goal, workspace=str(folder), place="folder", checks=["grep reviewed guide.txt"])
    run.reaches("review")
    return run


def _paused_run(rig, goal, folder):
    rig.model.reset()
    rig.model.says(Step(shell="echo before the pause >> guide.txt"), Step("Never ending", holds=(1,)))
    run = Run.start(rig, goal, workspace=str(folder), place="folder", checks=["test -f index.txt"])
    wait_until(lambda: len(rig.model.asked) == 2)
    run.post("pause").raise_for_status()
    run.reaches("paused")
    run.post("message", text="Use the old map").raise_for_status()
    return run
