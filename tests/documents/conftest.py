import pytest


@pytest.fixture
def folder(app, settings, tmp_path):
    """The documents folder, which is empty."""
    settings.DOCUMENTS_DIR = tmp_path / "documents"
    settings.DOCUMENTS_DIR.mkdir()
    return settings.DOCUMENTS_DIR
