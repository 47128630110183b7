import pytest

pytest.register_assert_rewrite("harness")


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def _with_a_time_zone(monkeypatch):
    """Else glibc loads it anew for each zip member, under a lock that TSan cannot see."""
    monkeypatch.setenv("TZ", "UTC")
