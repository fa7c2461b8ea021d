"""How the lines of a contract are found in a prompt."""

from runs.assignments import contract


def test_contract_lines_are_read_in_any_spelling_and_keep_their_meaning():
    prompt = "Go. Note: hi\r\nDONE WHEN: it exists\r\nProof: a link\r\nMust not: touch main\r\nConstraint: no ads"

    assert contract.split(prompt) == (
        "Go. Note: hi",
        {"outcome": "it exists", "verify": "a link", "constraints": "must not touch main; no ads"},
    )


def test_code_in_a_prompt_is_no_contract():
    prompt = "Write this:\n```yaml\nfiles: ^src/\n```\n    scope: repo"

    assert contract.split(prompt) == (prompt, {})
