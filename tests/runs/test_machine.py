import pytest

from core.errors import WrongState
from runs import contract
from runs.machine import Signal, State, after

AT_WORK = "ask:needs_you park:waiting rearm:running pause:paused fail:failed interrupt:interrupted stop:stopped"
HALTED = "resume:running stop:stopped"
MOVES = {
    "running": f"{AT_WORK} finish:review",
    "waiting": f"{AT_WORK} wake:running",
    "needs_you": f"{AT_WORK} answer:running",
    "paused": HALTED,
    "failed": HALTED,
    "interrupted": HALTED,
    "review": "accept:accepted send_back:running stop:stopped",
    "accepted": "",
    "stopped": "",
}


@pytest.mark.parametrize("state", State.values)
def test_every_state_change(state):
    expected = dict(move.split(":") for move in MOVES[state].split())

    for signal in Signal:
        if target := expected.get(signal.name.lower()):
            assert after(state, signal) == target
        else:
            with pytest.raises(WrongState):
                after(state, signal)


def test_contract_lines_are_read_in_any_spelling_and_keep_their_meaning():
    prompt = "Go. Note: hi\r\nDONE WHEN: it exists\r\nProof: a link\r\nMust not: touch main\r\nConstraint: no ads"

    assert contract.split(prompt) == (
        "Go. Note: hi",
        {"outcome": "it exists", "verify": "a link", "constraints": "must not touch main; no ads"},
    )


def test_code_in_a_prompt_is_no_contract():
    prompt = "Write this:\n```yaml\nfiles: ^src/\n```\n    scope: repo"

    assert contract.split(prompt) == (prompt, {})
