"""A program written against a release keeps working: all that it offered is here, and needs nothing more."""

import pytest
from offered import offered
from paths import ROOT

RELEASES = sorted((ROOT / "tests" / "releases").glob("*.txt"))


def breaks(then, now):
    gone = {fact for fact in then - now if not fact.startswith("needs ")}
    known = {fact.split(" ", 1)[1].partition("(")[0] for fact in then}
    needed = {fact for fact in now - then if fact.startswith("needs ")}
    return sorted(gone | {fact for fact in needed if fact.removeprefix("needs ").partition("(")[0] in known})


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.stem)
def test_everything_that_a_release_offered_is_still_offered(client, release):
    then = set(release.read_text("utf-8").splitlines())
    assert breaks(then, offered(ROOT, client.get("/openapi.json").json())) == []


def test_a_lost_argument_and_a_new_required_one_are_breaks_but_a_new_function_is_not():
    then = {"name f", "argument f(a)", "needs f(a)"}
    now = {"name f", "argument f(b)", "needs f(b)", "name g", "needs g(c)"}
    assert breaks(then, now) == ["argument f(a)", "needs f(b)"]
    assert RELEASES
