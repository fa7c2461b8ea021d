from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("inbox", "0003_notifications")]

    operations = [migrations.AddField("destination", "owed", models.JSONField(default=list))]
