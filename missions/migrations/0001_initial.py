import uuid

import django.db.models.deletion
from django.db import migrations, models

import missions.plans.validation


class Migration(migrations.Migration):
    initial = True

    dependencies = []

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
                ("line", models.UUIDField(db_index=True, default=uuid.uuid4)),
                ("version", models.PositiveIntegerField(default=1)),
                ("is_current", models.BooleanField(default=True)),
                (
                    "mission_id",
                    models.CharField(default=missions.plans.validation.new_mission_id, max_length=64, unique=True),
                ),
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
    ]
