"""Gives each run its stage, and gathers its columns into parts. The journals of unfinished merges follow suit."""

import json
from typing import Any

from django.conf import settings
from django.db import migrations, models

# For each part, its keys and the columns that they come from.
PARTS = {
    "instructions": {
        "prompt": "prompt",
        "contract": "contract",
        "criteria": "subgoals",
        "goal_version": "goal_version",
    },
    "terms": {name: name for name in ("permissions", "network", "also_writable")},
    "surroundings": {name: name for name in ("attended", "confined", "blocked", "port")},
    "budget": {
        name: name for name in ("max_turns", "max_minutes", "max_cost_usd", "cost_ceiling", "spent_at_renewal")
    },
    "tries": {"after_findings": "retries", "after_provider_faults": "overloads", "after_crashes": "crashes"},
    "dialogue": {name: name for name in ("unsent", "asked", "granted")},
    "verification": {name: name for name in ("setup", "checks", "check_first", "deliverables", "missing")},
    "account": {"summary": "summary", "rulings": "verdicts"},
    "remarks": {name: name for name in ("warnings", "changed_meanwhile", "clashes")},
    "feedback": {name: name for name in ("comments", "rejection")},
    "stacking": {name: name for name in ("builds_on", "clashed_on", "work_digest")},
}
GONE = ["awaits_preparation", "awaits_checks", *(column for keys in PARTS.values() for column in keys.values())]
STAGES = [("prepare", "Prepare"), ("work", "Work"), ("verify", "Verify"), ("land", "Land")]


def stage_of(run: Any) -> str:
    if run.state == "accepted":
        return "land"
    if run.awaits_preparation:
        return "prepare"
    return "verify" if run.awaits_checks or run.state == "review" else "work"


def gather_into_parts(apps: Any, schema_editor: Any) -> None:
    runs = apps.get_model("runs", "Run").objects
    for run_id in list(runs.values_list("id", flat=True)):
        run = runs.get(pk=run_id)
        run.verdicts = [
            {"turn": one["turn"], "ruling": one["verdict"], "reason": one["reason"]} for one in run.verdicts
        ]
        parts = {part: {key: getattr(run, column) for key, column in keys.items()} for part, keys in PARTS.items()}
        runs.filter(pk=run_id).update(stage=stage_of(run), **parts)


def rewrite_journals(apps: Any, schema_editor: Any) -> None:
    """A journal says what becomes of its run, and named the run's columns for that."""
    for journal in (settings.STATE_DIR / "rewrites").glob("[!.]*"):
        plan = json.loads(journal.read_bytes())
        if "columns" not in (outcome := plan["outcome"]):
            continue
        move = outcome["signal"].replace("PASS_RECHECK", "ACCEPT_AS_CHECKED")
        kept = {name: outcome["columns"].get(name) for name in ("snapshots", "builds_on", "rejection")}
        plan["outcome"] = {"move": move, "done": outcome["done"], "reason": outcome["reason"], **kept}
        (staged := journal.with_name(f".{journal.name}.new")).write_text(json.dumps(plan))
        staged.replace(journal)


class Migration(migrations.Migration):
    dependencies = [("runs", "0006_confinement")]

    operations = [
        migrations.AddField("autopilot", "left_out", models.JSONField(default=list)),
        migrations.AddField("run", "stage", models.CharField(choices=STAGES, default="prepare", max_length=8)),
        migrations.AddField("run", "acceptance", models.JSONField(blank=True, null=True)),
        *(migrations.AddField("run", part, models.JSONField(default=dict)) for part in PARTS),
        migrations.RunPython(gather_into_parts),
        migrations.RunPython(rewrite_journals),
        *(migrations.RemoveField("run", column) for column in GONE),
    ]
