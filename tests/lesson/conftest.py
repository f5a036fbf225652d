import pytest


@pytest.fixture
def in_empty_folder(tmp_path, monkeypatch):
    """For lessons converted in this process, whose cache goes in the working folder."""
    monkeypatch.chdir(tmp_path)
