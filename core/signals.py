from functools import partial
from typing import Any

from django.db import connection, transaction
from django.dispatch import Signal


def announce(signal: Signal, sender: type, **facts: Any) -> None:
    """Tell a signal's receivers of a change, once it is stored. Call it in a thread, not on the server's loop.

    A receiver that fails is logged, because failing the caller would say that the change had not happened.
    """
    send = partial(signal.send_robust, sender, **facts)
    # on_commit would open the database, which may be the very thing that is broken, even outside a transaction.
    if connection.in_atomic_block:
        transaction.on_commit(send)
    else:
        send()
