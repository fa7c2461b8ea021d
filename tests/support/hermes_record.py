"""A profile of Hermes with memories, skills, and conversations that used them."""

import json
from uuid import uuid4

from tests.stand_ins.hermes_state import sql
from tests.support.documents import fill

GLAZE, KILN = "The celadon glaze runs above cone 10", "Fires the kiln on <b>Fridays</b>"


def call(tool, **arguments):
    return {"id": uuid4().hex, "type": "function", "function": {"name": tool, "arguments": json.dumps(arguments)}}


def record_conversation(folder, session_id, title, *calls, prompt="Hello", result='{"success": true}'):
    sql(
        "INSERT INTO sessions (id, title, source, started_at, message_count) VALUES (?, ?, 'cli', 1e9, 2)",
        session_id,
        title,
        home=folder,
    )
    for role, text, made in (("user", prompt, None), ("assistant", "", json.dumps(calls))):
        sql(
            "INSERT INTO messages VALUES (NULL, ?, ?, ?, 1e9, ?, NULL, NULL)",
            session_id,
            role,
            text,
            made,
            home=folder,
        )
    for made in calls:
        match made:
            case {"id": call_id, "function": {"name": tool}}:
                row = (session_id, result, call_id, tool)
                sql("INSERT INTO messages VALUES (NULL, ?, 'tool', ?, 1e9, NULL, ?, ?)", *row, home=folder)


def fill_profile(folder):
    fill(
        folder,
        {
            "memories/MEMORY.md": f"{GLAZE}\n§\nWritten by hand",
            "memories/USER.md": KILN,
            "skills/craft/glazing/SKILL.md": "---\nname: glazing\ndescription: Mixes celadon and tenmoku\n---",
            "skills/pricing/SKILL.md": "Prices a class",
        },
    )
    batch = [
        {"action": "replace", "old_text": "kiln", "content": KILN},
        {"action": "add", "content": "Since forgotten"},
    ]
    viewed, wrote = call("skill_view", name="craft/glazing"), call("memory", action="add", content=GLAZE)
    record_conversation(folder, "one", "Test tiles", viewed, wrote, viewed, prompt="Why does my celadon run?")
    record_conversation(folder, "two", "Firing plan", viewed, call("memory", target="user", operations=batch))
    invoked = '[IMPORTANT: The user has invoked the "pricing" skill, indicating they want you to follow it.]'
    record_conversation(folder, "three", "Seat prices", prompt=invoked)
