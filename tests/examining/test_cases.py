import subprocess

import pytest

from tests.examining.__main__ import CASES
from tests.examining.case import write_files


def test_eight_of_the_twelve_have_a_fault():
    assert len(CASES) == 12
    assert sum(bool(case.fault) for case in CASES.values()) == 8


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_a_case_passes_its_checks_before_and_after_its_repair(case, tmp_path):
    for files in (case.before | case.written, case.repaired):
        write_files(files, tmp_path)
        assert all((tmp_path / path).exists() for path in case.deliverables)
        for check in case.checks:
            subprocess.run(["bash", "-c", check], cwd=tmp_path, check=True, capture_output=True)
    assert bool(case.repaired) == bool(case.fault)
