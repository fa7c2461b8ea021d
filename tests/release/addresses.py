"""The addresses at which a release shows what the scenario stored. A name in braces is one of the scenario's ids."""

TITLE = "Publish a field guide to canal wildlife"

ANSWERS = (
    "/__hermes_missions",
    "/__hermes_plannings/{planning}",
    "/__hermes_sessions",
    "/__hermes_session?id={hermes_conversation}",
    "/__hermes_session?id={claude_conversation}",
    "/__hermes_session?id={grounded_conversation}",
    "/__hermes_runs",
    "/__graphs",
    "/__hermes_autopilot?missionId={piloted_mission}",
    "/__hermes_rules",
    "/__hermes_documents/delivered",
)
STREAMS = ("/__hermes_chat/turns/{hermes_turn}/events", "/__hermes_chat/turns/{claude_turn}/events")

_CONVERSATION = ["Which bird is this?", "seven herons", "It is a heron, né?", "/__hermes_image/{image}"]
_PAGES_OF_EACH_AGENT = {
    "": [TITLE],
    "?goal={goal_5}": ["Ask the lock keeper"],
    "?view=grid": ["Finish step 5"],
    "/archive": ["Count the towpath benches"],
    "/mission?id={archived_mission}": ["There are twelve"],
    "/mission/editor?id={archived_mission}": ["Count the towpath benches"],
    "/editor?from={archived_mission}": ["Count the towpath benches"],
    "/ask?mission={mission}&goal={goal_5}": ["Finish step 5"],
    "/run?mission={mission}&goal={goal_5}": ["Do step 5."],
    "/runs/{accepted_run}": ["Step 1 is written.", "guide.txt"],
    "/runs/{review_run}": ["Step 2 is written.", "reviewed"],
    "/runs/{paused_git_run}": ["before the pause"],
    "/today": ["The maps are drawn", "Map the locks and weirs", "/runs/{review_run}", "/runs/{paused_git_run}"],
    "/runs/{undoable_run}": ["Step 1 is done.", "1.txt"],
    "/runs/{foundation_run}": ["Step 2 is done.", "Name the herons"],
    "/runs/{stacked_run}": ["Step 3 is done.", "Finish step 2"],
    "/runs/{paused_copy_run}": ["before the pause"],
    "/autopilot?mission={piloted_mission}": ["test -f 4.txt"],
    "/documents": ["1.txt"],
    "/personas": ["Editor"],
    "/backups": ["Count the towpath benches"],
    "/plannings/{planning}": ["A calendar of canal birds", "Which dates are fixed?"],
    "/drafts/{first_draft}": ["Finish step 2"],
    "/drafts/{second_draft}": ["<del>Finish step 2</del>"],
    "/drafts/{second_draft}/editor": ["Map the locks and weirs"],
    "/chat": ["Which bird is this?"],
    "/overview": ["Overview"],
}
# Each page is given with texts that it shows.
PAGES = {
    "/": [TITLE],
    **{
        f"/agents/{agent}{page}": texts
        for agent in ("hermes", "claude-code")
        for page, texts in _PAGES_OF_EACH_AGENT.items()
    },
    "/agents/hermes/chat?c={hermes_conversation}": _CONVERSATION,
    "/agents/claude-code/chat?c={claude_conversation}": _CONVERSATION,
    "/agents/hermes/sessions": ["Sessions"],
    "/agents/hermes/memory": ["Memory"],
    "/agents/hermes/skills": ["Skills"],
    "/knowledge-graph?project={project}": ["Canal animals", "Heron"],
    "/knowledge-graph?project={project}&community=0": ["Otter", "Vole"],
    "/knowledge-graph?project={project}&node=n1": ["canal.py", "calls"],
    "/admin": ["/admin/"],
}
