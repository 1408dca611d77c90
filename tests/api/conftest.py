import os
from contextlib import closing

import pytest
from laptops import Laptop

from ginsight.api.log import database


@pytest.fixture(autouse=True)
def impatient_disk(monkeypatch):
    """Waiting for the disk would be most of these tests' time, and only a power cut could tell the difference.

    Servers that run as processes of their own still wait.
    """
    monkeypatch.setattr(database, "SYNCHRONOUS", "OFF")
    monkeypatch.setattr(os, "fsync", lambda _: None)


@pytest.fixture
def laptop(data, rules):
    with closing(Laptop(data, **rules)) as opened:
        yield opened


@pytest.fixture
def other(new_client, tmp_path):
    """Another laptop, with nothing on it."""
    with new_client(tmp_path / "other") as laptop:
        yield laptop
