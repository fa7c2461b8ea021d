from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("runs", "0007_stages_and_parts"),
    ]

    operations = [
        migrations.CreateModel(
            name="Brought",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("workspace", models.TextField(unique=True)),
                ("groups", models.JSONField(default=list)),
            ],
            options={
                "verbose_name": "choice of ignored files",
                "verbose_name_plural": "choices of ignored files",
            },
        ),
        migrations.CreateModel(
            name="MissionBranch",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("mission_id", models.TextField(unique=True)),
                ("workspace", models.TextField()),
                ("name", models.TextField()),
                ("base", models.TextField(blank=True)),
                ("start", models.TextField()),
                ("pushed", models.TextField(blank=True)),
                ("link", models.TextField(blank=True)),
                ("refusal", models.TextField(blank=True)),
            ],
            options={
                "verbose_name_plural": "mission branches",
            },
        ),
        migrations.AddField(
            model_name="autopilot",
            name="branch",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="run",
            name="branch",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="run",
            name="in_git",
            field=models.JSONField(default=dict),
        ),
    ]
