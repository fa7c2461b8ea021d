from django.apps.registry import Apps
from django.db import migrations, models


def note_versions(apps: Apps, schema_editor: object) -> None:
    """So that a result which builds on another is redone when that one changes."""
    runs = apps.get_model("runs", "Run").objects
    goal_ids = {str(run_id): goal_id for run_id, goal_id in runs.values_list("id", "goal_id")}
    for run_id, stacking in list(runs.values_list("id", "stacking")):
        below = [one for one in stacking.get("builds_on", []) if one["run"] in goal_ids and one["digest"]]
        versions = {
            "version": stacking.get("work_digest", ""),
            "made_from": {goal_ids[one["run"]]: [one["digest"]] for one in below},
        }
        runs.filter(id=run_id).update(stacking=stacking | versions)


class Migration(migrations.Migration):
    dependencies = [
        ("runs", "0009_own_changes"),
    ]

    operations = [
        migrations.AddField(
            model_name="autopilot",
            name="earlier_checks",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="autopilot",
            name="examiner",
            field=models.JSONField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="run",
            name="examination",
            field=models.JSONField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="run",
            name="examiner",
            field=models.JSONField(blank=True, null=True),
        ),
        migrations.CreateModel(
            name="AcceptedCheck",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("mission_id", models.TextField()),
                ("goal_id", models.TextField()),
                ("command", models.TextField()),
                ("is_retired", models.BooleanField(default=False)),
                ("passed", models.BooleanField(blank=True, null=True)),
                ("output", models.TextField(blank=True)),
                ("checked_at", models.DateTimeField(blank=True, null=True)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("mission_id", "goal_id", "command"), name="one_record_for_a_check")
                ],
            },
        ),
        migrations.RunPython(note_versions, migrations.RunPython.noop),
    ]
