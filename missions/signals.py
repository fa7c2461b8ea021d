"""What the missions app asks and tells the apps above it."""

from django.dispatch import Signal

# A question, sent before the file is written, with `mission` and the `goals` that would go. A receiver says no by
# raising a `Refusal`.
goals_leaving = Signal()

# A question, with `mission` and `caller`. A receiver answers with a `missions.work.Work`.
work_wanted = Signal()

# The operator deleted a mission, and asked for its runs to go too. It has `mission_id` and `caller`.
runs_unwanted = Signal()

# A write is stored. It has `action`, `summary`, `caller` and `mission_id`, which is empty for a draft.
acted = Signal()

# A goal was ticked or unticked through us. It has the `mission` and the `goal` as they are now, and `caller`.
# For an accept, it comes before the run is stored as accepted; `runs.signals.run_moved` follows once it is.
goal_ticked = Signal()

# An agent says that a goal is ready. It has `mission`, `goal` and the agent's `note`.
goal_reported = Signal()

# `missions.json` has changed on disk, whoever wrote it.
file_changed = Signal()
