"""Takes over the model Run from the missions app. Its table stays as it is."""

import uuid

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [("chat", "0001_initial"), ("missions", "0002_hand_over_run")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    name="Run",
                    fields=[
                        (
                            "id",
                            models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False),
                        ),
                        ("mission_id", models.TextField(db_index=True)),
                        ("goal_id", models.TextField()),
                        ("title", models.TextField()),
                        (
                            "state",
                            models.CharField(
                                choices=[
                                    ("running", "Running"),
                                    ("waiting", "Parked"),
                                    ("needs_you", "Needs you"),
                                    ("paused", "Paused"),
                                    ("review", "Ready for review"),
                                    ("accepted", "Accepted"),
                                    ("stopped", "Stopped"),
                                    ("failed", "Failed"),
                                    ("interrupted", "Interrupted"),
                                ],
                                db_index=True,
                                default="running",
                                max_length=16,
                            ),
                        ),
                        ("reason", models.TextField(blank=True)),
                        ("agent", models.CharField(max_length=32)),
                        ("model", models.TextField(blank=True)),
                        ("yolo", models.BooleanField(default=False)),
                        ("workspace", models.TextField()),
                        ("prompt", models.TextField()),
                        ("contract", models.JSONField(default=dict)),
                        ("subgoals", models.JSONField(default=list)),
                        ("unsent", models.JSONField(default=list)),
                        ("max_turns", models.PositiveIntegerField()),
                        ("max_minutes", models.FloatField()),
                        ("max_cost_usd", models.FloatField()),
                        ("turns", models.PositiveIntegerField(default=0)),
                        ("seconds", models.FloatField(default=0)),
                        ("cost_usd", models.FloatField(blank=True, null=True)),
                        ("spent_at_renewal", models.JSONField(default=list)),
                        ("awaits_checks", models.BooleanField(default=False)),
                        ("retries", models.PositiveIntegerField(default=0)),
                        ("verdicts", models.JSONField(default=list)),
                        ("checks", models.JSONField(default=list)),
                        ("summary", models.TextField(blank=True)),
                        ("changes", models.JSONField(default=dict)),
                        ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                        ("updated_at", models.DateTimeField(default=django.utils.timezone.now)),
                        (
                            "conversation",
                            models.OneToOneField(on_delete=django.db.models.deletion.PROTECT, to="chat.conversation"),
                        ),
                    ],
                    options={
                        "db_table": "missions_run",
                        "ordering": ["-created_at"],
                    },
                ),
            ]
        )
    ]
