"""Forms of Hermes's tool calls and stored messages that a scripted model cannot easily bring about."""

import pytest

from agents.hermes import tools
from agents.hermes.advice import without_terminal_advice
from agents.hermes.spoken import text_of


def test_edit_that_was_cancelled_is_shown_as_failed_with_the_reason():
    call = tools.started("1", "write_file", {"path": "poem.txt", "content": "heron"})

    ended = tools.ended(call, "[Tool execution cancelled]")

    assert ended.failed
    assert ended.output == "[Tool execution cancelled]"


def test_patch_shows_the_form_that_its_mode_chooses():
    unused = {"path": "a", "old_string": "x", "new_string": "y"}

    call = tools.started("1", "patch", {"mode": "patch", "patch": "*** Delete File: b", **unused})

    assert call.diff == "*** Delete File: b"
    assert call.detail == "b"


def test_skill_call_reads_as_the_operator_typed_it():
    stored = (
        '[IMPORTANT: The user has invoked the "bird-log" skill, indicating...]\n\nAll of the skill\n\n'
        "The user has provided the following instruction alongside the skill invocation: add a heron"
    )

    assert text_of(stored) == "/bird-log add a heron"


def test_write_that_hermes_did_not_compare_does_not_pass_for_a_new_file():
    call = tools.started("1", "write_file", {"path": "poem.txt", "content": "heron"})

    diff = tools.ended(call, {"bytes_written": 5}).diff

    assert "replaced whatever the file held" in diff
    assert diff.endswith("+heron")


@pytest.mark.parametrize(
    ("said", "shown"),
    [
        ("Retrying in 15s (cycle 1/5); send /stop to cancel", "Retrying in 15s (cycle 1/5); press Stop to cancel"),
        (
            "custom didn't answer. Send /retry, or switch models with /model.\n\nProvider said: No /model here.",
            "custom didn't answer.\n\nProvider said: No /model here.",
        ),
        ("It rejected your key. Update it in Settings → Providers.", "It rejected your key."),
        ("Cannot read /model/weights. See /logs-old.", "Cannot read /model/weights. See /logs-old."),
        ("The disk is full, so free some space and /retry", "The disk is full, so free some space and /retry"),
    ],
)
def test_advice_that_cannot_be_followed_here_is_left_out_but_never_the_cause(said, shown):
    assert without_terminal_advice(said) == shown
