"""What the chat app asks the apps above it."""

from django.dispatch import Signal

# A question, with `caller`. A receiver answers with the folder in which a fresh conversation should start, or "".
folder_wanted = Signal()
