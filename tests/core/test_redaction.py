from pathlib import Path

import pytest

from core.redaction import mask_keys, mask_keys_in_code, redact


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("use sk-proj-abcdefghijklmnopqrstuv now", "use [masked] now"),
        ("ghp_" + "a1" * 18, "[masked]"),
        ("AKIA" + "A" * 16, "[masked]"),
        ("mc_operator_" + "f" * 48, "[masked]"),
        ("Authorization: Bearer abc123def456", "Authorization: Bearer [masked]"),
        ("DB_PASSWORD=hunter2hunter2", "DB_PASSWORD=[masked]"),
        ("postgres://me:swordfish@localhost/db", "postgres://me:[masked]@localhost/db"),
        ("-----BEGIN RSA PRIVATE KEY-----\nabc\n-----END RSA PRIVATE KEY-----.", "[masked]."),
    ],
)
def test_keys_are_masked(text, masked):
    assert mask_keys(text) == masked


@pytest.mark.parametrize(
    "text", ["Review the risk-assessment-for-the-opening", "The secret: preparation", "g-mission-1780304400250-1"]
)
def test_prose_and_ids_are_left_alone(text):
    assert mask_keys(text) == text


def test_redact_removes_home_paths_and_control_sequences_and_bounds_the_rest():
    assert redact(f"\x1b[31m{Path.home()}/notes\x1b[0m\x07\x1b]0;title\x07") == "~/notes"
    assert redact("word " * 10, 10) == "word word…"


@pytest.mark.parametrize("label", ["AWS_SECRET_ACCESS_KEY=", "token  =  ", "private-key: "])
def test_a_value_is_masked_for_its_label(label):
    assert redact(f"{label}wJalr/K7MDENG/bPx") == f"{label}[masked]"


@pytest.mark.parametrize(
    "command",
    [
        "echo '-----BEGIN RSA PRIVATE KEY-----' ; rm -rf x",
        "TOKEN=1$(rm${IFS}-rf${IFS}x) ls",
        f"git checkout {'a1' * 20}",
    ],
)
def test_masking_hides_nothing_that_a_command_does(command):
    assert mask_keys_in_code(command) == command


@pytest.mark.parametrize(
    ("code", "masked"),
    [
        (f"curl -u sk-{'a1' * 12}; ls", "curl -u [masked]; ls"),
        ("-DB_PASSWORD=hunter2hunter2", "-DB_PASSWORD=[masked]"),
        (f"+-----BEGIN PRIVATE KEY-----\n+{'Mx1/' * 16}", "+-----BEGIN PRIVATE KEY-----\n+[masked]"),
    ],
)
def test_keys_in_code_are_masked(code, masked):
    assert mask_keys_in_code(code) == masked
