from datetime import timedelta

import pytest

from ginsight.api.errors import Refusal
from ginsight.api.server import certificate as module
from ginsight.api.server.certificate import Certificate, kept_certificate


def fingerprint(data, *hosts):
    return kept_certificate(data, ["localhost", *hosts]).fingerprint


def test_the_certificate_changes_only_for_a_new_address(data):
    at_home = fingerprint(data, "192.0.2.1")
    assert fingerprint(data, "192.0.2.1") == at_home
    at_the_club = fingerprint(data, "192.0.2.2")
    assert at_home != at_the_club == fingerprint(data, "192.0.2.1")


def test_one_that_is_running_out_or_spoilt_is_replaced(data, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(module, "_LIFETIME", timedelta(days=3))
        old = fingerprint(data)
    assert fingerprint(data) != old
    (data / "certificate.pem").write_text("spoilt")
    assert len(fingerprint(data).split(":")) == 32


def test_the_user_s_own_is_checked_before_serving(tmp_path):
    one, other = (kept_certificate(tmp_path / name, ["localhost"]).file for name in ("one", "other"))
    with pytest.raises(Refusal, match="its own private key"):
        Certificate(one, other).read()
    with pytest.raises(Refusal, match="cannot be read"):
        Certificate(tmp_path / "missing.pem").read()
