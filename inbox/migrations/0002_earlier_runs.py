from typing import Any

from django.db import migrations


def note_earlier_runs(apps: Any, schema_editor: Any) -> None:
    """Of a run from before there was a timeline, only its last move is known."""
    event, run = apps.get_model("inbox", "Event"), apps.get_model("runs", "Run")
    columns = ("id", "mission_id", "goal_id", "title", "state", "reason", "updated_at")
    event.objects.bulk_create(
        event(
            run_id=run_id,
            mission_id=mission_id,
            goal_id=goal_id,
            title=title,
            what="Ready for review" if state == "review" else f"Run {state}",
            words=reason,
            at=at,
        )
        for run_id, mission_id, goal_id, title, state, reason, at in run.objects.values_list(*columns)
        if state not in ("running", "waiting", "needs_you")
    )


class Migration(migrations.Migration):
    dependencies = [("inbox", "0001_initial")]
    operations = [migrations.RunPython(note_earlier_runs, migrations.RunPython.noop)]
