from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("chat", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="project",
            name="dropped_link_count",
            field=models.PositiveIntegerField(default=0),
        ),
    ]
