"""Hands the model Run over to the runs app. Its table stays as it is."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("missions", "0001_initial")]

    operations = [migrations.SeparateDatabaseAndState(state_operations=[migrations.DeleteModel("Run")])]
