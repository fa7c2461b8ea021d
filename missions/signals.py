"""What the missions app asks and tells the apps above it."""

from django.dispatch import Signal

# A question, sent before the file is written, with `mission` and the `goals` that would go. A receiver says no by
# raising a `Refusal`.
goals_leaving = Signal()
