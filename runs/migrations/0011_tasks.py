import uuid

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("runs", "0010_examiner_and_accepted_checks"),
    ]

    operations = [
        migrations.CreateModel(
            name="Task",
            fields=[
                ("agent", models.CharField(max_length=32)),
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("text", models.TextField()),
                ("mission_id", models.TextField(blank=True)),
                ("workspace", models.TextField()),
                ("attached", models.JSONField(default=list)),
                ("is_in_copy", models.BooleanField(default=True)),
                ("branch", models.TextField(blank=True)),
                ("model", models.TextField(blank=True)),
                ("persona", models.JSONField(blank=True, null=True)),
                ("contract", models.JSONField(default=dict)),
                ("terms", models.JSONField(default=dict)),
                ("budget", models.JSONField(default=dict)),
                ("verification", models.JSONField(default=dict)),
                ("examiner", models.JSONField(blank=True, null=True)),
                ("repeat", models.JSONField(blank=True, null=True)),
                ("unconfined", models.BooleanField(default=False)),
                ("next_at", models.DateTimeField(blank=True, db_index=True, null=True)),
                ("skipped_at", models.DateTimeField(blank=True, null=True)),
                ("problem", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "ordering": ["-created_at"],
            },
        ),
        migrations.AddField(
            model_name="run",
            name="task",
            field=models.ForeignKey(
                blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name="runs", to="runs.task"
            ),
        ),
    ]
