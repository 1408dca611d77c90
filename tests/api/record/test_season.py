"""A season of ten games between Ann and Bo, with every figure worked out here."""

import json

import pytest
from playing import Play, ok, refused
from records import carry_in, counts, head_to_head, mend, set_time, won
from typer.testing import CliRunner

from ginsight.api.cli import app

ANN, BO = 0, 1
FINALS = [
    (100 + 100 + 20 + 100, 0),
    (10 + 20, 100 + 100 + 3 * 20),
    (105 + 100 + 2 * 20, 9 + 20),
    (100 + 100 + 2 * 20, 32 + 20),
    (0, 105 + 100 + 20 + 100),
    (103 + 100 + 2 * 20 + 100, 0),
    (55 + 100 + 2 * 20, 10 + 20),
    (25 + 20, 55 + 100 + 20),
    (0, 50 + 100 + 20 + 100),
    (25 + 2 * 20, 7 + 20),
]


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    """The tests only read, so they share one folder, and the season is played once."""
    return tmp_path_factory.mktemp("season")


@pytest.fixture
def season(client):
    if not ok(client.get("/api/v1/games"))["games"]:
        play_the_season(client)
    set_time(client, "2026-03-15T01:00")
    return client


def play_the_season(client):
    def play(time, *hands, players=("Ann", "Bo"), stake="0", **rules):
        set_time(client, time)
        game = Play(client, players, **rules)
        mend(game, stake=stake)
        game.save(*hands)
        return game

    carry_in(client, games=[12, 9], points=[4000, 3500], debt={"debtor": ANN, "amount": "2.50"})
    play("2025-11-02T20:00", counts(ANN, 0, 75))
    new_years_eve = [counts(BO, 3, 43), counts(ANN, 8, 2), counts(ANN, 2, 12), counts(BO, 0, 4)]
    play("2026-01-01T00:30", *new_years_eve)
    # Here Ann sits second, and both are spelt otherwise.
    swapped = [counts(1, 5, 65), counts(0, 4, 4), {"dead": True}, counts(0, 6, 15), counts(1, 0, 20)]
    play("2026-01-10T20:00", *swapped, players=("bo", "ANN"), stake="0.05")
    match = [counts(ANN, 1, 91), counts(ANN, 10, 3), counts(ANN, 7, 17), counts(BO, 0, 80)]
    play("2026-02-01T20:00", *match, counts(BO, 9, 1), counts(ANN, 2, 72), stake="0.05", match_games=2)
    hollywood = [
        counts(ANN, 0, 5),
        counts(BO, 3, 13),
        counts(ANN, 4, 29),
        counts(BO, 0, 30),
        counts(BO, 2, 52),
    ]
    play("2026-03-14T19:00", *hollywood, hollywood=True, target=50)
    agreed = {"override": {"winner": ANN, "points": 5}, "note": "Misdeal"}
    endless = play(
        "2026-03-14T22:00", counts(ANN, 1, 21), counts(BO, 5, 12), agreed, stake="0.001", endless=True
    )
    mend(endless, ended=True)

    # None of these is in their record.
    mend(won(client, stake="1"), in_record=False)
    play("2026-03-14T22:30", counts(ANN, 0, 40))
    won(client, ("Cy", "Bo"))
    won(client, ("Ann", "ann"))


@pytest.mark.parametrize(
    ("period", "finals", "games", "gins", "undercuts"),
    [
        ("tonight", FINALS[6:], [2, 2], [1, 1], [0, 0]),
        ("year", FINALS[2:], [5, 3], [2, 2], [1, 1]),
        ("all", [(4000, 3500), *FINALS], [12 + 6, 9 + 4], [3, 3], [1, 2]),
    ],
)
def test_each_period(season, period, finals, games, gins, undercuts):
    points = [sum(each) for each in zip(*finals, strict=True)]
    record = head_to_head(season, period=period, utc_offset=0)
    assert [record[name] for name in ("games", "points", "gins", "undercuts")] == [
        games,
        points,
        gins,
        undercuts,
    ]
    assert head_to_head(season, "Bo", "Ann", period=period)["points"] == points[::-1]
    # 216 and 188 - 325 + 343 points at 0.05, and 38 at 0.001, less the 2.50 that Ann owed.
    assert record["debt"] == {"debtor": BO, "amount": "18.638"}


def test_the_lead_the_knocks_and_the_standings(season):
    record = head_to_head(season)
    leads = [500, 820, 590, 806, 994, 669, 1012, 1177, 1047, 777, 815]
    assert record["lead"] == [{"games": games, "lead": lead} for games, lead in enumerate(leads)]
    assert [
        step["lead"] for step in head_to_head(season, "Bo", "Ann", period="tonight", utc_offset=0)["lead"]
    ] == [
        0,
        -165,
        -35,
        235,
        197,
    ]

    knocks = {
        row["count"]: [(each["knocks"], each["undercut"]) for each in row["by"]] for row in record["knocks"]
    }
    assert (knocks[0], knocks[2], knocks[9]) == ([(3, 0), (3, 0)], [(2, 0), (1, 0)], [(0, 0), (1, 1)])
    assert record["all_knocks"] == [{"knocks": 12, "undercut": 2}, {"knocks": 10, "undercut": 1}]

    table = ok(season.get("/api/v1/standings?period=tonight&utc_offset=0"))["standings"]
    assert [(row["name"].lower(), row["played"], row["won"], row["margin"]) for row in table] == [
        ("bo", 5, 2, 197 - 320),
        ("ann", 4, 2, -197),
        ("cy", 1, 1, 320),
    ]
    # Nine hours to the east, a new day began between the Hollywood game and the last one.
    assert head_to_head(season, period="tonight", utc_offset=9 * 60)["played"] == 1


@pytest.mark.parametrize(
    ("span", "played"),
    [
        ("since=2026-01-10&until=2026-02-01", 4),
        ("until=2025-12-31", 21 + 2),
        ("since=2026-03-14T23:00:00+01:00", 1),
        ("since=2026-01-01T00:00:00Z&until=2026-01-10T20:00:00Z", 1),
    ],
)
def test_since_and_until(season, span, played):
    record = ok(season.get(f"/api/v1/record?player=Ann&opponent=Bo&utc_offset=0&{span}"))
    assert (record["played"], record["owed"]) == (played, "18.638")


def test_the_standings_give_what_each_won_in_the_span(season):
    table = ok(season.get("/api/v1/standings?since=2026-01-10&until=2026-01-10&utc_offset=0"))["standings"]
    assert [(row["name"].lower(), row["margin"], row["money"]) for row in table] == [
        ("ann", 216, "10.80"),
        ("bo", -216, "-10.80"),
    ]
    refused(season.get("/api/v1/standings?since=01/02/2026"), 422, "invalid_request")


def test_the_route_and_the_terminal_give_the_same_figures(season, data):
    public = ok(season.get("/api/v1/record", params={"player": " aNN", "opponent": "BO"}))
    assert (public["games"], public["points"]) == ([18, 13], [5483, 4668])
    printed = CliRunner().invoke(app, ["record", "ann", "bo", "--json", "--data", str(data)]).stdout
    assert public.items() <= json.loads(printed).items()
    text = " ".join(CliRunner().invoke(app, ["record", "ann", "bo", "--data", str(data)]).stdout.split())
    assert (
        "Games won 18 13 Points 5483 4668 Gins 3 3 Undercuts 1 2 Ann leads by 815. Bo owes Ann 18.638."
        in text
    )
    assert "1. Ann 31 18 +815" in " ".join(
        CliRunner().invoke(app, ["record", "--data", str(data)]).stdout.split()
    )
