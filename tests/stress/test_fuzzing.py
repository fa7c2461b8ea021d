"""Requests that Schemathesis makes up from the OpenAPI description."""

import re
import subprocess
import sys

import pytest

from tests.support.server import TOKEN_HEADER

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"


@pytest.mark.timeout(900)
def test_seeded_fuzzing_finds_no_fault_and_no_mismatch(own_server, tmp_path, size):
    # With no agent and no graphify, no made-up command can run and no made-up folder is read.
    server = own_server(env={"MISSION_CONTROL_GRAPHIFY_BIN": str(tmp_path / "absent")})
    server.use_sample("older-dashboard")
    server.start()
    # A missing agent is a 503 by contract.
    (tmp_path / "schemathesis.toml").write_text(
        '[checks.not_a_server_error]\nexpected-statuses = ["2xx", "4xx", "503"]'
    )
    options = ["--seed", "1", "--checks", CHECKS, "--max-examples", size("3", "15")]
    options += ["--phases", size("fuzzing", "coverage,fuzzing")]
    # A made-up path must not become a folder on this machine, and a made-up address must be sent nothing.
    options += ["--exclude-operation-id-regex", "^post_(folders|notifications|notifications_add)$"]
    command = ["run", f"{server.url}/__openapi.json", "-H", f"{TOKEN_HEADER}: {server.token}", *options]

    with server.logging_no_fault():
        fuzzed = subprocess.run(
            [sys.executable, "-m", "schemathesis.cli", *command], cwd=tmp_path, env={}, capture_output=True, text=True
        )

    assert fuzzed.returncode == 0, fuzzed.stdout.partition("= WARNINGS =")[0][-6000:]
    assert re.search(r"\d{3,} generated", fuzzed.stdout), fuzzed.stdout
