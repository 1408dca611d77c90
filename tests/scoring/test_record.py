"""Tallies, names, amounts, periods and standings."""

from datetime import datetime
from decimal import Decimal

import pytest

from ginsight.scoring import Kind, MalformedInput, parse_rules
from ginsight.scoring.names import Spellings, name_key
from ginsight.scoring.record import PLOTTED_GAMES, Tally, finished_games, plotted_games
from ginsight.scoring.sheet import Result, keep_score
from ginsight.scoring.stakes import amount_text, parse_amount, parse_stake
from ginsight.scoring.standings import Period, standings

ANN, BO = 0, 1


def gin(player, points, game=1):
    return Result(player, points, game=game, kind=Kind.GIN, knocker=player, knocker_count=0)


def undercut(player, points, count):
    return Result(player, points, kind=Kind.UNDERCUT, knocker=1 - player, knocker_count=count)


def finished(*results, ended=False, stake="0", **rules):
    return list(finished_games(keep_score(parse_rules(rules), results, ANN, ended), results, Decimal(stake)))


def total(games):
    return Tally.total([game.tally for game in games])


def test_a_game_in_play_and_hands_after_the_end_add_nothing():
    assert finished(gin(ANN, 99)) == []
    (game,) = finished(gin(ANN, 100), gin(BO, 30))
    assert (game.last_hand, game.tally.gins) == (0, (1, 0))


def test_each_game_of_a_match_counts_as_soon_as_it_is_won():
    games = finished(gin(ANN, 100), gin(BO, 100, game=2), gin(BO, 30, game=3), match_games=2)
    assert (total(games).games, total(games).gins) == ((1, 1), (1, 1))


def test_each_hollywood_column_is_a_game_and_each_hand_counts_once():
    hands = (gin(ANN, 30), undercut(BO, 26, 4), gin(ANN, 70), gin(ANN, 40), gin(ANN, 60))
    assert total(finished(*hands[:3], hollywood=True)).games == (1, 0)
    games = finished(*hands, hollywood=True)
    assert [game.last_hand for game in games] == [2, 3, 4]
    assert (total(games).games, total(games).gins, total(games).undercuts) == ((3, 0), (4, 0), (0, 1))
    assert [total(games).knocks_of(ANN, count) for count in (0, 4, None)] == [(4, 0), (1, 1), (5, 1)]


def test_a_drawn_game_is_played_but_not_won_and_an_empty_one_is_no_game():
    drawn = total(finished(gin(ANN, 30), gin(BO, 30), ended=True, hollywood=True))
    assert (drawn.played, drawn.games, drawn.points) == (1, (0, 0), (50, 50))
    assert finished(Result(None, 0, dead=True), ended=True) == []


def test_tallies_add_up_and_swap():
    first = total(finished(gin(ANN, 100), stake="0.1"))
    second = total(finished(undercut(BO, 100, 7), stake="0.003"))
    assert Tally.total([first, second]).winnings == Decimal("31.04")
    assert Tally.total([Tally(), second]) == second
    assert second.swapped() == total(finished(undercut(ANN, 100, 7), stake="0.003"))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Ann", " aNN "),
        ("Zoë", "ZOE\u0308"),
        ("Groß", "GROSS"),
        ("Jo Ann", "jo\xa0 ann"),
        ("O'Brien", "O’Brien"),
        ("Işıl", "IŞIL"),
        ("İpek", "ipek"),
        ("Mary-Jo", "Mary–Jo"),
        *(("Ann", f"{unseen}An{unseen}n {unseen}") for unseen in "\u200b\u200e\ufeff\ufe0f"),
    ],
)
def test_names_match_in_any_case(one, other):
    assert name_key(one) == name_key(other) != name_key("Zoe")


def test_merged_spellings_chain_and_cannot_run_in_a_circle():
    spellings = Spellings([("Anne", "Annie"), ("annie", "Ann"), ("ANN", "anne")])
    assert {spellings.player(name) for name in ("Anne", "Annie", "Ann")} == {"ann"}


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("0,05", "0.05"),
        (".5", "0.50"),
        (" 2. ", "2"),
        ("0.0025", "0.0025"),
        ("100", "100"),
        ("1.1250", "1.125"),
        ("0.125", "0.125"),
    ],
)
def test_amounts(typed, written):
    assert amount_text(parse_amount(typed)) == written


@pytest.mark.parametrize(
    "typed",
    ["", ".", "-1", "$1", "1e3", "NaN", "0.00001", "1,000", "1.500", "12.345", "1.0.0", "9" * 10, "٣"],
)
def test_what_is_no_amount_or_could_be_two_is_refused(typed):
    with pytest.raises(MalformedInput):
        parse_amount(typed)


def test_the_advice_on_an_amount_that_could_be_two_can_be_followed():
    for typed, either in {"1.500": "1500 or 1.50.", "1,125": "1125 or 1.1250."}.items():
        with pytest.raises(MalformedInput, match=either):
            parse_stake(typed)
    assert parse_stake("1.125") == parse_stake("1.1250") == Decimal("1.125")


@pytest.mark.parametrize(
    ("now", "tonight", "year"),
    [
        ("2026-03-07T22:00", "2026-03-07T05:00", "2026-01-01T05:00"),
        ("2026-03-08T01:30", "2026-03-07T05:00", "2026-01-01T05:00"),
        ("2027-01-01T00:30", "2026-12-31T05:00", "2026-01-01T05:00"),
        ("2027-01-01T05:00", "2027-01-01T05:00", "2027-01-01T05:00"),
    ],
)
def test_an_evening_runs_past_midnight(now, tonight, year):
    now, tonight, year = (datetime.fromisoformat(f"{time}-08:00") for time in (now, tonight, year))
    assert [period.start(now) for period in Period] == [tonight, year, None]


def test_a_long_record_is_plotted_at_fewer_games_but_always_at_both_ends():
    assert (plotted_games(0), plotted_games(3)) == ([0], [0, 1, 2, 3])
    many = plotted_games(5000)
    assert (many[0], many[-1], len(set(many))) == (0, 5000, PLOTTED_GAMES + 1)


def test_standings_rank_by_games_then_margin_and_equals_share_a_place():
    table = standings(
        {
            ("Ann", "Bo"): Tally(3, (2, 1), (400, 500)),
            ("Di", "Cy"): Tally(2, (1, 1), (300, 300)),
            ("Ed", "Ann"): Tally(),
        }
    )
    assert [(row.place, row.name, row.tally.lead) for row in table] == [
        (1, "Ann", -100),
        (2, "Bo", 100),
        (3, "Cy", 0),
        (3, "Di", 0),
    ]
