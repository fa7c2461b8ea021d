import uuid

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import missions.plans.validation


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("chat", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Activity",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("at", models.DateTimeField(auto_now_add=True)),
                (
                    "action",
                    models.CharField(
                        choices=[
                            ("preview", "Preview"),
                            ("discard", "Discard"),
                            ("revert", "Revert"),
                            ("commit", "Commit"),
                            ("edit", "Edit"),
                            ("note", "Note"),
                            ("verdict", "Verdict"),
                            ("delete", "Delete"),
                            ("run", "Run"),
                            ("report", "Report"),
                            ("tick", "Tick"),
                            ("untick", "Untick"),
                            ("set_active", "Set Active"),
                            ("clear", "Clear"),
                            ("restore", "Restore"),
                            ("start_afresh", "Start Afresh"),
                        ],
                        max_length=32,
                    ),
                ),
                ("summary", models.TextField()),
                ("source", models.CharField(choices=[("page", "Page"), ("rest", "REST")], max_length=8)),
                ("role", models.CharField(max_length=16, verbose_name="by")),
                ("mission_id", models.TextField(blank=True)),
            ],
            options={
                "verbose_name_plural": "activity",
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="MissionRow",
            fields=[
                ("key", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("digest", models.CharField(max_length=32)),
                ("mission_id", models.TextField(verbose_name="id")),
                ("title", models.TextField()),
                ("outcome", models.TextField()),
                ("active", models.BooleanField()),
                ("goals_done", models.PositiveIntegerField()),
                ("goal_count", models.PositiveIntegerField(verbose_name="goals")),
                ("deadline", models.DateTimeField(null=True)),
                ("created_at", models.DateTimeField(null=True)),
                ("achieved", models.BooleanField(null=True)),
            ],
            options={
                "verbose_name": "mission",
                "ordering": ["-created_at", "mission_id"],
            },
        ),
        migrations.CreateModel(
            name="Draft",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("plan", models.JSONField()),
                ("lineage", models.UUIDField(db_index=True, default=uuid.uuid4)),
                ("version", models.PositiveIntegerField(default=1)),
                ("is_current", models.BooleanField(default=True)),
                (
                    "mission_id",
                    models.CharField(default=missions.plans.validation.new_mission_id, max_length=64, unique=True),
                ),
                ("workspace", models.TextField(blank=True)),
                ("by_agent", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("committed_at", models.DateTimeField(blank=True, null=True)),
                (
                    "previous",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="missions.draft",
                    ),
                ),
            ],
            options={
                "ordering": ["-created_at"],
            },
        ),
        migrations.CreateModel(
            name="GoalRow",
            fields=[
                ("key", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("goal_id", models.TextField(verbose_name="id")),
                ("position", models.PositiveIntegerField()),
                ("num", models.BigIntegerField(verbose_name="number")),
                ("title", models.TextField()),
                ("actor", models.CharField(choices=[("hermes", "Agent"), ("human", "Human")], max_length=8)),
                ("done", models.BooleanField()),
                ("done_when", models.TextField()),
                ("estimate", models.TextField()),
                ("full_prompt", models.TextField()),
                ("notes", models.TextField()),
                (
                    "mission",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="goals", to="missions.missionrow"
                    ),
                ),
            ],
            options={
                "verbose_name": "goal",
                "ordering": ["mission", "position"],
            },
        ),
        migrations.CreateModel(
            name="Planning",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("agent", models.CharField(max_length=32)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("asking", "Asking"),
                            ("waiting", "Waiting"),
                            ("writing", "Writing"),
                            ("done", "Done"),
                        ],
                        default="waiting",
                        max_length=8,
                    ),
                ),
                ("wish", models.TextField(blank=True)),
                ("grounding", models.TextField(blank=True)),
                ("workspace", models.TextField(blank=True)),
                ("questions", models.JSONField(default=list)),
                ("answers", models.JSONField(default=list)),
                ("instruction", models.TextField(blank=True)),
                ("problem", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "base",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="revisions",
                        to="missions.draft",
                    ),
                ),
                (
                    "draft",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="missions.draft",
                    ),
                ),
            ],
            options={
                "ordering": ["-created_at"],
            },
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("mission_id", models.TextField()),
                ("goal_id", models.TextField()),
                ("note", models.TextField()),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "ordering": ["-at"],
                "constraints": [
                    models.UniqueConstraint(fields=("mission_id", "goal_id"), name="one_report_for_a_goal")
                ],
            },
        ),
        migrations.CreateModel(
            name="Run",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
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
                "ordering": ["-created_at"],
            },
        ),
    ]
