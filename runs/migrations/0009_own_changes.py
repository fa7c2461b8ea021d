from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("runs", "0008_branches"),
    ]

    operations = [
        migrations.AddField(
            model_name="run",
            name="own_changes",
            field=models.JSONField(default=dict),
        ),
        migrations.AlterField(
            model_name="run",
            name="stage",
            field=models.CharField(
                choices=[
                    ("prepare", "Prepare"),
                    ("work", "Work"),
                    ("verify", "Verify"),
                    ("recheck", "Recheck"),
                    ("land", "Land"),
                ],
                default="prepare",
                max_length=8,
            ),
        ),
    ]
