"""The function that Mission Control patches in this module of Hermes."""


def _get_approval_timeout():
    return 60
