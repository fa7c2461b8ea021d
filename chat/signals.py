"""What the chat app tells the apps above it."""

from django.dispatch import Signal

# An agent has begun or ceased to wait for an approval or an answer, and that is stored. It has `conversation_id`.
waiting_changed = Signal()
