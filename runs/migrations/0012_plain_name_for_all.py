from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("runs", "0011_tasks"),
    ]

    operations = [
        migrations.AlterField(
            model_name="autopilot",
            name="permissions",
            field=models.CharField(
                choices=[("ask", "Ask first"), ("edits", "Work freely in its folder"), ("all", "Never ask")],
                default="edits",
                max_length=8,
            ),
        ),
    ]
