"""What the runs app tells the apps above it."""

from django.dispatch import Signal

# A run has begun or entered another state, and that is stored. It has the `run`, and the `caller` who moved it.
run_moved = Signal()

# The judge has ruled on a turn, or the agent's program has given a notice. It has the `run`, its `words`,
# and the `ruling`, which is `None` for a notice.
run_heard = Signal()
