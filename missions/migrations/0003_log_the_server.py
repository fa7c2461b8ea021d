from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("missions", "0002_hand_over_run"),
    ]

    operations = [
        migrations.AlterField(
            model_name="activity",
            name="source",
            field=models.CharField(
                choices=[("page", "Page"), ("rest", "REST"), ("server", "The server itself")], max_length=8
            ),
        ),
    ]
