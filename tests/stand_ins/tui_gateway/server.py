"""The functions that Mission Control patches in this module of Hermes."""

import json


def _block(answers, timeout=300):
    return answers.get(timeout=timeout)


def _tool_args_text(arguments):
    return json.dumps(arguments)[:1000]


def _stored_session_runtime_overrides(row):
    return {}
