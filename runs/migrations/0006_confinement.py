from typing import Any

from django.db import migrations, models

NETWORKS = [("ask", "Nothing: ask about each site"), ("packages", "The usual package registries"), ("any", "Any site")]


def keep_the_cost_of_deleted_runs(apps: Any, schema_editor: Any) -> None:
    for autopilot in apps.get_model("runs", "Autopilot").objects.filter(cost_of_deleted_runs__gt=0):
        apps.get_model("runs", "PastCost").objects.create(
            mission_id=autopilot.mission_id, cost_usd=autopilot.cost_of_deleted_runs, was_on_autopilot=True
        )


def reach_of(model: str) -> list[migrations.operations.base.Operation]:
    return [
        migrations.AddField(model, "also_writable", models.JSONField(default=list)),
        # What is stored already was approved as asking before it goes online, and stays so.
        migrations.AddField(model, "network", models.CharField(choices=NETWORKS, default="ask", max_length=8)),
        migrations.AlterField(model, "network", models.CharField(choices=NETWORKS, default="packages", max_length=8)),
    ]


class Migration(migrations.Migration):
    dependencies = [("runs", "0005_personas")]

    operations = [
        *reach_of("autopilot"),
        *reach_of("run"),
        migrations.AddField("autopilot", "unconfined", models.BooleanField(default=False)),
        migrations.AddField("run", "attended", models.BooleanField(default=False)),
        migrations.AddField("run", "confined", models.BooleanField(default=False)),
        migrations.AddField("run", "blocked", models.JSONField(default=list)),
        migrations.AddField("run", "port", models.PositiveIntegerField(blank=True, null=True)),
        migrations.CreateModel(
            name="PastCost",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("mission_id", models.TextField(db_index=True)),
                ("cost_usd", models.FloatField(blank=True, null=True)),
                ("was_on_autopilot", models.BooleanField()),
            ],
        ),
        migrations.RunPython(keep_the_cost_of_deleted_runs, migrations.RunPython.noop),
        migrations.RemoveField("autopilot", "cost_of_deleted_runs"),
    ]
