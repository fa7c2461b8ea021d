"""What the runs app tells the apps above it."""

from django.dispatch import Signal

# A run has begun or entered another state, and that is stored. It has the `run`, and the `caller` who moved it.
run_moved = Signal()
